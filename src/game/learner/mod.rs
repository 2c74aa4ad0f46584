//! A machine of cups and counters that learns a game by losing it.
//!
//! Each position has a cup, which begins with every legal move. The machine never asks the
//! solver, yet it only ever throws away a move that a game has proved to lose:
//!
//! - Its last move in a lost game loses, since the game ended with it or with the answer to it.
//! - A cup whose only move loses is *hopeless*: all of its moves lose. So does the machine's
//!   move before it, which let the player reach that position.
//! - A losing move that another game has already thrown away proves nothing about the moves
//!   still in its cup, so the blame goes no further back.

mod curve;
#[cfg(test)]
mod tests;
mod view;

pub use curve::Point;
pub use view::{CupView, View};

use super::{Game, Kind, Level, Move, Piles, Setup, Side, Spec};
use curve::Curve;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

pub const MAX_POSITIONS: usize = 512;
/// The most moves in all cups together. It bounds what is saved of a game with one very long pile.
pub const MAX_MOVES: usize = 12_000;

/// The learner of one game. It plays [`Side::Rival`], whoever starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Learner {
    game: Setup,
    /// Only the cups that it has learned something about. The last is that of the latest lesson.
    #[serde(default)]
    cups: Vec<Cup>,
    #[serde(default)]
    curve: Curve,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Cup {
    piles: Piles,
    /// The discarded moves as a pile and a count, oldest first.
    #[serde(default)]
    thrown: Vec<(u8, u16)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hopeless: bool,
}

/// A move that was thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct DiscardedMove {
    #[serde(skip)]
    pub kind: Kind,
    pub piles: Piles,
    pub pile: u8,
    pub count: u16,
}

/// The game has too many positions or moves for a learner, which could play `smaller` instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLarge {
    pub smaller: Setup,
}

impl Learner {
    /// Games that differ only in who starts or in the level share a learner, and have one key.
    pub fn key(setup: Setup) -> Setup {
        setup.with_first(Side::Host).with_level(Level::Learner)
    }

    pub fn new(setup: Setup) -> Result<Self, TooLarge> {
        if positions(setup).nth(MAX_POSITIONS - 1).is_some() || all_moves(setup) > MAX_MOVES {
            return Err(TooLarge { smaller: smaller_game(setup).with_level(Level::Learner) });
        }
        Ok(Self { game: Self::key(setup), cups: Vec::new(), curve: Curve::default() })
    }

    /// The [`key`](Self::key) of the game that it plays.
    pub fn game(&self) -> Setup {
        self.game
    }

    /// How many games it has played to the end.
    pub fn games(&self) -> u64 {
        self.curve.games()
    }

    /// A random move from the position's cup; `None` when there is no legal move.
    pub fn draw(&self, piles: &Piles, rng: &mut Rng) -> Option<Move> {
        // Only a damaged save has an empty cup, and that must not stall a game.
        rng.choice(self.kept(piles)).or_else(|| self.game.rules().moves(*piles).next())
    }

    /// Counts a game that ended by its last move, and learns from it if it was lost. Any
    /// other game is ignored.
    pub fn learn(&mut self, game: &Game) -> Option<DiscardedMove> {
        if Self::key(*game.setup()) != self.game {
            return None;
        }
        let winner = game.winner()?;
        self.curve.record(winner == Side::Rival);
        if winner == Side::Rival {
            return None;
        }
        let own: Vec<_> = game.steps().filter(|step| step.side == Side::Rival).collect();
        for step in own.iter().rev() {
            let piles = step.before;
            let Move { pile, count } = step.played;
            if self.cup(&piles).is_some_and(|cup| cup.hopeless) {
                continue;
            }
            let kept = self.kept(&piles);
            if !kept.contains(&step.played) {
                return None;
            }
            let mut cup = self.take_out(piles);
            if kept.len() > 1 {
                cup.thrown.push((pile, count));
                self.cups.push(cup);
                return Some(DiscardedMove { kind: self.game.kind, piles, pile, count });
            }
            // The hopeless cup goes to the front, because the last cup must be one from which a
            // move was thrown away.
            self.cups.insert(0, Cup { hopeless: true, ..cup });
        }
        None
    }

    fn cup(&self, piles: &Piles) -> Option<&Cup> {
        self.cups.iter().find(|cup| cup.piles == *piles)
    }

    /// Removes a position's cup from the list. A position that has taught nothing yet has a full one.
    fn take_out(&mut self, piles: Piles) -> Cup {
        match self.cups.iter().position(|cup| cup.piles == piles) {
            Some(index) => self.cups.remove(index),
            None => Cup { piles, thrown: Vec::new(), hopeless: false },
        }
    }

    /// The moves that are still in a position's cup.
    fn kept(&self, piles: &Piles) -> Vec<Move> {
        let thrown = self.cup(piles).map_or(&[][..], |cup| &cup.thrown);
        let moves = self.game.rules().moves(*piles);
        moves.filter(|legal| !thrown.contains(&(legal.pile, legal.count))).collect()
    }
}

/// A game like `setup` that the learner can hold. It keeps the rules if they allow a move there.
fn smaller_game(setup: Setup) -> Setup {
    let counts: &[u16] = match setup.start().counts().len() {
        1 => &[25],
        2 => &[4, 6],
        _ => &[2, 3, 4],
    };
    let piles = Piles::new(counts).expect("these are small piles");
    let like = if setup.rules().is_over(&piles) { Spec::classic(setup.kind) } else { *setup };
    like.with_piles(piles)
}

/// Every position that has a chip left, counted up like an odometer.
fn positions(game: Setup) -> impl Iterator<Item = Piles> {
    let start = game.start();
    let mut counts = vec![0; start.counts().len()];
    std::iter::from_fn(move || {
        let wheel = counts.iter().zip(start.counts()).position(|(held, full)| held < full)?;
        counts[..wheel].fill(0);
        counts[wheel] += 1;
        Piles::new(&counts)
    })
}

/// How many moves the full cups hold.
fn all_moves(game: Setup) -> usize {
    positions(game).take(MAX_POSITIONS).map(|piles| game.rules().moves(piles).count()).sum()
}
