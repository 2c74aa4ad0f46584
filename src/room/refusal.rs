//! What the room says no to.

use super::{MAX_REAL_NAME, Name};
use crate::game::Spec;

/// The variants' names, in snake case, are error codes of the bot protocol.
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
    #[error("{0} was challenged a moment ago. Wait half a minute and try again.")]
    TooManyChallenges(Name),
    #[error("No such challenge is waiting for you. Type match to play anyone.")]
    NoChallenge,
    #[error("Not during a match. Finish it, or type resign.")]
    InMatch,
    #[error("The teacher has set the game for everyone: {0}")]
    GameLocked(Spec),
    #[error("That resume code is not known: it is mistyped, or it has run out.")]
    BadCode,
    #[error("A name can have at most {MAX_REAL_NAME} characters.")]
    NameTooLong,
    #[error("The teacher has set your name.")]
    NameFixed,
    #[error("You have no move to take back.")]
    NothingToUndo,
    #[error("This connection is closing.")]
    Closing,
}
