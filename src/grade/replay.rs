//! Grades replies that are written down, with no program to run.

use super::assignment::{Assignment, Rubric};
use super::handouts::{Chips, Squares};
use super::referee::{Habits, play};
use super::result::Graded;
use super::screen::{Program, Reply, Then};
use crate::program::Crash;
use futures::FutureExt;
use futures::future::BoxFuture;
use std::iter::Peekable;

struct Recording<I: Iterator>(Peekable<I>);

impl<'t, I: Iterator<Item = &'t str> + Send> Program for Recording<I> {
    fn reply_to<'a>(&'a mut self, _: Option<&'a str>) -> BoxFuture<'a, Reply> {
        let output = self.0.next().unwrap_or_default().to_owned();
        let then = if self.0.peek().is_some() { Then::Asks } else { Then::Ends };
        let reply = Reply { then: Crash::find(&output).map_or(then, Then::Crashes), output };
        Box::pin(std::future::ready(reply))
    }
}

/// Plays one case. `number` counts through those of chips and then of squares, and wraps round.
/// The program ends after its last reply.
pub fn replay<'a>(number: usize, replies: impl Iterator<Item = &'a str> + Send) -> Graded {
    let assignments: [&dyn Assignment; 2] = [&Chips::default(), &Squares::default()];
    let cases = assignments.map(|it| (0..it.rubric().cases.len()).map(move |case| (it, case)));
    let cases: Vec<_> = cases.into_iter().flatten().collect();
    let (assignment, case) = cases[number % cases.len()];
    let mut recording = Recording(replies.peekable());
    let played = play(assignment, case, &mut recording, &Habits::default()).now_or_never();
    let mut rubric = assignment.rubric();
    let rubric = Rubric { cases: vec![rubric.cases.swap_remove(case)], ..rubric };
    Graded::new("a.py", &rubric, &[Some(played.expect("a recording never waits"))], Vec::new())
}

#[cfg(test)]
mod tests {
    use super::super::result::Status::{Failed, NeedsPerson};
    use super::*;

    const PILE_1_AT_ONCE: usize = 3;
    const RIGHT: &str = "Size? |Pile 1: OOO\nPile 2: OOO\nPile? |Count? |\
                         Pile 1:\nPile 2: OOO\nI take 3 from pile 2\nI win\n";
    const ENDING: &str = "I take 3 from pile 2\nI win\n";

    fn changed(from: &str, to: &str) -> Graded {
        replay(PILE_1_AT_ONCE, RIGHT.replacen(from, to, 1).split('|'))
    }

    #[test]
    fn each_fault_is_told_once_and_what_cannot_be_read_needs_a_person() {
        let handouts_move = "I, the champion chips computer, will take 3 chips from pile 2";
        for (from, to, status, told) in [
            ("I win", "You win", Failed, "won, but the program said \"You win\""),
            ("I win", "I win\nYou win", NeedsPerson, "verdict is not clear"),
            ("I win", "You win some of the time", NeedsPerson, "verdict is not clear"),
            (ENDING, handouts_move, Failed, "won, but the program did not say so."),
            ("I win", "J'ai gagné", NeedsPerson, "no line could be read as saying so."),
            ("I win\n", "I win\nPile? |", Failed, "asked another question."),
            ("I win\n", "I win\nAgain? |Size? |", NeedsPerson, "could not be declined."),
            ("take 3", "take 2", Failed, "should take 3 chips from pile 2, but it said 2 from"),
            ("I take 3 from pile 2", "Je prends 3", NeedsPerson, "no line could be read"),
            ("I take 3 from", "My turn, with 4 moves at", NeedsPerson, "no line could be read"),
            ("Pile 1:\n", "Pile 1: O\n", Failed, "hold 0 and 3, but the program showed 1 and 3."),
            ("Pile 1:\nPile 2: OOO\n", "", Failed, "hold 0 and 3, but the program did not show"),
            ("Pile 1: OOO\nPile 2: OOO", "(3, 3)", NeedsPerson, "each pile holds 3, but no piles"),
            ("Pile 1: OOO\nPile 2: OOO\nPile? ", "No\nSize? ", Failed, "and it was refused"),
        ] {
            let graded = changed(from, to);
            let [problem] = &graded.problems[..] else { panic!("{to:?}: {:#?}", graded.problems) };
            assert!(
                problem.status == status && problem.message.contains(told),
                "{to:?}: {problem:?}"
            );
        }
    }

    #[test]
    fn chatter_and_a_last_question_cost_nothing() {
        for to in [
            "I win",
            "I win\nI win",
            "I win\nDid you really expect a win?",
            "You win some, you lose some.\nI win",
            "I win\nPlay again? |Bye",
            "I win\nAgain? |Yes or no? |Press Enter |",
        ] {
            let graded = changed("I win", to);
            assert_eq!((graded.score, graded.problems.len()), (100, 0), "{to:?}");
            assert_eq!(graded.notes.len(), usize::from(to.contains('|')), "{to:?}");
        }
    }
}
