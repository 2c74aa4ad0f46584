//! Plays one game of a case: types what the plan asks for, and hands each reply to the judge.

use super::cases::{Plan, Steering};
use super::check::Check;
use super::habits::{Habits, text_of};
use super::judge::{GameJudge, Stop};
use super::played::Played;
use super::position::Play;
use super::reading::{Notation, Page};
use super::rulebook::{BAD_PILE, GROUPS_OF_FIVE, Occasion, PILE_AGAIN, Rulebook};
use super::screen::Then;
use super::terminal::{Link, Terminal};
use super::wording;
use crate::text::cut_short;
use std::io;

const ZERO_FOR_O: &str = "The computer's mark is the digit 0, and the handout's is the letter O.";

pub struct Outcome {
    pub played: Played,
    /// False if chance kept the game from what its plan was for, so that another may be tried.
    pub has_met_goal: bool,
    /// The program ended with no question and no error, as a helper module does.
    pub is_inert: bool,
}

struct Game<'a> {
    rulebook: &'a Rulebook,
    habits: &'a Habits,
    terminal: Terminal<'a>,
    judge: GameJudge<'a>,
    steering: Steering<'a>,
    /// In chips, the pile for which the program is asking again for a count.
    kept_pile: Option<i64>,
}

/// The same `seed` gives the same moves, and so the same program gets the same marks.
pub async fn play<'a>(
    rulebook: &'a Rulebook,
    habits: &'a Habits,
    plan: &'a Plan,
    link: Box<dyn Link + 'a>,
    seed: usize,
) -> io::Result<Outcome> {
    let mut dice = fastrand::Rng::with_seed(seed as u64);
    let mut game = Game {
        rulebook,
        habits,
        terminal: Terminal::new(link, rulebook.notation(), &habits.pauses),
        judge: GameJudge::new(rulebook, habits),
        steering: Steering::new(rulebook, plan, dice.fork()),
        kept_pile: None,
    };
    let first_page = game.terminal.begin().await;
    let has_ended_at_once = first_page.then == Then::Ends;
    let size = plan.size.unwrap_or_else(|| dice.u16(rulebook.sizes.clone()));
    if game.open(first_page, &plan.bad_sizes, size, seed).await.is_ok() {
        while game.take_turn().await.is_ok() {}
    }

    let mut played = game.judge.into_played();
    played.notes.append(&mut game.terminal.notes);
    played.screen = game.terminal.leave().await?;
    let winner = played.ending.as_ref().map(|ending| ending.winner);
    Ok(Outcome {
        has_met_goal: game.steering.has_met_goal(winner),
        is_inert: has_ended_at_once && winner.is_none(),
        played,
    })
}

impl Game<'_> {
    /// Answers the questions before the game, and judges its start.
    async fn open(
        &mut self,
        mut page: Page,
        bad_sizes: &[i64],
        size: u16,
        seed: usize,
    ) -> Result<(), Stop> {
        let opening = &self.habits.openings[seed % self.habits.openings.len()];
        let mut typed_size = None;
        for index in 0..opening.len() {
            // There is no text for the question that asks for the size.
            let text = text_of(opening, index, !self.rulebook.has_computer());
            let outcome = self.judge.question_before_game(&page);
            if text.is_none() {
                self.mark_wording(&Occasion::AskingForSize, &page);
            }
            outcome?;
            if let Some(text) = text {
                page = self.terminal.answer_before_game(&page, text).await;
            } else {
                let (accepted, next_page) = self.give_size(&page, bad_sizes, size).await?;
                typed_size = Some(accepted);
                page = next_page;
            }
        }
        let outcome = self.judge.start(typed_size, &page);
        self.close_round(0, page).await;
        outcome
    }

    /// Returns the size that the program accepted, and the page that follows it.
    async fn give_size(
        &mut self,
        asking: &Page,
        bad_sizes: &[i64],
        size: u16,
    ) -> Result<(u16, Page), Stop> {
        for &bad in bad_sizes {
            let page = self.terminal.answer(&bad.to_string()).await;
            let has_begun_with_one = self.judge.bad_size(bad, asking, &page)?;
            if has_begun_with_one {
                self.steering.abandon_plan();
                return Ok((1, page));
            }
            self.mark_wording(&Occasion::SizeRefused, &page);
        }
        let page = self.terminal.answer(&size.to_string()).await;
        self.judge.good_size(size, asking, &page)?;
        Ok((size, page))
    }

    async fn take_turn(&mut self) -> Result<(), Stop> {
        let mut play = self.steering.choose(&self.judge.position, self.judge.mover);
        let is_bad_pile =
            self.rulebook.objection(&self.judge.position, play) == Some(Check::BadPile);
        match self.kept_pile {
            // The program is asking for a count, so the plan's bad pile cannot be typed.
            Some(_) if is_bad_pile => return Ok(()),
            // The piles are equal, so the same count tests the same thing on either.
            Some(pile) => play.pile = pile,
            None if is_bad_pile => return self.name_bad_pile(play).await,
            None if self.rulebook.notation() == Notation::TwoPiles => {
                let page = self.terminal.answer(&play.pile.to_string()).await;
                let outcome = self.judge.pile_chosen(play.pile, &page);
                self.mark_wording(&Occasion::PileChosen(play.pile), &page);
                outcome?;
            }
            None => {}
        }
        self.kept_pile = None;
        let page = self.terminal.answer(&self.rulebook.count_as_typed(play)).await;
        if let Some(check) = self.rulebook.objection(&self.judge.position, play) {
            return self.expect_refusal(check, play, &page);
        }
        let rounds_before = self.judge.played().rounds.len();
        let outcome = self.judge.legal_move(play, &page);
        self.close_round(rounds_before, page).await;
        outcome
    }

    async fn name_bad_pile(&mut self, play: Play) -> Result<(), Stop> {
        let mut page = self.terminal.answer(&play.pile.to_string()).await;
        // Some programs ask for both before they look at either.
        if page.asks() && self.habits.is_for_count(&page.question, Check::BadPile) {
            page = self.terminal.answer(&play.count.to_string()).await;
            self.judge.bad_move(Check::BadPile, play, &page)?;
            let late = "The handout refuses a bad pile at once, and this asks for a count first.";
            self.judge.played().wording.mark(BAD_PILE.name, Some(late.into()));
            return Ok(());
        }
        self.expect_refusal(Check::BadPile, play, &page)
    }

    fn expect_refusal(&mut self, check: Check, play: Play, page: &Page) -> Result<(), Stop> {
        self.judge.bad_move(check, play, page)?;
        let mut keeps_pile = false;
        if self.rulebook.notation() == Notation::TwoPiles && check != Check::BadPile {
            keeps_pile = self.habits.is_for_count(&page.question, check);
            self.kept_pile = keeps_pile.then_some(play.pile);
            let complaint =
                "The handout asks for the pile again, and this asks only for the count.";
            self.judge.played().wording.mark(PILE_AGAIN.name, keeps_pile.then(|| complaint.into()));
        }
        let position = &self.judge.position.clone();
        let mover = self.judge.mover;
        self.mark_wording(
            &Occasion::MoveRefused { check, play, position, mover, keeps_pile },
            page,
        );
        Ok(())
    }

    /// Marks the wording of the round with this index, and deals with the end of the game. It does
    /// nothing if the judge could make no round of the page.
    async fn close_round(&mut self, index: usize, page: Page) {
        let Some(round) = self.judge.played().rounds.get(index).cloned() else { return };
        self.mark_wording(&Occasion::Played(&round), &page);
        self.mark_grouping(&page);
        let is_off_course =
            round.reply.is_some_and(|it| !self.rulebook.right_replies(&round.middle).contains(&it));
        if is_off_course && self.rulebook.is_exact() {
            self.steering.abandon_plan();
        }
        if round.winner.is_some() && page.asks() && !self.judge.asks_for_move(&page) {
            self.take_leave(page).await;
        }
    }

    /// Deals with a question that comes once the winner is settled.
    async fn take_leave(&mut self, mut page: Page) {
        // The question may be for the forced last move after all, in words of its own.
        if let Some(forced) = self.rulebook.forced_last_play(&self.judge.position)
            && !page.offers_words()
        {
            page = self.terminal.answer(&self.rulebook.count_as_typed(forced)).await;
            if let Some(ending) = &mut self.judge.played().ending {
                ending.lines.extend(page.lines.iter().cloned());
                ending.place = page.place;
            }
        }
        if page.asks() && !self.judge.asks_for_move(&page) {
            let note = format!("After the game it waits for an answer{}", page.closing_quote());
            self.judge.played().notes.push(note);
        }
    }

    /// Differences from the handout count only if no fault has come up to explain them.
    fn mark_wording(&mut self, occasion: &Occasion, page: &Page) {
        let mut text = page.text.clone();
        if let Some(style) = self.terminal.chip_style {
            text = style.with_usual_chips(&text);
        }
        if self.rulebook.notation() == Notation::Board {
            text = self.with_usual_marks(&text);
        }
        let expected = self.rulebook.lines_for(occasion);
        if self.judge.is_page_right() {
            wording::compare(&mut self.judge.played().wording, &expected, &text);
        } else {
            wording::credit(&mut self.judge.played().wording, &expected, &text);
        }
    }

    /// Redraws the squares with the letter `O` wherever the program marks them with `o` or `0`.
    fn with_usual_marks(&mut self, text: &str) -> String {
        let mut redrawn = String::new();
        for word in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
            if !word.chars().all(|c| "XOo0".contains(c) || !c.is_alphanumeric()) {
                redrawn.push_str(word);
                continue;
            }
            if word.starts_with('X') && word.contains('0') {
                self.judge.played().notes.push(ZERO_FOR_O.into());
            }
            redrawn.push_str(&word.replace(['o', '0'], "O"));
        }
        redrawn
    }

    fn mark_grouping(&mut self, page: &Page) {
        let Some(style) = self.terminal.chip_style else { return };
        let rows = page.piles.iter().flat_map(|drawn| drawn.rows.iter().zip(drawn.counts));
        for (row, _) in rows.filter(|&(_, count)| count > 5) {
            let row_shown = cut_short(row, 40);
            let complaint =
                format!("A space must follow every fifth chip, but a pile was \"{row_shown}\"");
            self.judge
                .played()
                .rules
                .mark(GROUPS_OF_FIVE, (!style.is_in_fives(row)).then_some(complaint));
        }
    }
}
