//! One game of chips: the size, the refusals and the rounds.

use super::cases::Step;
use super::round::{Round, piles_lines, sizes};
use super::{BAD_PILE, BAD_SIZE, GROUPS_OF_FIVE, TOO_FEW, TOO_MANY};
use crate::game::{MIN_SIZE, Move, Piles, Rules};
use crate::grade::assignment::Check;
use crate::grade::handouts::judge::{Judge, mark_wording};
use crate::grade::handouts::phrases::{self, ASK_PILE, OF_CHIPS};
use crate::grade::handouts::reading::{
    ChipStyle, Drawn, announced_takes, approves, positions, seems_to_ask_for_pile, verdicts,
    with_usual_chips,
};
use crate::grade::referee::{NAME, Referee, Stop};
use crate::grade::screen::{Then, lines_of};
use crate::grade::wording::{ANYTHING, Line};
use crate::text::cut_short;

const SIZE_OF_ONE: &str = "A size of 1 is accepted, though the assignment asks for more than 1.";
const CALLED_LEGAL: &str = "A bad move is refused, but the program says that it is legal.";
/// A count that any pile could give, so that only the pile can be the reason to refuse it.
const SAFE_COUNT: i32 = 1;

struct Game<'r, 'p> {
    referee: &'r mut Referee<'p>,
    judge: Judge,
    piles: Piles,
    /// The piles as the program last drew them, which differ from `piles` if it draws badly.
    last_shown: Option<[i64; 2]>,
    style: Option<ChipStyle>,
    /// The letters of the usual questions, once each has been seen.
    size_question: String,
    pile_question: String,
    count_question: Option<String>,
    /// Set when the program has asked again for the count alone.
    held_to_pile: Option<u8>,
    /// The computer has made a wrong move, so the case's steps no longer fit the game.
    is_off_script: bool,
}

pub async fn play(referee: &mut Referee<'_>, steps: &[Step]) -> Result<(), Stop> {
    let started = referee.start("asking for a size").await;
    let mut judge = Judge::new(OF_CHIPS);
    judge.add_opening(&referee.lines());
    let mut game = Game {
        size_question: referee.question(),
        referee,
        judge,
        piles: equal_piles(0),
        last_shown: None,
        style: None,
        pile_question: String::new(),
        count_question: None,
        held_to_pile: None,
        is_off_script: false,
    };
    game.mark_wording(&[phrases::WELCOME.line(), phrases::ASK_SIZE.line()]);
    started?;
    for &step in steps {
        match step {
            _ if game.is_off_script => break,
            Step::Size(size) => game.give_size(size).await?,
            // Nobody could type a pile at this question.
            Step::Pile(_) if game.held_to_pile.is_some() => {}
            Step::Pile(pile) => game.name_bad_pile(pile).await?,
            Step::Take(pile, count) => game.take(pile, count).await?,
        }
        if step == Step::Size(1) && !game.piles.all_taken() {
            game.referee.note(SIZE_OF_ONE);
            break;
        }
    }
    game.leave_the_last_chip().await
}

fn equal_piles(size: u16) -> Piles {
    Piles::new(&[size, size]).expect("no case is larger than a game may be")
}

impl Game<'_, '_> {
    async fn answer(&mut self, number: impl Into<i32>) {
        self.referee.answer(&number.into().to_string()).await;
    }

    async fn skip_pauses(&mut self, answer: &str) {
        self.referee.skip_pauses(answer, |line| self.judge.is_handouts(line)).await;
    }

    fn mark_wording(&mut self, handout: &[Line]) {
        let text = with_usual_chips(&self.referee.text, self.style);
        mark_wording(self.referee, handout, &text);
    }

    /// Reads the piles in a reply, and marks how their chips are grouped.
    fn read<'t>(&mut self, text: &'t str) -> Drawn<'t> {
        let drawn = positions(&lines_of(text), &mut self.style);
        self.last_shown = drawn.positions.last().copied().or(self.last_shown);
        let sizes = drawn.positions.as_flattened();
        for (row, _) in drawn.rows.iter().zip(sizes).filter(|(_, size)| **size > 5) {
            let is_grouped =
                matches!(self.style, Some(ChipStyle::Drawn(chip)) if is_in_fives(row, chip));
            let complaint = || {
                format!(
                    "A space must follow every fifth chip, but a pile was \"{}\"",
                    cut_short(row, 40)
                )
            };
            self.referee.rules.mark(GROUPS_OF_FIVE, (!is_grouped).then(complaint));
        }
        drawn
    }

    /// Plays out what is left of a game so that the computer wins it, as its verdict expects.
    async fn leave_the_last_chip(&mut self) -> Result<(), Stop> {
        while !self.piles.all_taken() {
            let (pile, held) = self.piles.numbered().max_by_key(|&(_, held)| held).ok_or(Stop)?;
            let count = if held == self.piles.total() { held - 1 } else { held };
            if count == 0 {
                return Err(Stop);
            }
            self.take(pile, count.into()).await?;
        }
        Ok(())
    }

    async fn give_size(&mut self, size: i32) -> Result<(), Stop> {
        self.answer(size).await;
        self.skip_pauses(NAME).await;
        let (text, after) =
            (self.referee.text.clone(), format!("After you typed a size of {size}"));
        let drawn = self.read(&text);
        let is_shown = !drawn.positions.is_empty();
        if size < 1 || size < MIN_SIZE.into() && !is_shown {
            let has_played =
                self.referee.then == Then::Ends && !verdicts(&drawn.other_lines).is_empty();
            if size < 1 && (has_played || is_shown) {
                return self.accepted(BAD_SIZE, &format!("a size of {size}"));
            }
            // A size of 1 may be played, so piles that were not shown or not read prove nothing.
            if size == 1 && self.referee.question() != self.size_question {
                return self.doubtful_size_of_one(&drawn, &after);
            }
            self.referee.still_asks(BAD_SIZE, &after, "asking again")?;
            self.referee.refused(BAD_SIZE);
            return Ok(());
        }
        self.begin(size as u16, &drawn, &after)
    }

    fn doubtful_size_of_one(&mut self, drawn: &Drawn, after: &str) -> Result<(), Stop> {
        self.referee.still_asks(BAD_SIZE, after, "asking again")?;
        match self.referee.guess("a size of 1 is refused".into(), true) {
            true => Ok(()),
            false => self.begin(1, drawn, after),
        }
    }

    fn begin(&mut self, size: u16, drawn: &Drawn, after: &str) -> Result<(), Stop> {
        self.piles = equal_piles(size);
        let outcome = self.judge_first_piles(drawn, after);
        self.judge.add_opening(&drawn.other_lines);
        self.pile_question = self.referee.question();
        let turn = [phrases::YOUR_TURN.line(), ASK_PILE.line()];
        self.mark_wording(&[&piles_lines(self.piles)[..], &turn].concat());
        outcome
    }

    fn judge_first_piles(&mut self, drawn: &Drawn, after: &str) -> Result<(), Stop> {
        let (referee, size) = (&mut *self.referee, self.piles.largest());
        let fact = format!("{after}, each pile holds {size}, but");
        let unread = format!("{fact} no piles could be read before the next question.");
        match drawn.positions.iter().find(|&&position| position != sizes(self.piles)) {
            // Chips such as `|` or `()` cannot be told from a frame around nothing.
            Some([0, 0])
                if drawn.rows.iter().any(|row| !row.is_empty()) || referee.text.contains("||") =>
            {
                referee.unclear(Check::Position, unread);
            }
            Some([one, two]) => {
                referee
                    .fail(Check::Position, format!("{fact} the program showed {one} and {two}."));
            }
            None if !drawn.positions.is_empty() => {
                referee.pass(Check::Position);
                referee.confirm_refusals();
                return referee.still_asks(Check::LegalMoves, after, "asking for a pile");
            }
            None if referee.repeats_question() && !self.size_question.is_empty() => {
                let message =
                    format!("You typed a size of {size}, which is allowed, and it was refused.");
                // The question may be for something else, which no opening answer satisfied.
                match ["chip", "size", "pile"].iter().any(|it| self.size_question.contains(it)) {
                    true => referee.fail(Check::LegalMoves, message),
                    false => referee.unclear(Check::LegalMoves, message),
                }
                return Err(Stop);
            }
            None => {
                referee.still_works(Check::Position, after)?;
                referee.still_asks(Check::LegalMoves, after, "showing the piles")?;
                if drawn.other_lines.iter().all(|line| self.judge.is_handouts(line)) {
                    referee.fail(Check::Position, format!("{fact} the program did not show them."));
                    return Ok(());
                }
                referee.unclear(Check::Position, unread);
            }
        }
        referee.lose_track();
        referee.still_asks(Check::LegalMoves, after, "asking for a pile")
    }

    fn accepted(&mut self, check: Check, typed: &str) -> Result<(), Stop> {
        self.referee.fail(check, format!("You typed {typed}, and it was accepted."));
        Err(Stop)
    }

    /// A refusal is known by what does not happen, and never by its words.
    fn expect_refusal(
        &mut self,
        check: Check,
        typed: &str,
        (pile, count): (i32, i32),
    ) -> Result<(), Stop> {
        let (text, unchanged) =
            (self.referee.text.clone(), [Some(sizes(self.piles)), self.last_shown]);
        let Drawn { positions, other_lines, .. } = self.read(&text);
        let lines = self.judge.news(other_lines, &self.referee.then);
        let (pile, count) = (pile.into(), count.into());
        let is_answered = announced_takes(&lines, (pile, count))
            .iter()
            .any(|said| said.what.1 == count && said.what.0 != pile);
        let has_changed = positions.iter().any(|&shown| !unchanged.contains(&Some(shown)));
        if has_changed || is_answered && !positions.is_empty() {
            return self.accepted(check, typed);
        }
        self.referee.still_asks(check, &format!("After you typed {typed}"), "asking again")?;
        if lines.iter().any(|line| approves(line)) {
            self.referee.note(CALLED_LEGAL);
        }
        Ok(())
    }

    /// Whether the question after a refusal is for a pile, and not for a count.
    fn asks_for_pile(&mut self, refusal: Check, is_likely: bool) -> bool {
        let question = self.referee.question();
        let is = |usual: &str| !usual.is_empty() && question.ends_with(usual);
        if let Some(count_question) = &self.count_question
            && is(count_question) != is(&self.pile_question)
            && *count_question != self.pile_question
        {
            return is(&self.pile_question);
        }
        let is_likely = is_likely || is(&self.pile_question);
        self.referee.guess(format!("{refusal}, then asks for a pile: {question}"), is_likely)
    }

    async fn name_bad_pile(&mut self, pile: i32) -> Result<(), Stop> {
        let typed = format!("pile {pile}");
        self.answer(pile).await;
        self.skip_pauses("").await;
        self.expect_refusal(BAD_PILE, &typed, (pile, SAFE_COUNT))?;
        let question = self.referee.question();
        if !self.asks_for_pile(BAD_PILE, !question.contains("howmany")) {
            // Some programs ask for both before they look at either.
            self.answer(SAFE_COUNT).await;
            self.skip_pauses("").await;
            self.expect_refusal(BAD_PILE, &typed, (pile, SAFE_COUNT))?;
            if self.referee.question() == question && question != self.pile_question {
                let trapped = "and were trapped there: only the count was asked for again.";
                self.referee.fail(BAD_PILE, format!("You typed {typed}, {trapped}"));
                return Err(Stop);
            }
            let late = "The handout refuses a bad pile at once, and this asks for a count first.";
            self.referee.wording.mark(phrases::BAD_PILE.name, Some(late.into()));
        }
        self.referee.refused(BAD_PILE);
        self.mark_wording(&[phrases::BAD_PILE.with(&[&pile]), ASK_PILE.line()]);
        Ok(())
    }

    async fn take(&mut self, pile: u8, count: i32) -> Result<(), Stop> {
        // The piles are equal, so the same count tests the same thing on either.
        let pile = match self.held_to_pile.take() {
            Some(held) => held,
            None => self.name_pile(pile).await.map(|()| pile)?,
        };
        self.answer(count).await;
        self.skip_pauses("").await;
        let played = Move { pile, count: count.try_into().unwrap_or(0) };
        if Rules::default().play(&self.piles, played).is_err() {
            return self.judge_bad_count(pile, count);
        }
        let (round, text) =
            (Round::new(self.piles, played).ok_or(Stop)?, self.referee.text.clone());
        let drawn = self.read(&text);
        let outcome = round.judge(self.referee, &self.judge, drawn).await;
        self.mark_wording(&round.handout());
        self.piles = outcome?;
        self.is_off_script |= self.piles != round.end();
        Ok(())
    }

    async fn name_pile(&mut self, pile: u8) -> Result<(), Stop> {
        self.answer(pile).await;
        let after = format!("After you chose pile {pile}");
        let mut outcome = self.referee.still_asks(Check::LegalMoves, &after, "asking how many");
        let question = self.referee.question();
        // Where every question is alike, such as "> ", the next answer shows what it was.
        if outcome.is_ok() && question == self.pile_question && question.contains("whichpile") {
            let message = format!("You typed pile {pile}, which exists, and it was refused.");
            self.referee.fail(Check::LegalMoves, message);
            outcome = Err(Stop);
        }
        self.count_question = Some(question);
        self.mark_wording(&[phrases::ASK_COUNT.with(&[&pile])]);
        outcome
    }

    fn judge_bad_count(&mut self, pile: u8, count: i32) -> Result<(), Stop> {
        let (check, typed, error) = match count {
            0 => (TOO_FEW, "0 chips".to_owned(), phrases::TOO_FEW.line()),
            ..0 => (TOO_FEW, format!("{count} chips"), ANYTHING.line()),
            _ => {
                let typed = format!("{count} chips for a pile of {}", self.piles.largest());
                (TOO_MANY, typed, phrases::TOO_MANY.with(&[&pile]))
            }
        };
        self.expect_refusal(check, &typed, (pile.into(), count))?;
        self.referee.refused(check);
        let is_likely = seems_to_ask_for_pile(self.referee.lines().last().unwrap_or(&""));
        let asks_for_pile = self.asks_for_pile(check, is_likely);
        self.held_to_pile = Some(pile).filter(|_| !asks_for_pile);
        let alone = "The handout asks for the pile again, and this asks only for the count.";
        let complaint = self.held_to_pile.map(|_| alone.to_owned());
        self.referee.wording.mark(phrases::PILE_AGAIN.name, complaint);
        self.mark_wording(&[error, if asks_for_pile { ASK_PILE } else { ANYTHING }.line()]);
        Ok(())
    }
}

fn is_in_fives(row: &str, chip: char) -> bool {
    let groups = row.split(' ').filter(|group| !group.contains(|c| matches!(c, '1'..='9')));
    let groups: Vec<_> = groups.map(|it| it.matches(chip).count()).filter(|&it| it > 0).collect();
    groups.split_last().is_some_and(|(&last, full)| last <= 5 && full.iter().all(|&it| it == 5))
}
