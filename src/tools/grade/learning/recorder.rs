//! Plays a game without reading it, and records it.

use super::recording::Recording;
use super::safe_moves::{Manner, SafeMoves};
use crate::tools::grade::habits::{Opening, Pauses, is_complete, text_of};
use crate::tools::grade::position::Play;
use crate::tools::grade::reading::{Notation, Page, offered_answers};
use crate::tools::grade::rulebook::Rulebook;
use crate::tools::grade::terminal::{Subject, Terminal};
use std::io;

/// A program is stuck once this many pages in a row are ones that it has printed before.
const MAX_REPEATS: usize = 5;
/// By this move, every question of the game itself has been asked.
const SETTLING_MOVES: usize = 4;
/// The games use this many different sizes, so that a size can be told from a constant.
const SIZES: usize = 4;
/// Every game that tries an opening has this seed, so that the openings can be compared.
const TRIAL_SEED: usize = 200_000;

/// Records games of one program.
#[derive(Clone, Copy)]
pub struct Recorder<'a> {
    pub rulebook: &'a Rulebook,
    pub subject: &'a dyn Subject,
    pub pauses: &'a Pauses,
}

impl<'a> Recorder<'a> {
    /// Records a game of random moves.
    pub async fn record(&self, opening: &Opening, seed: usize) -> io::Result<Recording> {
        let rng = fastrand::Rng::with_seed(seed as u64);
        self.record_with(opening, seed, Manner::Random(rng), usize::MAX).await
    }

    /// Records a game that only has to show whether the opening works. It always takes the least,
    /// which few programs get wrong.
    pub async fn record_trial(&self, opening: &Opening) -> io::Result<Recording> {
        // Chips and squares can be read at once, and stones often only by how the game ends.
        let max_moves = if self.rulebook.is_exact() { SETTLING_MOVES } else { usize::MAX };
        self.record_with(opening, TRIAL_SEED, Manner::Least, max_moves).await
    }

    pub fn terminal(&self, seed: usize) -> Terminal<'a> {
        Terminal::new(self.subject.link(seed), self.rulebook.notation(), self.pauses)
    }

    async fn record_with(
        &self,
        opening: &Opening,
        seed: usize,
        manner: Manner,
        max_moves: usize,
    ) -> io::Result<Recording> {
        let rulebook = self.rulebook;
        let size = (rulebook.usual_size() + (seed % SIZES) as u16).min(*rulebook.sizes.end());
        let mut terminal = self.terminal(seed);
        let mut recording = self.open(&mut terminal, opening, size).await;
        if is_complete(opening, rulebook) {
            let moves = SafeMoves::new(rulebook, recording.typed_size, manner).take(max_moves);
            self.play(&mut terminal, &mut recording, moves).await;
        }
        recording.screen = terminal.leave().await?;
        Ok(recording)
    }

    /// Begins a game and answers its opening. The recording has no moves yet.
    pub async fn open(
        &self,
        terminal: &mut Terminal<'_>,
        opening: &Opening,
        size: u16,
    ) -> Recording {
        let mut page = terminal.begin().await;
        let mut offers = vec![offered_answers(&page.lines)];
        let mut typed_size = None;
        let mut question_after_size = None;
        let mut has_refused_answer = false;
        for index in 0..opening.len() {
            if !page.asks() {
                break;
            }
            if let Some(text) = text_of(opening, index, !self.rulebook.has_computer()) {
                let next = terminal.answer_before_game(&page, text).await;
                // The next page begins with the lines of this one.
                let new_lines = next.lines.get(page.lines.len()..).unwrap_or_default();
                offers.push(offered_answers(new_lines));
                has_refused_answer |= is_asked_again(&page, &next, new_lines);
                page = next;
            } else {
                page = terminal.answer(&size.to_string()).await;
                offers.push(offered_answers(&page.lines));
                typed_size = Some(size);
                question_after_size = Some(page.question.clone());
            }
        }
        Recording {
            opening: opening.clone(),
            offers,
            typed_size,
            question_after_size,
            has_refused_answer,
            start: page,
            moves: Vec::new(),
            count_question: None,
            is_stuck: false,
            screen: String::new(),
        }
    }

    /// Types the moves for as long as the program seems to ask for them.
    async fn play(
        &self,
        terminal: &mut Terminal<'_>,
        recording: &mut Recording,
        moves: impl Iterator<Item = Play>,
    ) {
        if !recording.start.asks() {
            return;
        }
        let mut repeats = 0;
        for play in moves {
            if self.rulebook.notation() == Notation::TwoPiles {
                let page = terminal.answer(&play.pile.to_string()).await;
                if !page.asks() {
                    recording.moves.push((play, page));
                    break;
                }
                recording.count_question.get_or_insert(page.question);
            }
            let page = terminal.answer(&self.rulebook.count_as_typed(play)).await;
            let is_repeat = recording.pages().any(|earlier| earlier.text == page.text);
            repeats = if is_repeat { repeats + 1 } else { 0 };
            recording.is_stuck = repeats == MAX_REPEATS;
            let is_over = !page.asks() || recording.is_stuck || has_left_game(recording, &page);
            recording.moves.push((play, page));
            if is_over {
                break;
            }
        }
    }
}

/// Whether an answer only brought the same question again. Two names may be asked for in the same
/// words, and a bare prompt such as "> " could be for anything.
fn is_asked_again(asking: &Page, next: &Page, new_lines: &[String]) -> bool {
    let is_bare_prompt = new_lines.iter().all(|line| line.len() <= "> ".len());
    !is_bare_prompt
        && next.question == asking.question
        && next.closing_quote() == asking.closing_quote()
        && !asking.question.contains("name")
}

/// Whether the next page asks something like "Play again (y/n)?".
fn has_left_game(recording: &Recording, page: &Page) -> bool {
    let is_new_question = recording.pages().all(|earlier| earlier.question != page.question);
    is_new_question && page.offers_words() && recording.moves.len() >= SETTLING_MOVES
}
