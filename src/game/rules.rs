//! Which moves are legal.

use super::{Move, Piles, Take};

/// How many chips a move may take, and whether the last chip wins. The default is plain Nim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) take: Take,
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
    /// The count is below the most, and is not one of those that `take=` lists.
    #[error("that is not one of the counts that a move may take")]
    NotAllowed,
}

impl Rules {
    /// The most that one move may take, if there is a fixed limit. Under a `take=` rule, only
    /// [`takes`](Self::takes) says which counts are legal.
    pub fn max_take(&self) -> Option<u16> {
        self.take.most()
    }

    /// Whether making the last move loses.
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
            (_, count) if self.max_take().is_some_and(|most| count > most) => {
                Err(IllegalMove::AboveMost)
            }
            (_, count) if self.take.skips(count) => Err(IllegalMove::NotAllowed),
            (held, count) if count > held => Err(IllegalMove::TooMany),
            (held, count) if count > self.most_from(held) => Err(IllegalMove::AboveMost),
            _ => Ok(piles.after(attempt)),
        }
    }

    /// The legal counts from a pile of `held`, smallest first.
    ///
    /// ```
    /// let rules = "stones take=1,3,4".parse::<nimd::game::Spec>()?.rules();
    /// assert!(rules.takes(3).eq([1, 3]));
    /// # Ok::<(), nimd::game::SpecError>(())
    /// ```
    pub fn takes(&self, held: u16) -> impl Iterator<Item = u16> + use<> {
        self.take.counts(held)
    }

    /// Whether there is no legal move. The player to move has then lost, or in misère play won.
    pub fn is_over(&self, piles: &Piles) -> bool {
        piles.largest() < self.take.least()
    }

    pub(crate) fn take(self) -> Take {
        self.take
    }

    /// The largest legal count from a pile of `held`, or 0 if there is none.
    pub(crate) fn most_from(self, held: u16) -> u16 {
        self.take.most_from(held)
    }

    /// A count that no move exceeds, from here to the end of the game. `None` in plain Nim.
    pub(crate) fn bound_in(self, piles: &Piles) -> Option<u16> {
        if self.take == Take::Half {
            Some(self.most_from(piles.largest()))
        } else {
            self.max_take()
        }
    }

    /// Whether a game can end with pieces left over.
    pub(crate) fn can_strand(self) -> bool {
        self.take.least() > 1
    }

    /// The number and the size of each pile that has a legal move.
    pub(crate) fn piles_in_play(self, piles: &Piles) -> impl Iterator<Item = (u8, u16)> + use<> {
        piles.numbered().filter(move |&(_, held)| held >= self.take.least())
    }

    /// Every legal move, lowest pile and count first.
    pub(crate) fn moves(self, piles: Piles) -> impl Iterator<Item = Move> {
        let from = move |(pile, held)| self.takes(held).map(move |count| Move { pile, count });
        piles.numbered().flat_map(from)
    }
}

/// Serializes as a list of the legal counts for each pile. It is worked out only then.
#[derive(Clone, Copy, Debug)]
pub struct Takes(Rules, Piles);

impl Takes {
    /// `None` in plain Nim, where the lists would be long and say nothing.
    pub fn new(rules: Rules, piles: Piles) -> Option<Self> {
        (rules.take != Take::Any).then_some(Self(rules, piles))
    }
}

impl serde::Serialize for Takes {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(rules, piles) = self;
        let of_pile = |&held: &u16| rules.takes(held).collect::<Vec<_>>();
        serializer.collect_seq(piles.counts().iter().map(of_pile))
    }
}
