//! What the room says no to.

use super::data::name::Name;
use super::data::player::MAX_REAL_NAME;
use crate::game::{IllegalMove, SpecError};

/// To a player. The variants' names, in snake case, are error codes of the bot protocol.
#[derive(Clone, Debug, thiserror::Error, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    #[error("Nobody here is called \"{0}\". Type who to see the names.")]
    NoSuchPlayer(String),
    #[error("That is you.")]
    Yourself,
    #[error("{0} is in a match. Try again when it is over, or type watch {0}.")]
    PlayerBusy(Name),
    #[error("{0} is not here now. Type match to play someone else, or computer to play me.")]
    PlayerAway(Name),
    #[error("{0} is watching a game, not playing one.")]
    PlayerWatching(Name),
    #[error("{0} has as many watchers as there can be.")]
    TooManyWatchers(Name),
    #[error("{0} Wait half a minute and try again.")]
    TooManyChallenges(String),
    #[error("No such challenge is waiting for you. Type match to play anyone.")]
    NoChallenge,
    #[error("Not during a match. Finish it, or type resign.")]
    InMatch,
    #[error("The teacher has set the game for everyone: {0}")]
    GameLocked(String),
    #[error("That resume code is not known: it is mistyped, or it has run out.")]
    BadCode,
    #[error("A name can have at most {MAX_REAL_NAME} characters.")]
    NameTooLong,
    #[error(
        "Part of that name did not arrive as text. Set your terminal to UTF-8, \
         or type the name without accents."
    )]
    NameNotText,
    #[error("The teacher has set your name.")]
    NameFixed,
    #[error("You have no move to take back.")]
    NothingToUndo,
    #[error("Hints are turned off.")]
    HintsOff,
    #[error("{0}")]
    NotNow(&'static str),
    #[error("This connection is closing.")]
    Closing,
    // The dialogue keeps the line until the pause is over, so no client sees this one.
    #[error("The teacher has paused the room.")]
    Paused,
    // The dialogue words this one for the game, with a code for each cause.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

pub const ROOM_CLOSED: &str =
    "The room is closed to newcomers. If you have a code, type: resume CODE";
pub const NOT_IN_GAME: Refusal = Refusal::NotNow("You are not in a game just now.");

/// To the teacher.
#[derive(Debug, thiserror::Error)]
pub enum TeacherError {
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    Invalid(String),
    /// The request is sound, but not for this room as it is.
    #[error("{0}")]
    Conflict(String),
}

impl TeacherError {
    pub fn nobody_called(typed: &str) -> Self {
        Self::NotFound(format!("Nobody here is called \"{}\".", crate::text::printable(typed)))
    }

    pub fn no_tournament() -> Self {
        Self::NotFound("There is no tournament.".into())
    }

    pub fn classic_has_no(what: &str) -> Self {
        Self::Conflict(format!("--classic is the assignment and nothing else, so it has no {what}"))
    }
}

impl From<SpecError> for TeacherError {
    fn from(error: SpecError) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl From<Refusal> for TeacherError {
    fn from(refusal: Refusal) -> Self {
        Self::Invalid(refusal.to_string())
    }
}
