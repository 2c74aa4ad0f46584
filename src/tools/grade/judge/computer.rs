//! Finds and judges the move of a program's computer.

use super::state::{GameJudge, Stop};
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::reading::{Notation, Page, Sights};

/// The computer's move, as the program seems to have made it.
pub struct ComputersMove {
    /// `None` if the program stopped short of a forced last move.
    pub play: Option<Play>,
    /// The page shows the move, and it is a legal one.
    pub is_confirmed: bool,
}

impl GameJudge<'_> {
    /// The computer is to move from `middle`.
    pub(super) fn computers_move(
        &mut self,
        middle: &Position,
        sights: &Sights,
        page: &Page,
    ) -> Result<ComputersMove, Stop> {
        let last = sights.positions.last();
        let drawn = last.and_then(|last| middle.reply_leading_to(&last.what));
        let is_legal = |play| self.rulebook.objection(middle, play).is_none();
        let Some(count) = &sights.count else {
            let (Some(play), Some(last)) = (drawn, last) else {
                return self.unseen_move(middle, sights, page);
            };
            let is_confirmed = is_legal(play);
            if self.judge_move(middle, play, last.line, page) {
                self.untold_move(middle, play, sights, page);
            }
            return Ok(ComputersMove { play: Some(play), is_confirmed });
        };
        let due = self.rulebook.right_replies(middle)[0];
        let pile = sights.from_pile.unwrap_or(drawn.unwrap_or(due).pile);
        let told = Play { pile, count: count.what };
        let is_confirmed = is_legal(told);
        if sights.is_count_repeated
            && !self.rulebook.is_exact()
            && drawn.is_some_and(|drawn| drawn.count > told.count)
        {
            let finding = format!("the computer moved more than once: {}", page.quote(count.line));
            return Err(self.fail(Check::Reply, page, &finding));
        }
        let play = if self.judge_move(middle, told, count.line, page) {
            self.account.pass(Check::Reply);
            told
        } else if self.rulebook.is_exact() && !is_confirmed {
            drawn.unwrap_or(due)
        } else {
            drawn.unwrap_or(told)
        };
        Ok(ComputersMove { play: Some(play), is_confirmed })
    }

    /// Returns whether the move is a right one. `line` is the index of the line that shows it.
    fn judge_move(&mut self, middle: &Position, play: Play, line: usize, page: &Page) -> bool {
        let right = self.rulebook.right_replies(middle);
        if right.contains(&play) {
            return true;
        }
        let made = self.rulebook.reply_in_words(play, middle);
        let due = self.rulebook.reply_in_words(right[0], middle);
        let is_legal = self.rulebook.objection(middle, play).is_none();
        let quote = page.quote(line);
        let finding = if self.rulebook.is_exact() {
            format!("the computer's move must be {due}, but it was {made}: {quote}")
        } else if is_legal {
            format!("the computer could win by taking {due}, but it took {}: {quote}", play.count)
        } else {
            format!("the computer took {made}, which is not allowed: {quote}")
        };
        self.fail(Check::Reply, page, &finding);
        // The handout of chips has no verdict for a game that its computer throws away.
        self.account.is_in_doubt |= !is_legal || self.rulebook.notation() == Notation::TwoPiles;
        false
    }

    /// Judges a right move that the program made, or must have made, without saying it.
    fn untold_move(&mut self, middle: &Position, play: Play, sights: &Sights, page: &Page) {
        let made = self.rulebook.reply_in_words(play, middle);
        if !self.rulebook.is_exact() {
            let Some(stray) = sights.stray.as_ref().filter(|stray| stray.what != play.count) else {
                return self.account.pass(Check::Reply);
            };
            let finding = format!(
                "the pile shows that the computer took {made}, and the grader cannot place the \
                 number in {}",
                page.quote(stray.line)
            );
            let question = "Does that line misstate the computer's move?";
            return self.refer(Check::Reply, page, &finding, question);
        }
        let is_mentioned = sights.shows(middle) && sights.other_numbers.contains(&play.count);
        if is_mentioned && !self.habits.reading.tells_moves() {
            return self.account.pass(Check::Reply);
        }
        if page.then.breakdown().is_some() {
            return;
        }
        let mut statements =
            page.clauses.iter().filter(|it| !page.asks() || it.shape != page.question);
        let fact = format!("the computer must say that its move is {made}, but");
        let reading = &self.habits.reading;
        if reading.sees_positions && statements.all(|clause| reading.steady.contains(&clause.shape))
        {
            self.fail(Check::Reply, page, &format!("{fact} no line does."));
        } else {
            let finding = format!("{fact} the grader could not find that.");
            self.refer(Check::Reply, page, &finding, "Does the computer say its move?");
            self.account.is_in_doubt |= sights.is_empty();
        }
    }

    /// In chips and squares the rules say what the move must be, so the game can go on without it.
    fn unseen_exact_move(
        &mut self,
        middle: &Position,
        sights: &Sights,
        page: &Page,
    ) -> Result<ComputersMove, Stop> {
        let due = self.rulebook.right_replies(middle)[0];
        let is_last = self.rulebook.is_over(&middle.after(due, Side::Rival));
        if !is_last && !page.asks() {
            return Err(self.ended_early(middle, page));
        }
        let is_shown_last = sights.positions.last().is_some_and(|last| last.what == *middle);
        // The empty piles need not be shown.
        let is_last_chip =
            is_last && is_shown_last && self.rulebook.notation() == Notation::TwoPiles;
        let is_unreadable = !self.habits.reading.sees_positions || page.has_unread_piles();
        if is_last_chip || is_unreadable || sights.other_numbers.contains(&due.count) {
            self.untold_move(middle, due, sights, page);
        } else if is_shown_last {
            let due = self.rulebook.reply_in_words(due, middle);
            let finding = format!(
                "the computer's move must be {due}, but the program neither said nor showed that{}",
                page.closing_quote()
            );
            self.fail(Check::Reply, page, &finding);
            self.account.is_in_doubt = true;
        }
        Ok(ComputersMove { play: Some(due), is_confirmed: is_last_chip })
    }

    /// The page has neither a count nor a position that one move would leave.
    fn unseen_move(
        &mut self,
        middle: &Position,
        sights: &Sights,
        page: &Page,
    ) -> Result<ComputersMove, Stop> {
        let assumed = |play| Ok(ComputersMove { play, is_confirmed: false });
        let has_stopped = !self.asks_for_move(page);
        if !page.then.is_quiet_end() {
            self.still_works(if sights.is_empty() { Check::Moves } else { Check::Reply }, page)?;
        }
        if self.rulebook.is_exact() {
            return self.unseen_exact_move(middle, sights, page);
        }
        if let Some(last) = sights.positions.last().filter(|last| last.what != *middle)
            && (!has_stopped || !page.asks())
        {
            return Err(self.misshown(middle, last, page));
        }
        if has_stopped && self.rulebook.forced_last_play(middle).is_some() {
            return assumed(None);
        }

        // A line that learning never met may still have the numbers.
        let is_mentioned = |number: i64| sights.other_numbers.contains(&number);
        let mut plays = self.rulebook.plays(middle);
        let winner_after =
            |play: &Play| self.rulebook.winner(&middle.after(*play, Side::Rival), Side::Host);
        let mut told = plays.clone();
        told.retain(|play| is_mentioned(play.count) && is_mentioned(middle.left() - play.count));
        if let [only] = told[..] {
            return assumed(Some(only));
        }
        let may_be_told = plays
            .iter()
            .any(|play| is_mentioned(play.count) || is_mentioned(middle.left() - play.count));
        plays.retain(|play| winner_after(play).is_some());
        if has_stopped && let Some(&largest) = plays.last() {
            // The game may have ended in two ways, so its verdict can prove nothing wrong.
            let is_open = winner_after(&plays[0]) != winner_after(&largest);
            self.account.is_in_doubt |= is_open;
            return assumed(Some(largest));
        }
        if !page.asks() || has_stopped && self.has_plain_verdict(page) {
            let quote = page.closing_quote();
            let finding = format!(
                "no legal move from {middle} could end the game, but the program ended it{quote}"
            );
            self.played().spoiled.extend([Check::Winner, Check::Ends]);
            return Err(self.fail(Check::Moves, page, &finding));
        }
        match sights.positions.last() {
            Some(last) if !has_stopped && !may_be_told => {
                let quote = page.quote(last.line);
                let finding = format!(
                    "the computer must move, but the program showed {middle} and asked for your \
                     move: {quote}"
                );
                Err(self.fail(Check::Reply, page, &finding))
            }
            _ => Err(self.lose_game(Check::Reply, page, "the computer's move")),
        }
    }
}
