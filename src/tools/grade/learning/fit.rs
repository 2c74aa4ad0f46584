//! Tries one opening, and measures how well the game that follows fits the rules.

use super::recorder::Recorder;
use super::recording::{Recording, replay_all};
use super::roles::learn_reading;
use crate::tools::grade::habits::Opening;
use crate::tools::grade::rulebook::Rulebook;
use std::io;

/// The start and two moves are enough to show that the assignment's game is being played.
pub const ENOUGH_PAGES: usize = 3;

/// A game that was played to try an opening.
pub struct Tryout {
    pub recording: Recording,
    pub fit: Fit,
}

/// The greater of two fits has the better opening. The fields are in order of importance.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// No other opening could do better.
    pub is_good: bool,
    /// The page after the opening shows a pile of the size that was typed, or that is fixed.
    pub shows_size: bool,
    /// The first answer after the opening was played as a move.
    pub has_begun: bool,
    /// How many pages in a row, from the start, the judge confirmed.
    pub right_pages: usize,
    pub repeats_first_question: bool,
}

pub async fn try_opening(recorder: Recorder<'_>, opening: &Opening) -> io::Result<Tryout> {
    let recording = recorder.record_trial(opening).await?;
    Ok(Tryout { fit: Fit::of(recorder.rulebook, &recording), recording })
}

impl Fit {
    fn of(rulebook: &Rulebook, recording: &Recording) -> Self {
        if recording.has_refused_answer {
            return Self::default();
        }
        let recordings = std::slice::from_ref(recording);
        let reading = learn_reading(rulebook, recordings);
        let game = &replay_all(rulebook, &reading, recordings)[0].game;

        let right_pages = game.rounds.iter().take_while(|round| round.is_confirmed).count();
        // The last page need show nothing but the verdict.
        let is_right_to_end = game.is_finished() && right_pages + 1 >= game.rounds.len();
        let repeats_first_question = recording.repeats_first_question();
        // Where the program draws the size, any number in its welcome could pass for one.
        let is_size_known = rulebook.known_size(recording.typed_size).is_some();
        let shows_known_pile =
            is_size_known && game.rounds.iter().take(2).any(|round| round.shows_middle);
        let is_no_accident = rulebook.is_exact() || repeats_first_question || shows_known_pile;
        Self {
            is_good: is_no_accident && (right_pages >= ENOUGH_PAGES || is_right_to_end),
            shows_size: is_size_known && game.shows_size(),
            has_begun: is_no_accident
                && game.shows_first_move()
                && (right_pages > 0 || repeats_first_question),
            right_pages: right_pages.min(ENOUGH_PAGES),
            repeats_first_question,
        }
    }

    /// Whether the judge confirmed both the start and the first move.
    pub fn has_right_move(self) -> bool {
        self.right_pages >= 2
    }
}
