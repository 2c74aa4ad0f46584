//! Judges the reply to a legal move: whether it was played, and whether the game goes on.

use super::state::{GameJudge, Stop};
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::played::{Ending, Round};
use crate::tools::grade::position::{Play, Position};
use crate::tools::grade::reading::{Notation, Page, Sights};
use crate::tools::grade::verdict::winners_in;

const STARTS_AGAIN: &str = "After the game, it starts another without asking.";

impl GameJudge<'_> {
    /// In chips, the page that follows the choice of a pile must ask how many.
    pub fn pile_chosen(&mut self, pile: i64, page: &Page) -> Result<(), Stop> {
        self.turn_page(&format!("pile {pile}"));
        self.still_asks(Check::Moves, page, "asking how many")?;
        let may_be_for_count =
            page.question.is_empty() || self.habits.count_questions.contains(&page.question);
        if self.asks_for_move(page) && !may_be_for_count {
            let finding = format!(
                "which is allowed, the program asked for a pile again{}",
                page.closing_quote()
            );
            return Err(self.fail(Check::Moves, page, &finding));
        }
        Ok(())
    }

    pub fn legal_move(&mut self, play: Play, page: &Page) -> Result<(), Stop> {
        self.turn_page(&self.rulebook.answer_in_words(play, &self.position));
        let sights = self.sights(page);
        let middle = self.position.after(play, self.mover);
        self.account.played_instead = self.played_instead(play, &sights, page);
        if self.was_ignored(&middle, &sights, page) {
            return Err(self.not_played(&middle, &sights, page));
        }
        self.mover = self.mover.other();
        let outcome = self.follow(Some(play), middle, &sights, page);
        let is_seen_to_end = self.played().ending.is_some() && self.habits.reading.sees_positions;
        if !sights.is_empty() || sights.mover.is_some() || is_seen_to_end {
            self.account.pass(Check::Moves);
        }
        self.account.forget_refused();
        outcome
    }

    /// Whether the program asks again with no sign that the move to `middle` was made.
    fn was_ignored(&self, middle: &Position, sights: &Sights, page: &Page) -> bool {
        let is_unchanged = sights.positions.iter().all(|shown| shown.what == self.position);
        if !page.asks() || !is_unchanged || sights.count.is_some() || self.rulebook.is_over(middle)
        {
            return false;
        }
        let has_stopped =
            !self.asks_for_move(page) && (page.offers_words() || self.has_plain_verdict(page));
        let is_forced = self.rulebook.forced_last_play(middle).is_some();
        if has_stopped || is_forced && !self.asks_for_move(page) {
            return false;
        }
        if sights.positions.is_empty() && self.names_due_reply(middle, page) {
            return false;
        }
        let reading = &self.habits.reading;
        match &sights.mover {
            Some(mover) => mover.what == [1, 2][self.mover],
            None if self.rulebook.is_exact() => reading.sees_positions || reading.sees_every_round,
            // Two people can be followed by the rules alone.
            None => self.rulebook.has_computer() || reading.sees_every_round || !sights.is_empty(),
        }
    }

    /// In chips, a sentence with just the count and the pile of the computer's reply is a sign of
    /// the move, even before the grader has learned that sentence.
    fn names_due_reply(&self, middle: &Position, page: &Page) -> bool {
        if self.rulebook.notation() != Notation::TwoPiles {
            return false;
        }
        let due = self.rulebook.right_replies(middle)[0];
        page.clauses.iter().filter(|clause| clause.shape != page.question).any(|clause| {
            let numbers: Vec<_> = clause.values.iter().map(|value| value.number).collect();
            numbers == [due.count, due.pile] || numbers == [due.pile, due.count]
        })
    }

    fn not_played(&mut self, middle: &Position, sights: &Sights, page: &Page) -> Stop {
        let would_be_seen = self.habits.reading.sees_every_round
            || self.rulebook.is_exact()
            || !sights.is_empty()
            || sights.mover.is_some();
        let may_be_shown = sights.other_numbers.contains(&middle.left()) || page.has_unread_piles();
        if !would_be_seen || may_be_shown || page.offers_words() {
            return self.lose_game(Check::Moves, page, "what came of that move");
        }
        let quote = match sights.positions.last() {
            Some(shown) => format!(": {}", page.quote(shown.line)),
            None => page.closing_quote(),
        };
        let finding =
            format!("which is allowed, the program asked again with no sign of that move{quote}");
        self.fail(Check::Moves, page, &finding)
    }

    /// Follows a page from `middle`, which a person's `play` has left or the game begins with.
    pub(super) fn follow(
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
        let mut is_confirmed = round.play.is_none() || !sights.is_empty();
        let before = round.before.left();
        let shows_new_game =
            page.asks() && sights.positions.last().is_some_and(|last| last.what.left() > before);
        let mut shown: Vec<_> = sights.positions.iter().collect();
        if self.rulebook.is_over(&round.middle) {
            if let Some(count) = sights.count.as_ref().filter(|count| count.what != 0)
                && !shows_new_game
            {
                let quote = page.quote(count.line);
                let finding = format!("the game was over, but the computer moved: {quote}");
                self.fail(Check::Ends, page, &finding);
                self.account.is_in_doubt = true;
                shown.retain(|shown| shown.line < count.line);
            }
        } else if self.rulebook.is_computer(self.mover) {
            let reply = self.computers_move(&round.middle, sights, page)?;
            if let Some(play) = reply.play {
                is_confirmed &= reply.is_confirmed;
                round.reply = Some(play);
                round.after = round.middle.after(play, Side::Rival);
                self.mover = Side::Host;
            }
        }
        round.to_move = self.mover;
        self.position = round.after.clone();

        let is_settled = self.rulebook.winner(&round.after, self.mover).is_some();
        let starts_again = is_settled && shows_new_game;
        if starts_again {
            shown.retain(|shown| shown.what.left() <= before);
        }
        round.is_confirmed = self.judge_positions(round, &shown, sights, page)? && is_confirmed;
        self.last_shown = shown.last().map(|last| last.what.clone()).or(self.last_shown.take());

        let winner = self.rulebook.winner(&self.position, self.mover);
        let has_stopped = starts_again || !self.asks_for_move(page);
        if winner.is_some() {
            self.closing_lines.extend(page.lines_of_text().cloned());
        }
        match winner {
            Some(winner) if has_stopped || self.rulebook.is_over(&self.position) => {
                round.winner = Some(winner);
                Err(self.end_game(winner, starts_again, page))
            }
            _ => self.go_on(sights, page),
        }
    }

    /// The game is not over, so the page must ask the right person for a move.
    fn go_on(&mut self, sights: &Sights, page: &Page) -> Result<(), Stop> {
        if !page.then.is_quiet_end() {
            self.still_works(Check::Moves, page)?;
        }
        let is_unfamiliar = !self.asks_for_move(page) && !self.asked.is_empty();
        if !page.asks() || is_unfamiliar && self.has_plain_verdict(page) {
            return Err(self.ended_early(&self.position.clone(), page));
        }
        if is_unfamiliar && page.offers_words() {
            return Err(self.lose_game(Check::Moves, page, "the question that asks for a move"));
        }
        if let Some(shown) = sights.mover.as_ref().filter(|shown| shown.what != [1, 2][self.mover])
        {
            let due = self.rulebook.name_of(self.mover);
            let quote = page.quote(shown.line);
            self.fail(
                Check::Moves,
                page,
                &format!("{due} is to move, but the program named another: {quote}"),
            );
            self.account.is_in_doubt = true;
        }
        self.asked.insert(page.question.clone());
        if self.closing_lines.is_empty() {
            self.add_chatter(page);
        }
        Ok(())
    }

    pub(super) fn has_plain_verdict(&self, page: &Page) -> bool {
        let winners = winners_in(&page.lines, self.rulebook.has_computer(), self.mover.other());
        winners.iter().any(|said| said.is_plain)
    }

    pub(super) fn ended_early(&mut self, position: &Position, page: &Page) -> Stop {
        let quote = page.closing_quote();
        let finding = format!(
            "{}, so the game must go on, but the program ended it{quote}",
            position.stated()
        );
        self.played().spoiled.extend([Check::Winner, Check::Ends]);
        self.fail(Check::Moves, page, &finding)
    }

    /// The game has ended if the program has ended, or asks something other than a move.
    fn end_game(&mut self, winner: Side, starts_again: bool, page: &Page) -> Stop {
        let mut is_in_doubt = self.account.is_in_doubt;
        if starts_again {
            self.played().notes.push(STARTS_AGAIN.into());
            self.account.pass(Check::Ends);
        } else if self.asks_for_move(page) {
            let quote = page.closing_quote();
            self.fail(
                Check::Ends,
                page,
                &format!(
                    "the game should have been over, but the program asked for a move again{quote}"
                ),
            );
            is_in_doubt = true;
        } else if page.then.is_quiet_end() || self.still_works(Check::Ends, page).is_ok() {
            self.account.pass(Check::Ends);
        } else {
            is_in_doubt = true;
        }
        self.account.played.ending = Some(Ending {
            winner,
            after: self.after.clone(),
            lines: std::mem::take(&mut self.closing_lines),
            place: page.place,
            is_in_doubt,
        });
        Stop
    }
}
