//! Finds the answers that get a program to its first move, by trying them.
//!
//! The search is depth first: a question that is not the game's own gets each likely answer.

use super::fit::{Fit, Tryout, try_opening};
use super::recorder::Recorder;
use crate::assignment::SIZE_PLACEHOLDER;
use crate::tools::grade::habits::{Answer, Opening, is_complete};
use crate::tools::grade::reading::Page;
use crate::tools::grade::rulebook::{Rulebook, Sizing};
use indexmap::IndexSet;
use std::collections::BTreeSet;
use std::io;

const MAX_TRYOUTS: usize = 24;
/// A tryout that uses up its time is slow, so the search ends after this many.
const MAX_COSTLY_TRYOUTS: usize = 2;
const MAX_QUESTIONS: usize = 5;
/// These are tried on any question, after what it offers, the size and a name.
const USUAL_ANSWERS: [&str; 4] = ["1", "2", "y", ""];

/// An opening that is still to be tried.
struct Untried {
    opening: Opening,
    /// The program or the file offered its last answer. That makes it worth trying even once
    /// another opening has begun a game.
    is_offered: bool,
}

struct Search<'a> {
    rulebook: &'a Rulebook,
    /// The last is tried next.
    untried: Vec<Untried>,
    /// Each question that has been given its answers, and whether the size had come before it.
    questions_seen: BTreeSet<(String, bool)>,
}

pub async fn best_opening(recorder: Recorder<'_>) -> io::Result<Tryout> {
    let rulebook = recorder.rulebook;
    let mut best = try_opening(recorder, &Opening::new()).await?;
    let first_page = &best.recording.start;
    if best.fit.is_good || !first_page.asks() || !first_page.piles.is_empty() {
        // There is nothing to search for. A program that must ask for the size is still held to it.
        if !is_complete(&best.recording.opening, rulebook) {
            best.recording.opening.push(Answer::Size);
        }
        return Ok(best);
    }

    let mut search = Search { rulebook, untried: Vec::new(), questions_seen: BTreeSet::new() };
    search.add_longer_openings(&best);
    let given = given_openings(rulebook);
    for opening in given.iter().rev() {
        search.untried.push(Untried { opening: opening.clone(), is_offered: true });
    }
    let mut costly_tryouts = 0;
    for _ in 0..MAX_TRYOUTS {
        let Some(Untried { opening, .. }) = search.untried.pop() else { break };
        let tryout = try_opening(recorder, &opening).await?;
        let fit = tryout.fit;
        let is_given = given.contains(&opening);
        if tryout.recording.is_costly() {
            costly_tryouts += 1;
        }
        if fit.has_begun || fit.shows_size {
            search.untried.retain(|untried| untried.is_offered);
        }
        if !(is_given && fit.repeats_first_question) {
            search.add_longer_openings(&tryout);
        }
        if is_complete(&opening, rulebook) && should_replace(rulebook, &best, fit) {
            best = tryout;
        }
        // The file knows best which game is meant, so its own opening need only begin one.
        let is_settled = fit.is_good || (is_given && fit.has_begun);
        if is_settled || costly_tryouts == MAX_COSTLY_TRYOUTS {
            break;
        }
    }
    Ok(best)
}

/// Whether a complete opening with this fit should take the place of the best so far.
fn should_replace(rulebook: &Rulebook, best: &Tryout, fit: Fit) -> bool {
    if !is_complete(&best.recording.opening, rulebook) || best.recording.has_refused_answer {
        return true;
    }
    // A faulty program makes any opening look bad, so a longer one has to prove itself.
    let looks_like_game = fit.shows_size || (fit.repeats_first_question && !rulebook.is_exact());
    let has_proof = fit.has_right_move() || (looks_like_game && !best.fit.shows_size);
    fit > best.fit && has_proof
}

/// The file's `opening`, with the size in each place that it could have.
fn given_openings(rulebook: &Rulebook) -> Vec<Opening> {
    let answer = |text: &String| {
        if text == SIZE_PLACEHOLDER { Answer::Size } else { Answer::Text(text.clone()) }
    };
    let given: Opening = rulebook.given_opening().iter().map(answer).collect();
    if given.is_empty() {
        return Vec::new();
    }
    let mut openings = Vec::new();
    if is_complete(&given, rulebook) {
        openings.push(given.clone());
    }
    if may_ask_size(rulebook, &given) {
        for place in (0..=given.len()).rev() {
            let mut with_size = given.clone();
            with_size.insert(place, Answer::Size);
            openings.push(with_size);
        }
    }
    openings
}

fn may_ask_size(rulebook: &Rulebook, opening: &Opening) -> bool {
    matches!(rulebook.sizing, Sizing::Asked | Sizing::AskedOrDrawn)
        && !opening.contains(&Answer::Size)
}

/// The last line of a page that has letters, in lower case.
fn question_line(page: &Page) -> String {
    let line = page.lines.iter().rfind(|line| line.contains(char::is_alphabetic));
    line.map(|line| line.to_lowercase()).unwrap_or_default()
}

impl Search<'_> {
    /// Adds the openings that answer one more question than this tryout did.
    fn add_longer_openings(&mut self, tryout: &Tryout) {
        let recording = &tryout.recording;
        let opening = &recording.opening;
        let question = question_line(&recording.start);
        let asks_name = question.contains("name");
        // A question that has been seen either refused its answer, or was reached by another one.
        let is_new = self.questions_seen.insert((question, opening.contains(&Answer::Size)));
        let has_question = recording.start.asks() && !recording.has_refused_answer;
        let has_room = opening.len() < MAX_QUESTIONS;
        if !is_new || !has_question || !has_room || self.asks_for_move(tryout, asks_name) {
            return;
        }

        let offers = recording.offers.last().map_or(&[][..], Vec::as_slice);
        for answer in self.likely_answers(opening, offers, asks_name).into_iter().rev() {
            let is_offered = matches!(&answer, Answer::Text(text) if offers.contains(text));
            let mut longer = opening.clone();
            longer.push(answer);
            self.untried.push(Untried { opening: longer, is_offered });
        }
    }

    /// Whether the question that follows the tryout's opening is the game's own.
    fn asks_for_move(&self, Tryout { recording, fit }: &Tryout, asks_name: bool) -> bool {
        let asks_for_words = asks_name || recording.start.offers_words();
        fit.has_begun
            || (fit.repeats_first_question && fit.right_pages > 0)
            || (fit.shows_size && self.rulebook.is_exact() && !asks_for_words)
    }

    /// The answers to try after `opening`, each once and with the likeliest first.
    fn likely_answers(
        &self,
        opening: &Opening,
        offers: &[String],
        asks_name: bool,
    ) -> IndexSet<Answer> {
        let mut answers = IndexSet::new();
        if asks_name {
            answers.insert(Answer::Name);
        }
        if may_ask_size(self.rulebook, opening) {
            answers.insert(Answer::Size);
        }
        answers.extend(offers.iter().cloned().map(Answer::Text));
        answers.insert(Answer::Name);
        answers.extend(USUAL_ANSWERS.map(|text| Answer::Text(text.into())));
        answers
    }
}
