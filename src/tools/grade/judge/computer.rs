//! Finds and judges the move of a program's computer.
//!
//! A page may *say* the move, by giving its count. It may only *show* it, by the position that the
//! move leaves. Or it may do neither, and then the move has to be inferred.

use super::positions::wrong_position;
use super::state::{GameJudge, Stop};
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::finding::Finding;
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::reading::{Notation, Page, Sight, Sights};

/// The computer's move, as the program seems to have made it.
pub struct ComputersMove {
    pub play: Play,
    /// The page gives the move, and it is a legal one.
    pub is_confirmed: bool,
}

impl GameJudge<'_> {
    /// The computer is to move from `middle`. Returns `None` if the program stopped short of a
    /// forced last move.
    pub(super) fn judge_reply(
        &mut self,
        middle: &Position,
        sights: &Sights,
        page: &Page,
    ) -> Result<Option<ComputersMove>, Stop> {
        let last = sights.positions.last();
        let shown = last.and_then(|last| middle.reply_leading_to(&last.what));
        if let Some(count) = &sights.count {
            return self.judge_said_reply(middle, count, shown, sights, page).map(Some);
        }
        if let (Some(play), Some(last)) = (shown, last) {
            if self.judge_choice(middle, play, last.line, page) {
                self.judge_silence(middle, play, sights, page);
            }
            let is_confirmed = self.rulebook.is_legal(middle, play);
            return Ok(Some(ComputersMove { play, is_confirmed }));
        }

        let check = if sights.is_empty() { Check::Moves } else { Check::Reply };
        self.expect_no_error(check, page)?;
        if self.rulebook.is_exact() {
            return self.infer_exact_reply(middle, sights, page).map(Some);
        }
        let inferred = self.infer_stones_reply(middle, sights, page)?;
        Ok(inferred.map(|play| ComputersMove { play, is_confirmed: false }))
    }

    /// `shown` is the move that would lead to the page's last position, if one would.
    fn judge_said_reply(
        &mut self,
        middle: &Position,
        count: &Sight<i64>,
        shown: Option<Play>,
        sights: &Sights,
        page: &Page,
    ) -> Result<ComputersMove, Stop> {
        let due = self.rulebook.due_reply(middle);
        let pile = sights.from_pile.unwrap_or(shown.unwrap_or(due).pile);
        let said = Play { pile, count: count.what };
        let has_taken_more = shown.is_some_and(|shown| shown.count > said.count);
        if sights.is_count_repeated && has_taken_more && !self.rulebook.is_exact() {
            return self.stop(Check::Reply, page, Finding::RepliedTwice(page.quote(count.line)));
        }

        let is_legal = self.rulebook.is_legal(middle, said);
        if self.judge_choice(middle, said, count.line, page) {
            self.account.pass(Check::Reply);
            return Ok(ComputersMove { play: said, is_confirmed: is_legal });
        }
        // After a wrong move, the game goes on from where the program most likely is.
        let likeliest = if self.rulebook.is_exact() && !is_legal { due } else { said };
        Ok(ComputersMove { play: shown.unwrap_or(likeliest), is_confirmed: is_legal })
    }

    /// Returns whether the move is a right one. `line` is the index of the line that gives it.
    fn judge_choice(&mut self, middle: &Position, play: Play, line: usize, page: &Page) -> bool {
        let right = self.rulebook.right_replies(middle);
        if right.contains(&play) {
            return true;
        }
        let made = self.rulebook.reply_in_words(play, middle);
        let due = self.rulebook.reply_in_words(right[0], middle);
        let is_legal = self.rulebook.is_legal(middle, play);
        let quote = page.quote(line);
        let finding = if self.rulebook.is_exact() {
            Finding::WrongReply { due, made, quote }
        } else if is_legal {
            Finding::MissedWin { due, taken: play.count, quote }
        } else {
            Finding::IllegalReply { made, quote }
        };
        self.record(Check::Reply, page, finding);
        // The handout of chips has no verdict for a game that its computer throws away.
        self.account.is_in_doubt |= !is_legal || self.rulebook.notation() == Notation::TwoPiles;
        false
    }

    /// Judges a right move that the program made, or must have made, without saying it.
    fn judge_silence(&mut self, middle: &Position, play: Play, sights: &Sights, page: &Page) {
        let made = self.rulebook.reply_in_words(play, middle);
        // The computer of stones may be silent, but it may not say something false.
        if !self.rulebook.is_exact() {
            match &sights.stray {
                Some(stray) if stray.what != play.count => {
                    let line = page.quote(stray.line).text().to_owned();
                    self.record(Check::Reply, page, Finding::StrayNumber { made, line });
                }
                _ => self.account.pass(Check::Reply),
            }
            return;
        }

        let reading = &self.habits.reading;
        let is_mentioned = sights.shows(middle) && sights.mentions(play.count);
        if is_mentioned && !reading.tells_moves() {
            self.account.pass(Check::Reply);
            return;
        }
        // A program that has broken down had no chance to say its move.
        if page.then.breakdown().is_some() {
            return;
        }
        let mut statements = page.clauses.iter().filter(|clause| !page.is_question(clause));
        let could_say_move = statements.any(|clause| !reading.steady.contains(&clause.shape));
        if could_say_move || !reading.sees_positions {
            self.record(Check::Reply, page, Finding::ReplyUnread { made });
            self.account.is_in_doubt |= sights.is_empty();
        } else {
            self.record(Check::Reply, page, Finding::ReplyNotSaid { made });
        }
    }

    /// In chips and squares the rules say what the move must be, so the game can go on without it.
    fn infer_exact_reply(
        &mut self,
        middle: &Position,
        sights: &Sights,
        page: &Page,
    ) -> Result<ComputersMove, Stop> {
        let due = self.rulebook.due_reply(middle);
        let ends_game = self.rulebook.is_over(&middle.after(due, Side::Rival));
        let quote = page.closing_quote();
        if !ends_game && !page.asks() {
            let position = middle.clone();
            return self.stop_unfinished(page, Finding::EndedEarly { position, quote });
        }

        let stops_at_middle = sights.last_position() == Some(middle);
        // The empty piles need not be shown.
        let takes_last_chip =
            ends_game && stops_at_middle && self.rulebook.notation() == Notation::TwoPiles;
        let is_unreadable = !self.habits.reading.sees_positions || page.has_unread_piles();
        if takes_last_chip || is_unreadable || sights.mentions(due.count) {
            self.judge_silence(middle, due, sights, page);
        } else if stops_at_middle {
            let due = self.rulebook.reply_in_words(due, middle);
            self.record(Check::Reply, page, Finding::ReplyNotShown { due, quote });
            self.account.is_in_doubt = true;
        }
        Ok(ComputersMove { play: due, is_confirmed: takes_last_chip })
    }

    /// In stones, the move may be known from the end of the game, or from numbers with no role.
    fn infer_stones_reply(
        &mut self,
        middle: &Position,
        sights: &Sights,
        page: &Page,
    ) -> Result<Option<Play>, Stop> {
        let has_stopped = !self.asks_for_move(page);
        // After a question that is not for a move, the last position may be that of a new game.
        let asks_something_else = has_stopped && page.asks();
        if let Some(last) = sights.positions.last()
            && last.what != *middle
            && !asks_something_else
        {
            return self.stop(Check::Position, page, wrong_position(middle, last, page));
        }
        if has_stopped && self.rulebook.forced_last_play(middle).is_some() {
            return Ok(None);
        }

        // A line that learning never met may still have the count and the pile that it leaves.
        let mut mentioned = self.rulebook.plays(middle);
        mentioned.retain(|play| {
            sights.mentions(play.count) && sights.mentions(middle.left() - play.count)
        });
        if let [only] = mentioned[..] {
            return Ok(Some(only));
        }
        if has_stopped && let Some(play) = self.infer_last_reply(middle) {
            return Ok(Some(play));
        }
        self.stop_without_reply(middle, sights, page)
    }

    /// The largest move that would settle the game, if any would.
    fn infer_last_reply(&mut self, middle: &Position) -> Option<Play> {
        let winner_after =
            |play: Play| self.rulebook.winner(&middle.after(play, Side::Rival), Side::Host);
        let mut settling = self.rulebook.plays(middle);
        settling.retain(|&play| winner_after(play).is_some());
        let smallest = *settling.first()?;
        let largest = *settling.last()?;
        // If either side may have won, the verdict can prove nothing wrong.
        let is_winner_open = winner_after(smallest) != winner_after(largest);
        self.account.is_in_doubt |= is_winner_open;
        Some(largest)
    }

    /// Gives up a game of stones in which no reply could be found, and says whose fault that is.
    fn stop_without_reply<T>(
        &mut self,
        middle: &Position,
        sights: &Sights,
        page: &Page,
    ) -> Result<T, Stop> {
        let position = middle.clone();
        let has_stopped = !self.asks_for_move(page);
        if !page.asks() || (has_stopped && self.has_plain_verdict(page)) {
            let quote = page.closing_quote();
            return self.stop_unfinished(page, Finding::EndedBeyondReply { position, quote });
        }
        let is_hinted = |play: &Play| {
            sights.mentions(play.count) || sights.mentions(middle.left() - play.count)
        };
        let may_be_said = self.rulebook.plays(middle).iter().any(is_hinted);
        let finding = match sights.positions.last() {
            Some(last) if !has_stopped && !may_be_said => {
                Finding::NoReply { position, quote: page.quote(last.line) }
            }
            _ => Finding::LostTrack { wanted: "the computer's move" },
        };
        self.stop(Check::Reply, page, finding)
    }
}
