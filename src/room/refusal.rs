//! Why the room refuses an action. The words are in `protocol/wording/refusal.rs`.

use super::data::live_game::GameId;
use super::data::name::Name;
use super::data::tournament::Field;
use crate::game::{IllegalMove, SpecError};

/// To a player. The variants' names, in snake case, are error codes of the bot protocol.
#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    /// With the name as it was typed.
    NoSuchPlayer(String),
    Yourself,
    PlayerBusy(Name),
    PlayerAway(Name),
    PlayerWatching(Name),
    TooManyWatchers(Name),
    TooManyChallenges(ChallengeLimit),
    NoChallenge,
    InMatch,
    /// With what the class is held to, as a player would type it.
    GameLocked(String),
    BadCode,
    NameTooLong,
    NameNotText,
    NameIsCode,
    NameFixed,
    NothingToUndo,
    HintsOff,
    NotNow(NotNow),
    Closing,
    /// The dialogue keeps the line until the pause is over, so no client sees this one.
    Paused,
    /// The dialogue words this one for the game, with a code for each cause.
    Illegal(IllegalMove),
}

/// Why a command makes no sense where the player is.
#[derive(Clone, Copy, Debug)]
pub enum NotNow {
    RoomClosed,
    NotInGame,
    NothingToCancel,
    NoTournament,
    PuzzleNotOver,
    GameNotOver,
    AlreadyPlayingComputer,
}

#[derive(Clone, Copy, Debug)]
pub enum ChallengeLimit {
    Repeated(Name),
    TargetHasMany(Name),
    Pace,
}

pub const ROOM_CLOSED: &str =
    "The room is closed to newcomers. If you have a code, type: resume CODE";
pub const NOT_IN_GAME: Refusal = Refusal::NotNow(NotNow::NotInGame);

/// To the teacher, over HTTP or at the prompt.
#[derive(Debug)]
pub enum TeacherError {
    /// With the name as it was typed.
    NoSuchPlayer(String),
    NoSuchGame(GameId),
    NoTournament,
    BadGame(SpecError),
    BadName(Refusal),
    BadRounds,
    AnnouncementTooLong,
    AnnouncementBlank,
    AnnouncementHasCode,
    NotAStudent(Name),
    NotAGuest(Name),
    StudentRemoved(Name),
    TooManyStudents,
    /// A merge would throw one of them off.
    BothConnected {
        guest: Name,
        student: Name,
    },
    /// A merge would give one player two seats' points.
    BothInTournament {
        guest: Name,
        student: Name,
    },
    NoPodium,
    NotInClassic(Feature),
    NeedsNamedRoom,
    TournamentRunning,
    TooFewEntrants(Field),
    /// The records cannot be written, for this reason, so the change was not made.
    CannotSave(&'static str),
    /// The change was made, and then the records failed.
    NotSavedYet(&'static str),
    Stopping,
}

/// What `--classic` leaves out.
#[derive(Clone, Copy, Debug)]
pub enum Feature {
    Variants,
    Matches,
    Practice,
}

impl Name {
    /// Reads a name that the teacher has typed.
    pub fn from_teacher(typed: &str) -> Result<Self, TeacherError> {
        Self::read(typed).ok_or_else(|| TeacherError::NoSuchPlayer(typed.to_owned()))
    }
}

impl From<IllegalMove> for Refusal {
    fn from(why: IllegalMove) -> Self {
        Self::Illegal(why)
    }
}

impl From<SpecError> for TeacherError {
    fn from(error: SpecError) -> Self {
        Self::BadGame(error)
    }
}
