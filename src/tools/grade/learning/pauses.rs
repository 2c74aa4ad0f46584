//! Finds the questions that only hold a game up, such as "Press Enter" or "Are you sure?".

use super::fit::{ENOUGH_PAGES, Tryout, try_opening};
use super::recorder::Recorder;
use crate::tools::grade::habits::Pauses;
use std::collections::BTreeSet;
use std::io;

const MAX_PAUSES: usize = 2;

/// Returns the pauses that help the best opening along, and its tryout with them.
pub async fn find_pauses(recorder: Recorder<'_>, mut best: Tryout) -> io::Result<(Pauses, Tryout)> {
    let mut pauses = Pauses::new();
    for _ in 0..MAX_PAUSES {
        let found = find_one_more(Recorder { pauses: &pauses, ..recorder }, &best).await?;
        let Some((more_pauses, better)) = found else { break };
        pauses = more_pauses;
        best = better;
    }
    Ok((pauses, best))
}

/// Tries each early question as a pause, to be answered with its first offer or with Enter.
async fn find_one_more(
    recorder: Recorder<'_>,
    best: &Tryout,
) -> io::Result<Option<(Pauses, Tryout)>> {
    if best.fit.is_good || best.recording.is_costly() {
        return Ok(None);
    }
    let mut tried = BTreeSet::from([&best.recording.start.question]);
    for page in best.recording.pages().take(ENOUGH_PAGES) {
        if !page.asks() || !tried.insert(&page.question) {
            continue;
        }
        let answer = page.last_offers().into_iter().next().unwrap_or_default();
        let mut pauses = recorder.pauses.clone();
        pauses.insert(page.question.clone(), answer);
        let with_pause = Recorder { pauses: &pauses, ..recorder };
        let tryout = try_opening(with_pause, &best.recording.opening).await?;
        // A game of stones may have two pauses, and then one alone gets only a little further.
        let has_helped = !recorder.rulebook.is_exact()
            && tryout.fit.has_right_move()
            && tryout.fit.right_pages > best.fit.right_pages;
        if tryout.fit.is_good || has_helped {
            return Ok(Some((pauses, tryout)));
        }
    }
    Ok(None)
}
