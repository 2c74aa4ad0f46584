//! Follows one round on its page, and judges whether the game then goes on or ends.

use super::state::{GameJudge, Stop};
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::finding::Finding;
use crate::tools::grade::played::{Ending, Note, Round};
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::reading::{Page, Sights};

const STARTS_AGAIN: &str = "After the game, it starts another without asking";

impl GameJudge<'_> {
    /// Follows a page from `middle`, which a person's `play` has left or the game begins with.
    /// The round is recorded as far as it could be followed.
    pub(super) fn follow_round(
        &mut self,
        play: Option<Play>,
        middle: Position,
        sights: &Sights,
        page: &Page,
    ) -> Result<(), Stop> {
        let mut round = Round {
            before: self.position.clone(),
            play,
            shows_middle: sights.shows(&middle),
            after: middle.clone(),
            middle,
            reply: None,
            to_move: self.mover,
            winner: None,
            is_confirmed: false,
        };
        let outcome = self.complete_round(&mut round, sights, page);
        self.played().rounds.push(round);
        outcome
    }

    fn complete_round(
        &mut self,
        round: &mut Round,
        sights: &Sights,
        page: &Page,
    ) -> Result<(), Stop> {
        let left_before = round.before.left();
        let shows_new_game =
            page.asks() && sights.last_position().is_some_and(|last| last.left() > left_before);
        let mut positions = sights.positions.clone();

        let mut are_moves_confirmed = round.play.is_none() || !sights.is_empty();
        if self.rulebook.is_over(&round.middle) {
            if !shows_new_game && let Some(line) = self.judge_reply_after_end(sights, page) {
                positions.retain(|shown| shown.line < line);
            }
        } else if self.rulebook.is_computer(self.mover)
            && let Some(reply) = self.judge_reply(&round.middle, sights, page)?
        {
            are_moves_confirmed &= reply.is_confirmed;
            round.reply = Some(reply.play);
            round.after = round.middle.after(reply.play, Side::Rival);
            self.mover = Side::Host;
        }
        round.to_move = self.mover;
        self.position = round.after.clone();

        let is_settled = self.rulebook.winner(&round.after, self.mover).is_some();
        let starts_again = is_settled && shows_new_game;
        if starts_again {
            positions.retain(|shown| shown.what.left() <= left_before);
        }
        let are_positions_right = self.judge_positions(round, &positions, sights, page)?;
        round.is_confirmed = are_moves_confirmed && are_positions_right;
        if let Some(last) = positions.pop() {
            self.last_shown = Some(last.what);
        }

        // A wrong position may have been taken over from the program, so this is asked again.
        if let Some(winner) = self.rulebook.winner(&self.position, self.mover) {
            self.closing_lines.extend(page.lines_of_text().cloned());
            // A program may play the forced last move, or stop short of it.
            let has_stopped = starts_again || !self.asks_for_move(page);
            if has_stopped || self.rulebook.is_over(&self.position) {
                round.winner = Some(winner);
                self.judge_end(winner, starts_again, page);
                return Err(Stop);
            }
        }
        self.judge_next_question(sights, page)
    }

    /// The person's move has ended the game. Returns the line of a reply that came all the same.
    fn judge_reply_after_end(&mut self, sights: &Sights, page: &Page) -> Option<usize> {
        let count = sights.count.as_ref().filter(|count| count.what != 0)?;
        self.record(Check::Ends, page, Finding::RepliedAfterEnd(page.quote(count.line)));
        self.account.is_in_doubt = true;
        Some(count.line)
    }

    /// The game is not over, so the page must ask the right person for a move.
    fn judge_next_question(&mut self, sights: &Sights, page: &Page) -> Result<(), Stop> {
        self.expect_no_error(Check::Moves, page)?;
        let is_unfamiliar = !self.asks_for_move(page) && !self.move_questions.is_empty();
        if !page.asks() || (is_unfamiliar && self.has_plain_verdict(page)) {
            let position = self.position.clone();
            let quote = page.closing_quote();
            return self.stop_unfinished(page, Finding::EndedEarly { position, quote });
        }
        if is_unfamiliar && page.offers_words() {
            let wanted = "the question that asks for a move";
            return self.stop(Check::Moves, page, Finding::LostTrack { wanted });
        }
        if let Some(named) = self.other_mover(sights) {
            let due = self.rulebook.name_of(self.mover);
            let quote = page.quote(named.line);
            self.record(Check::Moves, page, Finding::WrongMover { due, quote });
            self.account.is_in_doubt = true;
        }
        self.move_questions.insert(page.question.clone());
        if self.closing_lines.is_empty() {
            self.remember_as_midgame(page);
        }
        Ok(())
    }

    /// The game is over, so the program must end, or ask for something other than a move.
    fn judge_end(&mut self, winner: Side, starts_again: bool, page: &Page) {
        let has_ended = if starts_again {
            self.note(Note::new(STARTS_AGAIN));
            true
        } else if self.asks_for_move(page) {
            self.record(Check::Ends, page, Finding::AskedAfterEnd(page.closing_quote()));
            false
        } else {
            self.expect_no_error(Check::Ends, page).is_ok()
        };
        if has_ended {
            self.account.pass(Check::Ends);
        }
        self.account.played.ending = Some(Ending {
            winner,
            moment: self.moment.clone(),
            lines: std::mem::take(&mut self.closing_lines),
            place: page.place,
            is_in_doubt: self.account.is_in_doubt || !has_ended,
        });
    }
}
