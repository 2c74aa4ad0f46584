//! What one case showed about a program.

use super::assignment::Check;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub struct Played {
    /// The first fault of each check, in the order that they happened.
    pub faults: Vec<Fault>,
    pub passed: BTreeSet<Check>,
    pub legal_moves: usize,
    /// It ended without a question or an error, as a helper module does.
    pub is_inert: bool,
    pub notes: Vec<String>,
    pub wording: Marks,
    pub rules: Marks,
    /// The guesses that were made before a fault, and so may be its real cause.
    pub suspect_guesses: Vec<String>,
    /// The guesses that a right move has followed.
    pub settled_guesses: BTreeSet<String>,
    /// The lines of replies to moves that did not end the game.
    pub chatter: Vec<String>,
    /// One of the game's own questions was taken for a pause, or for part of an opening.
    pub is_misread: bool,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub check: Check,
    pub message: String,
    /// The output could not be read, so it may be right.
    pub needs_person: bool,
    /// The program used up its time or memory, which would be slow to see again.
    pub is_costly: bool,
    /// Crashes at one place have one cause, whichever checks they interrupt.
    pub crash_site: Option<String>,
    /// The refusals that came just before, which may have left the program confused.
    pub after_refusals: Vec<Check>,
    pub legal_moves_before: usize,
    pub lines_typed: usize,
    /// The game so far, with what was typed in `[[ ]]`.
    pub screen: String,
}

impl Played {
    /// Of several tries at one case, the one with the highest rank read the program best.
    pub fn rank(&self) -> impl Ord + use<> {
        let is_clean = |check: &&Check| self.faults.iter().all(|fault| fault.check != **check);
        let earned = self.passed.iter().filter(is_clean).count();
        let good_moves = self.faults.first().map_or(0, |fault| fault.legal_moves_before);
        let few_faults = std::cmp::Reverse(self.faults.len());
        (!self.is_misread, self.faults.is_empty(), earned, good_moves, few_faults)
    }

    pub fn is_costly(&self) -> bool {
        self.faults.iter().any(|fault| fault.is_costly)
    }
}

/// For each named point that a game has reached, the first complaint about it, if any.
#[derive(Clone, Debug, Default)]
pub struct Marks(BTreeMap<&'static str, Option<String>>);

impl Marks {
    pub fn mark(&mut self, name: &'static str, complaint: Option<String>) {
        let known = self.0.entry(name).or_default();
        *known = known.take().or(complaint);
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, complaint)| self.mark(name, complaint.clone()));
    }

    /// `None` if no game reached that point.
    pub fn of(&self, name: &str) -> Option<Option<&str>> {
        self.0.get(name).map(Option::as_deref)
    }
}
