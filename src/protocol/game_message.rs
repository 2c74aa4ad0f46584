//! The messages about one game, to one of its players or to a watcher.

use super::perspective::{By, Perspective};
use super::wording::{HintView, Review};
use crate::game::practice::Skill;
use crate::game::{Piles, Setup, Takes};
use crate::room::{Award, GameHeading, Reason};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub struct GameMessage<'a> {
    #[serde(flatten)]
    pub content: Content<'a>,
    #[serde(flatten)]
    pub view: Perspective<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Content<'a> {
    Start {
        first: By,
        #[serde(flatten)]
        facts: MoveFacts,
        about: About<'a>,
        /// The skill, if the game is a puzzle.
        #[serde(skip_serializing_if = "Option::is_none")]
        skill: Option<Skill>,
        /// The latest move, for someone who joins a game that is going on.
        last: Option<LastMove>,
        #[serde(skip)]
        opening: Opening,
    },
    Position {
        piles: Piles,
        #[serde(skip_serializing_if = "Option::is_none")]
        board: Option<&'a str>,
    },
    Turn {
        by: By,
    },
    Thinking,
    Prompt {
        kind: MoveKind,
        #[serde(flatten)]
        facts: MoveFacts,
        /// The pile already chosen, when only its count is asked. Bots are never asked that.
        #[serde(skip_serializing_if = "Option::is_none")]
        pile: Option<u8>,
        #[serde(skip)]
        has_moved: bool,
    },
    Move {
        by: By,
        pile: u8,
        count: u16,
        piles: Piles,
    },
    Undo,
    Skipped,
    Result {
        winner: Option<By>,
        reason: Reason,
        assisted: bool,
        /// Only the winner is told of it.
        award: Option<Award>,
        summary: &'a str,
    },
    Hint(&'a HintView),
    Review(&'a Review),
}

/// How much of an introduction a game needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Full,
    /// The welcome came before the question that led to the game.
    AfterQuestion,
    /// The game was already going on.
    Joined,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveKind {
    Move,
}

#[derive(Clone, Copy, Serialize)]
pub struct LastMove {
    pub by: By,
    pub pile: u8,
    pub count: u16,
}

/// All that a bot needs to choose a move.
#[derive(Serialize)]
pub struct MoveFacts {
    pub piles: Piles,
    max_take: Option<u16>,
    misere: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    takes: Option<Takes>,
}

impl MoveFacts {
    pub fn new(setup: &Setup, piles: Piles) -> Self {
        let rules = setup.rules();
        let max_take = rules.bound_in(&piles);
        let takes = Takes::new(rules, piles);
        Self { piles, max_take, misere: rules.misere(), takes }
    }
}

/// A game's description, which is worked out only for those who read JSON.
pub struct About<'a>(pub &'a GameHeading);

impl Serialize for About<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.setup.describe(self.0.is_match()).serialize(serializer)
    }
}
