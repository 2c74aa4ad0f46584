//! Perfect play, by the Sprague-Grundy theorem.
//!
//! A pile's *Grundy value* is the least number that is not the value of a size that one move can
//! cut it to. The player to move wins when the XOR of the piles' values is not zero.
//!
//! | rule | the value of a pile |
//! |---|---|
//! | any count | its size |
//! | `max=K` | its size modulo K + 1 |
//! | `take=half` | see [`half_value`] |
//! | `take=1,3,4` | looked up in a table, which is built once for each game |
//!
//! In misère play the verdict is the opposite when no value is above 1. That shortcut fails for a
//! set of counts, so its table is built for misère play instead, and serves one pile only.

use super::take::CountSet;
use super::{Move, Piles, Rules, Take};
use std::sync::Arc;

#[cfg(test)]
mod tests;

/// Solves the positions of one game. Cloning it shares its table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solver {
    rules: Rules,
    /// For a set of counts: the value of each size, a byte each.
    table: Option<Arc<[u8]>>,
}

impl Solver {
    /// Makes a solver for positions in which no pile holds more than `largest`.
    pub fn new(rules: Rules, largest: u16) -> Self {
        let table = match rules.take {
            Take::OneOf(set) => Some(build_table(set, rules.misere, largest)),
            _ => None,
        };
        Self { rules, table }
    }

    /// The Grundy value of a pile.
    pub fn value(&self, held: u16) -> u16 {
        match (&self.table, self.rules.take) {
            (Some(table), _) => table[usize::from(held)].into(),
            (None, Take::UpTo(most)) => held % (most + 1),
            (None, Take::Half) => half_value(held),
            (None, _) => held,
        }
    }

    /// Whether this is the end of a misère game, where the usual verdict is reversed.
    pub fn is_reversed(&self, piles: &Piles) -> bool {
        self.reverses(piles.counts().iter().copied())
    }

    pub fn mover_wins(&self, piles: &Piles) -> bool {
        if self.has_misere_table() {
            return self.value(piles.largest()) != 0;
        }
        (self.nim_sum(piles) != 0) != self.is_reversed(piles)
    }

    /// Every winning move, lowest pile and count first.
    pub fn winning_moves(&self, piles: &Piles) -> Vec<Move> {
        let nim_sum = self.nim_sum(piles);
        let mut found = Vec::new();
        for (pile, held) in piles.numbered() {
            let others = piles.numbered().filter(|&(other, _)| other != pile).map(|(_, held)| held);
            // The value at which this pile would leave the other side a lost position.
            let wanted = if self.has_misere_table() {
                0
            } else {
                nim_sum ^ self.value(held) ^ u16::from(self.reverses(others))
            };
            let wins = |&count: &u16| self.value(held - count) == wanted;
            let take = self.rules.take;
            if take.is_range() {
                // Only one count can reach a given value, so the others need not be tried.
                let step = take.most().unwrap_or(u16::MAX - 1) + 1;
                let count = held.checked_sub(wanted).map(|over| over % step);
                if let Some(count) = count.filter(|count| *count > 0 && wins(count)) {
                    found.push(Move { pile, count });
                }
            } else {
                found.extend(take.counts(held).filter(wins).map(|count| Move { pile, count }));
            }
        }
        found
    }

    /// See [`Rules::best_move`].
    pub fn best_move(&self, piles: &Piles, last: Option<Move>) -> Option<Move> {
        let winning = self.winning_moves(piles);
        let mirror = last.and_then(|last| winning.iter().find(|&&it| mirrors(piles, last, it)));
        mirror.or(winning.first()).copied().or_else(|| self.rules.moves(*piles).next())
    }

    /// The XOR of the piles' values.
    pub fn nim_sum(&self, piles: &Piles) -> u16 {
        piles.counts().iter().fold(0, |sum, &held| sum ^ self.value(held))
    }

    fn reverses(&self, mut sizes: impl Iterator<Item = u16>) -> bool {
        self.rules.misere && sizes.all(|held| self.value(held) <= 1)
    }

    fn has_misere_table(&self) -> bool {
        self.rules.misere && self.table.is_some()
    }
}

/// Works out the value of each size up to `largest`. In misère play a size with no move is won, so
/// it gets the value 1.
fn build_table(set: CountSet, misere: bool, largest: u16) -> Arc<[u8]> {
    let mut values: Vec<u8> = Vec::new();
    for held in 0..=largest {
        let sizes = set.iter().filter_map(|count| held.checked_sub(count));
        // Bit `v` is set when some move reaches the value `v`.
        let reached = sizes.fold(0_u32, |bits, left| bits | 1 << values[usize::from(left)]);
        values.push(if reached == 0 { misere.into() } else { reached.trailing_ones() as u8 });
    }
    values.into()
}

/// From 4 up, an even size is worth half of itself. An odd size is worth the same as its half,
/// rounded down.
fn half_value(held: u16) -> u16 {
    match held {
        0 | 2 => 0,
        1 => 1,
        _ if held.is_multiple_of(2) => held / 2,
        _ => half_value(held / 2),
    }
}

/// Whether `answer` copies `last` in another pile. With more than two piles, that pile must hold
/// what the first one held.
fn mirrors(piles: &Piles, last: Move, answer: Move) -> bool {
    let was = piles.get(last.pile).map(|left| left.saturating_add(last.count));
    answer.count == last.count
        && answer.pile != last.pile
        && (piles.counts().len() == 2 || piles.get(answer.pile) == was)
}

// Each call builds its own solver. Code that runs for every move uses the one that its `Game` keeps.
impl Rules {
    /// Whether the solver is exact here. It is, except in misère play under a `take=` rule when
    /// more than one pile has a legal move. No [`Spec`](super::Spec) names or leads to that.
    pub fn can_solve(&self, piles: &Piles) -> bool {
        !self.misere || self.take.is_range() || self.piles_in_play(piles).count() <= 1
    }

    /// Whether the player to move wins with perfect play.
    ///
    /// # Panics
    ///
    /// Unless [`can_solve`](Self::can_solve).
    pub fn mover_wins(&self, piles: &Piles) -> bool {
        self.solver(piles).mover_wins(piles)
    }

    /// Every winning move, lowest pile and count first. Only under a `take=` rule can one pile
    /// have several.
    ///
    /// # Panics
    ///
    /// Unless [`can_solve`](Self::can_solve).
    pub fn winning_moves(&self, piles: &Piles) -> impl Iterator<Item = Move> + use<> {
        self.solver(piles).winning_moves(piles).into_iter()
    }

    /// The move of a perfect player who answers `last`; `None` when there is no legal move.
    ///
    /// It mirrors when that wins, else plays the first winning move, and when lost takes as few
    /// as it may from the first pile that allows a move.
    ///
    /// ```
    /// use nimd::game::{Move, Piles, Rules};
    ///
    /// let answer = |pile, count| {
    ///     let rules = Rules::default();
    ///     let played = Move { pile, count };
    ///     let piles = rules.play(&Piles::new(&[6, 6])?, played).ok()?;
    ///     rules.best_move(&piles, Some(played))
    /// };
    /// assert_eq!(answer(1, 3), Some(Move { pile: 2, count: 3 }));
    /// assert_eq!(answer(2, 4), Some(Move { pile: 1, count: 4 }));
    /// ```
    ///
    /// # Panics
    ///
    /// Unless [`can_solve`](Self::can_solve).
    pub fn best_move(&self, piles: &Piles, last: Option<Move>) -> Option<Move> {
        self.solver(piles).best_move(piles, last)
    }

    /// Makes a solver for these piles, and for every position that can follow from them.
    pub(crate) fn solver(self, piles: &Piles) -> Solver {
        assert!(self.can_solve(piles), "misere play with take= is solved for one pile only");
        Solver::new(self, piles.largest())
    }
}
