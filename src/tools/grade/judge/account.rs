//! Keeps the account of one game, so that one cause is charged once.

use crate::tools::grade::check::Check;
use crate::tools::grade::fault::{Fault, Grounds, Suspect};
use crate::tools::grade::finding::Finding;
use crate::tools::grade::played::Played;
use crate::tools::grade::position::Play;

/// A bad answer after which the program asked again.
pub struct Refused {
    pub check: Check,
    /// `None` for a size.
    pub play: Option<Play>,
    /// Such as "4 with 12 left".
    pub answer: String,
}

/// A bad answer that seemed to be refused, and that a later page shows to have been played.
#[derive(Clone)]
pub struct PlayedAfterAll {
    pub check: Check,
    pub finding: Finding,
}

#[derive(Default)]
pub struct Account {
    pub played: Played,
    /// The bad answers since the last good one.
    pub refused: Vec<Refused>,
    pub played_after_all: Option<PlayedAfterAll>,
    /// The refusals that pass only once a good answer is accepted, so that a program cannot earn
    /// them by refusing everything.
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
            self.confirm_refusals();
        }
    }

    /// The program has accepted a good answer, so the refusals before it have passed.
    pub fn confirm_refusals(&mut self) {
        self.played.passed.extend(self.unconfirmed.drain(..));
    }

    pub fn add_refused(&mut self, refused: Refused) {
        self.unconfirmed.push(refused.check);
        self.played.refusals.push(refused.check);
        self.refused.push(refused);
    }

    pub fn forget_refused(&mut self) {
        self.refused.clear();
        self.played_after_all = None;
    }

    pub fn record(&mut self, mut fault: Fault) {
        self.has_page_fault = true;
        // A costly fault is always recorded, because it explains why later cases are skipped.
        if !fault.is_costly() {
            if self.is_in_doubt {
                self.played.spoiled.insert(fault.check);
                return;
            }
            if self.already_has(&fault) {
                return;
            }
        }
        fault.follows_refusal = !self.refused.is_empty();
        if !fault.check.is_refusal() {
            fault.suspects = self.suspects();
        }
        self.played.faults.push(fault);
    }

    /// Whether the game has a fault of the same check that is at least as sure.
    fn already_has(&self, fault: &Fault) -> bool {
        let mut same_check = self.played.faults.iter().filter(|known| known.check == fault.check);
        same_check.any(|known| known.is_sure() || !fault.is_sure())
    }

    /// The refusals that may have caused a fault on the present page.
    fn suspects(&self) -> Vec<Suspect> {
        if let Some(PlayedAfterAll { check, finding }) = self.played_after_all.clone() {
            return vec![Suspect { check, grounds: Grounds::Shown(finding) }];
        }
        let suspect = |refused: &Refused| Suspect {
            check: refused.check,
            grounds: Grounds::JustRefused(refused.answer.clone()),
        };
        self.refused.iter().map(suspect).collect()
    }
}
