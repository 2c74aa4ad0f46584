//! A sentence of a handout, with placeholders for the numbers of a game.

use crate::game::{Game, Side};
use crate::text::is_printable;

/// The longest sentence, in characters. It leaves room for a welcome that states the rules.
const MAX_CHARS: usize = 2000;
const LONE_BRACE: &str = "has a brace with no partner; close it, or write {{ or }} to print one";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Placeholder {
    Left,
    /// What the last move took.
    Count,
    /// The largest legal count.
    Most,
    /// Who is to move.
    Player,
    Winner,
    Loser,
}

/// A number for each placeholder. One that is not yet known is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Values {
    pub left: u16,
    pub count: u16,
    pub most: u16,
    pub player: u16,
    pub winner: u16,
    pub loser: u16,
}

impl Values {
    pub fn of(game: &Game) -> Self {
        let left = game.piles().largest();
        let values = Self {
            left,
            count: game.moves().last().map_or(0, |played| played.count),
            most: game.setup().rules().most_from(left),
            ..Self::default()
        };
        values.with_sides(game.to_move(), game.winner())
    }

    /// Fills in the numbers that stand for players.
    pub fn with_sides(self, to_move: Side, winner: Option<Side>) -> Self {
        let number = |side: Side| [1, 2][side];
        Self {
            player: number(to_move),
            winner: winner.map_or(0, number),
            loser: winner.map_or(0, |winner| number(winner.other())),
            ..self
        }
    }

    fn get(&self, placeholder: Placeholder) -> u16 {
        match placeholder {
            Placeholder::Left => self.left,
            Placeholder::Count => self.count,
            Placeholder::Most => self.most,
            Placeholder::Player => self.player,
            Placeholder::Winner => self.winner,
            Placeholder::Loser => self.loser,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    /// `{left}`.
    Number(Placeholder),
    /// `{left|stone|stones}`.
    Choice {
        placeholder: Placeholder,
        one: String,
        many: String,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct Sentence(Vec<Piece>);

impl Sentence {
    /// Only the placeholders in `known` are allowed. An error gives the cause and the cure.
    pub fn parse(text: &str, known: &[Placeholder]) -> Result<Self, String> {
        check_characters(text)?;
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = rest[at..].split_at(1);
            pieces.push(Piece::Text(rest[..at].into()));
            if let Some(after) = after.strip_prefix(brace) {
                pieces.push(Piece::Text(brace.into()));
                rest = after;
                continue;
            }
            let (inside, after) = match after.split_once('}') {
                Some((inside, after)) if brace == "{" && !inside.contains('{') => (inside, after),
                _ => return Err(LONE_BRACE.into()),
            };
            pieces.push(read_piece(inside, known)?);
            rest = after;
        }
        pieces.push(Piece::Text(rest.into()));
        Ok(Self(pieces))
    }

    /// Whether it prints that number.
    pub fn shows(&self, placeholder: Placeholder) -> bool {
        self.0.contains(&Piece::Number(placeholder))
    }

    pub fn fill(&self, values: &Values) -> String {
        let fill = |piece: &Piece| match piece {
            Piece::Text(words) => words.clone(),
            Piece::Number(placeholder) => values.get(*placeholder).to_string(),
            Piece::Choice { placeholder, one, .. } if values.get(*placeholder) == 1 => one.clone(),
            Piece::Choice { many, .. } => many.clone(),
        };
        self.0.iter().map(fill).collect()
    }
}

/// A sentence is served byte for byte, so what could steer a terminal is refused and not dropped.
fn check_characters(text: &str) -> Result<(), String> {
    if let Some(c) = text.chars().find(|&c| !is_printable(c) && c != '\n' && c != '\t') {
        return Err(format!(
            "holds U+{:04X}, which a terminal would not show as text; remove it \
             (a line end is \\n)",
            u32::from(c)
        ));
    }
    match text.chars().count() {
        0 => Err("is empty; write the handout's words, or remove the line".into()),
        1..=MAX_CHARS => Ok(()),
        _ => Err(format!("is over {MAX_CHARS} characters long; shorten it")),
    }
}

/// Reads what stands between a pair of braces.
fn read_piece(inside: &str, known: &[Placeholder]) -> Result<Piece, String> {
    let mut parts = inside.split('|');
    let name = parts.next().unwrap_or_default().trim();
    let placeholder = match name.parse() {
        Ok(placeholder) if known.contains(&placeholder) => placeholder,
        _ if known.is_empty() => {
            return Err(format!(
                "cannot show {{{name}}}, or any placeholder; write the number itself"
            ));
        }
        _ => {
            let known = in_braces(known).join(", ");
            return Err(format!("cannot show {{{name}}}; its placeholders are {known}"));
        }
    };
    match parts.collect::<Vec<_>>()[..] {
        [] => Ok(Piece::Number(placeholder)),
        [one, many] => Ok(Piece::Choice { placeholder, one: one.into(), many: many.into() }),
        _ => Err(format!("has {{{inside}}}; give two forms, as in {{{placeholder}|stone|stones}}")),
    }
}

/// The placeholders as a file writes them.
pub fn in_braces(placeholders: &[Placeholder]) -> Vec<String> {
    placeholders.iter().map(|placeholder| format!("{{{placeholder}}}")).collect()
}

/// The letters and digits in lower case. These are all by which the grader tells sentences apart.
pub fn letters_and_digits(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_singulars_and_braces_are_filled_in() {
        let text = "{{{left}}} {left|is|are} left, {most} stone{most||s} at most";
        let sentence = Sentence::parse(text, &[Placeholder::Left, Placeholder::Most]).unwrap();
        let fill = |left, most| sentence.fill(&Values { left, most, ..Values::default() });
        assert_eq!(fill(1, 1), "{1} is left, 1 stone at most");
        assert_eq!(fill(11, 3), "{11} are left, 3 stones at most");
    }
}
