//! The words of the room's refusals, to a player and to the teacher.

use super::sentences::ROOM_PAUSED;
use crate::room::{
    ChallengeLimit, Feature, Field, MAX_ANNOUNCEMENT, MAX_REAL_NAME, MAX_ROUNDS, MAX_STUDENTS,
    NotNow, ROOM_CLOSED, Refusal, TeacherError,
};
use crate::text::printable;
use std::error::Error;
use std::fmt::{self, Display, Formatter};

impl Error for Refusal {}

impl Display for Refusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchPlayer(typed) => {
                write!(f, "Nobody here is called \"{typed}\". Type who to see the names.")
            }
            Self::Yourself => f.write_str("That is you."),
            Self::PlayerBusy(name) => {
                write!(f, "{name} is in a match. Try again when it is over, or type watch {name}.")
            }
            Self::PlayerAway(name) => write!(
                f,
                "{name} is not here now. Type match to play someone else, or computer to play me."
            ),
            Self::PlayerWatching(name) => write!(f, "{name} is watching a game, not playing one."),
            Self::TooManyWatchers(name) => {
                write!(f, "{name} has as many watchers as there can be.")
            }
            Self::TooManyChallenges(limit) => {
                write!(f, "{limit} Wait half a minute and try again.")
            }
            Self::NoChallenge => {
                f.write_str("No such challenge is waiting for you. Type match to play anyone.")
            }
            Self::InMatch => f.write_str("Not during a match. Finish it, or type resign."),
            Self::GameLocked(game) => {
                write!(f, "The teacher has set the game for everyone: {game}")
            }
            Self::BadCode => {
                f.write_str("That resume code is not known: it is mistyped, or it has run out.")
            }
            Self::NameTooLong => write!(f, "A name can have at most {MAX_REAL_NAME} characters."),
            Self::NameNotText => f.write_str(
                "Part of that name did not arrive as text. Set your terminal to UTF-8, \
                 or type the name without accents.",
            ),
            Self::NameIsCode => {
                f.write_str("That name has a code in it. A code is a secret, so it is not kept.")
            }
            Self::NameFixed => f.write_str("The teacher has set your name."),
            Self::NothingToUndo => f.write_str("You have no move to take back."),
            Self::HintsOff => f.write_str("Hints are turned off."),
            Self::NotNow(why) => why.fmt(f),
            Self::Closing => f.write_str("This connection is closing."),
            Self::Paused => f.write_str(ROOM_PAUSED),
            Self::Illegal(why) => why.fmt(f),
        }
    }
}

impl Display for NotNow {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::RoomClosed => ROOM_CLOSED,
            Self::NotInGame => "You are not in a game just now.",
            Self::NothingToCancel => "You are not waiting or watching.",
            Self::NoTournament => "No tournament is going on.",
            Self::PuzzleNotOver => "Your puzzle is not over. Type first or second.",
            Self::GameNotOver => "Your game is not over. Finish it, or type resign.",
            Self::AlreadyPlayingComputer => "You are playing me already.",
        })
    }
}

impl Display for ChallengeLimit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repeated(rival) => write!(f, "You challenged {rival} a moment ago."),
            Self::TargetHasMany(rival) => write!(f, "{rival} has many challenges to answer."),
            Self::Pace => f.write_str("You are going too fast."),
        }
    }
}

impl Error for TeacherError {}

impl Display for TeacherError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchPlayer(typed) => {
                write!(f, "Nobody here is called \"{}\".", printable(typed))
            }
            Self::NoSuchGame(id) => {
                write!(f, "Game {} is not among the recent finished games.", id.0)
            }
            Self::NoTournament => f.write_str("There is no tournament."),
            Self::BadGame(why) => why.fmt(f),
            Self::BadName(why) => why.fmt(f),
            Self::BadRounds => write!(f, "A tournament has 1 to {MAX_ROUNDS} rounds."),
            Self::AnnouncementTooLong => {
                write!(f, "An announcement can have at most {MAX_ANNOUNCEMENT} characters.")
            }
            Self::AnnouncementBlank => f.write_str("That announcement has nothing to read in it."),
            Self::AnnouncementHasCode => {
                f.write_str("That has a code in it, and whoever reads a code can use it.")
            }
            Self::NotAStudent(name) => write!(f, "{name} is a guest, not on the roster."),
            Self::NotAGuest(name) => write!(f, "{name} is not a guest who has been in the room."),
            Self::StudentRemoved(name) => {
                write!(f, "{name} was removed. Give them a new code first.")
            }
            Self::TooManyStudents => write!(f, "A room can have {MAX_STUDENTS} students."),
            Self::BothConnected { guest, student } => write!(
                f,
                "{guest} and {student} are both connected, so they may be two people. \
                 If they are one, have the guest type the student's code."
            ),
            Self::BothInTournament { guest, student } => write!(
                f,
                "{guest} and {student} have played in the tournament as two players. \
                 Merge them once it is over."
            ),
            Self::NoPodium => f.write_str("The last tournament has no podium: no game was won."),
            Self::NotInClassic(feature) => {
                let feature = match feature {
                    Feature::Variants => "variants",
                    Feature::Matches => "matches",
                    Feature::Practice => "practice",
                };
                write!(f, "--classic is the assignment and nothing else, so it has no {feature}")
            }
            Self::NeedsNamedRoom => {
                f.write_str("A roster needs a room that lasts. Start nimd with --room NAME.")
            }
            Self::TournamentRunning => f.write_str("A tournament is going on. End it first."),
            Self::TooFewEntrants(Field::Bots) => f.write_str("A tournament needs two bots."),
            Self::TooFewEntrants(Field::People) => {
                f.write_str("A tournament needs two people. Bots have one of their own.")
            }
            Self::CannotSave(why) => {
                write!(f, "Nothing was changed, as it could not be saved. {why}")
            }
            Self::NotSavedYet(why) => {
                write!(f, "The change is made but not saved yet, and a stop would undo it. {why}")
            }
            Self::Stopping => f.write_str("The server is stopping."),
        }
    }
}
