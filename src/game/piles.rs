//! A position, and a move in it.

use std::fmt;

pub(crate) const MAX_PILES: usize = 9;
pub(crate) const MAX_CHIPS: u16 = 1000;
/// The smallest size of the two equal piles of classic chips.
pub(crate) const MIN_SIZE: u16 = 2;

/// Taking `count` chips from one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Move {
    /// Which pile, counted from 1 as players do.
    pub pile: u8,
    /// How many chips.
    pub count: u16,
}

/// How many chips each pile holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piles {
    counts: [u16; MAX_PILES],
    len: u8,
}

impl Piles {
    /// One to nine piles of at most 1000 chips each; `None` for anything else.
    pub fn new(counts: &[u16]) -> Option<Self> {
        if counts.is_empty() || counts.iter().any(|&count| count > MAX_CHIPS) {
            return None;
        }
        let mut piles = Self { counts: [0; MAX_PILES], len: u8::try_from(counts.len()).ok()? };
        piles.counts.get_mut(..counts.len())?.copy_from_slice(counts);
        Some(piles)
    }

    /// The chips in each pile, first pile first.
    pub fn counts(&self) -> &[u16] {
        &self.counts[..usize::from(self.len)]
    }

    /// Whether every chip has been taken.
    pub fn all_taken(&self) -> bool {
        self.counts == [0; MAX_PILES]
    }

    /// One pile, of at most 1000.
    pub(crate) fn single(size: u16) -> Self {
        Self::new(&[size]).expect("the size is within the limit")
    }

    pub(crate) fn get(&self, pile: u8) -> Option<u16> {
        self.counts().get(usize::from(pile).checked_sub(1)?).copied()
    }

    /// Each pile's number, with its chips.
    pub(crate) fn numbered(self) -> impl Iterator<Item = (u8, u16)> {
        (0..self.len).map(move |index| (index + 1, self.counts[usize::from(index)]))
    }

    pub(crate) fn largest(&self) -> u16 {
        self.counts.into_iter().max().unwrap_or(0)
    }

    /// The XOR of the pile sizes.
    pub(crate) fn nim_sum(&self) -> u16 {
        self.counts.into_iter().fold(0, |sum, count| sum ^ count)
    }

    /// How many chips there are in all.
    pub(crate) fn total(&self) -> u16 {
        self.counts.into_iter().sum()
    }

    /// The position after a move that the rules have already allowed.
    pub(crate) fn after(mut self, legal: Move) -> Self {
        self.counts[usize::from(legal.pile - 1)] -= legal.count;
        self
    }

    /// The position before the move that led here.
    pub(crate) fn before(mut self, played: Move) -> Self {
        self.counts[usize::from(played.pile - 1)] += played.count;
        self
    }
}

/// The counts with spaces between: `3 4 5`.
impl fmt::Display for Piles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (pile, count) in self.numbered() {
            if pile > 1 {
                f.write_str(" ")?;
            }
            write!(f, "{count}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Piles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counts().fmt(f)
    }
}

impl serde::Serialize for Piles {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.counts().serialize(serializer)
    }
}
