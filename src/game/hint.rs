//! A winning move, and the simplest idea that explains it.

use super::{Move, Piles, Setup, Take};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Principle {
    /// The move takes the last chip, and that wins.
    TakeAll,
    /// The move leaves too few for any legal move.
    LeaveNoMove,
    /// Misère, with one chip left for the loser to take.
    LeaveOne,
    /// One pile is left: leave a multiple of `step`, plus one in misère play.
    Multiples { left: u16, step: u16 },
    /// One pile is in play under a `take=` rule: leave one of its lost sizes.
    LostSize { left: u16 },
    /// Two piles are left: make them equal, then copy.
    Mirror,
    /// Misère, with only single chips to come: leave an odd number of them.
    OddSingles,
    /// The general case: make every binary column even.
    Columns,
}

#[derive(Clone, Copy, Debug)]
pub struct Hint {
    pub setup: Setup,
    pub piles: Piles,
    pub winning: Option<Move>,
    pub principle: Principle,
}

impl Hint {
    pub fn new(setup: Setup, piles: Piles) -> Self {
        let rules = setup.rules();
        let solver = setup.rules().solver(&piles);
        // Making two piles equal is the easiest idea, so that move is chosen if it wins.
        let moves = solver.winning_moves(&piles);
        let levelling = moves.iter().find(|&&attempt| are_twins(&piles.after(attempt)));
        let winning = levelling.or(moves.first()).copied();
        // The position that loses for whoever faces it: the one to hand over, or this one.
        let losing = winning.map_or(piles, |winning| piles.after(winning));
        let only_pile = match rules.piles_in_play(&piles).collect::<Vec<_>>()[..] {
            [(pile, _)] => losing.get(pile),
            _ => None,
        };
        let principle = match (rules.take(), only_pile) {
            _ if losing.all_taken() => Principle::TakeAll,
            _ if rules.is_over(&losing) => Principle::LeaveNoMove,
            _ if losing.total() == 1 => Principle::LeaveOne,
            (Take::UpTo(most), Some(left)) => Principle::Multiples { left, step: most + 1 },
            (Take::OneOf(_) | Take::Half, Some(left)) => Principle::LostSize { left },
            _ if solver.is_reversed(&losing) => Principle::OddSingles,
            // In misère play, mirroring fails once both remainders would drop to 1 or 0. With piles
            // above the most per move that can happen in mid-game, so the hint shows the columns.
            (Take::UpTo(most), _) if rules.misere() && losing.largest() > most => {
                Principle::Columns
            }
            _ if are_twins(&losing) => Principle::Mirror,
            _ => Principle::Columns,
        };
        Self { setup, piles, winning, principle }
    }
}

/// Whether just two piles have chips, and as many each.
fn are_twins(piles: &Piles) -> bool {
    let mut in_play = piles.counts().iter().filter(|&&held| held > 0);
    matches!([in_play.next(), in_play.next(), in_play.next()], [Some(a), Some(b), None] if a == b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn picks_the_simplest_idea_that_fits() {
        for (game, winning, principle) in [
            ("chips 7", None, Principle::Mirror),
            ("chips 7 4", Some((1, 3)), Principle::Mirror),
            ("chips 4 7 max=3", Some((2, 3)), Principle::Mirror),
            ("squares", Some((1, 2)), Principle::Multiples { left: 4, step: 4 }),
            ("stones 10 take=1,3,4", Some((1, 1)), Principle::LostSize { left: 9 }),
            ("chips 1 9 take=2,3", Some((2, 3)), Principle::LostSize { left: 6 }),
            ("stones 4 take=2,3", Some((1, 3)), Principle::LeaveNoMove),
            ("chips 4 6 9 take=half", Some((1, 1)), Principle::Columns),
            ("squares 21 misere", None, Principle::Multiples { left: 21, step: 4 }),
            ("squares 3 misere", Some((1, 2)), Principle::LeaveOne),
            ("chips 5 6 max=2 misere", Some((2, 1)), Principle::Columns),
            ("squares 3", Some((1, 3)), Principle::TakeAll),
            ("chips 1 1 5 misere", Some((3, 4)), Principle::OddSingles),
            ("chips 3 4 5", Some((1, 2)), Principle::Columns),
            ("chips 1 2 3", None, Principle::Columns),
        ] {
            let setup = Setup::named(game);
            let hint = Hint::new(setup, setup.start());
            let winning = winning.map(|(pile, count)| Move { pile, count });
            assert_eq!((hint.winning, hint.principle), (winning, principle), "{game}");
        }
    }
}
