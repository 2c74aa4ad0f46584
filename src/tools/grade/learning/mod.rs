//! Learns one program's habits by playing a few games before any is marked.
//!
//! 1. `opening`, `pauses` and `levels` try answers to the questions that are no part of the game,
//!    until a game begins. `fit` says how well each try went.
//! 2. `recorder` plays games without reading them, by making only `safe_moves`.
//! 3. `key` has the judge go over those recordings under every reading of one slot, which is a
//!    place for a number in a printed sentence. It keeps the reading under which the most rounds
//!    are legal and the games end where they should.
//! 4. `roles` then finds every other slot that followed the game.
//! 5. In chips, `retries` finds out which question follows a bad answer.

mod fit;
mod key;
mod levels;
mod opening;
mod pauses;
mod plurals;
mod recorder;
mod recording;
mod reply_roles;
mod retries;
mod roles;
mod safe_moves;
mod samples;
mod stones_roles;

use super::habits::{Habits, Opening, Pauses};
use super::played::Played;
use super::reading::Notation;
use super::rulebook::Rulebook;
use super::terminal::Subject;
use futures::{StreamExt, TryStreamExt, stream};
use recorder::Recorder;
use recording::{Recording, Replay, replay_all};
use std::io;

const MIN_GAMES: usize = 7;
const GAMES_PER_OPENING: usize = 3;
/// The seeds of the games that are played for learning begin here, apart from those of the cases.
const FIRST_SEED: usize = 100_000;

/// Plays up to `jobs` games at once.
pub async fn learn(rulebook: &Rulebook, subject: &dyn Subject, jobs: usize) -> io::Result<Habits> {
    let recorder = Recorder { rulebook, subject, pauses: &Pauses::new() };
    let best = opening::best_opening(recorder).await?;
    let (pauses, best) = pauses::find_pauses(recorder, best).await?;
    let recorder = Recorder { pauses: &pauses, ..recorder };
    let mut openings = levels::find_levels(recorder, &best).await?;

    let has_taken_answer =
        best.recording.start.place.lines_typed > 0 || !best.recording.moves.is_empty();
    let is_playable = has_taken_answer && !best.recording.is_costly();
    let mut recordings = vec![best.recording];
    if is_playable {
        recordings.extend(record_games(recorder, &openings, jobs).await?);
    }

    let reading = roles::learn_reading(rulebook, &recordings);
    let replays = replay_all(rulebook, &reading, &recordings);
    levels::keep_fitting_levels(rulebook, &mut openings, &replays);
    let mut habits = Habits {
        crashes: crashes(&replays, &openings),
        runs_away: recordings.iter().any(Recording::is_costly),
        pauses: pauses.clone(),
        openings,
        reading,
        ..Habits::default()
    };
    for replay in &replays {
        learn_questions(&mut habits, replay);
    }
    if is_playable && rulebook.notation() == Notation::TwoPiles {
        habits.asks_count_after =
            retries::find_count_retries(recorder, &habits, FIRST_SEED).await?;
    }
    Ok(habits)
}

/// Records games with each opening in turn. It stops at the first that uses up its time.
async fn record_games(
    recorder: Recorder<'_>,
    openings: &[Opening],
    jobs: usize,
) -> io::Result<Vec<Recording>> {
    let games = MIN_GAMES.max(GAMES_PER_OPENING * openings.len());
    let record = |game| recorder.record(&openings[game % openings.len()], FIRST_SEED + game);
    let mut pending = stream::iter(0..games).map(record).buffered(jobs);
    let mut recordings = Vec::new();
    while let Some(recording) = pending.try_next().await? {
        let is_costly = recording.is_costly();
        recordings.push(recording);
        if is_costly {
            break;
        }
    }
    Ok(recordings)
}

/// Sorts the questions of one game by what they turned out to ask for.
fn learn_questions(habits: &mut Habits, Replay { recording, game }: &Replay) {
    // A question asks for a move if the answer to it was played.
    let mut has_played_move = false;
    for (asking, round) in recording.pages().zip(game.rounds.iter().skip(1)) {
        if round.is_seen() {
            habits.move_questions.insert(asking.question.clone());
            has_played_move = true;
        }
    }
    if has_played_move || game.shows_size() {
        habits.questions_after_size.extend(recording.question_after_size.clone());
    }
    if game.shows_first_move() {
        habits.count_questions.extend(recording.count_question.clone());
    }
    if game.is_finished()
        && let Some(last_page) = recording.pages().take(game.rounds.len()).last()
        && last_page.asks()
    {
        habits.closing_questions.insert(last_page.question.clone());
    }
}

/// The games with these openings in which the program crashed, with no fault but the crash.
fn crashes(replays: &[Replay], openings: &[Opening]) -> Vec<Played> {
    let mut crashes = Vec::new();
    for Replay { recording, game } in replays {
        let mut faults = game.faults.clone();
        faults.retain(|fault| fault.crash_site().is_some());
        if !faults.is_empty() && openings.contains(&recording.opening) {
            crashes.push(Played { screen: recording.screen.clone(), faults, ..Played::default() });
        }
    }
    crashes
}
