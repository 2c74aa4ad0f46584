//! Phrases that several commands' replies have in common.

use crate::game::practice::Standing;
use crate::hub::Hub;
use crate::room::{Doing, Entry, LessonView, Room, Stuck, Summary};

/// What a command did, or why it did nothing.
pub type Outcome = anyhow::Result<String>;

/// One less than the screen, since some terminals begin a new line after the 80th column.
pub const WIDTH: usize = 79;

/// `1 player`, `28 players`.
pub fn number_of(count: usize, noun: &str) -> String {
    crate::text::counted(count as u64, noun)
}

pub fn players_here(hub: &Hub) -> String {
    number_of(hub.read(Room::attendance), "player")
}

/// What the class has been set, as a player would type it.
pub fn title(lesson: &LessonView) -> String {
    match lesson.practice.map(|course| course.skill) {
        Some(Some(skill)) => format!("practice {skill}"),
        Some(None) => "practice".to_owned(),
        None => lesson.title.clone(),
    }
}

/// How far a tournament is.
pub fn progress(tournament: &Summary) -> String {
    let Summary { round, rounds, playing, pairs, game, .. } = tournament;
    if tournament.finished {
        format!("The tournament is over, after round {round} of {rounds}")
    } else if tournament.awaited > 0 {
        let awaited = number_of(tournament.awaited, "player");
        format!("Round {round} of {rounds} waits for {awaited} to come back, or for: next round")
    } else if let Some(seconds) = tournament.ends_in {
        format!("The tournament ends in {seconds} s, unless a second player comes")
    } else if let Some(seconds) = tournament.break_seconds {
        format!("Round {round} of {rounds} is over; the next is in {seconds} s")
    } else {
        let game = game.title_for(true);
        let pairs = number_of(*pairs, "pair");
        format!("Round {round} of {rounds}, {game}: {playing} of {pairs} playing")
    }
}

/// What a player is doing now.
pub fn doing(entry: &Entry) -> String {
    if let Some(skill) = entry.practising {
        return format!("practice {skill}");
    }
    let game = entry.title.as_ref().map(ToString::to_string).unwrap_or_default();
    match &entry.doing {
        Doing::Starting { .. } => format!("starting {game}"),
        Doing::Playing { opponent: None, .. } => game,
        Doing::Playing { opponent: Some(opponent), .. } => format!("against {opponent}"),
        Doing::Waiting { .. } => "waiting for a match".to_owned(),
        Doing::Watching { watching } => format!("watching {watching}"),
        Doing::Menu => "between games".to_owned(),
        Doing::Dropped => "cut off".to_owned(),
        Doing::Left => "has left".to_owned(),
        Doing::Absent => "has not come".to_owned(),
        Doing::Removed => "removed".to_owned(),
    }
}

/// Why a player needs the teacher.
pub fn trouble(stuck: &Stuck) -> String {
    let clock = |seconds: &u64| format!("{}:{:02}", seconds / 60, seconds % 60);
    match stuck {
        Stuck::NoMove { seconds } => format!("no move for {}", clock(seconds)),
        Stuck::NotStarted { seconds } => format!("not started for {}", clock(seconds)),
        Stuck::NoOpponent { seconds } => format!("no opponent for {}", clock(seconds)),
        Stuck::Slips { slips } => format!("{slips} mistakes, no win"),
        Stuck::Practice { skill } => format!("stuck on {skill}"),
    }
}

/// How far a player is with one skill.
pub fn standing(standing: Standing) -> &'static str {
    if standing == Standing::NotBegun { "-" } else { standing.word() }
}
