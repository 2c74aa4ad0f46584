//! Reads an assignment file, and refuses a bad one with its line and the cure.

use super::cue::Cue;
use super::description::{Assignment, BadAnswer, First, Opponent, SIZE_PLACEHOLDER};
use super::mistake::{Mistake, Value, mistake, read_text};
use crate::game::{Kind, MAX_CHIPS, Spec, SpecError};
use crate::text::{cut_short, decode_file, fold, is_printable, printable, read_small_file};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use strum::{VariantArray, VariantNames};
use toml::de::DeTable;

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
pub enum ReadFor {
    Grading,
    Serving,
}

/// An assignment file that cannot be used. It displays the line, the cause and the cure.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

impl Assignment {
    pub fn load(path: &Path, read_for: ReadFor) -> Result<Self, FileError> {
        let wrong = |why: String| FileError(printable(&format!("{}: {why}", path.display())));
        let bytes = read_small_file(path)
            .map_err(|why| wrong(format!("cannot read this assignment ({why}); check the path")))?
            .ok_or_else(|| wrong("this is too large for an assignment; check the path".into()))?;
        let text = decode_file(&bytes).map_err(|why| wrong(why.to_string()))?;
        Self::parse(&text, read_for).map_err(|FileError(why)| wrong(why))
    }

    pub fn parse(text: &str, read_for: ReadFor) -> Result<Self, FileError> {
        read_file(text, read_for).map_err(|Mistake { offset, why }| {
            FileError(printable(&format!("line {}: {why}", lines_before(text, offset) + 1)))
        })
    }
}

fn lines_before(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// What to do about a line that is not TOML. Copying from a web page causes most of these.
fn cure_for_line(text: &str, offset: usize) -> &'static str {
    let line = text.lines().nth(lines_before(text, offset)).unwrap_or_default();
    if line.trim_start().starts_with("```") {
        "remove the lines that begin with ```"
    } else if line.contains('\u{a0}') {
        "the line has a no-break space, so type its spaces again"
    } else {
        "write each key once, with straight quotes: ask = \"How many? \""
    }
}

fn read_file(text: &str, read_for: ReadFor) -> Result<Assignment, Mistake> {
    let table = DeTable::parse(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        Mistake { offset, why: format!("{}; {}", error.message(), cure_for_line(text, offset)) }
    })?;
    let table = table.get_ref();
    check_keys(table, KEYS, SENTENCES, "under [says]")?;
    let says = table.get("says");
    if let Some(says) = says.and_then(|says| says.get_ref().as_table()) {
        check_keys(says, SENTENCES, KEYS, "above [says]")?;
    }

    let mut assignment = read_rules(table)?;
    if let Some(says) = says {
        assignment.read_says(says, table.contains_key("sizes"))?;
    }
    if read_for == ReadFor::Serving {
        let says = needed(table, "says", "a line [says], with the sentences to serve under it")?;
        if let Some(cue) = assignment.needed_cues().into_iter().find(|&cue| !assignment.has(cue)) {
            let why = format!("[says] has no {cue}; add a line such as: {}", cue.example());
            return Err(mistake(says, why));
        }
    }
    Ok(assignment)
}

/// Reads everything but the sentences.
fn read_rules(table: &DeTable) -> Result<Assignment, Mistake> {
    let game = needed(table, "game", "a line such as: game = \"stones 21 max=3\"")?;
    let (game, sizes) = read_game(game, table.get("sizes"))?;
    let opponent = needed(table, "opponent", "opponent = \"person\", \"perfect\" or \"any\"")?;
    let opponent = read_word("opponent", opponent)?;
    Ok(Assignment {
        game,
        opponent,
        sizes,
        first: match table.get("first") {
            Some(value) => read_first(value, opponent)?,
            None => First::Player,
        },
        refuses: match table.get("refuses") {
            Some(value) => read_refuses(value)?,
            None => <BadAnswer as VariantArray>::VARIANTS.to_vec(),
        },
        games: match table.get("games") {
            Some(value) => read_games(value)?,
            None => USUAL_GAMES,
        },
        opening: match table.get("opening") {
            Some(value) => read_opening(value, table.contains_key("sizes"))?,
            None => Vec::new(),
        },
        says: BTreeMap::new(),
    })
}

/// The value of a key that the file must have.
fn needed<'a>(table: &'a DeTable, key: &str, example: &str) -> Result<&'a Value<'a>, Mistake> {
    let missing = || Mistake { offset: 0, why: format!("{key} is missing; add {example}") };
    table.get(key).ok_or_else(missing)
}

/// `misplaced` are the keys of the file's other table, and `their_place` is where that is.
fn check_keys(
    table: &DeTable,
    known: &[&str],
    misplaced: &[&str],
    their_place: &str,
) -> Result<(), Mistake> {
    let unknown = table.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
    let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
    let name = cut_short(key.get_ref(), 40);
    if misplaced.contains(&name.as_str()) {
        return Err(mistake(key, format!("{name} is out of place; move it {their_place}")));
    }
    let likeness = |known: &str| strsim::jaro_winkler(known, &name.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let cure = match nearest.filter(|known| likeness(known) > 0.85) {
        Some(known) => format!("did you mean {known}?"),
        None => format!("the keys here are {}", known.join(", ")),
    };
    Err(mistake(key, format!("unknown key \"{name}\"; {cure}")))
}

fn read_word<T: FromStr + VariantNames>(key: &str, value: &Value) -> Result<T, Mistake> {
    let word = read_text(key, value)?.trim();
    fold(word).parse().map_err(|_| {
        let word = cut_short(word, 40);
        let choices = T::VARIANTS.join(", ");
        mistake(value, format!("{key} cannot be \"{word}\"; choose from {choices}"))
    })
}

fn read_first(value: &Value, opponent: Opponent) -> Result<First, Mistake> {
    let first = read_word("first", value)?;
    if opponent == Opponent::Person && first != First::Player {
        return Err(mistake(value, "with two people, player 1 starts; remove first"));
    }
    Ok(first)
}

fn read_refuses(value: &Value) -> Result<Vec<BadAnswer>, Mistake> {
    let cure =
        "refuses must be a list; write it like this: refuses = [\"too_few\", \"above_most\"]";
    let words = value.get_ref().as_array().ok_or_else(|| mistake(value, cure))?;
    words.iter().map(|word| read_word("refuses", word)).collect()
}

fn read_opening(value: &Value, has_sizes: bool) -> Result<Vec<String>, Mistake> {
    const CURE: &str = "write it like this: opening = [\"2\", \"easy\"]";
    let not_a_list = || mistake(value, format!("opening must be a list of answers; {CURE}"));
    let items = value.get_ref().as_array().ok_or_else(not_a_list)?;
    if items.len() > MAX_OPENING_ANSWERS {
        return Err(mistake(value, format!("opening takes at most {MAX_OPENING_ANSWERS} answers")));
    }
    let mut answers: Vec<String> = Vec::new();
    for item in items {
        let answer = match read_number(item) {
            Some(number) => number.to_string(),
            None => item.get_ref().as_str().ok_or_else(not_a_list)?.to_owned(),
        };
        if !answer.chars().all(is_printable) || answer.chars().count() > MAX_ANSWER_CHARS {
            return Err(mistake(item, format!("each answer must be one short line; {CURE}")));
        }
        if answer == SIZE_PLACEHOLDER && (!has_sizes || answers.contains(&answer)) {
            return Err(mistake(item, "{size} may come once, in a file with sizes = [10, 100]"));
        }
        answers.push(answer);
    }
    Ok(answers)
}

fn read_game(game: &Value, sizes: Option<&Value>) -> Result<(Spec, RangeInclusive<u16>), Mistake> {
    const CURE: &str = "write it like this: game = \"stones 21 max=3 misere\"";
    let description = read_text("game", game)?;
    let name = description.split_whitespace().next().unwrap_or_default();
    if Kind::named(&fold(name)) != Some(Kind::Stones) {
        return Err(mistake(game, format!("game must be a stones game; {CURE}")));
    }
    let unplayable = |why: SpecError| mistake(game, format!("{}; {CURE}", why.problem()));
    let spec = Spec::parse_open(description).map_err(unplayable)?;
    spec.check_playable().map_err(unplayable)?;
    if spec != spec.between_equals() {
        let cure = "remove first= and level= from game; the keys first and opponent say those";
        return Err(mistake(game, cure));
    }
    match (sizes, spec.piles()) {
        (None, Some(pile)) => Ok((spec, pile.largest()..=pile.largest())),
        (Some(sizes), None) => Ok((spec, read_sizes(sizes, spec.rules().take().least())?)),
        (Some(sizes), Some(_)) => {
            Err(mistake(sizes, "game names a size too; remove that number, or this line"))
        }
        (None, None) => Err(mistake(
            game,
            "game has no size; name one (\"stones 21\"), or add sizes = [10, 100]",
        )),
    }
}

fn read_number(value: &Value) -> Option<u16> {
    let integer = value.get_ref().as_integer()?;
    u16::from_str_radix(integer.as_str(), integer.radix()).ok()
}

fn read_games(value: &Value) -> Result<u16, Mistake> {
    if let Some(games) = read_number(value)
        && GAMES.contains(&games)
    {
        return Ok(games);
    }
    let (least, most) = GAMES.into_inner();
    let why = format!("games must be from {least} to {most}; write it like this: games = 50");
    Err(mistake(value, why))
}

/// Below `smallest`, a game would have no move.
fn read_sizes(value: &Value, smallest: u16) -> Result<RangeInclusive<u16>, Mistake> {
    if let Some(sizes) = value.get_ref().as_array()
        && let [least, most] = &sizes[..]
        && let Some(least) = read_number(least)
        && let Some(most) = read_number(most)
        && [smallest, least, most, MAX_CHIPS].is_sorted()
    {
        return Ok(least..=most);
    }
    let why = format!(
        "sizes must be the least and then the most, from {smallest} to {MAX_CHIPS}; \
         write it like this: sizes = [{smallest}, 100]"
    );
    Err(mistake(value, why))
}
