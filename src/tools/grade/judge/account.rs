//! Keeps the account of one game, so that one cause is charged once.

use crate::tools::grade::check::Check;
use crate::tools::grade::played::{Fault, Played, Suspect};
use crate::tools::grade::position::Play;

/// A bad answer after which the program asked again.
pub struct Refused {
    pub check: Check,
    /// `None` for a size.
    pub play: Option<Play>,
    /// Such as "4 with 12 left".
    pub answer: String,
}

#[derive(Default)]
pub struct Account {
    pub played: Played,
    /// The bad answers since the last good one.
    pub refused: Vec<Refused>,
    /// The program seems to have played one of `refused` after all.
    pub played_instead: Option<Suspect>,
    /// A program that refuses everything must not earn these, so they wait for a legal move.
    unconfirmed: Vec<Check>,
    /// The program's idea of the game may differ from the judge's. What then goes right still
    /// counts, and what goes wrong is taken to follow from the earlier fault.
    pub is_in_doubt: bool,
    pub has_page_fault: bool,
}

impl Account {
    pub fn pass(&mut self, check: Check) {
        self.played.passed.insert(check);
        if check == Check::Moves {
            self.played.passed.extend(self.unconfirmed.drain(..));
        }
    }

    pub fn add_refused(&mut self, refused: Refused) {
        self.unconfirmed.push(refused.check);
        self.played.bad_answers.push(refused.check);
        self.refused.push(refused);
    }

    pub fn forget_refused(&mut self) {
        self.refused.clear();
        self.played_instead = None;
    }

    pub fn record(&mut self, mut fault: Fault) {
        self.has_page_fault = true;
        // A runaway is always recorded, because it explains why later cases are skipped.
        if self.is_in_doubt && !fault.is_costly {
            self.played.spoiled.insert(fault.check);
            return;
        }
        let is_known =
            |known: &Fault| known.check == fault.check && (known.is_sure() || !fault.is_sure());
        if self.played.faults.iter().any(is_known) && !fault.is_costly {
            return;
        }
        if !fault.check.is_refusal() {
            fault.suspects = self.suspects(&fault.message);
        }
        self.played.faults.push(fault);
    }

    fn suspects(&self, message: &str) -> Vec<Suspect> {
        if let Some(suspect) = &self.played_instead {
            return vec![suspect.clone()];
        }
        let suspect = |Refused { check, answer, .. }: &Refused| Suspect {
            check: *check,
            message: format!(
                "You typed {answer}, which is not allowed, and the program asked again. {message}"
            ),
        };
        self.refused.iter().map(suspect).collect()
    }
}
