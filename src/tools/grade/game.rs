//! Plays one game of a case: types what the plan asks for, and hands each page to the judge.

use super::cases::{Plan, Steering};
use super::check::Check;
use super::habits::{Habits, text_of};
use super::judge::{BadSize, GameJudge, Stop};
use super::played::{Note, Played, Round};
use super::position::Play;
use super::reading::{Notation, Page};
use super::rulebook::{BAD_PILE, GROUPS_OF_FIVE, Occasion, PILE_AGAIN, Rulebook};
use super::screen::Then;
use super::terminal::{Link, Terminal};
use super::wording;
use crate::text::cut_short;
use std::io;

const ZERO_FOR_O: &str = "The computer's mark is the digit 0, and the handout's is the letter O";
const WAITS_AFTER_GAME: &str = "After the game it waits for an answer";
const REFUSES_PILE_LATE: &str =
    "The handout refuses a bad pile at once, and this asks for a count first.";
const ASKS_COUNT_ALONE: &str =
    "The handout asks for the pile again, and this asks only for the count.";

/// One try at a plan.
pub struct Attempt {
    pub played: Played,
    /// False if chance kept the game from what its plan was for, so that another may be tried.
    pub has_met_goal: bool,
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
) -> io::Result<Attempt> {
    let mut rng = fastrand::Rng::with_seed(seed as u64);
    let mut game = Game {
        rulebook,
        habits,
        terminal: Terminal::new(link, rulebook.notation(), &habits.pauses),
        judge: GameJudge::new(rulebook, habits),
        steering: Steering::new(rulebook, plan, rng.fork()),
        kept_pile: None,
    };
    let first_page = game.terminal.begin().await;
    let after_first_page = first_page.then.clone();
    let size = plan.size.unwrap_or_else(|| rng.u16(rulebook.sizes.clone()));
    let mut progress = game.open(first_page, &plan.bad_sizes, size, seed).await;
    while progress.is_ok() {
        progress = game.take_turn().await;
    }

    let mut played = game.judge.into_played();
    played.notes.append(&mut game.terminal.notes);
    played.screen = game.terminal.leave().await?;
    let winner = played.ending.as_ref().map(|ending| ending.winner);
    played.has_done_nothing = after_first_page != Then::Asks && winner.is_none();
    played.is_inert = played.has_done_nothing && after_first_page == Then::Ends;
    Ok(Attempt { played, has_met_goal: game.steering.has_met_goal(winner) })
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
            if let Some(text) = text_of(opening, index, !self.rulebook.has_computer()) {
                self.judge.question_before_game(&page)?;
                page = self.terminal.answer_before_game(&page, text).await;
            } else {
                let (accepted, next_page) = self.give_size(&page, bad_sizes, size).await?;
                typed_size = Some(accepted);
                page = next_page;
            }
        }
        let progress = self.judge.start(typed_size, &page);
        self.close_round(0, page).await;
        progress
    }

    /// Returns the size that the program accepted, and the page that follows it.
    async fn give_size(
        &mut self,
        asking: &Page,
        bad_sizes: &[i64],
        size: u16,
    ) -> Result<(u16, Page), Stop> {
        // Right words earn their points even on a page that ends the game.
        let progress = self.judge.question_before_game(asking);
        self.mark_wording(&Occasion::AskingForSize, asking);
        progress?;
        for &bad in bad_sizes {
            let page = self.terminal.answer(&bad.to_string()).await;
            match self.judge.bad_size(bad, asking, &page)? {
                BadSize::Refused => self.mark_wording(&Occasion::SizeRefused, &page),
                BadSize::BeganWithOne => {
                    self.steering.abandon_plan();
                    return Ok((1, page));
                }
            }
        }
        let page = self.terminal.answer(&size.to_string()).await;
        self.judge.good_size(size, asking, &page)?;
        Ok((size, page))
    }

    /// Types the plan's next move, which may be one that must be refused.
    async fn take_turn(&mut self) -> Result<(), Stop> {
        let mut play = self.steering.choose(&self.judge.position, self.judge.mover);
        if self.rulebook.objection(&self.judge.position, play) == Some(Check::BadPile) {
            // A program that is asking for a count cannot be given a bad pile. `choose` has used
            // that play up, so the next turn goes on with the plan.
            if self.kept_pile.is_some() {
                return Ok(());
            }
            return self.type_bad_pile(play).await;
        }
        if let Some(pile) = self.kept_pile.take() {
            // The piles are equal, so the same count tests the same thing on either.
            play.pile = pile;
        } else if self.rulebook.notation() == Notation::TwoPiles {
            self.type_pile(play.pile).await?;
        }

        let page = self.terminal.answer(&self.rulebook.count_as_typed(play)).await;
        if let Some(check) = self.rulebook.objection(&self.judge.position, play) {
            return self.expect_refusal(check, play, &page);
        }
        let round_index = self.judge.played().rounds.len();
        let progress = self.judge.legal_move(play, &page);
        self.close_round(round_index, page).await;
        progress
    }

    async fn type_pile(&mut self, pile: i64) -> Result<(), Stop> {
        let page = self.terminal.answer(&pile.to_string()).await;
        let progress = self.judge.pile_chosen(pile, &page);
        self.mark_wording(&Occasion::PileChosen(pile), &page);
        progress
    }

    async fn type_bad_pile(&mut self, play: Play) -> Result<(), Stop> {
        let page = self.terminal.answer(&play.pile.to_string()).await;
        // Some programs ask for both before they look at either.
        if page.asks() && self.habits.is_for_count(&page.question, Check::BadPile) {
            let page = self.terminal.answer(&play.count.to_string()).await;
            self.judge.bad_move(Check::BadPile, play, &page)?;
            self.judge.played().wording.fail(BAD_PILE.name, REFUSES_PILE_LATE);
            return Ok(());
        }
        self.expect_refusal(Check::BadPile, play, &page)
    }

    fn expect_refusal(&mut self, check: Check, play: Play, page: &Page) -> Result<(), Stop> {
        self.judge.bad_move(check, play, page)?;
        if self.rulebook.notation() == Notation::TwoPiles && check != Check::BadPile {
            if self.habits.is_for_count(&page.question, check) {
                self.kept_pile = Some(play.pile);
                self.judge.played().wording.fail(PILE_AGAIN.name, ASKS_COUNT_ALONE);
            } else {
                self.judge.played().wording.pass(PILE_AGAIN.name);
            }
        }
        let occasion = Occasion::MoveRefused {
            check,
            play,
            position: &self.judge.position.clone(),
            mover: self.judge.mover,
            keeps_pile: self.kept_pile.is_some(),
        };
        self.mark_wording(&occasion, page);
        Ok(())
    }

    /// Marks the wording of the round with this index, and deals with the end of the game. It does
    /// nothing if the judge could make no round of the page.
    async fn close_round(&mut self, index: usize, page: Page) {
        let Some(round) = self.judge.played().rounds.get(index).cloned() else { return };
        self.mark_wording(&Occasion::Played(&round), &page);
        self.mark_grouping(&page);
        if self.has_left_script(&round) {
            self.steering.abandon_plan();
        }
        if round.winner.is_some() && self.asks_something_else(&page) {
            self.handle_last_question(page).await;
        }
    }

    /// The scripts of chips and squares hold only as long as the computer replies rightly.
    fn has_left_script(&self, round: &Round) -> bool {
        let is_wrong = |reply| !self.rulebook.right_replies(&round.middle).contains(&reply);
        self.rulebook.is_exact() && round.reply.is_some_and(is_wrong)
    }

    fn asks_something_else(&self, page: &Page) -> bool {
        page.asks() && !self.judge.asks_for_move(page)
    }

    /// Deals with a question that comes once the winner is settled.
    async fn handle_last_question(&mut self, mut page: Page) {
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
        if self.asks_something_else(&page) {
            self.judge.note(Note::quoting(WAITS_AFTER_GAME, page.closing_quote()));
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
            let is_marks = word.chars().all(|c| "XOo0".contains(c) || !c.is_alphanumeric());
            if !is_marks {
                redrawn.push_str(word);
                continue;
            }
            if word.starts_with('X') && word.contains('0') {
                self.judge.note(Note::new(ZERO_FOR_O));
            }
            redrawn.push_str(&word.replace(['o', '0'], "O"));
        }
        redrawn
    }

    /// Holds each pile of more than five chips to the handout's rule about spaces.
    fn mark_grouping(&mut self, page: &Page) {
        let Some(style) = self.terminal.chip_style else { return };
        let rules = &mut self.judge.played().rules;
        let rows = page.piles.iter().flat_map(|drawn| drawn.rows.iter().zip(drawn.counts));
        for (row, _) in rows.filter(|&(_, count)| count > 5) {
            if style.is_in_fives(row) {
                rules.pass(GROUPS_OF_FIVE);
            } else {
                let row = cut_short(row, 40);
                let complaint =
                    format!("A space must follow every fifth chip, but a pile was \"{row}\"");
                rules.fail(GROUPS_OF_FIVE, complaint);
            }
        }
    }
}
