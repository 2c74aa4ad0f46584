//! Which sizes of a single pile are lost for the player to move.

use super::{MAX_CHIPS, Piles, Rules, Solver, Take};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// The `early` sizes, and then those of `cycle`, which come round again every `period`.
    Repeats { early: Vec<u16>, cycle: Vec<u16>, period: u16 },
    /// `take=half`: each lost size is one more than double the last, from 2, or in misère from 1.
    Doubles { misere: bool },
    /// Nothing repeats within the largest pile that a game may have.
    Irregular,
}

impl Rules {
    /// The sizes of one pile, up to `largest`, that are lost for the player to move.
    pub(crate) fn lost_sizes(self, largest: u16) -> Vec<u16> {
        let solver = Solver::new(self, largest);
        let is_lost = |&size: &u16| !solver.mover_wins(&Piles::single(size));
        (0..=largest).filter(is_lost).collect()
    }

    pub(crate) fn pattern(self) -> Pattern {
        let repeating = |period| Pattern::Repeats {
            early: Vec::new(),
            cycle: vec![self.misere.into()],
            period,
        };
        match self.take {
            Take::Any => Pattern::Irregular,
            Take::UpTo(most) => repeating(most + 1),
            Take::Half => Pattern::Doubles { misere: self.misere },
            Take::OneOf(_) => self.search_for_period().unwrap_or(Pattern::Irregular),
        }
    }

    /// After how many sizes the verdicts repeat, if they do.
    pub(crate) fn period(self) -> Option<u16> {
        match self.pattern() {
            Pattern::Repeats { period, .. } => Some(period),
            Pattern::Doubles { .. } | Pattern::Irregular => None,
        }
    }

    /// A size's verdict depends only on the `reach` sizes below it. So once that many verdicts in a
    /// row have come round again, they do so for ever, and the period is proved.
    fn search_for_period(self) -> Option<Pattern> {
        let lost = self.lost_sizes(MAX_CHIPS);
        let reach = self.take.most()?;
        let is_lost = |size: u16| lost.binary_search(&size).is_ok();
        (1..=MAX_CHIPS - reach).find_map(|period| {
            let last = MAX_CHIPS - period;
            let exception = (0..=last).rfind(|&size| is_lost(size) != is_lost(size + period));
            let start = exception.map_or(0, |size| size + 1);
            let between = |sizes: std::ops::Range<u16>| sizes.filter(|&it| is_lost(it)).collect();
            (start + reach <= last + 1).then(|| Pattern::Repeats {
                early: between(0..start),
                cycle: between(start..start + period),
                period,
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_predicts_every_lost_size() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut with_early = 0;
        for _ in 0..200 {
            let counts: Vec<_> = (0..rng.usize(1..=5)).map(|_| rng.u16(1..=15)).collect();
            let rules = Rules { take: Take::listing(counts).unwrap(), misere: rng.bool() };
            let Pattern::Repeats { early, cycle, period } = rules.pattern() else {
                panic!("{rules:?} has a short period");
            };
            with_early += usize::from(!early.is_empty());
            let repeats = |size: &u16| {
                cycle.iter().any(|at| size >= at && (size - at).is_multiple_of(period))
            };
            let predicted = (0..=MAX_CHIPS).filter(|size| early.contains(size) || repeats(size));
            assert_eq!(predicted.collect::<Vec<_>>(), rules.lost_sizes(MAX_CHIPS), "{rules:?}");
        }
        assert!(with_early > 0);
    }

    #[test]
    fn half_doubles() {
        let lost = |misere| Rules { take: Take::Half, misere }.lost_sizes(MAX_CHIPS);
        assert_eq!(lost(false), [0, 2, 5, 11, 23, 47, 95, 191, 383, 767]);
        assert_eq!(lost(true), [1, 3, 7, 15, 31, 63, 127, 255, 511]);
    }
}
