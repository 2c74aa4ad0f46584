//! Learns one program's habits by playing a few games before any is marked.
//!
//! 1. `opening` tries answers to the questions before the game, until a game begins.
//! 2. `blind` records games without reading them, by making only moves that must be legal.
//! 3. `key` has the judge go over those games under every reading of one slot, which is a place
//!    for a number in a printed sentence. It keeps the reading under which the most rounds are
//!    legal and the games end where they should.
//! 4. `roles` then finds every other slot that followed the game.

mod blind;
mod key;
mod opening;
mod roles;

use super::check::Check;
use super::habits::{Habits, Opening};
use super::played::Played;
use super::reading::{Notation, Stage};
use super::rulebook::Rulebook;
use super::terminal::{Subject, Terminal};
use crate::assignment::Opponent;
use blind::{Recorder, Recording};
use futures::{StreamExt, TryStreamExt, stream};
use std::io;

const GAMES: usize = 7;
const GAMES_PER_OPENING: usize = 3;
/// The seeds of the games that are played for learning begin here, apart from those of the cases.
const FIRST_SEED: usize = 100_000;

/// Plays up to `jobs` games at once.
pub async fn learn(rulebook: &Rulebook, subject: &dyn Subject, jobs: usize) -> io::Result<Habits> {
    let found = opening::search(rulebook, subject).await?;
    let mut habits = Habits { openings: found.openings, pauses: found.pauses, ..Habits::default() };
    let mut recordings = vec![found.recording];
    let has_begun = !recordings[0].is_costly()
        && recordings[0].start.place.lines_typed + recordings[0].moves.len() > 0;
    if has_begun {
        let games = GAMES.max(GAMES_PER_OPENING * habits.openings.len());
        let recorder = Recorder { rulebook, subject, pauses: &habits.pauses };
        let openings = habits.openings.iter().cycle().take(games).enumerate();
        let record = |(game, opening)| recorder.record(opening, FIRST_SEED + game);
        let mut pending = stream::iter(openings).map(record).buffered(jobs);
        while let Some(recording) = pending.try_next().await? {
            let is_costly = recording.is_costly();
            recordings.push(recording);
            if is_costly {
                break;
            }
        }
    }
    habits.runs_away = recordings.iter().any(Recording::is_costly);
    habits.reading = roles::learn_reading(rulebook, &recordings);

    let games: Vec<_> = recordings.iter().map(|it| it.replay(rulebook, &habits)).collect();
    for (recording, game) in recordings.iter().zip(&games) {
        note_questions(&mut habits, recording, game);
    }
    keep_fitting_openings(rulebook, &mut habits.openings, &recordings, &games);
    for (recording, mut game) in recordings.into_iter().zip(games) {
        game.faults.retain(|fault| fault.crash_site.is_some());
        if !game.faults.is_empty() && habits.openings.contains(&recording.opening) {
            habits.crashes.push(Played {
                screen: recording.screen,
                faults: game.faults,
                ..Played::default()
            });
        }
    }
    if has_begun && rulebook.notation() == Notation::TwoPiles {
        learn_retries(rulebook, subject, &mut habits).await?;
    }
    Ok(habits)
}

fn note_questions(habits: &mut Habits, recording: &Recording, game: &Played) {
    if game
        .rounds
        .iter()
        .any(|round| round.shows_middle || round.play.is_some() && round.is_confirmed)
    {
        habits.questions_after_size.extend(recording.question_after_size.clone());
    }
    let last_page = recording.pages().nth(game.rounds.len().saturating_sub(1));
    if let (Some(ending), Some(page)) = (&game.ending, last_page)
        && page.asks()
        && !ending.is_in_doubt
    {
        habits.closing_questions.insert(page.question.clone());
    }
    // A question asks for a move if the answer to it was played.
    for (asking, round) in recording.pages().zip(game.rounds.iter().skip(1)) {
        if round.is_confirmed || round.shows_middle {
            habits.move_questions.insert(asking.question.clone());
        }
    }
    if game.rounds.get(1).is_some_and(|round| round.is_confirmed || round.shows_middle) {
        habits.count_questions.extend(recording.count_question.clone());
    }
}

/// A menu may also offer games that are not the assignment's: one in which the other side starts,
/// or an easy level where the computer must be perfect.
fn keep_fitting_openings(
    rulebook: &Rulebook,
    openings: &mut Vec<Opening>,
    recordings: &[Recording],
    games: &[Played],
) {
    let misfits = |opening: &Opening| {
        let own =
            recordings.iter().zip(games).filter(|(recording, _)| recording.opening == *opening);
        let is_misfit = |game: &Played| {
            let has = |check| game.faults.iter().any(|fault| fault.check == check);
            has(Check::Starts)
                || game.rounds.first().is_none_or(|start| !start.is_confirmed)
                || rulebook.opponent == Opponent::Perfect && has(Check::Reply)
        };
        own.filter(|(_, game)| is_misfit(game)).count()
    };
    let fewest = openings.iter().map(misfits).min().unwrap_or(0);
    openings.retain(|opening| misfits(opening) == fewest);
    if rulebook.opponent == Opponent::Perfect {
        // A level that only happened to play well must not be marked. Menus put the hardest last.
        openings.drain(..openings.len() - 1);
    }
}

/// Finds out whether a program of chips asks for a pile or a count after each kind of bad answer.
/// "1" is a legal answer to both, so the grader types that until a move is played.
async fn learn_retries(
    rulebook: &Rulebook,
    subject: &dyn Subject,
    habits: &mut Habits,
) -> io::Result<()> {
    const SIZE: u16 = 5;
    let trials: [(_, &[&str]); 3] =
        [(Check::BadPile, &["3"]), (Check::TooFew, &["1", "-1"]), (Check::TooMany, &["1", "9"])];
    for (check, answers) in trials {
        let mut terminal =
            Terminal::new(subject.link(FIRST_SEED), rulebook.notation(), &habits.pauses);
        let mut page = blind::open(rulebook, &mut terminal, &habits.openings[0], SIZE).await.start;
        for answer in answers {
            if page.asks() {
                page = terminal.answer(answer).await;
            }
        }
        let mut ones_needed = 0;
        while page.asks() && ones_needed < 3 {
            page = terminal.answer("1").await;
            ones_needed += 1;
            let sights = habits.reading.sights(&page, Stage::Later);
            let start = rulebook.start(SIZE.into());
            if sights.count.is_some() || sights.positions.iter().any(|shown| shown.what != start) {
                break;
            }
        }
        terminal.leave().await?;
        // A program that asks for the pile again needs one answer for that, and one for the count.
        if ones_needed == 1 || check == Check::BadPile && ones_needed == 3 {
            habits.asks_count_after.insert(check);
        }
    }
    Ok(())
}
