//! Reads an assignment file, and refuses a bad one with its line and the cure.

use super::cue::Cue;
use super::description::{Assignment, BadAnswer, First, Opponent, SIZE_PLACEHOLDER};
use super::sentence::{Sentence, Values};
use crate::game::{Kind, MAX_CHIPS, Spec};
use crate::text::{cut_short, decode_file, fold, is_printable, printable, read_small_file};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use strum::{VariantArray, VariantNames};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const KEYS: &[&str] =
    &["game", "opponent", "sizes", "first", "refuses", "games", "opening", "says"];
const SENTENCES: &[&str] = <Cue as VariantNames>::VARIANTS;

/// Fewer games could not show whether a program draws at random.
const GAMES: RangeInclusive<u16> = 20..=5000;

/// With the fixed cases, this many keeps a program in Java to a few seconds.
const USUAL_GAMES: u16 = 30;
const MAX_OPENING_ANSWERS: usize = 10;
const MAX_ANSWER_CHARS: usize = 100;

/// What a file is read for. Only serving needs a whole dialogue under `[says]`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Grading,
    Serving,
}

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

impl Assignment {
    pub fn load(path: &Path, purpose: Purpose) -> Result<Self, FileError> {
        let wrong = |why: String| FileError(printable(&format!("{}: {why}", path.display())));
        let bytes = read_small_file(path)
            .map_err(|why| wrong(format!("cannot read this assignment ({why}); check the path")))?
            .ok_or_else(|| wrong("this is too large for an assignment; check the path".into()))?;
        let text = decode_file(&bytes).map_err(|why| wrong(why.to_string()))?;
        Self::parse(&text, purpose).map_err(|FileError(why)| wrong(why))
    }

    pub fn parse(text: &str, purpose: Purpose) -> Result<Self, FileError> {
        let table = DeTable::parse(text).map_err(|why| {
            let at = why.span().map_or(0, |span| span.start);
            Fault(at, format!("{}; {}", why.message(), cure_for_line(text, at)))
        });
        let assignment = table.and_then(|table| read_assignment(table.get_ref(), purpose));
        assignment.map_err(|Fault(at, why)| {
            FileError(printable(&format!("line {}: {why}", lines_before(text, at) + 1)))
        })
    }
}

fn lines_before(text: &str, at: usize) -> usize {
    text.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

/// What to do about a line that is not TOML. Copying from a web page causes most of these.
fn cure_for_line(text: &str, at: usize) -> &'static str {
    let line = text.lines().nth(lines_before(text, at)).unwrap_or_default();
    if line.trim_start().starts_with("```") {
        "remove the lines that begin with ```"
    } else if line.contains('\u{a0}') {
        "the line has a no-break space, so type its spaces again"
    } else {
        "write each key once, with straight quotes: ask = \"How many? \""
    }
}

fn read_assignment(table: &DeTable, purpose: Purpose) -> Result<Assignment, Fault> {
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
    let games = table.get("games").map_or(Ok(USUAL_GAMES), read_games)?;
    let has_sizes = table.contains_key("sizes");
    let opening = table.get("opening").map(|value| read_opening(value, has_sizes)).transpose()?;
    let mut assignment = Assignment {
        game,
        opponent,
        sizes,
        first,
        refuses,
        games,
        opening: opening.unwrap_or_default(),
        says: BTreeMap::new(),
    };
    if let Some(says) = says {
        assignment.read_says(says, has_sizes)?;
    }
    if purpose == Purpose::Serving {
        let says = needed("says", "a line [says], with the sentences to serve under it")?;
        if let Some(cue) = assignment.needed_cues().into_iter().find(|&cue| !assignment.has(cue)) {
            let why = format!("[says] has no {cue}; add a line such as: {}", cue.example());
            return Err(fault(says, why));
        }
    }
    Ok(assignment)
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
        let word = cut_short(word, 40);
        let choices = T::VARIANTS.join(", ");
        fault(value, format!("{key} cannot be \"{word}\"; choose from {choices}"))
    })
}

fn read_refuses(value: &Value) -> Result<Vec<BadAnswer>, Fault> {
    let cure =
        "refuses must be a list; write it like this: refuses = [\"too_few\", \"above_most\"]";
    let words = value.get_ref().as_array().ok_or_else(|| fault(value, cure))?;
    words.iter().map(|word| read_word("refuses", word)).collect()
}

fn read_opening(value: &Value, has_sizes: bool) -> Result<Vec<String>, Fault> {
    const CURE: &str = "write it like this: opening = [\"2\", \"easy\"]";
    let not_a_list = || fault(value, format!("opening must be a list of answers; {CURE}"));
    let items = value.get_ref().as_array().ok_or_else(not_a_list)?;
    if items.len() > MAX_OPENING_ANSWERS {
        return Err(fault(value, format!("opening takes at most {MAX_OPENING_ANSWERS} answers")));
    }
    let mut answers: Vec<String> = Vec::new();
    for item in items {
        let answer = match read_number(item) {
            Some(number) => number.to_string(),
            None => item.get_ref().as_str().ok_or_else(not_a_list)?.to_owned(),
        };
        if !answer.chars().all(is_printable) || answer.chars().count() > MAX_ANSWER_CHARS {
            return Err(fault(item, format!("each answer must be one short line; {CURE}")));
        }
        if answer == SIZE_PLACEHOLDER && (!has_sizes || answers.contains(&answer)) {
            return Err(fault(item, "{size} may come once, in a file with sizes = [10, 100]"));
        }
        answers.push(answer);
    }
    Ok(answers)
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

impl Assignment {
    fn read_says(&mut self, says: &Value, has_sizes: bool) -> Result<(), Fault> {
        let not_a_table = || fault(says, "write [says] on a line, with the sentences under it");
        let table = says.get_ref().as_table().ok_or_else(not_a_table)?;
        let asks_size = table.contains_key("ask_size");
        for &cue in <Cue as VariantArray>::VARIANTS {
            let Some(value) = table.get(cue.to_string().as_str()) else { continue };
            if let Some(cure) = self.cure_if_never_said(cue, has_sizes, asks_size) {
                return Err(fault(value, format!("{cue} would never be said; {cure}")));
            }
            let sentence = read_sentence(cue, read_text(&cue.to_string(), value)?, asks_size);
            let sentence = sentence.map_err(|why| fault(value, format!("{cue} {why}")))?;
            self.says.insert(cue, sentence);
            if let Some(twin) = self.twin_of(cue) {
                let why = format!(
                    "a grader could not tell {twin} from {cue}; give them different words \
                     (case, spacing and punctuation do not count)"
                );
                return Err(fault(value, why));
            }
        }
        Ok(())
    }

    fn cure_if_never_said(&self, cue: Cue, has_sizes: bool, asks_size: bool) -> Option<&str> {
        let is_for_two = self.opponent == Opponent::Person;
        match cue {
            Cue::AskSize if !has_sizes => {
                Some("remove it, or move the size from game to sizes = [10, 100]")
            }
            Cue::BadSize if !asks_size => Some("remove it, or add ask_size"),
            Cue::Verdict if !is_for_two => {
                Some("with a computer, give player_wins and computer_wins")
            }
            Cue::ComputerMove | Cue::PlayerWins | Cue::ComputerWins if is_for_two => {
                Some("remove it, or make opponent \"perfect\" or \"any\"")
            }
            _ => None,
        }
    }

    /// An earlier sentence that reads the same as this one, though it must mean something else.
    fn twin_of(&self, cue: Cue) -> Option<Cue> {
        let reports_play = |cue| {
            matches!(
                cue,
                Cue::Position
                    | Cue::ComputerMove
                    | Cue::Verdict
                    | Cue::PlayerWins
                    | Cue::ComputerWins
            )
        };
        let words = |cue| {
            let text = self.text(cue, &Values::default())?.to_lowercase();
            Some(text.replace(|c: char| !c.is_alphanumeric(), ""))
        };
        let mut others = self.cues().filter(|&other| other != cue);
        others
            .find(|&other| (reports_play(cue) || reports_play(other)) && words(cue) == words(other))
    }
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
