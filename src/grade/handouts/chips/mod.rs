//! The chips assignment: two equal piles, and a computer that copies the player.

mod cases;
mod game;
mod round;

use super::phrases::OF_CHIPS;
use crate::grade::assignment::{Assignment, Case, Check, Rubric, SourceRules};
use crate::grade::referee::{Referee, Stop};
use cases::Step;
use futures::future::BoxFuture;

const BAD_SIZE: Check = Check::Refuses("a bad size");
const BAD_PILE: Check = Check::Refuses("a bad pile");
const TOO_FEW: Check = Check::Refuses("too few chips");
const TOO_MANY: Check = Check::Refuses("too many chips");

const GROUPS_OF_FIVE: &str = "a space after every fifth chip";
const SOURCE_RULES: SourceRules = SourceRules {
    names: &[
        "the five functions exist",
        "no function uses a variable that it was not passed",
        "updatePiles returns what the examples do",
        "computerMove returns what the examples do",
    ],
    script: concat!(include_str!("../rules/source.py"), include_str!("../rules/chips.py")),
};

pub struct Chips {
    scripts: Vec<(String, Vec<Step>)>,
}

impl Default for Chips {
    fn default() -> Self {
        Self { scripts: cases::scripts() }
    }
}

impl Assignment for Chips {
    fn rubric(&self) -> Rubric {
        use Check::{Ends, LegalMoves, Position, Reply, Starts, Winner};
        let case = |(name, steps): &(String, Vec<_>)| Case {
            name: name.clone(),
            refusals: refusals(steps),
        };
        Rubric {
            cases: self.scripts.iter().map(case).collect(),
            checks: vec![
                Starts, Position, LegalMoves, BAD_SIZE, BAD_PILE, TOO_FEW, TOO_MANY, Reply, Winner,
                Ends,
            ],
            phrases: OF_CHIPS.iter().map(|phrase| phrase.name).collect(),
            rules: vec![GROUPS_OF_FIVE],
            source_rules: Some(SOURCE_RULES),
        }
    }

    fn play<'a>(
        &'a self,
        case: usize,
        referee: &'a mut Referee<'_>,
    ) -> BoxFuture<'a, Result<(), Stop>> {
        Box::pin(game::play(referee, &self.scripts[case].1))
    }
}

/// The refusals that a right program makes in these steps.
fn refusals(steps: &[Step]) -> Vec<Check> {
    let (mut held, mut refusals) = (0, Vec::new());
    for &step in steps {
        match step {
            Step::Size(..2) => refusals.push(BAD_SIZE),
            Step::Size(size) => held = size,
            Step::Pile(_) => refusals.push(BAD_PILE),
            Step::Take(_, ..1) => refusals.push(TOO_FEW),
            Step::Take(_, count) if count > held => refusals.push(TOO_MANY),
            Step::Take(_, count) => held -= count,
        }
    }
    refusals
}
