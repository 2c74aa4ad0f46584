//! Judges whether a program played the legal move that was typed.

use super::state::{GameJudge, Stop};
use crate::tools::grade::check::Check;
use crate::tools::grade::finding::Finding;
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::reading::{Notation, Page, Sights};

impl GameJudge<'_> {
    /// In chips, the page that follows the choice of a pile must ask how many.
    pub fn pile_chosen(&mut self, pile: i64, page: &Page) -> Result<(), Stop> {
        self.begin_page(format!("pile {pile}"));
        self.expect_question(Check::Moves, page, "asking how many")?;
        let may_be_for_count =
            page.question.is_empty() || self.habits.count_questions.contains(&page.question);
        if self.asks_for_move(page) && !may_be_for_count {
            return self.stop(Check::Moves, page, Finding::GoodPileRefused(page.closing_quote()));
        }
        Ok(())
    }

    pub fn legal_move(&mut self, play: Play, page: &Page) -> Result<(), Stop> {
        self.begin_page(self.rulebook.answer_in_words(play, &self.position));
        let sights = self.sights(page);
        let middle = self.position.after(play, self.mover);
        self.account.played_after_all = self.find_played_after_all(play, &sights, page);
        if self.was_ignored(&middle, &sights, page) {
            return self.stop(Check::Moves, page, self.finding_if_ignored(&middle, &sights, page));
        }

        self.mover = self.mover.other();
        let outcome = self.follow_round(Some(play), middle, &sights, page);
        // The last move needs no sign, if the program has shown the game up to there.
        let is_seen_to_end = self.played().ending.is_some() && self.habits.reading.sees_positions;
        if !sights.is_empty() || sights.mover.is_some() || is_seen_to_end {
            self.account.pass(Check::Moves);
        }
        self.account.forget_refused();
        outcome
    }

    /// Whether the program asks again with no sign that the move to `middle` was made.
    fn was_ignored(&self, middle: &Position, sights: &Sights, page: &Page) -> bool {
        if self.has_left_play(middle, page) || self.shows_progress(middle, sights, page) {
            return false;
        }
        if sights.mover.is_some() {
            return self.other_mover(sights).is_none();
        }
        // Silence counts against a move only where a move that is played always shows.
        let reading = &self.habits.reading;
        if self.rulebook.is_exact() {
            return reading.sees_positions || reading.sees_every_round;
        }
        // Two people can be followed by the rules alone, but a computer cannot.
        self.rulebook.has_computer() || reading.sees_every_round || !sights.is_empty()
    }

    /// Whether the game is over, by the rules or by what the program does next.
    fn has_left_play(&self, middle: &Position, page: &Page) -> bool {
        if !page.asks() || self.rulebook.is_over(middle) {
            return true;
        }
        if self.asks_for_move(page) {
            return false;
        }
        page.offers_words()
            || self.has_plain_verdict(page)
            || self.rulebook.forced_last_play(middle).is_some()
    }

    /// Whether the page shows a new position or a reply.
    fn shows_progress(&self, middle: &Position, sights: &Sights, page: &Page) -> bool {
        sights.positions.iter().any(|shown| shown.what != self.position)
            || sights.count.is_some()
            || (sights.positions.is_empty() && self.names_due_reply(middle, page))
    }

    /// In chips, a sentence with just the count and the pile of the computer's reply is a sign of
    /// the move, even before the grader has learned that sentence.
    fn names_due_reply(&self, middle: &Position, page: &Page) -> bool {
        if self.rulebook.notation() != Notation::TwoPiles {
            return false;
        }
        let due = self.rulebook.due_reply(middle);
        page.statements().any(|clause| {
            let numbers: Vec<_> = clause.values.iter().map(|value| value.number).collect();
            numbers == [due.count, due.pile] || numbers == [due.pile, due.count]
        })
    }

    /// A move that left no sign is the program's fault only if the grader would have seen one.
    fn finding_if_ignored(&self, middle: &Position, sights: &Sights, page: &Page) -> Finding {
        let would_be_seen = self.habits.reading.sees_every_round
            || self.rulebook.is_exact()
            || !sights.is_empty()
            || sights.mover.is_some();
        let may_be_shown = sights.mentions(middle.left()) || page.has_unread_piles();
        if !would_be_seen || may_be_shown || page.offers_words() {
            return Finding::LostTrack { wanted: "what came of that move" };
        }
        Finding::MoveIgnored(page.quote_or_closing(sights.positions.last().map(|it| it.line)))
    }
}
