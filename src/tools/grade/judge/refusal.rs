//! Judges answers that must be refused. A refusal is known by what does not happen, and never by
//! its words: the program asks again, and the game then goes on from the same position.

use super::account::Refused;
use super::state::{GameJudge, Stop};
use crate::tools::grade::check::Check;
use crate::tools::grade::played::{Fault, Suspect};
use crate::tools::grade::position::Play;
use crate::tools::grade::reading::{Page, Sights};

impl GameJudge<'_> {
    /// `check` is the one that requires this move to be refused.
    pub fn bad_move(&mut self, check: Check, play: Play, page: &Page) -> Result<(), Stop> {
        let answer = self.rulebook.answer_in_words(play, &self.position);
        let earlier = self.account.refused.last().and_then(|refused| refused.play);
        let earlier = match earlier {
            Some(earlier) if !self.rulebook.is_exact() => format!("{} and then ", earlier.count),
            _ => String::new(),
        };
        self.turn_page(&format!("{earlier}{answer}, which is not allowed"));
        let sights = self.sights(page);
        if let Some(line) = self.line_that_moves_on(&sights) {
            match self.played_instead(play, &sights, page) {
                Some(Suspect { check, message }) => {
                    self.account.record(Fault::new(check, message, page.place));
                }
                None => {
                    self.fail(check, page, &format!("the game went on: {}", page.quote(line)));
                }
            }
            return Err(Stop);
        }
        self.still_asks(check, page, "asking again")?;
        let is_closing = self.habits.closing_questions.contains(&page.question);
        if !self.asks_for_move(page) && (is_closing || self.has_plain_verdict(page)) {
            return Err(self.fail(check, page, &format!("the game ended{}", page.closing_quote())));
        }
        self.account.add_refused(Refused { check, play: Some(play), answer });
        // Near the end, a page that was taken for a refusal may yet have been a verdict.
        if play.count < self.position.left() - 1 && self.position.left() > 1 {
            self.add_chatter(page);
        }
        Ok(())
    }

    /// The index of a line that shows another position, a move by the computer or another turn.
    fn line_that_moves_on(&self, sights: &Sights) -> Option<usize> {
        let is_unchanged =
            |shown| shown == &self.position || Some(shown) == self.last_shown.as_ref();
        let changed = sights.positions.iter().find(|shown| !is_unchanged(&shown.what));
        let other_turn = sights.mover.as_ref().filter(|shown| shown.what != [1, 2][self.mover]);
        let moved = sights.count.as_ref().or(other_turn);
        changed.map(|shown| shown.line).or(moved.map(|shown| shown.line))
    }

    /// An earlier bad answer, if the page shows that one played in place of `typed`.
    pub(super) fn played_instead(
        &self,
        typed: Play,
        sights: &Sights,
        page: &Page,
    ) -> Option<Suspect> {
        let first = sights.positions.first()?;
        let was_played = |refused: &&Refused| {
            let Some(play) = refused.play else { return false };
            let left = self.position.after(play, self.mover);
            // Taking nothing leaves no trace, unless the computer copies it.
            let is_copied = sights.count.as_ref().is_some_and(|count| count.what == play.count);
            play != typed
                && first.what.piles() == left.piles()
                && (left.piles() != self.position.piles() || is_copied)
        };
        let Refused { check, answer, .. } = self.account.refused.iter().find(was_played)?;
        let message = format!(
            "You typed {answer}, which is not allowed. The program asked again, but then went on \
             as if that first answer had been played: {}",
            page.quote(sights.count.as_ref().map_or(first.line, |count| count.line))
        );
        Some(Suspect { check: *check, message })
    }
}
