//! The phrases that the board shares with a player's screen or the teacher's console.

use crate::room::{Row, Summary};
use crate::text::counted;

pub const PAUSED: &str = "Paused";
pub const TOURNAMENT_OVER: &str = "The tournament is over";
pub const NO_PODIUM: &str = "No game was won, so there is no podium.";

pub fn round_of(round: u16, rounds: u16) -> String {
    format!("Round {round} of {rounds}")
}

pub fn tie_break(row: &Row) -> String {
    format!("tie-break {}", row.opponents_points)
}

/// What a tournament waits for after a restart.
pub fn waiting_for_class(summary: &Summary) -> String {
    format!("Waiting for {} to come back", counted(summary.awaited as u64, "player"))
}

pub fn pairs_playing(summary: &Summary) -> String {
    format!("{} of {} still playing", summary.playing, counted(summary.pairs as u64, "pair"))
}

/// What a tournament that has no game going on is waiting for.
pub struct Interval {
    pub words: String,
    /// The seconds that complete `words`, as in "Round 2 begins in 5".
    pub countdown: Option<u64>,
}

impl Interval {
    pub fn of(summary: &Summary) -> Self {
        if summary.awaited > 0 {
            return Self { words: waiting_for_class(summary), countdown: None };
        }
        if summary.ends_in.is_some() {
            let words = "Without a second player, it ends in".to_owned();
            return Self { words, countdown: summary.ends_in };
        }
        let next = summary.round + 1;
        match summary.break_seconds {
            None => Self { words: "The round is not over yet".to_owned(), countdown: None },
            Some(0) => Self { words: format!("Round {next} is about to begin"), countdown: None },
            countdown => Self { words: format!("Round {next} begins in"), countdown },
        }
    }
}
