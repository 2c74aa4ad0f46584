//! The words of the news that the room sends a player.

use super::sentences::ROOM_PAUSED;
use crate::game::Side;
use crate::room::{ChallengeEnd, ChallengeView, Notice};
use crate::text::counted;
use std::fmt::{self, Display, Formatter};

impl Display for Notice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Announcement { announcement } => write!(f, "Teacher: {announcement}"),
            Self::AnnouncementCleared => Ok(()),
            Self::Challenged(challenge) => challenge.fmt(f),
            Self::GamesBrought { name, games } => write!(
                f,
                "Your code has brought along {} played here as the guest {name}.",
                counted(*games, "game")
            ),
            Self::PlayedAsGuest { name, is_someone_else: true } => write!(
                f,
                "The guest {name}, who was here before you, gave another student's name, \
                 and keeps what they played. If that was you, tell your teacher."
            ),
            Self::PlayedAsGuest { name, is_someone_else: false } => write!(
                f,
                "What you did just now is kept as the guest {name}'s. \
                 To have it count as yours, give your teacher that name."
            ),
            Self::SignedIn { guest, name } => {
                write!(f, "Your opponent {guest} has signed in, and is now {name}.")
            }
            Self::ProgressNotKept { has_roster: true } => f.write_str(
                "A guest's progress is not kept for another day. To keep yours, type your code.",
            ),
            Self::ProgressNotKept { has_roster: false } => {
                f.write_str("You are a guest here, so your progress is not kept for another day.")
            }
            Self::GameExpired { game } => {
                write!(f, "You were away for too long, so your game of {} was ended.", game.title())
            }
            Self::OfferLost { game } => {
                let game = game.between_equals();
                write!(f, "You are no longer waiting for a match of {game}: you were cut off.")
            }
            Self::Paused => write!(f, "{ROOM_PAUSED} What you type is kept."),
            Self::Unpaused => f.write_str("The pause is over."),
            Self::GameSet { game, now: true } => {
                write!(f, "The teacher has started everyone on {}.", game.title())
            }
            Self::GameSet { game, now: false } => {
                write!(f, "The teacher has set the next game: {}", game.title())
            }
            Self::GameLocked { game } => {
                write!(
                    f,
                    "That is called off: the teacher has locked the game to {}.",
                    game.title()
                )
            }
            Self::PracticeSet { skill: None } => {
                f.write_str("The teacher has started everyone on practice.")
            }
            Self::PracticeSet { skill: Some(skill) } => {
                write!(f, "The teacher has started everyone on practice {skill}.")
            }
            Self::PracticeLocked => {
                f.write_str("That is called off: the teacher has locked the room to practice.")
            }
            Self::Progress(report) => report.fmt(f),
            // The status that follows says which round.
            Self::RoundBegins => Ok(()),
            Self::Tournament(status) => status.fmt(f),
            Self::Learned(lesson) => lesson.fmt(f),
            Self::Paired => f.write_str("The teacher has paired up the class."),
            Self::Renamed { real_name: Some(name) } => {
                write!(f, "The teacher has set your name: {name}")
            }
            Self::Renamed { real_name: None } => {
                f.write_str("The teacher has cleared your real name.")
            }
            Self::ChallengeOver { name, why } => match why {
                ChallengeEnd::Declined => write!(f, "{name} declined your challenge."),
                ChallengeEnd::Withdrawn => write!(f, "{name} has withdrawn their challenge."),
                ChallengeEnd::Expired => write!(f, "{name} did not answer your challenge."),
                ChallengeEnd::Lapsed => write!(f, "The challenge from {name} has run out."),
                ChallengeEnd::Unavailable => {
                    write!(f, "{name} can no longer take up your challenge.")
                }
            },
            Self::TurnWarning { seconds } => {
                write!(
                    f,
                    "Warning: you have {} left to move, or you lose on time.",
                    counted(*seconds, "second")
                )
            }
            Self::Dropped { name, seconds: None } => write!(
                f,
                "{name} is not back since the server restarted. \
                 Your match waits for them, or for the teacher."
            ),
            Self::Dropped { name, seconds: Some(seconds) } => {
                write!(
                    f,
                    "{name} lost their connection. Waiting up to {} for them.",
                    counted(*seconds, "second")
                )
            }
            Self::Returned { name } => write!(f, "{name} is back."),
            Self::Left { name } => write!(f, "{name} has left."),
        }
    }
}

impl Display for ChallengeView {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let starter = if self.game.first == Side::Host { "you" } else { "they" };
        let cost = if self.gives_up_game { ", which gives up your game," } else { "" };
        writeln!(f, "{}; {starter} would start.", challenge_in_words(self))?;
        write!(f, "Type accept{cost} or decline.")
    }
}

/// Who asks for what game.
pub(super) fn challenge_in_words(challenge: &ChallengeView) -> String {
    let wish = if challenge.rematch { "wants a rematch of" } else { "challenges you to" };
    format!("{} {wish} {}", challenge.by, challenge.game.between_equals())
}
