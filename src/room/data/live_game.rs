//! One game with its players: against the computer, or a match.

use super::is_default;
use super::match_clock::MatchClock;
use super::name::Name;
use super::time::{Date, Time};
use crate::game::practice::Skill;
use crate::game::{Game, Setup, Side};
use serde::{Deserialize, Serialize};

/// Games are numbered as they begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub u64);

/// A game stays in the room after its end, for as long as a player or the teacher can look at it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiveGame {
    pub id: GameId,
    pub game: Game,
    pub host: Seat,
    /// `None` is the computer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rival: Option<Seat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub purpose: Purpose,
    /// It was the room's game when it began, so a win earns a point.
    pub is_ranked: bool,
    pub seed: u64,
    pub started: Date,
    pub began_at: Time,
    pub moved_at: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub assisted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub undos: u32,
    /// It came faster than its player's pace allows, and so counts for nothing that is shared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub beyond_pace: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Option<Box<MatchClock>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub player: Name,
    /// The player was in bot mode at some time in this game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub began_as_bot: bool,
}

/// Why a game is played. What follows its end depends on this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    #[default]
    Free,
    /// An undo went back into a finished game. Only its first result counts.
    Reopened,
    /// The teacher paired up the class.
    Round,
    Puzzle(Skill),
    Tournament {
        number: u32,
        round: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Side>,
    pub reason: Reason,
    /// What the winner got, if a player won.
    #[serde(default, skip_serializing_if = "is_default")]
    pub award: Option<Award>,
}

/// The names, in snake case, are part of the bot protocol and of the records.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    LastMove,
    Resigned,
    Quit,
    Timeout,
    Dropped,
    Abandoned,
    Teacher,
    Shutdown,
    IllegalMoves,
}

/// A point, or why a win earned none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Award {
    Point,
    Assisted,
    OtherGame,
    WonBefore,
    BeatABot,
    TooFast,
}

impl Purpose {
    pub fn skill(self) -> Option<Skill> {
        if let Self::Puzzle(skill) = self { Some(skill) } else { None }
    }
}

impl LiveGame {
    pub fn setup(&self) -> &Setup {
        self.game.setup()
    }

    pub fn is_match(&self) -> bool {
        self.rival.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn awaits(&self, side: Side) -> bool {
        !self.is_over() && self.game.to_move() == side
    }

    /// The player whose move is due. `None` if it is the computer's, or the game is over.
    pub fn mover(&self) -> Option<Seat> {
        if self.is_over() { None } else { self.seat(self.game.to_move()) }
    }

    pub fn seat(&self, side: Side) -> Option<Seat> {
        if side == Side::Host { Some(self.host) } else { self.rival }
    }

    pub fn seat_mut(&mut self, side: Side) -> Option<&mut Seat> {
        if side == Side::Host { Some(&mut self.host) } else { self.rival.as_mut() }
    }

    pub fn seats(&self) -> impl Iterator<Item = (Side, Seat)> + use<> {
        std::iter::once((Side::Host, self.host)).chain(self.rival.map(|seat| (Side::Rival, seat)))
    }

    pub fn seats_mut(&mut self) -> impl Iterator<Item = &mut Seat> {
        std::iter::once(&mut self.host).chain(&mut self.rival)
    }

    /// Whether the match waits, with no limit, for its players to come back after a restart.
    pub fn is_held(&self) -> bool {
        self.clock.as_ref().is_some_and(|clock| clock.is_held())
    }

    pub fn has_only_bots(&self) -> bool {
        self.seats().all(|(_, seat)| seat.bot)
    }

    pub fn has_player(&self, name: Name) -> bool {
        self.seats().any(|(_, seat)| seat.player == name)
    }

    pub fn is_in_tournament(&self) -> bool {
        matches!(self.purpose, Purpose::Tournament { .. })
    }

    /// Whether that side has made a decision: a move or, in a puzzle, the choice of who starts.
    pub fn is_begun_by(&self, side: Side) -> bool {
        self.game.has_moved(side) || self.purpose.skill().is_some()
    }

    /// Whether it goes into the scores and the records: a player has moved in it, or it was played
    /// out, or it is a match that was forfeited.
    pub fn counts(&self) -> bool {
        let is_decided = self.ending.is_some_and(|ending| {
            ending.reason == Reason::LastMove || self.is_match() && ending.winner.is_some()
        });
        self.purpose != Purpose::Reopened
            && (is_decided || self.seats().any(|(side, _)| self.game.has_moved(side)))
    }
}
