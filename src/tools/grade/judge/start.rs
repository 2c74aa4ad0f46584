//! Judges the start of a game: its size, and who moves first.

use super::account::Refused;
use super::state::{GameJudge, Stop};
use crate::game::{MAX_CHIPS, Side};
use crate::tools::grade::check::Check;
use crate::tools::grade::finding::Finding;
use crate::tools::grade::played::Note;
use crate::tools::grade::position::Position;
use crate::tools::grade::reading::{Page, Sights};

const SIZE_OF_ONE: &str = "A size of 1 is accepted, though the assignment asks for more than 1";
/// A question whose shape has one of these probably asks for the size.
const SIZE_WORDS: [&str; 3] = ["howmany", "size", "pile"];

/// The ways in which a program may rightly treat a size that is out of range.
pub enum BadSize {
    Refused,
    /// Chips may begin a game with a size of 1.
    BeganWithOne,
}

impl GameJudge<'_> {
    /// The page must ask one of the questions that come before the game.
    pub fn question_before_game(&mut self, page: &Page) -> Result<(), Stop> {
        self.expect_question(Check::Starts, page, "asking a question")?;
        let is_first_page = self.account.played.passed.is_empty();
        if is_first_page && let Some(drawn) = page.piles.first() {
            let finding = Finding::PilesBeforeSize(page.quote(drawn.lines.start));
            return self.stop(Check::Starts, page, finding);
        }
        self.account.pass(Check::Starts);
        self.remember_as_midgame(page);
        Ok(())
    }

    /// Judges the page that follows a size that is out of range. `asking` asked for the size.
    pub fn bad_size(&mut self, size: i64, asking: &Page, page: &Page) -> Result<BadSize, Stop> {
        let answer = format!("a size of {size}");
        self.begin_page(answer.clone());
        let sights = self.sights(page);
        let asks_next_question = page.asks()
            && page.question != asking.question
            && self.habits.questions_after_size.contains(&page.question);
        let has_begun = !sights.positions.is_empty() || asks_next_question;
        let may_be_accepted = size == 1 && self.rulebook.is_exact();
        if has_begun && may_be_accepted {
            self.note(Note::new(SIZE_OF_ONE));
            return Ok(BadSize::BeganWithOne);
        }

        self.moment.is_answer_bad = !may_be_accepted;
        if has_begun {
            let quote = page.quote_or_closing(sights.positions.first().map(|shown| shown.line));
            return self.stop(Check::BadSize, page, Finding::GameBegan(quote));
        }
        self.expect_question(Check::BadSize, page, "asking again")?;
        self.account.add_refused(Refused { check: Check::BadSize, play: None, answer });
        Ok(BadSize::Refused)
    }

    /// Judges the page that follows a size that is allowed. `asking` asked for the size.
    pub fn good_size(&mut self, size: u16, asking: &Page, page: &Page) -> Result<(), Stop> {
        self.begin_page(format!("a size of {size}"));
        let usual_questions = &self.habits.questions_after_size;
        let has_begun = usual_questions.contains(&page.question)
            || self.asks_for_move(page)
            || !self.sights(page).is_empty();
        // A program that has ended is judged with the start of the game.
        if has_begun || !page.asks() {
            return Ok(());
        }

        let has_ever_begun = !usual_questions.is_empty();
        let is_asked_again = !page.question.is_empty() && page.question == asking.question;
        let is_for_size = SIZE_WORDS.iter().any(|word| asking.question.contains(word));
        if has_ever_begun || (is_asked_again && is_for_size) {
            return self.stop(Check::Moves, page, Finding::GoodSizeRefused(page.closing_quote()));
        }
        // The question may be for something else, whose answer the grader never guessed.
        if is_asked_again {
            let wanted = "an answer that begins it";
            return self.stop(Check::Moves, page, Finding::LostTrack { wanted });
        }
        Ok(())
    }

    /// Judges the page that ends with the first question of the game itself.
    pub fn start(&mut self, typed_size: Option<u16>, page: &Page) -> Result<(), Stop> {
        let sights = self.sights(page);
        let may_computer_open = self.rulebook.may_computer_open();
        let check = if page.place.lines_typed == 0 { Check::Starts } else { Check::Moves };
        // A computer that moves first may finish a small game before anything is asked.
        if may_computer_open && !sights.is_empty() {
            self.expect_no_breakdown(check, page)?;
        } else {
            self.expect_question(check, page, "asking for a move")?;
        }
        self.account.pass(Check::Starts);

        let known_size = self.rulebook.known_size(typed_size);
        let size = match known_size {
            Some(size) => size.into(),
            None => self.drawn_size(&sights, page)?,
        };
        if !may_computer_open && let Some(count) = &sights.count {
            self.record(Check::Starts, page, Finding::ComputerMovedFirst(page.quote(count.line)));
        }
        let start = self.rulebook.start(size);
        self.mover = self.starter(&start, known_size.is_some(), &sights, page);
        self.position = start.clone();
        if sights.shows(&start) {
            self.account.confirm_refusals();
        }
        self.played().start_place = page.place;
        let outcome = self.follow_round(None, start, &sights, page);
        self.account.forget_refused();
        outcome
    }

    /// Who moves from `start`, as far as the first page shows.
    fn starter(&self, start: &Position, is_size_known: bool, sights: &Sights, page: &Page) -> Side {
        let has_fallen = sights.last_position().is_some_and(|last| last.left() < start.left());
        let shows_move = sights.count.is_some()
            || (self.rulebook.may_computer_open() && (has_fallen || !page.asks()));
        // If one drawn number is all there is to see, the computer may have moved before it.
        let may_have_moved_earlier = !is_size_known && !self.habits.reading.tells_moves();
        let must_move = self.rulebook.starters == [Side::Rival] && !may_have_moved_earlier;
        if shows_move || must_move { Side::Rival } else { Side::Host }
    }

    /// Reads the size that the program chose for itself, and judges it.
    fn drawn_size(&mut self, sights: &Sights, page: &Page) -> Result<i64, Stop> {
        let Some(first) = sights.positions.first() else {
            let wanted = "the size of the pile";
            return self.stop(Check::Position, page, Finding::LostTrack { wanted });
        };
        let taken_before = match &sights.count {
            Some(count) if sights.is_count_first => count.what,
            _ => 0,
        };
        let size = first.what.left() + taken_before;

        let (least, most) = self.rulebook.sizes.clone().into_inner();
        let may_follow_silent_move = self.rulebook.may_computer_open()
            && !self.habits.reading.tells_moves()
            && sights.positions.len() == 1;
        let unseen = if may_follow_silent_move { self.rulebook.rules.most_from(least) } else { 0 };
        if (i64::from(least - unseen)..=most.into()).contains(&size) {
            return Ok(size);
        }
        let quote = page.quote(first.line);
        self.record(Check::Starts, page, Finding::SizeOutOfRange { least, most, size, quote });
        let is_playable = (1..=MAX_CHIPS.into()).contains(&size);
        if is_playable { Ok(size) } else { Err(Stop) }
    }
}
