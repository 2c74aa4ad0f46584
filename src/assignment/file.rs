//! Reads an assignment file, and refuses a bad one with its line and the cure.

use super::sentence::Sentence;
use super::{BadAnswer, Cue, First, Handout, Opponent};
use crate::game::{Kind, MAX_CHIPS, Spec};
use crate::text::{cut_short, decode_file, fold, printable, read_small_file, without_fences};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use strum::{VariantArray, VariantNames};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const KEYS: &[&str] = &["game", "opponent", "sizes", "first", "refuses", "games", "says"];
const SENTENCES: &[&str] = <Cue as VariantNames>::VARIANTS;

/// Fewer games could not show whether a program draws at random.
const GAMES: RangeInclusive<u16> = 20..=5000;

/// An assignment file that cannot be used. It displays the line, the cause and the cure.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

/// What is wrong, and at which byte of the file.
struct Fault(usize, String);

type Value<'a> = Spanned<DeValue<'a>>;

fn fault<T>(place: &Spanned<T>, why: impl Into<String>) -> Fault {
    Fault(place.span().start, why.into())
}

impl Handout {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let wrong = |why: String| FileError(printable(&format!("{}: {why}", path.display())));
        let bytes = read_small_file(path)
            .map_err(|why| wrong(format!("cannot read this assignment ({why}); check the path")))?
            .ok_or_else(|| wrong("this is too large for an assignment; check the path".into()))?;
        let text = decode_file(&bytes).map_err(|why| wrong(why.to_string()))?;
        text.parse().map_err(|FileError(why)| wrong(why))
    }
}

impl FromStr for Handout {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        // Only what is not TOML as it stands is tidied, so no valid sentence ever changes.
        let tidied = without_fences(text).replace('\u{a0}', " ");
        let text = if DeTable::parse(text).is_ok() { text } else { &tidied };
        let table = DeTable::parse(text).map_err(|why| {
            let cure = "write each key once, with straight quotes: ask = \"How many? \"";
            Fault(why.span().map_or(0, |span| span.start), format!("{}; {cure}", why.message()))
        });
        table.and_then(|table| read_handout(table.get_ref())).map_err(|Fault(at, why)| {
            let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
            FileError(printable(&format!("line {line}: {why}")))
        })
    }
}

fn read_handout(table: &DeTable) -> Result<Handout, Fault> {
    check_keys(table, KEYS, SENTENCES, "under [says]")?;
    let needed = |key: &str, example: &str| {
        table.get(key).ok_or_else(|| Fault(0, format!("{key} is missing; add {example}")))
    };
    let says = table.get("says");
    if let Some(says) = says.and_then(|says| says.get_ref().as_table()) {
        check_keys(says, SENTENCES, KEYS, "above [says]")?;
    }
    let game = needed("game", "a line such as: game = \"stones 21 max=3\"")?;
    let (game, sizes) = read_game(game, table.get("sizes"))?;
    let opponent = needed("opponent", "opponent = \"person\", \"perfect\" or \"any\"")?;
    let opponent = read_word("opponent", opponent)?;
    let first = match table.get("first") {
        None => First::Player,
        Some(value) => match read_word("first", value)? {
            First::Computer | First::Either if opponent == Opponent::Person => {
                return Err(fault(value, "with two people, player 1 starts; remove first"));
            }
            first => first,
        },
    };
    let refuses = table.get("refuses").map(read_refuses).transpose()?;
    let refuses = refuses.unwrap_or_else(|| <BadAnswer as VariantArray>::VARIANTS.to_vec());
    // A computer has far more positions in which to go wrong, and may do so only by chance.
    let usual_games = if opponent == Opponent::Person { 40 } else { 200 };
    let games = table.get("games").map_or(Ok(usual_games), read_games)?;
    let mut handout =
        Handout { game, opponent, sizes, first, refuses, games, says: BTreeMap::new() };
    let says = needed("says", "a line [says], with the handout's sentences under it")?;
    handout.read_says(says, table.contains_key("sizes"))?;
    Ok(handout)
}

/// `misplaced` are the keys of the file's other table, and `their_place` is where that is.
fn check_keys(
    table: &DeTable,
    known: &[&str],
    misplaced: &[&str],
    their_place: &str,
) -> Result<(), Fault> {
    let unknown = table.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
    let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
    let name = cut_short(key.get_ref(), 40);
    if misplaced.contains(&name.as_str()) {
        return Err(fault(key, format!("{name} is out of place; move it {their_place}")));
    }
    let likeness = |known: &str| strsim::jaro_winkler(known, &name.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let cure = match nearest.filter(|known| likeness(known) > 0.85) {
        Some(known) => format!("did you mean {known}?"),
        None => format!("the keys here are {}", known.join(", ")),
    };
    Err(fault(key, format!("unknown key \"{name}\"; {cure}")))
}

fn read_text<'a>(key: &str, value: &'a Value) -> Result<&'a str, Fault> {
    let wrong = || fault(value, format!("{key} must be text; put it in quotes: {key} = \"...\""));
    value.get_ref().as_str().ok_or_else(wrong)
}

fn read_word<T: FromStr + VariantNames>(key: &str, value: &Value) -> Result<T, Fault> {
    let word = read_text(key, value)?.trim();
    fold(word).parse().map_err(|_| {
        let (word, choices) = (cut_short(word, 40), T::VARIANTS.join(", "));
        fault(value, format!("{key} cannot be \"{word}\"; choose from {choices}"))
    })
}

fn read_refuses(value: &Value) -> Result<Vec<BadAnswer>, Fault> {
    let cure =
        "refuses must be a list; write it like this: refuses = [\"too_few\", \"above_most\"]";
    let words = value.get_ref().as_array().ok_or_else(|| fault(value, cure))?;
    words.iter().map(|word| read_word("refuses", word)).collect()
}

fn read_game(game: &Value, sizes: Option<&Value>) -> Result<(Spec, RangeInclusive<u16>), Fault> {
    const CURE: &str = "write it like this: game = \"stones 21 max=3 misere\"";
    let description = read_text("game", game)?;
    let name = description.split_whitespace().next().unwrap_or_default();
    if Kind::named(&fold(name)) != Some(Kind::Stones) {
        return Err(fault(game, format!("game must be a stones game; {CURE}")));
    }
    let spec = Spec::parse_open(description)
        .and_then(|spec| spec.check_playable().map(|()| spec))
        .map_err(|why| fault(game, format!("{}; {CURE}", why.problem())))?;
    if spec != spec.between_equals() {
        let cure = "remove first= and level= from game; the keys first and opponent say those";
        return Err(fault(game, cure));
    }
    match (sizes, spec.piles()) {
        (None, Some(pile)) => Ok((spec, pile.largest()..=pile.largest())),
        (Some(sizes), None) => Ok((spec, read_sizes(sizes, spec.rules().take().least())?)),
        (Some(sizes), Some(_)) => {
            Err(fault(sizes, "game names a size too; remove that number, or this line"))
        }
        (None, None) => {
            Err(fault(game, "game has no size; name one (\"stones 21\"), or add sizes = [10, 100]"))
        }
    }
}

fn read_number(value: &Value) -> Option<u16> {
    let integer = value.get_ref().as_integer()?;
    u16::from_str_radix(integer.as_str(), integer.radix()).ok()
}

fn read_games(value: &Value) -> Result<u16, Fault> {
    read_number(value).filter(|games| GAMES.contains(games)).ok_or_else(|| {
        let (least, most) = GAMES.into_inner();
        fault(
            value,
            format!("games must be from {least} to {most}; write it like this: games = 50"),
        )
    })
}

/// Below `smallest`, a game would have no move.
fn read_sizes(value: &Value, smallest: u16) -> Result<RangeInclusive<u16>, Fault> {
    let sizes =
        value.get_ref().as_array().map(|sizes| sizes.iter().map(read_number).collect::<Vec<_>>());
    match sizes.as_deref() {
        Some(&[Some(least), Some(most)]) if [smallest, least, most, MAX_CHIPS].is_sorted() => {
            Ok(least..=most)
        }
        _ => Err(fault(
            value,
            format!(
                "sizes must be the least and then the most, from {smallest} to {MAX_CHIPS}; \
                 write it like this: sizes = [{smallest}, 100]"
            ),
        )),
    }
}

impl Handout {
    fn read_says(&mut self, says: &Value, has_sizes: bool) -> Result<(), Fault> {
        let not_a_table = || fault(says, "write [says] on a line, with the sentences under it");
        let table = says.get_ref().as_table().ok_or_else(not_a_table)?;
        let value_of = |cue: Cue| table.get(cue.to_string().as_str());
        let asks_size = value_of(Cue::AskSize).is_some();
        for &cue in <Cue as VariantArray>::VARIANTS {
            match (value_of(cue), self.need_of(cue, has_sizes, asks_size)) {
                (Some(value), Need::Never(cure)) => {
                    return Err(fault(value, format!("{cue} would never be said; {cure}")));
                }
                (Some(value), _) => {
                    let sentence =
                        read_sentence(cue, read_text(&cue.to_string(), value)?, asks_size);
                    let sentence = sentence.map_err(|why| fault(value, format!("{cue} {why}")))?;
                    self.says.insert(cue, sentence);
                }
                (None, _) => {}
            }
        }
        let mut needed = <Cue as VariantArray>::VARIANTS.iter().filter(|&&cue| !self.has(cue));
        if let Some(cue) =
            needed.find(|&&cue| self.need_of(cue, has_sizes, asks_size) == Need::Always)
        {
            let why = format!("[says] has no {cue}; add a line such as: {}", cue.example());
            return Err(fault(says, why));
        }
        let Some((cue, other)) = self.confusion() else { return Ok(()) };
        let why = match other {
            Some(other) => format!(
                "a grader could not tell {cue} from {other}; give them different words \
                 (case, spacing and punctuation do not count)"
            ),
            None => format!(
                "a grader could not read {cue}; give it words, and keep each placeholder apart \
                 from other numbers and from a minus sign, as in: {}",
                cue.example()
            ),
        };
        Err(fault(value_of(cue.max(other.unwrap_or(cue))).unwrap_or(says), why))
    }

    fn need_of(&self, cue: Cue, has_sizes: bool, asks_size: bool) -> Need {
        let is_for_two = self.opponent == Opponent::Person;
        match cue {
            Cue::AskSize if !has_sizes => {
                Need::Never("remove it, or move the size from game to sizes = [10, 100]")
            }
            Cue::BadSize if !asks_size => Need::Never("remove it, or add ask_size"),
            Cue::BadSize if self.refuses.contains(&BadAnswer::BadSize) => Need::Always,
            Cue::Welcome | Cue::AskSize | Cue::BadSize | Cue::BadMove | Cue::AskAgain => {
                Need::Optional
            }
            Cue::Verdict if !is_for_two => {
                Need::Never("with a computer, give player_wins and computer_wins")
            }
            Cue::ComputerMove | Cue::PlayerWins | Cue::ComputerWins if is_for_two => {
                Need::Never("remove it, or make opponent \"perfect\" or \"any\"")
            }
            _ => Need::Always,
        }
    }
}

/// Whether a file must have a sentence.
#[derive(PartialEq, Eq)]
enum Need {
    Always,
    Optional,
    /// With the cure for a file that has it.
    Never(&'static str),
}

fn read_sentence(cue: Cue, text: &str, asks_size: bool) -> Result<Sentence, String> {
    // A welcome comes before the size is asked for.
    let known = if cue == Cue::Welcome && asks_size { &[] } else { cue.slots() };
    let sentence = Sentence::parse(text, known)?;
    let needed = cue.needed_slots();
    if needed.is_empty() || needed.iter().any(|&slot| sentence.shows(slot)) {
        return Ok(sentence);
    }
    let needed: Vec<_> = needed.iter().map(|slot| format!("{{{slot}}}")).collect();
    Err(format!("must show {}, as in: {}", needed.join(" or "), cue.example()))
}
