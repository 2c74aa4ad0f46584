//! What an assignment file says, once it has been read and checked.

use super::cue::Cue;
use super::sentence::{Sentence, Values};
use crate::game::{Game, Side, Spec};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use strum::{EnumString, VariantArray, VariantNames};

/// In `opening`, this stands for the answer to the question about the size.
pub const SIZE_PLACEHOLDER: &str = "{size}";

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum BadAnswer {
    BadSize,
    TooFew,
    /// Any count that the rule forbids.
    AboveMost,
    /// More than is left.
    TooMany,
}

/// Player 1, or the person who plays the computer, is [`Side::Host`].
#[derive(Debug)]
pub struct Assignment {
    pub game: Spec,
    pub opponent: Opponent,
    /// Every size has a legal move. A fixed size is a range of one.
    pub sizes: RangeInclusive<u16>,
    pub(super) first: First,
    pub refuses: Vec<BadAnswer>,
    /// How many games of random moves the grader plays, besides its fixed cases.
    pub games: u16,
    /// What the grader answers to the questions that come before the game.
    pub opening: Vec<String>,
    pub(super) says: BTreeMap<Cue, Sentence>,
}

impl Assignment {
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

    /// The cues without which a game cannot be served.
    pub(super) fn needed_cues(&self) -> Vec<Cue> {
        let mut needed = vec![Cue::Position, Cue::Ask];
        if self.has(Cue::AskSize) && self.refuses.contains(&BadAnswer::BadSize) {
            needed.push(Cue::BadSize);
        }
        if self.opponent == Opponent::Person {
            needed.push(Cue::Verdict);
        } else {
            needed.extend([Cue::ComputerMove, Cue::PlayerWins, Cue::ComputerWins]);
        }
        needed
    }

    /// Whether `[says]` has a whole dialogue, and not just some sentences of one.
    pub fn has_whole_dialogue(&self) -> bool {
        self.needed_cues().into_iter().all(|cue| self.has(cue))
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
        if !self.sizes.contains(&size) {
            return None;
        }
        Some(Game::new(self.game.with_size(size)?.with_first(first)))
    }

    /// What is said on reaching a position, up to the next move.
    pub fn cues_at(&self, to_move: Side, winner: Option<Side>) -> &'static [Cue] {
        match winner {
            Some(_) if self.opponent == Opponent::Person => &[Cue::Verdict],
            Some(Side::Host) => &[Cue::PlayerWins],
            Some(Side::Rival) => &[Cue::ComputerWins],
            None if self.is_computer(to_move) => &[Cue::Position],
            None => &[Cue::Position, Cue::Ask],
        }
    }

    /// What is said after a bad count, of those that the file has.
    pub fn cues_to_refuse(&self) -> [Cue; 2] {
        [Cue::BadMove, if self.has(Cue::AskAgain) { Cue::AskAgain } else { Cue::Ask }]
    }
}
