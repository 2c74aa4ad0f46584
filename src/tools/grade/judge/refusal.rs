//! Judges answers that must be refused. A refusal is known by what does not happen, and never by
//! its words: the program asks again, and the game then goes on from the same position.

use super::account::{PlayedAfterAll, Refused};
use super::state::{GameJudge, Stop};
use crate::tools::grade::check::Check;
use crate::tools::grade::fault::Fault;
use crate::tools::grade::finding::Finding;
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::reading::{Page, Sights};

impl GameJudge<'_> {
    /// `check` is the one that requires this move to be refused.
    pub fn bad_move(&mut self, check: Check, play: Play, page: &Page) -> Result<(), Stop> {
        let answer = self.rulebook.answer_in_words(play, &self.position);
        self.begin_page(self.with_earlier_count(&answer));
        self.moment.is_answer_bad = true;

        let sights = self.sights(page);
        if let Some(line) = self.line_that_moves_on(&sights) {
            match self.find_played_after_all(play, &sights, page) {
                Some(earlier) => {
                    self.account.record(Fault::new(earlier.check, earlier.finding, page.place));
                }
                None => self.record(check, page, Finding::GameWentOn(page.quote(line))),
            }
            return Err(Stop);
        }
        self.expect_question(check, page, "asking again")?;
        let is_closing = self.habits.closing_questions.contains(&page.question);
        if !self.asks_for_move(page) && (is_closing || self.has_plain_verdict(page)) {
            return self.stop(check, page, Finding::GameEnded(page.closing_quote()));
        }

        self.account.add_refused(Refused { check, play: Some(play), answer });
        // Near the end, a page that was taken for a refusal may yet have been a verdict.
        let left = self.position.left();
        let is_near_end = left <= 1 || left - play.count <= 1;
        if !is_near_end {
            self.remember_as_midgame(page);
        }
        Ok(())
    }

    /// In stones, a second bad count is named with the first: "0 and then 4 with 12 left".
    fn with_earlier_count(&self, answer: &str) -> String {
        match self.account.refused.last().and_then(|refused| refused.play) {
            Some(earlier) if !self.rulebook.is_exact() => {
                format!("{} and then {answer}", earlier.count)
            }
            _ => answer.to_owned(),
        }
    }

    /// The index of a line that shows another position, a move by the computer or another turn.
    fn line_that_moves_on(&self, sights: &Sights) -> Option<usize> {
        let is_old =
            |shown: &Position| *shown == self.position || Some(shown) == self.last_shown.as_ref();
        if let Some(changed) = sights.positions.iter().find(|shown| !is_old(&shown.what)) {
            return Some(changed.line);
        }
        let moved = sights.count.as_ref().or(self.other_mover(sights))?;
        Some(moved.line)
    }

    /// An earlier bad answer of this turn, if the page shows that it was played and not `typed`.
    pub(super) fn find_played_after_all(
        &self,
        typed: Play,
        sights: &Sights,
        page: &Page,
    ) -> Option<PlayedAfterAll> {
        let first_shown = sights.positions.first()?;
        let is_shown = |play: Play| {
            let result = self.position.after(play, self.mover).piles();
            // Taking nothing leaves no trace, unless the computer copies it.
            let is_copied = sights.count.as_ref().is_some_and(|count| count.what == play.count);
            let leaves_trace = result != self.position.piles() || is_copied;
            play != typed && first_shown.what.piles() == result && leaves_trace
        };
        let refused = self.account.refused.iter().find(|it| it.play.is_some_and(is_shown))?;
        let line = sights.count.as_ref().map_or(first_shown.line, |count| count.line);
        let finding =
            Finding::PlayedAfterAll { answer: refused.answer.clone(), quote: page.quote(line) };
        Some(PlayedAfterAll { check: refused.check, finding })
    }
}
