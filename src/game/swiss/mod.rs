//! The rounds and the table of a tournament. With all points equal, it also pairs up a class.

mod matching;
mod pairing;
mod position;
#[cfg(test)]
mod tests;

pub use pairing::pair;
pub use position::fresh_position;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

#[derive(Clone, Copy, Debug)]
pub struct Entrant<'a, Id> {
    pub id: Id,
    pub points: u32,
    /// The opponent of each round played, oldest first.
    pub met: &'a [Id],
    pub byes: u32,
    /// How many rounds they have started.
    pub starts: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round<Id> {
    /// The pairs, highest scores first. Within a pair, whoever has started less often is first.
    pub pairs: Vec<[Id; 2]>,
    pub bye: Option<Id>,
}

/// A row of the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placing<Id> {
    pub id: Id,
    pub points: u32,
    /// The tie-break: the points of each round's opponent, added up.
    pub opponents_points: u64,
}

/// The table, best first: by points, then the opponents' points, then who joined first.
///
/// `entrants` are all who ever joined, in that order.
pub fn rank<Id: Clone + Eq + Hash>(entrants: &[Entrant<'_, Id>]) -> Vec<Placing<Id>> {
    let points: HashMap<_, _> =
        entrants.iter().map(|entrant| (&entrant.id, u64::from(entrant.points))).collect();
    let placings = entrants.iter().map(|entrant| Placing {
        id: entrant.id.clone(),
        points: entrant.points,
        opponents_points: entrant.met.iter().filter_map(|id| points.get(id)).sum(),
    });
    let mut table: Vec<_> = placings.collect();
    table.sort_by_key(|row| Reverse((row.points, row.opponents_points)));
    table
}

/// How many rounds let everyone meet everyone.
pub fn round_robin_rounds(entrants: usize) -> usize {
    entrants.max(2).next_multiple_of(2) - 1
}

/// A round robin for up to four. For more, as many rounds as a knockout would take.
pub fn suggested_rounds(entrants: usize) -> usize {
    match entrants {
        0..=4 => round_robin_rounds(entrants),
        _ => (entrants - 1).ilog2() as usize + 1,
    }
}
