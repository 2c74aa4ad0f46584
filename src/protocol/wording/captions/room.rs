//! The captions of the messages that are about no one game.

use super::{Captions, Status, hint_notice, lists, practice, tournament};
use crate::board::phrases::PAUSED;
use crate::protocol::message::{Farewell, Info, Message, Prompt};
use crate::protocol::wording::news::challenge_in_words;
use crate::protocol::wording::sentences::ROOM_PAUSED;
use crate::room::{ChallengeView, Notice};
use serde::Serialize;
use std::fmt::Display;

#[derive(Serialize)]
pub struct Challenge {
    invitation: String,
    /// The page adds this while the reader has a game to give up.
    cost: &'static str,
}

#[derive(Serialize)]
pub struct Goodbye {
    /// Shown while the page tries to connect again.
    notice: String,
    /// Shown in place of a game, if the page is to wait outside a closed room.
    door: Option<Status>,
}

pub fn of_message(message: &Message<'_>) -> Option<Captions> {
    Some(match message {
        Message::Prompt(Prompt::Size) | Message::Info(Info::Welcome { .. }) => {
            Captions::Status(size_question())
        }
        Message::Prompt(Prompt::Order { skill, about, .. }) => {
            Captions::Puzzle(practice::Puzzle::of(*skill, about))
        }
        Message::Prompt(Prompt::Resume) => Captions::Status(door()),
        Message::Waiting { title, opponent, .. } => {
            let headline = opponent.map_or_else(|| waiting_for("an opponent"), waiting_for);
            Captions::Status(Status::new(headline, format!("The game is {title}.")))
        }
        Message::Watching { name } => Captions::Status(Status::new(
            format!("Watching {name}"),
            "Their next game will show here.",
        )),
        Message::Challenge { challenge, you_start, .. } => {
            Captions::Challenge(Challenge::of(challenge, *you_start))
        }
        Message::Who(list) => Captions::Who(lists::Roll::of(list)),
        Message::Scores(scores) => Captions::Scores(lists::Scores::of(scores)),
        Message::Standings(standings) => Captions::Standings(lists::Standings::of(standings)),
        Message::Progress(report) => Captions::Progress(practice::Progress::of(report)),
        Message::Info(Info::Puzzle { skills, .. }) => {
            Captions::Progress(practice::Progress::of_skills(skills))
        }
        Message::Info(Info::Order { advice, .. }) => hint_notice(advice),
        Message::News(news) => return of_news(news),
        Message::Goodbye { reason, resume, .. } => {
            Captions::Goodbye(Goodbye::of(*reason, resume.is_some()))
        }
        _ => return None,
    })
}

pub(super) fn waiting_for(whom: impl Display) -> String {
    format!("Waiting for {whom}…")
}

/// The page has a clock, so these notices give no number of seconds, which would go stale.
fn of_news(news: &Notice) -> Option<Captions> {
    let notice = match news {
        Notice::Paused => return Some(Captions::Status(Status::new(PAUSED, ROOM_PAUSED))),
        Notice::Tournament(status) => {
            return Some(Captions::Tournament(tournament::Strip::of(status)));
        }
        Notice::Dropped { name, .. } => {
            format!("{name} lost their connection. Waiting for them to come back.")
        }
        Notice::TurnWarning { .. } => "Your time is running out.".to_owned(),
        Notice::Learned(lesson) => format!("The computer has learned: “{lesson}”"),
        _ => return None,
    };
    Some(Captions::Notice { notice })
}

fn size_question() -> Status {
    Status::new(
        "How many chips in each pile?",
        "There are two piles, and you take turns to take chips. Choose a size, or type any number.",
    )
}

fn door() -> Status {
    Status::new(
        "The room is closed",
        "Keep this page open: you are let in when the teacher opens it.",
    )
}

impl Challenge {
    fn of(challenge: &ChallengeView, you_start: bool) -> Self {
        let starter = if you_start { "You" } else { "They" };
        Self {
            invitation: format!("{}. {starter} start.", challenge_in_words(challenge)),
            cost: "Accepting gives up your game.",
        }
    }
}

impl Goodbye {
    fn of(reason: Farewell, keeps_place: bool) -> Self {
        let notice = if keeps_place {
            "The server has stopped, and your place is kept.".to_owned()
        } else {
            reason.to_string()
        };
        Self { notice, door: (reason == Farewell::RoomClosed).then(door) }
    }
}
