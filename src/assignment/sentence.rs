//! A sentence of a handout, with placeholders for the numbers of a game.

use super::reader::Words;
use crate::game::{Game, Side};
use crate::text::is_printable;
use std::ops::Index;
use strum::EnumCount;

/// The longest sentence, in characters. It leaves room for a welcome that states the rules.
const MAX_CHARS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, EnumCount)]
#[strum(serialize_all = "snake_case")]
pub enum Slot {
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

impl Slot {
    pub fn is_a_player(self) -> bool {
        matches!(self, Self::Player | Self::Winner | Self::Loser)
    }
}

/// A number for each [`Slot`], in their order. One that is not yet known is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Values(pub(super) [u16; Slot::COUNT]);

impl Values {
    pub fn of(game: &Game) -> Self {
        let number = |side: Side| [1, 2][side];
        let left = game.piles().largest();
        Self([
            left,
            game.moves().last().map_or(0, |played| played.count),
            game.setup().rules().most_from(left),
            number(game.to_move()),
            game.winner().map_or(0, number),
            game.winner().map_or(0, |winner| number(winner.other())),
        ])
    }
}

impl Index<Slot> for Values {
    type Output = u16;

    fn index(&self, slot: Slot) -> &u16 {
        &self.0[slot as usize]
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Piece {
    Text(Words),
    /// `{left}`.
    Number(Slot),
    /// `{left|stone|stones}`.
    Choice {
        slot: Slot,
        one: Words,
        many: Words,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct Sentence(pub(super) Vec<Piece>);

impl Sentence {
    /// Only the placeholders in `known` are allowed. An error gives the cause and the cure.
    pub fn parse(text: &str, known: &[Slot]) -> Result<Self, String> {
        check_characters(text)?;
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = rest[at..].split_at(1);
            pieces.push(Piece::Text(rest[..at].into()));
            if let Some(after) = after.strip_prefix(brace) {
                pieces.push(Piece::Text(brace.into()));
                rest = after;
                continue;
            }
            let (inside, after) = after
                .split_once('}')
                .filter(|(inside, _)| brace == "{" && !inside.contains('{'))
                .ok_or("has a brace with no partner; close it, or write {{ or }} to print one")?;
            pieces.push(placeholder(inside, known)?);
            rest = after;
        }
        pieces.push(Piece::Text(rest.into()));
        Ok(Self(pieces))
    }

    /// Whether it prints that number.
    pub fn shows(&self, slot: Slot) -> bool {
        self.0.contains(&Piece::Number(slot))
    }

    pub fn fill(&self, values: &Values) -> String {
        let fill = |piece: &Piece| match piece {
            Piece::Text(words) => words.text.clone(),
            Piece::Number(slot) => values[*slot].to_string(),
            Piece::Choice { slot, one, many } => {
                if values[*slot] == 1 { one } else { many }.text.clone()
            }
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

fn placeholder(inside: &str, known: &[Slot]) -> Result<Piece, String> {
    let mut parts = inside.split('|');
    let name = parts.next().unwrap_or_default().trim();
    let slot = name.parse().ok().filter(|slot| known.contains(slot)).ok_or_else(|| {
        let known: Vec<_> = known.iter().map(|slot| format!("{{{slot}}}")).collect();
        match &known[..] {
            [] => format!("cannot show {{{name}}}, or any placeholder; write the number itself"),
            _ => format!("cannot show {{{name}}}; its placeholders are {}", known.join(", ")),
        }
    })?;
    match parts.collect::<Vec<_>>()[..] {
        [] => Ok(Piece::Number(slot)),
        [one, many] => Ok(Piece::Choice { slot, one: one.into(), many: many.into() }),
        _ => Err(format!("has {{{inside}}}; give two forms, as in {{{slot}|stone|stones}}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_singulars_and_braces_are_filled_in() {
        let text = "{{{left}}} {left|is|are} left, {most} stone{most||s} at most";
        let sentence = Sentence::parse(text, &[Slot::Left, Slot::Most]).unwrap();
        assert_eq!(sentence.fill(&Values([1, 0, 1, 0, 0, 0])), "{1} is left, 1 stone at most");
        assert_eq!(sentence.fill(&Values([11, 0, 3, 0, 0, 0])), "{11} are left, 3 stones at most");
    }
}
