//! Judges the start of a game: its size, and who moves first.

use super::account::Refused;
use super::state::{GameJudge, Stop};
use crate::game::{MAX_CHIPS, Side};
use crate::tools::grade::check::Check;
use crate::tools::grade::reading::{Page, Sights};
use crate::tools::grade::rulebook::Sizing;

const SIZE_OF_ONE: &str = "A size of 1 is accepted, though the assignment asks for more than 1.";

impl GameJudge<'_> {
    /// The page must ask one of the questions that come before the game.
    pub fn question_before_game(&mut self, page: &Page) -> Result<(), Stop> {
        self.still_asks(Check::Starts, page, "asking a question")?;
        if let Some(drawn) = page.piles.first()
            && self.account.played.passed.is_empty()
        {
            let finding = format!(
                "the program showed piles before it asked for a size: {}",
                page.quote(drawn.lines.start)
            );
            return Err(self.fail(Check::Starts, page, &finding));
        }
        self.account.pass(Check::Starts);
        self.add_chatter(page);
        Ok(())
    }

    /// Judges the reply to a size that is out of range. It returns true if a game has begun and may
    /// be played, which chips allows for a size of 1.
    pub fn bad_size(&mut self, size: i64, asking: &Page, page: &Page) -> Result<bool, Stop> {
        let answer = format!("a size of {size}");
        self.turn_page(&answer);
        let sights = self.sights(page);
        let has_next_question = page.asks()
            && page.question != asking.question
            && self.habits.questions_after_size.contains(&page.question);
        if sights.positions.is_empty() && !has_next_question {
            self.after += ", which is not allowed";
            self.still_asks(Check::BadSize, page, "asking again")?;
            self.account.add_refused(Refused { check: Check::BadSize, play: None, answer });
            return Ok(false);
        }
        if self.rulebook.is_exact() && size == 1 {
            self.played().notes.push(SIZE_OF_ONE.into());
            return Ok(true);
        }
        let quote = match sights.positions.first() {
            Some(shown) => format!(": {}", page.quote(shown.line)),
            None => page.closing_quote(),
        };
        Err(self.fail(
            Check::BadSize,
            page,
            &format!("which is not allowed, the game began{quote}"),
        ))
    }

    /// Judges the reply to a size that is allowed.
    pub fn good_size(&mut self, size: u16, asking: &Page, page: &Page) -> Result<(), Stop> {
        self.turn_page(&format!("a size of {size}"));
        let usual = &self.habits.questions_after_size;
        let is_usual = usual.contains(&page.question) || self.asks_for_move(page);
        let is_asked_again = !page.question.is_empty() && page.question == asking.question;
        if !page.asks() || is_usual || !self.sights(page).is_empty() {
            return Ok(());
        }
        // If no game has ever begun, the question may be for something that was never guessed.
        let is_for_size = ["howmany", "size", "pile"].iter().any(|it| asking.question.contains(it));
        if !usual.is_empty() || is_asked_again && is_for_size {
            let finding =
                format!("which is allowed, the game did not begin{}", page.closing_quote());
            return Err(self.fail(Check::Moves, page, &finding));
        }
        if is_asked_again {
            return Err(self.lose_game(Check::Moves, page, "an answer that begins it"));
        }
        Ok(())
    }

    /// Judges the page that ends with the first question of the game itself.
    pub fn start(&mut self, typed_size: Option<u16>, page: &Page) -> Result<(), Stop> {
        let sights = self.sights(page);
        let may_computer_open = self.rulebook.starters.contains(&Side::Rival);
        let check = if page.place.lines_typed == 0 { Check::Starts } else { Check::Moves };
        // A computer that moves first may finish a small game before anything is asked.
        if !may_computer_open || sights.is_empty() {
            self.still_asks(check, page, "asking for a move")?;
        }
        self.still_works(check, page)?;
        self.account.pass(Check::Starts);

        let size = match typed_size {
            Some(size) => size.into(),
            None if self.rulebook.sizing == Sizing::Fixed => {
                i64::from(*self.rulebook.sizes.start())
            }
            None => self.drawn_size(&sights, page)?,
        };
        let start = self.rulebook.start(size);
        let has_fallen =
            sights.positions.last().is_some_and(|last| last.what.left() < start.left());
        let must_open = self.rulebook.starters == [Side::Rival];
        // If one drawn number is all there is to see, the computer may have moved before it.
        let may_have_opened_unseen = typed_size.is_none()
            && self.rulebook.sizing != Sizing::Fixed
            && !self.habits.reading.tells_moves();
        let has_opened = sights.count.is_some()
            || may_computer_open && (has_fallen || !page.asks())
            || must_open && !may_have_opened_unseen;
        if let Some(count) = &sights.count
            && !may_computer_open
        {
            let quote = page.quote(count.line);
            self.fail(
                Check::Starts,
                page,
                &format!("the player must move first, but the computer did: {quote}"),
            );
        }
        self.mover = if has_opened { Side::Rival } else { Side::Host };
        self.position = start.clone();
        self.played().start_place = page.place;
        let outcome = self.follow(None, start, &sights, page);
        self.account.forget_refused();
        outcome
    }

    /// The size that the program chose for itself.
    fn drawn_size(&mut self, sights: &Sights, page: &Page) -> Result<i64, Stop> {
        let Some(first) = sights.positions.first() else {
            return Err(self.lose_game(Check::Position, page, "the size of the pile"));
        };
        let taken_before = match &sights.count {
            Some(count) if sights.is_count_first => count.what,
            _ => 0,
        };
        let size = first.what.left() + taken_before;
        let (least, most) = self.rulebook.sizes.clone().into_inner();
        let may_be_after_move = self.rulebook.starters.contains(&Side::Rival)
            && !self.habits.reading.tells_moves()
            && sights.positions.len() == 1;
        let unseen = if may_be_after_move { self.rulebook.rules.most_from(least) } else { 0 };
        if !(i64::from(least - unseen)..=most.into()).contains(&size) {
            let quote = page.quote(first.line);
            let finding =
                format!("the pile must hold {least} to {most}, but it held {size}: {quote}");
            let stop = self.fail(Check::Starts, page, &finding);
            if !(1..=MAX_CHIPS.into()).contains(&size) {
                return Err(stop);
            }
        }
        Ok(size)
    }
}
