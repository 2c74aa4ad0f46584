//! A winning move, and the simplest idea that explains it.

use super::{Move, Piles, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Principle {
    /// The move takes the last chip, and that wins.
    TakeAll,
    /// Misère, with one chip left for the loser to take.
    LeaveOne,
    /// One pile is left: leave a multiple of `step`, plus one in misère play.
    Multiples { step: u16 },
    /// Two piles are left: make them equal, then copy.
    Mirror,
    /// Misère, with only single chips to come: leave an odd number of them.
    OddSingles,
    /// The general case: make every binary column even.
    Columns,
}

#[derive(Clone, Copy, Debug)]
pub struct Hint {
    pub rules: Rules,
    pub piles: Piles,
    pub winning: Option<Move>,
    pub principle: Principle,
}

impl Hint {
    pub fn new(rules: Rules, piles: Piles) -> Self {
        let levels = |&attempt: &Move| are_twins(&piles.after(attempt));
        let winning = rules.winning_moves(&piles).min_by_key(|attempt| !levels(attempt));
        // The position that loses for whoever faces it: the one to hand over, or this one.
        let losing = winning.map_or(piles, |winning| piles.after(winning));
        let in_play = piles.counts().iter().filter(|&&held| held > 0).count();
        let principle = match rules.max_take() {
            _ if losing.all_taken() => Principle::TakeAll,
            _ if losing.total() == 1 => Principle::LeaveOne,
            Some(max) if in_play == 1 => Principle::Multiples { step: max + 1 },
            _ if rules.misere() && rules.summary(&losing).large == 0 => Principle::OddSingles,
            // With a most per move, the moment to stop mirroring in misère play comes again and again.
            Some(max) if rules.misere() && losing.largest() > max => Principle::Columns,
            _ if are_twins(&losing) => Principle::Mirror,
            _ => Principle::Columns,
        };
        Self { rules, piles, winning, principle }
    }
}

/// Whether just two piles have chips, and as many each.
fn are_twins(piles: &Piles) -> bool {
    let mut in_play = piles.counts().iter().filter(|&&held| held > 0);
    matches!([in_play.next(), in_play.next(), in_play.next()], [Some(a), Some(b), None] if a == b)
}

#[cfg(test)]
mod tests {
    use super::super::Setup;
    use super::*;

    #[test]
    fn picks_the_simplest_idea_that_fits() {
        for (game, winning, principle) in [
            ("chips 7", None, Principle::Mirror),
            ("chips 7 4", Some((1, 3)), Principle::Mirror),
            ("chips 4 7 max=3", Some((2, 3)), Principle::Mirror),
            ("squares", Some((1, 2)), Principle::Multiples { step: 4 }),
            ("squares 21 misere", None, Principle::Multiples { step: 4 }),
            ("squares 3 misere", Some((1, 2)), Principle::LeaveOne),
            ("chips 5 6 max=2 misere", Some((2, 1)), Principle::Columns),
            ("squares 3", Some((1, 3)), Principle::TakeAll),
            ("chips 1 1 5 misere", Some((3, 4)), Principle::OddSingles),
            ("chips 3 4 5", Some((1, 2)), Principle::Columns),
            ("chips 1 2 3", None, Principle::Columns),
        ] {
            let setup = Setup::named(game);
            let hint = Hint::new(setup.rules(), setup.start());
            let winning = winning.map(|(pile, count)| Move { pile, count });
            assert_eq!((hint.winning, hint.principle), (winning, principle), "{game}");
        }
    }
}
