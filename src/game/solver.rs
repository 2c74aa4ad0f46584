//! Perfect play, in time linear in the number of piles.
//!
//! Each pile counts as its remainder modulo `max + 1`. The player to move wins when the
//! nim-sum (XOR) of the remainders is not zero. In misère play the verdict is the opposite
//! when no remainder is above 1.

use super::{Move, Piles, Rules};

/// All that the verdict needs to know of a position.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub nim_sum: u16,
    /// How many remainders are above 1.
    pub large: u8,
}

impl Rules {
    pub(crate) fn remainder(self, held: u16) -> u16 {
        self.max_take.map_or(held, |max| held % (max + 1))
    }

    pub(super) fn summary(self, piles: &Piles) -> Summary {
        let remainders = piles.counts().iter().map(|&held| self.remainder(held));
        remainders.fold(Summary { nim_sum: 0, large: 0 }, |so_far, remainder| Summary {
            nim_sum: so_far.nim_sum ^ remainder,
            large: so_far.large + u8::from(remainder > 1),
        })
    }

    /// Whether the player to move wins with perfect play.
    pub fn mover_wins(&self, piles: &Piles) -> bool {
        // Every move asks this, and the usual rules need no remainders.
        if *self == Self::default() {
            return piles.nim_sum() != 0;
        }
        let Summary { nim_sum, large } = self.summary(piles);
        (nim_sum != 0) != (self.misere && large == 0)
    }

    /// Every winning move, lowest pile first. A pile has at most one.
    pub fn winning_moves(&self, piles: &Piles) -> impl Iterator<Item = Move> + use<> {
        let rules = *self;
        let all = rules.summary(piles);
        piles.numbered().filter_map(move |(pile, held)| {
            let remainder = rules.remainder(held);
            let others_are_small = all.large == u8::from(remainder > 1);
            let wanted = all.nim_sum ^ remainder ^ u16::from(rules.misere && others_are_small);
            let count = match rules.max_take {
                Some(max) if wanted > max => return None,
                Some(max) => (remainder + max + 1 - wanted) % (max + 1),
                None => remainder.checked_sub(wanted)?,
            };
            (1..=held).contains(&count).then_some(Move { pile, count })
        })
    }

    /// The move of a perfect player who answers `last`; `None` when no chips are left.
    ///
    /// It mirrors when that wins, else plays the winning move from the lowest pile, and when
    /// lost takes one chip from the first pile that has any.
    ///
    /// ```
    /// use nimd::game::{Move, Piles, Rules};
    ///
    /// let answer = |pile, count| {
    ///     let (rules, played) = (Rules::default(), Move { pile, count });
    ///     let piles = rules.play(&Piles::new(&[6, 6])?, played).ok()?;
    ///     rules.best_move(&piles, Some(played))
    /// };
    /// assert_eq!(answer(1, 3), Some(Move { pile: 2, count: 3 }));
    /// assert_eq!(answer(2, 4), Some(Move { pile: 1, count: 4 }));
    /// ```
    pub fn best_move(&self, piles: &Piles, last: Option<Move>) -> Option<Move> {
        let mut lowest = None;
        for answer in self.winning_moves(piles) {
            if last.is_some_and(|last| mirrors(piles, last, answer)) {
                return Some(answer);
            }
            lowest.get_or_insert(answer);
        }
        lowest.or_else(|| self.moves(*piles).next())
    }
}

/// The same count from the other pile; among more than two, from a pile that was as large.
fn mirrors(piles: &Piles, last: Move, answer: Move) -> bool {
    let was = piles.get(last.pile).map(|left| left.saturating_add(last.count));
    answer.count == last.count
        && answer.pile != last.pile
        && (piles.counts().len() == 2 || piles.get(answer.pile) == was)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    /// Exhaustive search that shares no code and no theory with the solver.
    struct Search {
        max: u16,
        misere: bool,
        known: HashMap<Vec<u16>, bool>,
    }

    impl Search {
        fn winning_moves(&mut self, counts: &[u16]) -> Vec<Move> {
            let mut found = Vec::new();
            for index in 0..counts.len() {
                for count in 1..=counts[index].min(self.max) {
                    let mut next = counts.to_vec();
                    next[index] -= count;
                    if !self.mover_wins(&next) {
                        found.push(Move { pile: index as u8 + 1, count });
                    }
                }
            }
            found
        }

        fn mover_wins(&mut self, counts: &[u16]) -> bool {
            if counts.iter().all(|&count| count == 0) {
                return self.misere;
            }
            if !self.known.contains_key(counts) {
                let wins = !self.winning_moves(counts).is_empty();
                self.known.insert(counts.to_vec(), wins);
            }
            self.known[counts]
        }
    }

    #[test]
    fn agrees_with_exhaustive_search_on_every_small_position_and_rule() {
        for max_take in [None, Some(1), Some(2), Some(3), Some(4), Some(5), Some(6)] {
            for misere in [false, true] {
                let rules = Rules { max_take, misere };
                let max = max_take.unwrap_or(u16::MAX);
                let mut search = Search { max, misere, known: HashMap::new() };
                for (len, sizes) in [(1, 101u16), (2, 16), (3, 9), (4, 5), (6, 3)] {
                    for index in 0..sizes.pow(len) {
                        let counts: Vec<_> =
                            (0..len).map(|n| index / sizes.pow(n) % sizes).collect();
                        let piles = Piles::new(&counts).unwrap();
                        assert_eq!(
                            (rules.mover_wins(&piles), rules.winning_moves(&piles).collect()),
                            (search.mover_wins(&counts), search.winning_moves(&counts)),
                            "{rules:?} {piles:?}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn classic_chips_mirrors_and_wins_every_line_of_play() {
        fn play_all(piles: Piles) {
            let rules = Rules::default();
            for played in rules.moves(piles) {
                let left = rules.play(&piles, played).unwrap();
                let answer =
                    rules.best_move(&left, Some(played)).expect("the player never ends it");
                assert_eq!(answer, Move { pile: 3 - played.pile, count: played.count });
                play_all(rules.play(&left, answer).unwrap());
            }
        }
        (2..=9).for_each(|size| play_all(Piles::new(&[size, size]).unwrap()));
    }

    #[test]
    fn prefers_the_mirror_then_the_lowest_pile_then_one_chip() {
        let best = |counts: &[u16], last| Rules::default().best_move(&Piles::new(counts)?, last);
        let take = |pile, count| Some(Move { pile, count });
        assert_eq!(best(&[3, 3, 1, 0], take(4, 1)), take(3, 1));
        assert_eq!(best(&[3, 3, 1, 0], None), take(1, 1));
        assert_eq!(best(&[0, 4, 4], None), take(2, 1));
        assert_eq!(best(&[0, 0], None), None);
    }
}
