//! Grades replies that are written down, with no program to run.

use super::cases::cases;
use super::referee::{Program, Reply, Then, play};
use super::result::Graded;
use crate::game::Kind;
use crate::program::Crash;
use futures::FutureExt;
use std::iter::Peekable;

struct Recording<I: Iterator>(Peekable<I>);

impl<'a, I: Iterator<Item = &'a str>> Program for Recording<I> {
    async fn reply_to(&mut self, _: Option<&str>) -> Reply {
        let output = self.0.next().unwrap_or_default().to_owned();
        let then = if self.0.peek().is_some() { Then::Asks } else { Then::Ends };
        Reply { then: Crash::find(&output).map_or(then, Then::Crashes), output }
    }
}

/// `number` counts round the cases of chips and then of squares. The program ends with its replies.
pub fn replay<'a>(number: usize, replies: impl Iterator<Item = &'a str>) -> Graded {
    let of_kind = |kind| cases(kind).into_iter().map(move |case| (kind, case));
    let mut all: Vec<_> = [Kind::Chips, Kind::Squares].into_iter().flat_map(of_kind).collect();
    let (kind, case) = all.swap_remove(number % all.len());
    let played = play(&case, &mut Recording(replies.peekable()), 0).now_or_never();
    Graded::new("a.py", kind, &[case], &[played.expect("a recording never waits")])
}

#[cfg(test)]
mod tests {
    use super::super::result::Status::{self, Failed, NeedsPerson};
    use super::*;

    const PILE_1_AT_ONCE: usize = 3;
    const RIGHT: &str = "Size? |Pile 1: OOO\nPile 2: OOO\nPile? |Count? |\
                         Pile 1:\nPile 2: OOO\nI take 3 from pile 2\nI win\n";

    const ENDING: &str = "I take 3 from pile 2\nI win\n";

    fn outcome(replies: &str) -> Option<(Status, String)> {
        let problem = replay(PILE_1_AT_ONCE, replies.split('|')).problems.pop();
        problem.map(|problem| (problem.status, problem.message))
    }

    #[test]
    fn each_fault_is_told_in_a_sentence_and_what_cannot_be_read_is_no_pass() {
        assert_eq!(outcome(RIGHT), None);
        for (from, to, status, told) in [
            ("I win", "You win", Failed, "won, but the program said \"You win\""),
            ("I win", "I win\nYou win", Failed, "won, but the program said \"You win\""),
            ("I win", "I win\nI win", Failed, "declared twice"),
            (
                ENDING,
                "I, the champion chips computer, will take 3 chips from pile 2",
                Failed,
                "won, but the program did not say so.",
            ),
            ("I win", "J'ai gagné", NeedsPerson, "no line could be read as saying so."),
            ("I win\n", "I win\nAgain? |", Failed, "asked another question."),
            ("take 3", "take 2", Failed, "should take 3 chips from pile 2, but it said 2 from"),
            ("I take 3 from pile 2", "Je prends 3", NeedsPerson, "no line could be read"),
            ("Pile 1:\n", "Pile 1: O\n", Failed, "hold 0 and 3, but the program showed 1 and 3."),
            ("Pile 1:\nPile 2: OOO\n", "", Failed, "hold 0 and 3, but the program did not show"),
            ("Pile 1: OOO\nPile 2: OOO", "(3, 3)", NeedsPerson, "each pile holds 3, but no piles"),
            (
                "Pile 1: OOO\nPile 2: OOO\nPile? ",
                "No\nSize? ",
                Failed,
                "allowed, and it was refused",
            ),
        ] {
            let (found, message) = outcome(&RIGHT.replacen(from, to, 1)).expect(to);
            assert!(found == status && message.contains(told), "{to:?}: {found:?}, {message}");
        }
    }
}
