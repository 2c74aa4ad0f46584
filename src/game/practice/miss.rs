//! Where a puzzle went wrong.

use super::Skill;
use crate::game::{Game, Move, Piles, Setup, Side};

/// The player's first wrong decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Miss {
    pub setup: Setup,
    /// The position in which it was made.
    pub piles: Piles,
    /// The move that threw the win away; `None` if the choice of who starts already had.
    pub played: Option<Move>,
}

/// What is told after a missed puzzle. It displays the slip, why it was wrong, and help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Explanation {
    pub skill: Skill,
    pub miss: Miss,
    /// How often the player has missed in this skill, this time included.
    pub misses: u32,
    /// Without hints, the slip is shown and the better move and the rule are kept back.
    pub hints: bool,
}

impl Miss {
    /// `None` while the player can still force a win, or has won without a slip.
    pub fn find(game: &Game) -> Option<Self> {
        let setup = *game.setup();
        if setup.favourite() != Side::Host {
            return Some(Self { setup, piles: setup.start(), played: None });
        }
        let slip = game.steps().find(|step| step.side == Side::Host && step.threw_away_win)?;
        Some(Self { setup, piles: slip.before, played: Some(slip.played) })
    }

    /// A move that wins in the position, if one does.
    pub fn winning(&self) -> Option<Move> {
        self.setup.rules().winning_moves(&self.piles).next()
    }

    /// The nearest position that loses for whoever must move: the one to leave, or this one.
    pub fn trap(&self) -> Piles {
        self.winning().map_or(self.piles, |winning| self.piles.after(winning))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_wrong_decision_is_found_and_the_order_is_one() {
        for (game, moves, expected) in [
            ("chips 5", &[(1, 1), (2, 1)][..], Some(("5 5", None))),
            ("chips 5 7 first=other", &[], Some(("5 7", None))),
            ("chips 5 7", &[(2, 2), (1, 1)], None),
            ("chips 5 7", &[(2, 2), (1, 1), (2, 3), (1, 2), (1, 1)], Some(("4 5", Some(3)))),
            ("chips 1 2 misere", &[(2, 1)], Some(("1 2", Some(1)))),
        ] {
            let mut game = Game::new(Setup::named(game));
            moves.iter().for_each(|&(pile, count)| game.play(Move { pile, count }).unwrap());
            let found = Miss::find(&game)
                .map(|miss| (miss.piles.to_string(), miss.played.map(|played| played.count)));
            assert_eq!(found, expected.map(|(piles, count)| (piles.to_owned(), count)));
        }
    }
}
