//! Finds out whether a program of chips asks for a pile or for a count after a bad answer.
//!
//! "1" is a legal answer to both, so the grader types that until a move is played, and counts.

use super::recorder::Recorder;
use crate::tools::grade::check::Check;
use crate::tools::grade::habits::Habits;
use crate::tools::grade::reading::Stage;
use std::collections::BTreeSet;
use std::io;

const SIZE: u16 = 5;
const BAD_ANSWERS: [(Check, &[&str]); 3] =
    [(Check::BadPile, &["3"]), (Check::TooFew, &["1", "-1"]), (Check::TooMany, &["1", "9"])];
const MAX_ONES: usize = 3;

/// The kinds of bad answer after which the program asks for a count.
pub async fn find_count_retries(
    recorder: Recorder<'_>,
    habits: &Habits,
    seed: usize,
) -> io::Result<BTreeSet<Check>> {
    let mut found = BTreeSet::new();
    for (check, answers) in BAD_ANSWERS {
        let retry = try_bad_answer(recorder, habits, seed, answers).await?;
        let asks_count = match retry.ones_needed {
            Some(1) => true,
            // It took a count for the bad pile, refused the two, and then asked for both again.
            Some(3) => check == Check::BadPile,
            // It asked for a pile, and then for a count.
            Some(_) => false,
            // It refuses even "1", so only its words show whether it went on from the bad pile.
            None => check == Check::BadPile && retry.has_new_question,
        };
        if asks_count {
            found.insert(check);
        }
    }
    Ok(found)
}

/// What a program did after a bad answer.
struct Retry {
    /// It asked something other than its first question.
    has_new_question: bool,
    /// How many ones it then took to make a move, or `None` if it made none.
    ones_needed: Option<usize>,
}

/// Types these answers at the first move of a game.
async fn try_bad_answer(
    recorder: Recorder<'_>,
    habits: &Habits,
    seed: usize,
    answers: &[&str],
) -> io::Result<Retry> {
    let mut terminal = recorder.terminal(seed);
    let mut page = recorder.open(&mut terminal, &habits.openings[0], SIZE).await.start;
    let first_question = page.question.clone();
    for answer in answers {
        if page.asks() {
            page = terminal.answer(answer).await;
        }
    }
    let has_new_question = page.question != first_question;
    let start = recorder.rulebook.start(SIZE.into());
    let mut ones_needed = None;
    for ones in 1..=MAX_ONES {
        if !page.asks() {
            break;
        }
        page = terminal.answer("1").await;
        let sights = habits.reading.sights(&page, Stage::Later);
        let has_new_position = sights.positions.iter().any(|shown| shown.what != start);
        if has_new_position || sights.count.is_some() || !page.asks() {
            ones_needed = Some(ones);
            break;
        }
    }
    terminal.leave().await?;
    Ok(Retry { has_new_question, ones_needed })
}
