//! Which moves are legal.

use super::{Move, Piles};

/// How many chips a move may take, and whether the last chip wins. The default is plain Nim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) max_take: Option<u16>,
    pub(super) misere: bool,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has no pile of that number.
    #[error("there is no such pile")]
    NoSuchPile,
    /// The pile has no chips left.
    #[error("that pile is empty")]
    EmptyPile,
    /// The move takes nothing.
    #[error("a move takes at least one chip")]
    TooFew,
    /// The move takes more than the rules allow at once.
    #[error("that is above the most per move")]
    AboveMost,
    /// The move takes more than the pile holds.
    #[error("that pile does not have that many chips")]
    TooMany,
}

impl Rules {
    /// The most that one move may take, if there is a limit.
    pub fn max_take(&self) -> Option<u16> {
        self.max_take
    }

    /// Whether taking the last chip loses.
    pub fn misere(&self) -> bool {
        self.misere
    }

    /// The position after a move.
    ///
    /// ```
    /// use nimd::game::{IllegalMove, Move, Piles, Rules};
    ///
    /// let piles = Piles::new(&[5, 6]).unwrap();
    /// let take = |pile, count| Rules::default().play(&piles, Move { pile, count });
    /// assert_eq!(take(1, 3)?.counts(), [2, 6]);
    /// assert_eq!(take(2, 3)?.counts(), [5, 3]);
    /// assert_eq!(take(1, 6), Err(IllegalMove::TooMany));
    /// # Ok::<(), IllegalMove>(())
    /// ```
    pub fn play(&self, piles: &Piles, attempt: Move) -> Result<Piles, IllegalMove> {
        match (piles.get(attempt.pile).ok_or(IllegalMove::NoSuchPile)?, attempt.count) {
            (0, _) => Err(IllegalMove::EmptyPile),
            (_, 0) => Err(IllegalMove::TooFew),
            (_, count) if count > self.most_from(u16::MAX) => Err(IllegalMove::AboveMost),
            (held, count) if count > held => Err(IllegalMove::TooMany),
            _ => Ok(piles.after(attempt)),
        }
    }

    /// The largest legal count from a pile of `held` chips.
    pub(crate) fn most_from(self, held: u16) -> u16 {
        self.max_take.map_or(held, |max| max.min(held))
    }

    /// Every legal move, lowest pile and count first.
    pub(crate) fn moves(self, piles: Piles) -> impl Iterator<Item = Move> {
        piles.numbered().flat_map(move |(pile, held)| {
            (1..=self.most_from(held)).map(move |count| Move { pile, count })
        })
    }
}
