//! Judges the positions that a page shows, each in its place.

use super::state::{GameJudge, Stop};
use crate::game::MAX_CHIPS;
use crate::tools::grade::check::Check;
use crate::tools::grade::played::Round;
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::reading::{Notation, Page, Sight, Sights};

const SHOWS_NO_PILE: &str =
    "No pile was found on the screen, so the game was followed by its moves.";

impl GameJudge<'_> {
    /// Returns whether every position on the page is right in its place.
    pub(super) fn judge_positions(
        &mut self,
        round: &Round,
        shown: &[&Sight<Position>],
        sights: &Sights,
        page: &Page,
    ) -> Result<bool, Stop> {
        let told_line = round.reply.and(sights.count.as_ref()).map(|count| count.line);
        let is_right = |shown: &Sight<Position>| {
            let is_after_reply = told_line.is_some_and(|told| shown.line > told);
            let is_said_back = !shown.is_alone || round.shows_middle && !is_after_reply;
            shown.what == round.after
                || shown.what == round.middle && !(is_after_reply && shown.is_alone)
                || shown.what == round.before && is_said_back
        };
        let Some(&wrong) = shown.iter().find(|shown| !is_right(shown)) else {
            self.judge_missing_positions(round, sights, page);
            return Ok(true);
        };
        let follows_reply = told_line.map_or(round.shows_middle, |told| wrong.line >= told);
        if let Some(reply) = round.reply
            && follows_reply
        {
            self.mention_reply(reply, &round.middle);
            self.misshown(&round.after, wrong, page);
        } else {
            self.misshown(&round.middle, wrong, page);
        }

        let last = shown[shown.len() - 1];
        if is_right(last) {
            return Ok(false);
        }
        self.account.is_in_doubt = true;
        // With one pile, the number that a program shows is most likely the one that it plays by.
        if self.rulebook.notation() == Notation::OnePile && page.asks() {
            let has_progress = round.play.is_none() || last.what.left() < round.before.left();
            if !has_progress || last.what.left() > MAX_CHIPS.into() {
                return Err(Stop);
            }
            self.position = last.what.clone();
        }
        Ok(false)
    }

    /// Adds the computer's move to the words that begin each further finding about this page.
    fn mention_reply(&mut self, reply: Play, middle: &Position) {
        let made = self.rulebook.reply_in_words(reply, middle);
        if self.after.starts_with("After") {
            self.after += &format!(" and the computer played {made}");
        } else {
            self.after = format!("After the computer played {made}");
        }
    }

    pub(super) fn misshown(
        &mut self,
        due: &Position,
        shown: &Sight<Position>,
        page: &Page,
    ) -> Stop {
        let quote = page.quote(shown.line);
        let finding = format!("{}, but the program showed {}: {quote}", due.stated(), shown.what);
        self.fail(Check::Position, page, &finding)
    }

    /// Chips and squares must show every position, but for the empty board and the empty piles.
    fn judge_missing_positions(&mut self, round: &Round, sights: &Sights, page: &Page) {
        let is_blank = |position: &Position| match position {
            Position::Board(marks) => marks.is_empty(),
            piles => piles.left() == 0,
        };
        let due = [&round.middle, &round.after];
        let missing = due.into_iter().find(|due| !is_blank(due) && !sights.shows(due));
        let sees_positions = self.habits.reading.sees_positions;
        match missing {
            _ if page.then.breakdown().is_some() && !page.then.is_quiet_end() => {}
            _ if !sees_positions
                && !self.rulebook.is_exact()
                && !self.habits.reading.has_unread_numbers =>
            {
                self.played().notes.push(SHOWS_NO_PILE.into());
                if sights.count.is_some() || sights.mover.is_some() {
                    self.account.pass(Check::Position);
                }
            }
            Some(missing)
                if !sees_positions || self.rulebook.is_exact() && page.has_unread_piles() =>
            {
                let finding = format!(
                    "{}, but the grader could not find that on the screen.",
                    missing.stated()
                );
                self.refer(
                    Check::Position,
                    page,
                    &finding,
                    "Does the program show the position rightly?",
                );
            }
            Some(missing) if self.rulebook.is_exact() => {
                if let Some(reply) = round.reply
                    && missing != &round.middle
                {
                    self.mention_reply(reply, &round.middle);
                }
                let finding = format!("{}, but the program did not show that.", missing.stated());
                self.fail(Check::Position, page, &finding);
                // Without the last position, nothing shows that the computer's move was made.
                self.account.is_in_doubt |= !is_blank(&round.after) && !sights.shows(&round.after);
            }
            _ if sights.positions.is_empty() => {}
            _ => self.account.pass(Check::Position),
        }
    }
}
