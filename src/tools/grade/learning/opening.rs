//! Finds the answers that get a program to its first move, by trying them.

use super::blind::{Recorder, Recording, TRIAL_SEED};
use super::roles::learn_reading;
use crate::assignment::SIZE_PLACEHOLDER;
use crate::tools::grade::habits::{Answer, Habits, Opening, Pauses};
use crate::tools::grade::reading::offered_answers;
use crate::tools::grade::rulebook::{Rulebook, Sizing};
use crate::tools::grade::terminal::Subject;
use std::collections::BTreeSet;
use std::io;

const MAX_TRIALS: usize = 24;
/// A trial that uses up its time is slow, so the search ends after this many.
const MAX_COSTLY_TRIALS: usize = 2;
const MAX_QUESTIONS: usize = 5;
const MAX_OPENINGS: usize = 4;
const MAX_PAUSES: usize = 2;
/// The start and two moves are enough to show that the assignment's game is being played.
const ENOUGH_PAGES: usize = 3;
/// These are tried on a question that offers nothing, after the size and a name.
const USUAL_ANSWERS: [&str; 4] = ["1", "2", "y", ""];

pub struct Found {
    pub openings: Vec<Opening>,
    pub pauses: Pauses,
    /// A game with the first of the openings.
    pub recording: Recording,
}

/// How well a game went. Of two trials, the one with the greater fit has the better opening.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// No other opening could do better.
    is_good: bool,
    /// The page after the opening shows a pile of the size that was typed, or that is fixed.
    shows_size: bool,
    /// The first answer after the opening was played as a move.
    has_begun: bool,
    /// How many pages in a row, from the start, the judge confirmed.
    right_pages: usize,
    repeats_first_question: bool,
}

struct Trial {
    recording: Recording,
    fit: Fit,
}

/// An opening that is still to be tried.
struct Candidate {
    opening: Opening,
    /// The program offered its last answer, so it is worth trying even once a game has begun.
    is_offered: bool,
}

pub async fn search(rulebook: &Rulebook, subject: &dyn Subject) -> io::Result<Found> {
    let mut pauses = Pauses::new();
    let mut best = best_opening(&Recorder { rulebook, subject, pauses: &pauses }).await?;
    for _ in 0..MAX_PAUSES {
        match find_pause(&Recorder { rulebook, subject, pauses: &pauses }, &best).await? {
            Some((more_pauses, trial)) => {
                pauses = more_pauses;
                best = trial;
            }
            None => break,
        }
    }
    let mut openings = vec![best.recording.opening.clone()];
    if best.fit.has_begun && rulebook.has_computer() && rulebook.opening().is_empty() {
        openings
            .extend(other_levels(&Recorder { rulebook, subject, pauses: &pauses }, &best).await?);
    }
    Ok(Found { openings, pauses, recording: best.recording })
}

async fn try_opening(recorder: &Recorder<'_>, opening: &Opening) -> io::Result<Trial> {
    let rulebook = recorder.rulebook;
    let recording = recorder.record(opening, TRIAL_SEED).await?;
    if recording.has_refused_answer {
        return Ok(Trial { recording, fit: Fit::default() });
    }
    let reading = learn_reading(rulebook, std::slice::from_ref(&recording));
    let game = recording.replay(rulebook, &Habits { reading, ..Habits::default() });
    let right_pages = game.rounds.iter().take_while(|round| round.is_confirmed).count();
    let is_finished =
        game.ending.is_some_and(|it| !it.is_in_doubt) && right_pages + 1 >= game.rounds.len();
    let repeats_first_question = recording.repeats_first_question();
    // Where the program draws the size, any number in its welcome could pass for one.
    let has_size = recording.typed_size.is_some() || rulebook.sizing == Sizing::Fixed;
    let shows_exact_pile = game.rounds.iter().take(2).any(|round| round.shows_middle);
    let is_trusted = rulebook.is_exact() || repeats_first_question || has_size && shows_exact_pile;
    let first_move = game.rounds.get(1);
    let is_first_move_played = first_move.is_some_and(|it| it.is_confirmed || it.shows_middle);
    let fit = Fit {
        is_good: is_trusted && (right_pages >= ENOUGH_PAGES || is_finished),
        shows_size: has_size && game.rounds.first().is_some_and(|start| start.shows_middle),
        has_begun: is_trusted
            && is_first_move_played
            && (right_pages > 0 || repeats_first_question),
        right_pages: right_pages.min(ENOUGH_PAGES),
        repeats_first_question,
    };
    Ok(Trial { recording, fit })
}

/// Searches depth first: a question that is not the game's own gets each likely answer in turn.
async fn best_opening(recorder: &Recorder<'_>) -> io::Result<Trial> {
    let rulebook = recorder.rulebook;
    let is_complete =
        |opening: &Opening| rulebook.sizing != Sizing::Asked || opening.contains(&Answer::Size);
    let mut best = try_opening(recorder, &Opening::new()).await?;
    let Recording { start, .. } = &best.recording;
    if best.fit.is_good || !start.asks() || !start.piles.is_empty() || start.then.is_costly() {
        if !is_complete(&best.recording.opening) {
            best.recording.opening.push(Answer::Size);
        }
        return Ok(best);
    }
    let mut questions_seen = BTreeSet::new();
    let mut waiting = next_candidates(rulebook, &best, &mut questions_seen);
    let given = given_openings(rulebook);
    waiting
        .extend(given.iter().rev().map(|it| Candidate { opening: it.clone(), is_offered: true }));
    let mut costly_trials = 0;
    for _ in 0..MAX_TRIALS {
        let Some(Candidate { opening, .. }) = waiting.pop() else { break };
        let trial = try_opening(recorder, &opening).await?;
        costly_trials += usize::from(trial.recording.is_costly());
        if trial.fit.has_begun || trial.fit.shows_size {
            waiting.retain(|candidate| candidate.is_offered);
        }
        if !given.contains(&opening) || !trial.fit.repeats_first_question {
            waiting.extend(next_candidates(rulebook, &trial, &mut questions_seen));
        }
        // The file knows best which game is meant, so its own opening need only begin one.
        let is_settled = trial.fit.is_good || trial.fit.has_begun && given.contains(&opening);
        // A faulty program makes any opening look bad, so a longer one has to prove itself.
        let has_proof = trial.fit.right_pages >= 2
            || trial.fit.shows_size && !best.fit.shows_size
            || trial.fit.repeats_first_question && !best.fit.shows_size && !rulebook.is_exact();
        let is_better = trial.fit > best.fit && has_proof;
        let is_first_complete =
            !is_complete(&best.recording.opening) || best.recording.has_refused_answer;
        if is_complete(&opening) && (is_better || is_first_complete) {
            best = trial;
        }
        if is_settled || costly_trials == MAX_COSTLY_TRIALS {
            break;
        }
    }
    Ok(best)
}

/// The file's `opening`, with the size in each place that it could have.
fn given_openings(rulebook: &Rulebook) -> Vec<Opening> {
    let answer = |text: &String| {
        if text == SIZE_PLACEHOLDER { Answer::Size } else { Answer::Text(text.clone()) }
    };
    let given: Opening = rulebook.opening().iter().map(answer).collect();
    let mut openings = Vec::new();
    if given.is_empty() {
        return openings;
    }
    if may_ask_size(rulebook, &given) {
        for place in (0..=given.len()).rev() {
            openings.push([&given[..place], &[Answer::Size], &given[place..]].concat());
        }
    }
    if rulebook.sizing != Sizing::Asked || given.contains(&Answer::Size) {
        openings.insert(0, given);
    }
    openings
}

fn may_ask_size(rulebook: &Rulebook, opening: &Opening) -> bool {
    matches!(rulebook.sizing, Sizing::Asked | Sizing::AskedOrDrawn)
        && !opening.contains(&Answer::Size)
}

/// The openings that answer one more question than this trial did, with the likeliest last.
fn next_candidates(
    rulebook: &Rulebook,
    trial: &Trial,
    seen: &mut BTreeSet<(String, bool)>,
) -> Vec<Candidate> {
    let Trial { recording, fit } = trial;
    let opening = &recording.opening;
    let question = recording.start.lines.iter().rfind(|line| line.contains(char::is_alphabetic));
    let question = question.map(|line| line.to_lowercase()).unwrap_or_default();
    let asks_for_words = question.contains("name") || recording.start.offers_words();
    let is_games_own = fit.has_begun
        || fit.repeats_first_question && fit.right_pages > 0
        || fit.shows_size && rulebook.is_exact() && !asks_for_words;
    // A question that has been seen was either refused its answer, or reached by another one.
    let is_new = seen.insert((question.clone(), opening.contains(&Answer::Size)));
    if !recording.start.asks()
        || recording.has_refused_answer
        || is_games_own
        || !is_new
        || opening.len() >= MAX_QUESTIONS
    {
        return Vec::new();
    }
    let offers = recording.offers.last().map_or(&[][..], Vec::as_slice);
    let mut answers = Vec::new();
    if question.contains("name") {
        answers.push(Answer::Name);
    }
    if may_ask_size(rulebook, opening) {
        answers.push(Answer::Size);
    }
    answers.extend(offers.iter().cloned().map(Answer::Text));
    answers.push(Answer::Name);
    answers.extend(USUAL_ANSWERS.map(|text| Answer::Text(text.into())));

    let mut candidates = Vec::new();
    for (index, answer) in answers.iter().enumerate().rev() {
        if !answers[..index].contains(answer) {
            let is_offered = matches!(answer, Answer::Text(text) if offers.contains(text));
            let opening = [opening, std::slice::from_ref(answer)].concat();
            candidates.push(Candidate { opening, is_offered });
        }
    }
    candidates
}

/// Tries each early question as one that only holds the game up, such as "Press Enter".
async fn find_pause(recorder: &Recorder<'_>, best: &Trial) -> io::Result<Option<(Pauses, Trial)>> {
    if best.fit.is_good || best.recording.is_costly() {
        return Ok(None);
    }
    let mut tried = BTreeSet::from([&best.recording.start.question]);
    for page in best.recording.pages().take(ENOUGH_PAGES) {
        if !page.asks() || !tried.insert(&page.question) {
            continue;
        }
        let offers = offered_answers(&page.lines[page.lines.len().saturating_sub(1)..]);
        let mut pauses = recorder.pauses.clone();
        pauses.insert(page.question.clone(), offers.into_iter().next().unwrap_or_default());
        let trial =
            try_opening(&Recorder { pauses: &pauses, ..*recorder }, &best.recording.opening)
                .await?;
        // A game of stones may have two pauses, and then one alone gets only a little further.
        let has_helped =
            !recorder.rulebook.is_exact() && trial.fit.right_pages > best.fit.right_pages.max(1);
        if trial.fit.is_good || has_helped {
            return Ok(Some((pauses, trial)));
        }
    }
    Ok(None)
}

/// The openings that begin the same game with another choice from a menu, such as another level.
async fn other_levels(recorder: &Recorder<'_>, best: &Trial) -> io::Result<Vec<Opening>> {
    let Recording { opening, offers, .. } = &best.recording;
    let mut others = Vec::new();
    for (index, (chosen, offers)) in opening.iter().zip(offers).enumerate() {
        let offers: Vec<_> = offers.iter().cloned().map(Answer::Text).collect();
        if !offers.contains(chosen) {
            continue;
        }
        for offer in offers.into_iter().filter(|offer| offer != chosen) {
            let mut other = opening.clone();
            other[index] = offer;
            if others.len() + 1 < MAX_OPENINGS
                && try_opening(recorder, &other).await?.fit.right_pages >= 2
            {
                others.push(other);
            }
        }
    }
    Ok(others)
}
