//! An instructor's own assignment: a `stones` game, who plays it, and the handout's sentences.
//!
//! [`Session`] serves it, and the grader reads a program's screen by it. Both take the order of
//! the sentences from [`Handout`], so the served dialogue is always the one that gets full marks.

mod cue;
mod file;
mod reader;
mod sentence;
mod session;
#[cfg(test)]
pub mod tests;

pub use cue::Cue;
pub use reader::{Clause, Found};
pub use sentence::{Slot, Values};
pub use session::Session;

use crate::game::{Game, Side, Spec};
use sentence::{Piece, Sentence};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use strum::{EnumString, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Opponent {
    /// Players 1 and 2 share the keyboard.
    Person,
    /// A computer that wins whenever it can.
    Perfect,
    /// A computer whose moves need only be legal.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum First {
    Player,
    Computer,
    Either,
}

/// A kind of answer that a program may be required to refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum BadAnswer {
    BadSize,
    TooFew,
    /// Any count that the rule forbids.
    AboveMost,
    /// More than is left.
    TooMany,
}

impl BadAnswer {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::BadSize => "a bad size",
            Self::TooFew => "too few",
            Self::AboveMost => "a forbidden count",
            Self::TooMany => "more than is left",
        }
    }
}

/// An assignment file that has been read and checked. Player 1, or the person who plays the
/// computer, is [`Side::Host`].
#[derive(Debug)]
pub struct Handout {
    pub game: Spec,
    pub opponent: Opponent,
    /// Every size has a legal move. A fixed size is a range of one.
    pub sizes: RangeInclusive<u16>,
    pub first: First,
    pub refuses: Vec<BadAnswer>,
    /// How many games of random moves the grader plays, besides its fixed cases.
    pub games: u16,
    says: BTreeMap<Cue, Sentence>,
}

impl Handout {
    /// The cues that the file has a sentence for.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        self.says.keys().copied()
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.says.contains_key(&cue)
    }

    /// A sentence with its numbers filled in, and no line end added.
    pub fn text(&self, cue: Cue, values: &Values) -> Option<String> {
        self.says.get(&cue).map(|sentence| sentence.fill(values))
    }

    /// The word that stands before each number of a player, such as "player", in lower case.
    pub fn words_for_a_player(&self) -> impl Iterator<Item = String> {
        let pairs = self.says.values().flat_map(|sentence| sentence.0.windows(2));
        pairs.filter_map(|pair| match pair {
            [Piece::Text(words), Piece::Number(slot)] if slot.is_a_player() => {
                let mut words = words.text.split(|c: char| !c.is_alphabetic());
                words.rfind(|word| !word.is_empty()).map(str::to_lowercase)
            }
            _ => None,
        })
    }

    /// The sides that may move first.
    pub fn starters(&self) -> &'static [Side] {
        match self.first {
            First::Player => &[Side::Host],
            First::Computer => &[Side::Rival],
            First::Either => &Side::BOTH,
        }
    }

    pub fn is_computer(&self, side: Side) -> bool {
        side == Side::Rival && self.opponent != Opponent::Person
    }

    pub fn is_computers_turn(&self, game: &Game) -> bool {
        game.winner().is_none() && self.is_computer(game.to_move())
    }

    /// A new game, if the file allows that size.
    pub fn start(&self, size: u16, first: Side) -> Option<Game> {
        let setup = self.game.with_size(size).filter(|_| self.sizes.contains(&size))?;
        Some(Game::new(setup.with_first(first)))
    }

    /// What is said on reaching a position, up to the next move.
    pub fn cues_at(&self, game: &Game) -> &'static [Cue] {
        match game.winner() {
            Some(_) if self.opponent == Opponent::Person => &[Cue::Verdict],
            Some(Side::Host) => &[Cue::PlayerWins],
            Some(Side::Rival) => &[Cue::ComputerWins],
            None if self.is_computers_turn(game) => &[Cue::Position],
            None => &[Cue::Position, Cue::Ask],
        }
    }

    /// What is said after a bad count, of those that the file has.
    pub fn cues_to_refuse(&self) -> [Cue; 2] {
        [Cue::BadMove, if self.has(Cue::AskAgain) { Cue::AskAgain } else { Cue::Ask }]
    }
}
