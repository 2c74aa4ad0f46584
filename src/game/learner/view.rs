//! The learner as the board shows it.
//!
//! A view walks every position of the game, so it is made from a copy, outside the room's lock.

use super::curve::Point;
use super::{DiscardedMove, Learner, MAX_POSITIONS, all_moves, positions};
use crate::game::{Piles, Setup};
use serde::Serialize;

/// How many cups are shown of a game with several piles.
pub const SHOWN_CUPS: usize = 24;
/// How many cups are shown of a game with one pile.
const SHOWN_SIZES: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct View {
    pub game: Setup,
    pub games: u64,
    pub wins: u64,
    /// How many cups there are, shown or not.
    pub positions: usize,
    /// How many moves all the cups began with, and how many of those are gone.
    pub moves: usize,
    pub thrown: usize,
    /// The latest lesson, in words.
    pub lesson: Option<String>,
    /// For one pile: after how many sizes the lost ones repeat. Rows of that many cups, or of a
    /// multiple, put the hopeless ones in columns.
    pub period: Option<u16>,
    /// Fewest chips first.
    pub cups: Vec<CupView>,
    pub curve: Vec<Point>,
}

/// A move here is a pile and a count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CupView {
    pub piles: Piles,
    pub kept: Vec<(u8, u16)>,
    pub thrown: Vec<(u8, u16)>,
    /// It has found that the one move that it keeps here loses too.
    pub hopeless: bool,
}

impl Learner {
    pub fn view(&self) -> View {
        let every: Vec<_> = positions(self.game)
            .take(MAX_POSITIONS)
            .filter(|piles| !self.game.rules().is_over(piles))
            .collect();
        View {
            game: self.game,
            games: self.games(),
            wins: self.curve.wins(),
            positions: every.len(),
            moves: all_moves(self.game),
            thrown: self.cups.iter().map(|cup| cup.thrown.len()).sum(),
            lesson: self.latest_lesson().map(|lesson| lesson.to_string()),
            period: if self.game.kind.has_one_pile() { self.game.rules().period() } else { None },
            cups: self.shown(every).into_iter().map(|piles| self.cup_view(piles)).collect(),
            curve: self.curve.points(),
        }
    }

    fn latest_lesson(&self) -> Option<DiscardedMove> {
        let cup = self.cups.last()?;
        let &(pile, count) = cup.thrown.last()?;
        Some(DiscardedMove { kind: self.game.kind, piles: cup.piles, pile, count })
    }

    /// Chooses the cups to show. With one pile those are the smallest sizes. With several, they are
    /// the positions of the latest lessons, and then those nearest the end, where learning begins.
    fn shown(&self, mut every: Vec<Piles>) -> Vec<Piles> {
        if self.game.start().counts().len() == 1 {
            every.truncate(SHOWN_SIZES);
            return every;
        }
        let latest = self.cups.iter().rev().take(SHOWN_CUPS);
        let mut shown: Vec<_> = latest.map(|cup| cup.piles).collect();
        every.retain(|piles| !shown.contains(piles));
        every.sort_by_key(Piles::total);
        shown.extend(every);
        shown.truncate(SHOWN_CUPS);
        shown.sort_unstable_by(|a, b| (a.total(), a.counts()).cmp(&(b.total(), b.counts())));
        shown
    }

    fn cup_view(&self, piles: Piles) -> CupView {
        let cup = self.cup(&piles);
        CupView {
            piles,
            kept: self.kept(&piles).iter().map(|kept| (kept.pile, kept.count)).collect(),
            thrown: cup.map(|cup| cup.thrown.clone()).unwrap_or_default(),
            hopeless: cup.is_some_and(|cup| cup.hopeless),
        }
    }
}
