//! Which slots of one program's lines hold the game.

use super::clause::{Clause, SLOT};
use std::collections::{BTreeMap, BTreeSet};

/// A place for a number in a sentence: the sentence's shape, and which of its numbers it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot {
    pub shape: String,
    pub index: usize,
}

impl Slot {
    /// The letters between the previous slot and this one.
    pub fn label(&self) -> &str {
        self.shape.split(SLOT).nth(self.index).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// How many are left.
    Pile,
    /// The pile, but only at the start of a game.
    Size,
    /// How many the computer takes.
    Count,
    /// How many each side takes, told in the same words: the person's move and then the computer's.
    EachCount,
    /// Which pile the computer takes from.
    FromPile,
    /// The number of the player who is to move.
    Mover,
    /// The person's own move, said back.
    Echo,
    /// A number that rises and falls as a count does, and yet is nobody's move.
    Stray,
}

/// How to read one program's pages.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// For each shape, the roles of its slots by their indexes.
    roles: BTreeMap<String, BTreeMap<usize, Role>>,
    /// For a shape such as "there is #", the plural whose roles it shares.
    pub plurals: BTreeMap<String, String>,
    /// The shapes that stay the same whatever the computer takes, and so cannot spell its move.
    pub steady: BTreeSet<String>,
    /// The program prints numbers that change and have no role, as a wrong pile would.
    pub has_unread_numbers: bool,
    /// The program was seen to show a position.
    pub sees_positions: bool,
    /// The program was seen to show a position or a move after nearly every move.
    pub sees_every_round: bool,
}

impl Reading {
    pub fn assign(&mut self, slot: Slot, role: Role) {
        self.roles.entry(slot.shape).or_default().insert(slot.index, role);
    }

    pub fn role_of(&self, slot: &Slot) -> Option<Role> {
        self.roles.get(&slot.shape)?.get(&slot.index).copied()
    }

    pub fn has(&self, role: Role) -> bool {
        self.roles.values().flat_map(BTreeMap::values).any(|&known| known == role)
    }

    /// Whether the program says how many its computer takes.
    pub fn tells_moves(&self) -> bool {
        self.has(Role::Count) || self.has(Role::EachCount)
    }

    /// The clause's shape, in the plural if the program words 1 differently.
    pub fn shape_of<'a>(&'a self, clause: &'a Clause) -> &'a String {
        self.plurals.get(&clause.shape).unwrap_or(&clause.shape)
    }

    /// The slot of the clause's value that has this index.
    pub fn slot_of(&self, clause: &Clause, index: usize) -> Slot {
        Slot { shape: self.shape_of(clause).clone(), index }
    }

    /// The role of the clause's value that has this index.
    pub fn role_in(&self, clause: &Clause, index: usize) -> Option<Role> {
        self.roles.get(self.shape_of(clause))?.get(&index).copied()
    }
}
