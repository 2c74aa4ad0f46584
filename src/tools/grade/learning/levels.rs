//! Finds the other games on a program's menu, such as its levels, and chooses those to mark.

use super::fit::{Tryout, try_opening};
use super::recorder::Recorder;
use super::recording::Replay;
use crate::assignment::Opponent;
use crate::tools::grade::check::Check;
use crate::tools::grade::habits::{Answer, Opening};
use crate::tools::grade::played::Played;
use crate::tools::grade::rulebook::Rulebook;
use std::io;

const MAX_OPENINGS: usize = 4;

/// The best opening, and then those that begin a game with another choice from one of its menus.
pub async fn find_levels(recorder: Recorder<'_>, best: &Tryout) -> io::Result<Vec<Opening>> {
    let rulebook = recorder.rulebook;
    let mut openings = vec![best.recording.opening.clone()];
    if !best.fit.has_begun || !rulebook.has_computer() || !rulebook.given_opening().is_empty() {
        return Ok(openings);
    }
    for other in with_other_choices(&best.recording.opening, &best.recording.offers) {
        if openings.len() == MAX_OPENINGS {
            break;
        }
        if try_opening(recorder, &other).await?.fit.has_right_move() {
            openings.push(other);
        }
    }
    Ok(openings)
}

/// The opening with one answer changed, for each other offer of a question that offered its answer.
fn with_other_choices(opening: &Opening, offers: &[Vec<String>]) -> Vec<Opening> {
    let mut others = Vec::new();
    for (index, (answer, offers)) in opening.iter().zip(offers).enumerate() {
        let Answer::Text(chosen) = answer else { continue };
        if !offers.contains(chosen) {
            continue;
        }
        for offer in offers.iter().filter(|&offer| offer != chosen) {
            let mut other = opening.clone();
            other[index] = Answer::Text(offer.clone());
            others.push(other);
        }
    }
    others
}

/// A menu may also offer games that are not the assignment's: one in which the other side starts,
/// or an easy level where the computer must be perfect.
pub fn keep_fitting_levels(rulebook: &Rulebook, openings: &mut Vec<Opening>, replays: &[Replay]) {
    let count_misfits = |opening: &Opening| {
        let own = replays.iter().filter(|replay| replay.recording.opening == *opening);
        own.filter(|replay| is_misfit(rulebook, &replay.game)).count()
    };
    let fewest = openings.iter().map(count_misfits).min().unwrap_or(0);
    openings.retain(|opening| count_misfits(opening) == fewest);
    if rulebook.opponent == Opponent::Perfect {
        // A level that only happened to play well must not be marked. Menus put the hardest last.
        openings.drain(..openings.len() - 1);
    }
}

fn is_misfit(rulebook: &Rulebook, game: &Played) -> bool {
    let has_right_start = game.rounds.first().is_some_and(|start| start.is_confirmed);
    let plays_too_badly = rulebook.opponent == Opponent::Perfect && game.has_fault(Check::Reply);
    !has_right_start || game.has_fault(Check::Starts) || plays_too_badly
}
