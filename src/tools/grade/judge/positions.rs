//! Judges the positions that a page shows, each in its place.

use super::state::{GameJudge, Stop};
use crate::game::MAX_CHIPS;
use crate::tools::grade::check::Check;
use crate::tools::grade::finding::Finding;
use crate::tools::grade::played::{Note, Round};
use crate::tools::grade::position::Position;
use crate::tools::grade::reading::{Notation, Page, Sight, Sights};

const SHOWS_NO_PILE: &str =
    "No pile was found on the screen, so the game was followed by its moves";

impl GameJudge<'_> {
    /// Returns whether each of `positions`, which are those of this round, is right in its place.
    pub(super) fn judge_positions(
        &mut self,
        round: &Round,
        positions: &[Sight<Position>],
        sights: &Sights,
        page: &Page,
    ) -> Result<bool, Stop> {
        let reply_line = round.reply.and(sights.count.as_ref()).map(|count| count.line);
        let is_right = |shown| is_right_in_its_place(shown, round, reply_line);
        let Some(wrong) = positions.iter().find(|&shown| !is_right(shown)) else {
            self.judge_missing_positions(round, sights, page);
            return Ok(true);
        };

        let follows_reply = match reply_line {
            Some(line) => wrong.line >= line,
            None => round.shows_middle,
        };
        let due = if follows_reply { &round.after } else { &round.middle };
        if follows_reply {
            self.mention_reply(round);
        }
        self.record(Check::Position, page, wrong_position(due, wrong, page));

        if let Some(last) = positions.last()
            && !is_right(last)
        {
            self.account.is_in_doubt = true;
            self.take_over_position(&last.what, round, page)?;
        }
        Ok(false)
    }

    /// With one pile, the number that a program shows is most likely the one that it plays by. So
    /// the game goes on from there, unless it might then never end.
    fn take_over_position(
        &mut self,
        shown: &Position,
        round: &Round,
        page: &Page,
    ) -> Result<(), Stop> {
        if self.rulebook.notation() != Notation::OnePile || !page.asks() {
            return Ok(());
        }
        let has_progress = round.play.is_none() || shown.left() < round.before.left();
        if !has_progress || shown.left() > MAX_CHIPS.into() {
            return Err(Stop);
        }
        self.position = shown.clone();
        Ok(())
    }

    /// Has each further finding about this page name the round's reply, if it has one.
    fn mention_reply(&mut self, round: &Round) {
        let in_words = |reply| self.rulebook.reply_in_words(reply, &round.middle);
        self.moment.reply = round.reply.map(in_words);
    }

    /// Chips and squares must show every position that is not blank. Stones need show none.
    fn judge_missing_positions(&mut self, round: &Round, sights: &Sights, page: &Page) {
        // A program that has broken down had no chance to show them.
        if page.then.breakdown().is_some() && !page.then.is_quiet_end() {
            return;
        }
        let reading = &self.habits.reading;
        let is_exact = self.rulebook.is_exact();
        if !is_exact && !reading.sees_positions && !reading.has_unread_numbers {
            self.note(Note::new(SHOWS_NO_PILE));
            if sights.count.is_some() || sights.mover.is_some() {
                self.account.pass(Check::Position);
            }
            return;
        }

        let is_missing = |due: &Position| !due.is_blank() && !sights.shows(due);
        let missing = [&round.middle, &round.after].into_iter().find(|due| is_missing(due));
        let is_unreadable = !reading.sees_positions || (is_exact && page.has_unread_piles());
        match missing.cloned() {
            Some(due) if is_unreadable => {
                self.record(Check::Position, page, Finding::PositionUnread { due });
            }
            Some(due) if is_exact => {
                if due != round.middle {
                    self.mention_reply(round);
                }
                self.record(Check::Position, page, Finding::PositionNotShown { due });
                // Without the last position, nothing shows that the computer's move was made.
                self.account.is_in_doubt |= is_missing(&round.after);
            }
            _ if sights.positions.is_empty() => {}
            _ => self.account.pass(Check::Position),
        }
    }
}

/// `reply_line` is the index of the line that says the computer's move, if one does.
fn is_right_in_its_place(
    shown: &Sight<Position>,
    round: &Round,
    reply_line: Option<usize>,
) -> bool {
    if shown.what == round.after {
        return true;
    }
    // Beside another number, an earlier position is only said back, as in "You took 2 of 12".
    if !shown.is_alone {
        return shown.what == round.middle || shown.what == round.before;
    }
    if reply_line.is_some_and(|line| shown.line > line) {
        return false;
    }
    shown.what == round.middle || (shown.what == round.before && round.shows_middle)
}

pub(super) fn wrong_position(due: &Position, shown: &Sight<Position>, page: &Page) -> Finding {
    let quote = page.quote(shown.line);
    Finding::WrongPosition { due: due.clone(), shown: shown.what.clone(), quote }
}
