//! The computer as an opponent, perfect or fallible.

use super::{Game, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Easy,
    Medium,
    Perfect,
    /// Knows nothing at first, and learns from the games that it loses.
    Learner,
}

impl Level {
    /// The level throws away one won position in this many.
    pub fn errs_once_in(self) -> Option<u8> {
        match self {
            Self::Easy => Some(2),
            Self::Medium => Some(5),
            Self::Perfect | Self::Learner => None,
        }
    }
}

impl Game {
    /// The computer's move. It depends only on the seed and the game so far, so `undo`
    /// cannot be used to roll the dice again.
    pub fn computer_move(&self, seed: u64) -> Option<Move> {
        let best = || self.setup().rules().best_move(self.piles(), self.moves().last().copied());
        self.mistake(seed).or_else(best)
    }

    /// The same dice whenever the game has this many moves.
    pub(super) fn dice(&self, seed: u64) -> fastrand::Rng {
        let scrambled = fastrand::Rng::with_seed(seed).u64(..);
        fastrand::Rng::with_seed(scrambled.wrapping_add(self.moves().len() as u64))
    }

    fn mistake(&self, seed: u64) -> Option<Move> {
        let once_in = self.setup().level.errs_once_in()?;
        let (rules, piles) = (self.setup().rules(), *self.piles());
        let mut dice = self.dice(seed);
        if !rules.mover_wins(&piles) || dice.u8(..once_in) != 0 {
            return None;
        }
        // A pile has at most one winning move, so the first pile tried nearly always serves.
        let mut order: Vec<_> = piles.numbered().filter(|&(_, held)| held > 0).collect();
        dice.shuffle(&mut order);
        order.into_iter().find_map(|(pile, held)| {
            let most = rules.most_from(held);
            let count = dice.u16(1..=most);
            [count, count % most + 1]
                .map(|count| Move { pile, count })
                .into_iter()
                .find(|&attempt| rules.mover_wins(&piles.after(attempt)))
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
    fn a_forced_win_is_played_at_any_level() {
        let game = Game::new(Setup::named("squares 1 level=easy"));
        assert!((0..50).all(|seed| game.computer_move(seed) == Some(Move { pile: 1, count: 1 })));
    }
}
