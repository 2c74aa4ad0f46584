//! Which counts one move may take from a pile.

use std::fmt;

/// The most counts that `take=` may list.
pub const MAX_SET_LEN: usize = 10;
/// The largest count that `take=` may list.
pub const MAX_SET_COUNT: u16 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Take {
    /// One or more.
    #[default]
    Any,
    /// From 1 to this many: `max=3`.
    UpTo(u16),
    /// Only these counts: `take=1,3,4`. They are never simply 1 to some most.
    OneOf(CountSet),
    /// Up to half of the pile, and always 1: `take=half`.
    Half,
}

/// Ascending counts, padded with zeros. It is an array so that `Rules` can be `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CountSet([u8; MAX_SET_LEN]);

impl CountSet {
    pub fn iter(self) -> impl Iterator<Item = u16> + Clone {
        self.0.into_iter().take_while(|&count| count > 0).map(u16::from)
    }
}

impl Take {
    /// The rule that allows just these counts, given in any order. `None` if there are none, or
    /// if they are not 1 to some most and pass [`MAX_SET_LEN`] or [`MAX_SET_COUNT`].
    pub fn listing(counts: impl IntoIterator<Item = u16>) -> Option<Self> {
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable();
        counts.dedup();
        let (&least, &most) = counts.first().zip(counts.last())?;
        if least == 1 && usize::from(most) == counts.len() {
            return Some(Self::UpTo(most));
        }
        if least == 0 || most > MAX_SET_COUNT || counts.len() > MAX_SET_LEN {
            return None;
        }
        let padded = std::array::from_fn(|at| counts.get(at).map_or(0, |&count| count as u8));
        Some(Self::OneOf(CountSet(padded)))
    }

    /// The smallest count that is ever legal. A pile with fewer is out of play.
    pub fn least(self) -> u16 {
        match self {
            Self::OneOf(set) => set.0[0].into(),
            _ => 1,
        }
    }

    /// The largest count that is ever legal, if the rule names one.
    pub fn most(self) -> Option<u16> {
        match self {
            Self::Any | Self::Half => None,
            Self::UpTo(most) => Some(most),
            Self::OneOf(set) => set.iter().last(),
        }
    }

    /// The largest legal count from a pile of `held`, or 0 if there is none.
    pub fn most_from(self, held: u16) -> u16 {
        match self {
            Self::Any => held,
            Self::UpTo(most) => most.min(held),
            Self::OneOf(set) => set.iter().filter(|&count| count <= held).last().unwrap_or(0),
            Self::Half => (held / 2).max(1).min(held),
        }
    }

    /// Whether `count` is left out of a set, whatever the pile holds.
    pub fn skips(self, count: u16) -> bool {
        matches!(self, Self::OneOf(set) if !set.iter().any(|listed| listed == count))
    }

    /// The legal counts from a pile of `held`, smallest first.
    pub fn counts(self, held: u16) -> impl Iterator<Item = u16> + Clone {
        let (range_end, set) = match self {
            Self::OneOf(set) => (0, Some(set)),
            _ => (self.most_from(held), None),
        };
        let listed = set.into_iter().flat_map(CountSet::iter);
        (1..=range_end).chain(listed.filter(move |&count| count <= held))
    }

    /// Whether the legal counts are 1 to a fixed most, or unlimited: Nim as it is usually taught.
    pub fn is_range(self) -> bool {
        matches!(self, Self::Any | Self::UpTo(_))
    }
}

/// The option that names the rule, such as `max=3`. [`Take::Any`] has none.
impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => Ok(()),
            Self::UpTo(most) => write!(f, "max={most}"),
            Self::OneOf(set) => {
                let counts: Vec<_> = set.iter().map(|count| count.to_string()).collect();
                write!(f, "take={}", counts.join(","))
            }
            Self::Half => f.write_str("take=half"),
        }
    }
}
