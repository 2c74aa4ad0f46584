//! A game of chips: the size, refusals, and legal moves with the computer's answers.

mod round;

use super::{Fault, Program, Referee, Then, letters};
use crate::game::{MIN_SIZE, Move, Piles, Rules};
use crate::grade::cases::Step;
use crate::grade::reading::{
    ChipStyle, announced_takes, positions, seems_to_ask_for_pile, verdicts, with_usual_chips,
};
use crate::grade::wording::{self, ANYTHING, ASK_PILE, Line};
use round::{Round, piles_lines, sizes};

const SIZE_OF_ONE: &str = "A size of 1 is accepted, though the assignment asks for more than 1.";
/// A count that any pile could give, so that only the pile can be the reason to refuse it.
const SAFE_COUNT: i32 = 1;

struct Chips<'r, 'p, P> {
    referee: &'r mut Referee<'p, P>,
    piles: Piles,
    style: Option<ChipStyle>,
    /// The letters of the usual questions, once each has been seen.
    pile_question: String,
    count_question: Option<String>,
    /// Set when the program has asked again for the count alone.
    held_to_pile: Option<u8>,
    doubtful_questions: Vec<(&'static str, String)>,
    second_guesses: u32,
}

pub(super) async fn play<P: Program>(
    referee: &mut Referee<'_, P>,
    steps: &[Step],
    second_guesses: u32,
) -> Result<(), Fault> {
    let mut game = Chips {
        referee,
        piles: equal_piles(0),
        style: None,
        pile_question: String::new(),
        count_question: None,
        held_to_pile: None,
        doubtful_questions: Vec::new(),
        second_guesses,
    };
    game.referee.answer(None).await;
    game.referee.opening = game.referee.text.clone();
    let logic = game.referee.still_asks("At the start", "asking for a size");
    game.conclude(logic, &[wording::WELCOME.line(), wording::ASK_SIZE.line()])?;

    let mut follows_refusal = false;
    for &step in steps {
        let before = game.piles;
        let outcome = match step {
            Step::Size(size) => game.give_size(size).await,
            // Nobody could type a pile at this question.
            Step::Pile(_) if game.held_to_pile.is_some() => Ok(()),
            Step::Pile(pile) => {
                game.name_bad_pile(pile).await.map_err(|it| it.also_from("bad pile"))
            }
            Step::Take(pile, count) => game.take(pile, count).await,
        };
        // A move that is lost after a refusal goes wrong in many ways.
        let is_legal =
            matches!(step, Step::Take(_, count) if count > 0 && count <= before.largest().into());
        outcome
            .map_err(|it| if follows_refusal && is_legal { it.also_from("retry") } else { it })?;
        follows_refusal = game.piles == before;
        if step == Step::Size(1) && !follows_refusal {
            game.referee.played.note = Some(SIZE_OF_ONE);
            return game.take(1, 1).await;
        }
    }
    Ok(())
}

fn accepted(cause: &str, typed: &str) -> Fault {
    Fault::new(cause, format!("You typed {typed}, and it was accepted."))
}

fn equal_piles(size: u16) -> Piles {
    Piles::new(&[size, size]).expect("no case is larger than a game may be")
}

impl<P: Program> Chips<'_, '_, P> {
    async fn answer(&mut self, number: impl Into<i32>) {
        self.referee.answer(Some(&number.into().to_string())).await;
    }

    fn conclude(&mut self, logic: Result<(), Fault>, handout: &[Line]) -> Result<(), Fault> {
        let text = with_usual_chips(&self.referee.text, self.style);
        self.referee.conclude(logic, handout, &text)
    }

    fn question(&self) -> String {
        letters(self.referee.lines().last().unwrap_or(&""))
    }

    async fn give_size(&mut self, size: i32) -> Result<(), Fault> {
        self.answer(size).await;
        let after = format!("After you typed a size of {size}");
        let (shown, others) = positions(&self.referee.lines(), &mut self.style);
        if size < 1 || size < MIN_SIZE.into() && shown.is_empty() {
            let has_played = self.referee.then == Then::Ends && !verdicts(&others).is_empty();
            if has_played || !shown.is_empty() {
                return Err(accepted("size", &format!("a size of {size}")));
            }
            let logic = self.referee.still_asks(&after, "asking again");
            return logic.map_err(|fault| fault.also_from("size"));
        }
        self.piles = equal_piles(size as u16);
        let logic = self.judge_first_piles(&shown, &others, &after);
        let said = others.join("\n");
        self.referee.opening.extend(["\n", &said]);
        self.pile_question = self.question();
        let handout = [&piles_lines(self.piles)[..], &[wording::YOUR_TURN.line(), ASK_PILE.line()]];
        self.conclude(logic, &handout.concat())
    }

    fn judge_first_piles(
        &self,
        shown: &[[i64; 2]],
        others: &[&str],
        after: &str,
    ) -> Result<(), Fault> {
        let (referee, size) = (&*self.referee, self.piles.largest());
        referee.still_works(after)?;
        let fact = format!("{after}, each pile holds {size}, but");
        if let Some([one, two]) = shown.iter().find(|&&position| position != sizes(self.piles)) {
            return Err(Fault::new("piles", format!("{fact} the program showed {one} and {two}.")));
        }
        if !shown.is_empty() {
            return referee.still_asks(after, "asking for a pile");
        }
        if referee.then != Then::Asks || self.question().contains("whichpile") {
            return Err(referee.unsaid("piles", others, fact));
        }
        if others.last().is_some_and(|question| referee.opening.trim_end().ends_with(question)) {
            let message =
                format!("You typed a size of {size}, which is allowed, and it was refused.");
            return Err(Fault::new("good size", message));
        }
        Err(Fault::unreadable(
            "piles",
            format!("{fact} no piles could be read before the next question."),
        ))
    }

    /// A refusal is known by what does not happen, and never by its words.
    fn refused(&self, cause: &str, typed: &str, (pile, count): (i32, i32)) -> Result<(), Fault> {
        let (shown, others) = positions(&self.referee.lines(), &mut self.style.clone());
        let takes = announced_takes(&self.referee.without_opening(others), pile.into());
        let is_answered = takes
            .iter()
            .any(|it| it.is_named && it.count == i64::from(count) && it.pile != i64::from(pile));
        if is_answered && !shown.is_empty()
            || shown.iter().any(|&position| position != sizes(self.piles))
        {
            return Err(accepted(cause, typed));
        }
        let after = format!("After you typed {typed}");
        self.referee.still_asks(&after, "asking again").map_err(|fault| fault.also_from(cause))
    }

    /// A question that is not clearly one of the usual two is guessed at, and the caller of the
    /// referee tries the other guess before it believes a fault.
    fn asks_for_pile(&mut self, refusal: &'static str, is_likely: bool) -> bool {
        let question = self.question();
        let is = |usual: &str| !usual.is_empty() && question.ends_with(usual);
        if let Some(count_question) = &self.count_question
            && is(count_question) != is(&self.pile_question)
            && *count_question != self.pile_question
        {
            return is(&self.pile_question);
        }
        let is_likely = is_likely || is(&self.pile_question);
        let (doubts, doubt) = (&mut self.doubtful_questions, (refusal, question));
        let index = doubts.iter().position(|known| *known == doubt).unwrap_or_else(|| {
            doubts.push(doubt);
            doubts.len() - 1
        });
        self.referee.played.doubts = doubts.len();
        is_likely == (self.second_guesses >> index & 1 == 0)
    }

    async fn name_bad_pile(&mut self, pile: i32) -> Result<(), Fault> {
        let (typed, error) = (format!("pile {pile}"), wording::BAD_PILE.with(&[&pile]));
        let handout = [error, ASK_PILE.line()];
        self.answer(pile).await;
        self.refused("bad pile", &typed, (pile, SAFE_COUNT))?;
        let question = self.question();
        if !self.asks_for_pile("bad pile", !question.contains("howmany")) {
            // Some programs ask for both before they look at either.
            self.answer(SAFE_COUNT).await;
            self.refused("bad pile", &typed, (pile, SAFE_COUNT))?;
            if self.question() == question && question != self.pile_question {
                let message = format!(
                    "You typed {typed}, and were trapped there: only the count was asked for again."
                );
                return Err(Fault::new("bad pile", message));
            }
            let late = "The handout refuses a bad pile at once, and this asks for a count first.";
            self.referee.played.wording.mark(wording::BAD_PILE, Some(late.into()));
        }
        self.conclude(Ok(()), &handout)
    }

    async fn take(&mut self, pile: u8, count: i32) -> Result<(), Fault> {
        // The piles are equal, so the same count tests the same thing on either.
        let pile = match self.held_to_pile.take() {
            Some(held) => held,
            None => self.name_pile(pile).await.map(|()| pile)?,
        };
        self.answer(count).await;
        let played = Move { pile, count: count.try_into().unwrap_or(0) };
        if Rules::default().play(&self.piles, played).is_err() {
            return self.judge_bad_count(pile, count);
        }
        let round = Round::play(self.piles, played);
        self.conclude(round.judge(self.referee, self.style), &round.handout())?;
        self.piles = round.end();
        self.referee.played.right_moves += 1;
        Ok(())
    }

    async fn name_pile(&mut self, pile: u8) -> Result<(), Fault> {
        self.answer(pile).await;
        let mut logic =
            self.referee.still_asks(&format!("After you chose pile {pile}"), "asking how many");
        let question = self.question();
        // Where every question is alike, such as "> ", the next answer shows what it was.
        if logic.is_ok() && question == self.pile_question && question.contains("whichpile") {
            let message = format!("You typed pile {pile}, which exists, and it was refused.");
            logic = Err(Fault::new("good pile", message));
        }
        self.count_question = Some(question);
        self.conclude(logic, &[wording::ASK_COUNT.with(&[&pile])])
    }

    fn judge_bad_count(&mut self, pile: u8, count: i32) -> Result<(), Fault> {
        let (cause, typed, error) = match count {
            0 => ("too few", "0 chips".to_owned(), wording::TOO_FEW.line()),
            ..0 => ("too few", format!("{count} chips"), ANYTHING.line()),
            _ => {
                let typed = format!("{count} chips for a pile of {}", self.piles.largest());
                ("too many", typed, wording::TOO_MANY.with(&[&pile]))
            }
        };
        self.refused(cause, &typed, (pile.into(), count))?;
        let is_likely = seems_to_ask_for_pile(self.referee.lines().last().unwrap_or(&""));
        let asks_for_pile = self.asks_for_pile(cause, is_likely);
        self.held_to_pile = Some(pile).filter(|_| !asks_for_pile);
        let alone = "The handout asks for the pile again, and this asks only for the count.";
        let wrong = self.held_to_pile.map(|_| alone.to_owned());
        self.referee.played.wording.mark(wording::PILE_AGAIN, wrong);
        self.conclude(Ok(()), &[error, if asks_for_pile { ASK_PILE } else { ANYTHING }.line()])
    }
}
