//! Positions and moves as a program may show them, which need not be possible ones.

use crate::game::{MAX_CHIPS, Move, Piles, Side};
use std::fmt;

pub const SQUARES: i64 = 6;

/// A move that was typed or announced, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub pile: i64,
    pub count: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Position {
    /// The one pile of stones, or the two of chips.
    Piles(Vec<i64>),
    /// The filled squares, such as `XXO`.
    Board(String),
}

/// The number by which a game of two people calls that side.
pub fn player_number(side: Side) -> i64 {
    [1, 2][side]
}

impl Play {
    /// A move in a game that has no choice of pile.
    pub fn taking(count: i64) -> Self {
        Self { pile: 1, count }
    }

    /// The move that the rules would treat in the same way.
    pub fn as_move(self) -> Move {
        Move {
            pile: self.pile.try_into().unwrap_or(0),
            count: self.count.clamp(0, u16::MAX.into()) as u16,
        }
    }
}

impl From<Move> for Play {
    fn from(played: Move) -> Self {
        Self { pile: played.pile.into(), count: played.count.into() }
    }
}

impl Position {
    /// What is left in each pile. The empty squares of a board are its one pile.
    pub fn counts(&self) -> Vec<i64> {
        match self {
            Self::Piles(counts) => counts.clone(),
            Self::Board(marks) => vec![SQUARES - marks.len() as i64],
        }
    }

    pub fn left(&self) -> i64 {
        self.counts().iter().sum()
    }

    /// Whether there is nothing to draw: no chip in any pile, or no mark on the board.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Piles(_) => self.left() == 0,
            Self::Board(marks) => marks.is_empty(),
        }
    }

    /// The nearest position that the rules know.
    pub fn piles(&self) -> Piles {
        let possible = |count: i64| count.clamp(0, MAX_CHIPS.into()) as u16;
        let counts: Vec<_> = self.counts().into_iter().map(possible).collect();
        Piles::new(&counts).expect("a position has one pile or two")
    }

    /// The position that a move leaves, whether or not the move is legal.
    pub fn after(&self, play: Play, mover: Side) -> Self {
        match self {
            Self::Piles(counts) => {
                let take = |(pile, held)| if pile == play.pile { held - play.count } else { held };
                Self::Piles((1..).zip(counts.iter().copied()).map(take).collect())
            }
            Self::Board(marks) => {
                let count = play.count.clamp(0, 2 * SQUARES) as usize;
                Self::Board(marks.clone() + &["X", "O"][mover].repeat(count))
            }
        }
    }

    /// The one move of the computer, legal or not, that would lead from here to `later`.
    pub fn reply_leading_to(&self, later: &Self) -> Option<Play> {
        for (index, (now, then)) in self.counts().into_iter().zip(later.counts()).enumerate() {
            let play = Play { pile: index as i64 + 1, count: now - then };
            if play.count > 0 && self.after(play, Side::Rival) == *later {
                return Some(play);
            }
        }
        None
    }

    /// Such as "the piles hold 3 and 5".
    pub fn stated(&self) -> String {
        match self {
            Self::Piles(counts) if counts.len() == 1 => format!("the pile holds {self}"),
            Self::Piles(_) => format!("the piles hold {self}"),
            Self::Board(_) => format!("the board is {self}"),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Piles(counts) => {
                let counts: Vec<_> = counts.iter().map(i64::to_string).collect();
                f.write_str(&counts.join(" and "))
            }
            Self::Board(marks) if marks.is_empty() => f.write_str("empty"),
            Self::Board(marks) => f.write_str(marks),
        }
    }
}
