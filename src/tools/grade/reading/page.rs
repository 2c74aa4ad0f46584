//! All that a program printed between one answer and the next, cut up for reading.

use super::clause::{Clause, Notation, clauses_of};
use super::offers::offered_answers;
use super::piles::{ChipStyle, DrawnPiles, find_piles, labels_a_pile};
use crate::tools::grade::screen::Then;
use crate::tools::program::clip;
use std::fmt;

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

/// How far a game had got at the end of a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub lines_typed: usize,
    pub screen_length: usize,
}

/// A line of a page, as the end of a sentence in the report. It displays as a colon and the line in
/// quotes, or as a full stop if there is no line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quote(Option<String>);

impl Quote {
    pub fn text(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(line) => write!(f, ": \"{line}\""),
            None => write!(f, "."),
        }
    }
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
            if !is_drawing(&piles, index) {
                clauses.extend(clauses_of(line, index, notation));
            }
        }
        let question = last_with_words(&clauses).map(|it| it.shape.clone()).unwrap_or_default();
        Self { text, then, lines, clauses, piles, question, place }
    }

    pub fn asks(&self) -> bool {
        self.then == Then::Asks
    }

    /// Whether the program is waiting for an answer to this clause.
    pub fn is_question(&self, clause: &Clause) -> bool {
        self.asks() && clause.shape == self.question
    }

    /// The clauses, without any that has the shape of the closing one.
    pub fn statements(&self) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().filter(|clause| clause.shape != self.question)
    }

    /// The lines, without those that draw the piles of chips.
    pub fn lines_of_text(&self) -> impl Iterator<Item = &String> {
        let numbered = self.lines.iter().enumerate();
        numbered.filter(|&(index, _)| !is_drawing(&self.piles, index)).map(|(_, line)| line)
    }

    /// The answers that the last line offers.
    pub fn last_offers(&self) -> Vec<String> {
        offered_answers(&self.lines[self.lines.len().saturating_sub(1)..])
    }

    /// Whether the question offers words as answers, as "Again (y/n)?" does and no move's would.
    pub fn offers_words(&self) -> bool {
        // A row of Xs is a move of squares, and no word.
        let is_word = |offer: &str| offer.chars().all(|c| c.is_alphabetic() && !"xX".contains(c));
        self.asks() && self.last_offers().iter().filter(|offer| is_word(offer)).count() >= 2
    }

    /// Whether a line seems to draw a pile of chips, in a way that could not be read.
    pub fn has_unread_piles(&self) -> bool {
        self.statements().any(|clause| labels_a_pile(&self.lines[clause.line]))
    }

    /// Quotes the line that has this index. Where it begins the piles of chips, both are given.
    pub fn quote(&self, line: usize) -> Quote {
        let drawn = self.piles.iter().find(|drawn| drawn.lines.start == line);
        let lines = drawn.map_or(line..line + 1, |drawn| drawn.lines.clone());
        Quote(Some(clip(&self.lines[lines].join(" / "))))
    }

    /// Quotes the last line that has words.
    pub fn closing_quote(&self) -> Quote {
        last_with_words(&self.clauses).map(|clause| self.quote(clause.line)).unwrap_or_default()
    }

    pub fn quote_or_closing(&self, line: Option<usize>) -> Quote {
        match line {
            Some(line) => self.quote(line),
            None => self.closing_quote(),
        }
    }
}

/// Whether the line with this index is part of one of these drawings.
fn is_drawing(piles: &[DrawnPiles], line: usize) -> bool {
    piles.iter().any(|drawn| drawn.lines.contains(&line))
}

fn last_with_words(clauses: &[Clause]) -> Option<&Clause> {
    clauses.iter().rfind(|clause| clause.has_words())
}
