//! The computer as an opponent, perfect or fallible.

use super::{Game, Move};

impl Game {
    /// The computer's move. It depends only on the seed and the game so far, so `undo`
    /// cannot be used to roll the dice again.
    pub fn computer_move(&self, seed: u64) -> Option<Move> {
        let best = || self.solver().best_move(self.piles(), self.moves().last().copied());
        self.mistake(seed).or_else(best)
    }

    /// A generator that depends only on the seed and on how many moves have been made.
    pub(super) fn dice(&self, seed: u64) -> fastrand::Rng {
        let scrambled = fastrand::Rng::with_seed(seed).u64(..);
        fastrand::Rng::with_seed(scrambled.wrapping_add(self.moves().len() as u64))
    }

    fn mistake(&self, seed: u64) -> Option<Move> {
        let once_in = self.setup().level.errs_once_in()?;
        let rules = self.setup().rules();
        let piles = *self.piles();
        let mut dice = self.dice(seed);
        if !self.solver().mover_wins(&piles) || dice.u8(..once_in) != 0 {
            return None;
        }
        let mut order: Vec<_> = rules.piles_in_play(&piles).collect();
        dice.shuffle(&mut order);
        // Search each pile from a random count for a losing move. Most moves lose, so this is short.
        order.into_iter().find_map(|(pile, held)| {
            let mut moves: Vec<_> = rules.takes(held).map(|count| Move { pile, count }).collect();
            let from = dice.u16(..moves.len() as u16);
            moves.rotate_left(from.into());
            moves.into_iter().find(|&attempt| self.solver().mover_wins(&piles.after(attempt)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::Setup;
    use super::*;

    #[test]
    fn levels_err_at_their_stated_rates_and_repeat_with_a_seed() {
        for (level, expected) in [("easy", 1900..2100), ("medium", 720..880), ("perfect", 0..1)] {
            let game = Game::new(Setup::named(&format!("chips 3 4 5 level={level}")));
            let mistakes = (0..4000).filter(|&seed| {
                assert_eq!(game.computer_move(seed), game.computer_move(seed));
                game.computer_move(seed) != Some(Move { pile: 1, count: 2 })
            });
            let mistakes = mistakes.count();
            assert!(expected.contains(&mistakes), "{level}: {mistakes} of 4000");
        }
    }

    #[test]
    fn a_mistake_is_legal_and_loses_under_a_set() {
        let game = Game::new(Setup::named("stones 9 take=2,3,5 level=easy"));
        let chosen = (0..100).filter_map(|seed| game.computer_move(seed)).map(|it| it.count);
        let wins = |count| !game.solver().mover_wins(&game.piles().after(Move { pile: 1, count }));
        let chosen: std::collections::BTreeSet<_> = chosen.collect();
        assert!(chosen.iter().all(|count| [2, 3, 5].contains(count)));
        assert!(chosen.iter().any(|&it| wins(it)) && chosen.iter().any(|&it| !wins(it)));
    }

    #[test]
    fn a_forced_win_is_played_at_any_level() {
        let game = Game::new(Setup::named("squares 1 level=easy"));
        assert!((0..50).all(|seed| game.computer_move(seed) == Some(Move { pile: 1, count: 1 })));
    }
}
