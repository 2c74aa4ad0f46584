//! Finds out by trial what a program's own questions mean, since their words cannot be trusted.

use super::assignment::Check;
use super::played::Played;
use super::referee::{Habits, NAME, NAMES};
use std::io;

/// Each is tried on the questions before the game: a name, an Enter, a yes, or an item of a menu.
const OPENINGS: [[&str; 3]; 7] =
    [NAMES, [""; 3], [NAME, "", ""], ["y"; 3], ["yes"; 3], ["1"; 3], ["2"; 3]];
/// How often one case is played with other guesses before its fault is believed.
const MAX_TRIES: usize = 16;

/// Plays a program's first case, and returns the habits to assume in the others.
pub async fn learn<F>(play: impl Fn(Habits) -> F) -> io::Result<(Habits, Played)>
where
    F: Future<Output = io::Result<Played>>,
{
    let (habits, played) = with_best_opening(play).await?;
    let (settled_guesses, chatter) = (played.settled_guesses.clone(), played.chatter.clone());
    Ok((Habits { settled_guesses, chatter, ..habits }, played))
}

/// If a game goes wrong by its first move, the program may have been asking for something else.
async fn with_best_opening<F>(play: impl Fn(Habits) -> F) -> io::Result<(Habits, Played)>
where
    F: Future<Output = io::Result<Played>>,
{
    let never_started = |played: &Played| !played.passed.contains(&Check::Starts);
    let is_early = |played: &Played| played.faults.iter().any(|it| it.legal_moves_before <= 1);
    let mut best = with_best_guesses(Habits::default(), &play).await?;
    if best.1.is_costly() || never_started(&best.1) {
        return Ok(best);
    }
    for answers in OPENINGS {
        for questions in 1..=answers.len() {
            if !is_early(&best.1) {
                return Ok(best);
            }
            let habits = Habits { opening: answers[..questions].to_vec(), ..Habits::default() };
            let (habits, played) = with_best_guesses(habits, &play).await?;
            if played.is_costly() {
                return Ok(best);
            } else if never_started(&played) {
                break;
            } else if played.legal_moves > 0 && played.rank() > best.1.rank() {
                best = (habits, played);
            }
        }
    }
    Ok(best)
}

/// Plays a case, and reverses its guesses one at a time, always going on from the best game that
/// has one left to reverse. If any reading of its questions makes a program right, it is right.
pub async fn with_best_guesses<F>(
    habits: Habits,
    play: impl Fn(Habits) -> F,
) -> io::Result<(Habits, Played)>
where
    F: Future<Output = io::Result<Played>>,
{
    let mut tried: Vec<(Habits, Played)> = Vec::new();
    let mut next = Some(habits);
    while let Some(habits) = next {
        let played = play(habits.clone()).await?;
        let is_last = played.faults.is_empty() || played.is_costly() || tried.len() == MAX_TRIES;
        let place = tried.partition_point(|(_, earlier)| earlier.rank() >= played.rank());
        tried.insert(place, (habits, played));
        if is_last {
            break;
        }
        next = tried
            .iter()
            .filter(|(_, played)| !played.is_misread || tried.len() == 1)
            .flat_map(|(habits, played)| {
                played.suspect_guesses.iter().rev().map(|topic| reversed(habits, topic))
            })
            .find(|habits| tried.iter().all(|(earlier, _)| earlier != habits));
    }
    Ok(tried.swap_remove(0))
}

fn reversed(habits: &Habits, topic: &str) -> Habits {
    let mut habits = habits.clone();
    if !habits.reversed_guesses.remove(topic) {
        habits.reversed_guesses.insert(topic.to_owned());
    }
    habits
}
