//! What a player is told without asking. `Serialize` gives the `news` of the bot protocol.

use super::name::Name;
use super::player::Who;
use super::practice::ProgressReport;
use super::tournament::TournamentStatus;
use crate::game::learner::DiscardedMove;
use crate::game::practice::Skill;
use crate::game::{Setup, Spec};
use serde::Serialize;
use std::sync::Arc;

/// A player who is away misses these. Whatever must not be missed is state in the room, and is
/// told again to anyone who arrives or returns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Notice {
    Announcement {
        announcement: Arc<str>,
    },
    AnnouncementCleared,
    Paused,
    Unpaused,
    GameSet {
        game: Spec,
        now: bool,
    },
    /// The teacher's lock has called off the match that the player was arranging.
    GameLocked {
        game: Spec,
    },
    Paired,
    RoundBegins,
    Tournament(Box<TournamentStatus>),
    /// What the learner has learned from the reader's game.
    Learned(DiscardedMove),
    PracticeSet {
        skill: Option<Skill>,
    },
    /// The teacher's lock on practice has called off the match that the player was arranging.
    PracticeLocked,
    /// In the protocol this is a type of message of its own.
    Progress(Box<ProgressReport>),
    Renamed {
        real_name: Option<Arc<str>>,
    },
    /// In the protocol this is a type of message of its own.
    Challenged(Box<ChallengeView>),
    ChallengeOver {
        name: Name,
        why: ChallengeEnd,
    },
    /// The match that they were arranging ended with their connection.
    OfferLost {
        game: Spec,
    },
    /// A student stayed away for so long that their unfinished game was ended.
    GameExpired {
        game: Spec,
    },
    /// The reader's opponent was that guest, and has become this student.
    SignedIn {
        guest: Name,
        name: Name,
    },
    /// A guest is warned of this with their first puzzle.
    ProgressNotKept {
        #[serde(skip)]
        has_roster: bool,
    },
    /// A student gave their code late, and what they had played could not go with them.
    PlayedAsGuest {
        name: Name,
        /// That guest gave the name of another student.
        #[serde(skip)]
        is_someone_else: bool,
    },
    /// A student gave their code late, and the games that they had finished as this guest are theirs.
    GamesBrought {
        name: Name,
        games: u64,
    },
    TurnWarning {
        seconds: u64,
    },
    /// The opponent, or the player being watched, lost their connection.
    Dropped {
        name: Name,
        /// How long they are waited for. After a restart, a match that the teacher set has no limit.
        seconds: Option<u64>,
    },
    Returned {
        name: Name,
    },
    /// The player being watched has gone.
    Left {
        name: Name,
    },
}

impl Notice {
    /// Whether lines typed before it were meant for another game.
    pub fn changes_game(&self) -> bool {
        matches!(
            self,
            Self::GameSet { now: true, .. }
                | Self::Paired
                | Self::RoundBegins
                | Self::PracticeSet { .. }
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChallengeView {
    #[serde(flatten)]
    pub by: Who,
    /// The game from the reader's side, so `first=me` is the reader.
    pub game: Setup,
    pub rematch: bool,
    /// How long it stays open.
    pub seconds: u64,
    /// Accepting it abandons a game or a puzzle that the reader has begun.
    pub gives_up_game: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChallengeEnd {
    // These three are told to the challenger.
    Declined,
    Expired,
    Unavailable,
    // And these two to the target.
    Withdrawn,
    Lapsed,
}

/// Why the room ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dismissal {
    Shutdown,
    Removed,
    TakenOver,
    CodeReplaced,
    /// It was outside a closed room, and its slot was needed.
    TurnedAway,
}
