//! The console's words for the state of the lesson. The page only lays them out.

use crate::board::phrases::{
    Interval, NO_PODIUM, PAUSED, TOURNAMENT_OVER, pairs_playing, round_of,
};
use crate::game::practice::Standing;
use crate::room::{LessonView, Summary};
use crate::teacher::title;
use serde::Serialize;

#[derive(Serialize)]
pub struct LessonCaptions {
    /// The line at the head of the console.
    summary: String,
    tournament: Option<TournamentCaptions>,
    /// The word for each value in a player's `skills`.
    standings: [StandingCaption; 4],
}

#[derive(Serialize)]
pub struct TournamentCaptions {
    heading: String,
    state: String,
}

#[derive(Serialize)]
struct StandingCaption {
    standing: Standing,
    word: &'static str,
}

impl LessonCaptions {
    pub fn of(lesson: &LessonView, room: Option<&str>, here: usize) -> Self {
        let standings = [Standing::NotBegun, Standing::Trying, Standing::Stuck, Standing::Mastered];
        Self {
            summary: summary(lesson, room, here),
            tournament: lesson.tournament.as_ref().map(TournamentCaptions::of),
            standings: standings
                .map(|standing| StandingCaption { standing, word: standing.word() }),
        }
    }
}

fn summary(lesson: &LessonView, room: Option<&str>, here: usize) -> String {
    let mut parts = Vec::new();
    if lesson.switches.paused {
        parts.push(PAUSED.to_owned());
    }
    parts.extend(room.map(str::to_owned));
    parts.push(format!("{here} here"));
    if lesson.at_door > 0 {
        parts.push(format!("{} at the door", lesson.at_door));
    }
    parts.push(activity(lesson));
    parts.join(" · ")
}

/// What the class is doing.
fn activity(lesson: &LessonView) -> String {
    match (&lesson.tournament, &lesson.round) {
        (Some(tournament), _) if tournament.has_podium => "the podium".to_owned(),
        (Some(tournament), _) if tournament.finished => TOURNAMENT_OVER.to_lowercase(),
        (Some(tournament), _) => round_of(tournament.round, tournament.rounds).to_lowercase(),
        (None, Some(game)) => format!("matches of {game}"),
        (None, None) => title(lesson),
    }
}

impl TournamentCaptions {
    pub fn of(tournament: &Summary) -> Self {
        let mut round = round_of(tournament.round, tournament.rounds);
        if tournament.finished {
            round = format!("Ended in {}", round.to_lowercase());
        }
        Self { heading: format!("{round}: {}", tournament.game), state: state(tournament) }
    }
}

fn state(tournament: &Summary) -> String {
    if tournament.has_podium {
        return "The board shows the podium.".to_owned();
    }
    if tournament.finished {
        return format!("{TOURNAMENT_OVER}. {NO_PODIUM}");
    }
    let Interval { words, countdown } = Interval::of(tournament);
    if tournament.awaited > 0 {
        return format!("{words}, or for Next round now.");
    }
    if tournament.break_seconds.is_none() {
        return format!("{}.", pairs_playing(tournament));
    }
    match countdown {
        Some(seconds) => format!("{words} {seconds} s."),
        None => format!("{words}."),
    }
}
