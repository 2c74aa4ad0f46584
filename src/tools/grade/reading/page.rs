//! All that a program printed between one answer and the next, cut up for reading.

use super::clause::{Clause, Notation, clauses_of};
use super::piles::{ChipStyle, DrawnPiles, find_piles, labels_a_pile};
use super::words::offered_answers;
use crate::tools::grade::played::Place;
use crate::tools::grade::screen::Then;
use crate::tools::program::clip;

#[derive(Clone, Debug)]
pub struct Page {
    pub text: String,
    pub then: Then,
    /// The lines that are not empty, trimmed.
    pub lines: Vec<String>,
    /// The clauses of every line but those that draw the piles of chips.
    pub clauses: Vec<Clause>,
    pub piles: Vec<DrawnPiles>,
    /// The shape of the last clause that has words. It tells one question from another.
    pub question: String,
    pub place: Place,
}

impl Page {
    /// `style` is how the game draws its chips. The first piles that are found settle it.
    pub fn new(
        text: String,
        then: Then,
        place: Place,
        notation: Notation,
        style: &mut Option<ChipStyle>,
    ) -> Self {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let lines: Vec<_> = lines.map(String::from).collect();
        let piles =
            if notation == Notation::TwoPiles { find_piles(&lines, style) } else { Vec::new() };
        let mut clauses = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            if !piles.iter().any(|drawn| drawn.lines.contains(&index)) {
                clauses.extend(clauses_of(line, index, notation));
            }
        }
        let question = clauses.iter().rfind(|clause| clause.has_words());
        let question = question.map(|clause| clause.shape.clone()).unwrap_or_default();
        Self { text, then, lines, clauses, piles, question, place }
    }

    pub fn asks(&self) -> bool {
        self.then == Then::Asks
    }

    /// The lines, without those that draw the piles of chips.
    pub fn lines_of_text(&self) -> impl Iterator<Item = &String> {
        let is_drawn = |index| self.piles.iter().any(|drawn| drawn.lines.contains(&index));
        self.lines
            .iter()
            .enumerate()
            .filter(move |&(index, _)| !is_drawn(index))
            .map(|(_, line)| line)
    }

    /// Whether the question offers words as answers, as "Again (y/n)?" does and no move's would.
    pub fn offers_words(&self) -> bool {
        let last_line = &self.lines[self.lines.len().saturating_sub(1)..];
        let is_word =
            |offer: &&String| offer.chars().all(|c| c.is_alphabetic() && !"xX".contains(c));
        self.asks() && offered_answers(last_line).iter().filter(is_word).count() >= 2
    }

    /// Whether a line seems to draw a pile of chips, in a way that could not be read.
    pub fn has_unread_piles(&self) -> bool {
        let mut statements = self.clauses.iter().filter(|clause| clause.shape != self.question);
        statements.any(|clause| labels_a_pile(&self.lines[clause.line]))
    }

    /// The line that has this index, in quotes. Where it begins the piles of chips, both are given.
    pub fn quote(&self, line: usize) -> String {
        let drawn = self.piles.iter().find(|drawn| drawn.lines.start == line);
        let lines = drawn.map_or(line..line + 1, |drawn| drawn.lines.clone());
        format!("\"{}\"", clip(&self.lines[lines].join(" / ")))
    }

    /// The end of a finding: a colon and the last line that has words, or else a full stop.
    pub fn closing_quote(&self) -> String {
        match self.clauses.iter().rfind(|clause| clause.has_words()) {
            Some(clause) => format!(": {}", self.quote(clause.line)),
            None => ".".into(),
        }
    }
}
