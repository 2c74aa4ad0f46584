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
        let asks_count = match count_ones_needed(recorder, habits, seed, answers).await? {
            Some(1) => true,
            // It took a count for the bad pile, refused the two, and then asked for both again.
            Some(3) => check == Check::BadPile,
            // It asked for a pile and then for a count, or it took no move at all.
            _ => false,
        };
        if asks_count {
            found.insert(check);
        }
    }
    Ok(found)
}

/// Types these answers at the first move, and returns how many ones it then takes to make a move.
/// Returns `None` if the program is still asking after as many as any move needs.
async fn count_ones_needed(
    recorder: Recorder<'_>,
    habits: &Habits,
    seed: usize,
    answers: &[&str],
) -> io::Result<Option<usize>> {
    let mut terminal = recorder.terminal(seed);
    let mut page = recorder.open(&mut terminal, &habits.openings[0], SIZE).await.start;
    for answer in answers {
        if page.asks() {
            page = terminal.answer(answer).await;
        }
    }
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
    Ok(ones_needed)
}
