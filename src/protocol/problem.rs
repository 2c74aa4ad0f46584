//! What is wrong with a line.

use crate::game::practice::UnknownSkill;
use crate::game::{IllegalMove, Kind, MAX_CHIPS, MIN_SIZE, Move, Piles, Setup, SpecError};
use crate::room::Refusal;
use crate::text::counted;

/// The longest line, in bytes.
pub const MAX_LINE: usize = 256;

/// The variants' names, in snake case, are error codes of the bot protocol.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Problem {
    #[error("You need at least {MIN_SIZE} chips in each pile. Try again.")]
    SizeTooSmall,
    #[error("The most is {MAX_CHIPS} chips in each pile. Try again.")]
    SizeTooLarge,
    #[error("Please type a whole number.")]
    NotANumber,
    #[error("{0} is not a valid pile number")]
    NoSuchPile(String),
    #[error("Pile {0} is empty. Try again.")]
    EmptyPile(u8),
    #[error("{0}")]
    TooFew(String),
    #[error("{0}")]
    AboveMost(String),
    #[error("{0}")]
    TooMany(String),
    #[error("{0}")]
    NotAMove(String),
    #[error("Please type first or second.")]
    NotAnOrder,
    #[error("{0}")]
    NoSuchSkill(#[from] UnknownSkill),
    #[error("That line is longer than {MAX_LINE} bytes, so it was ignored.")]
    LineTooLong,
    #[error("{0}")]
    BadGame(#[from] SpecError),
    #[error("\"{0}\" is not a command here.")]
    UnknownCommand(String),
    #[error("Type it like this: {0}")]
    MissingArgument(&'static str),
    #[error("{0}")]
    NotNow(&'static str),
    #[error("That needs other players. Run nimd with no arguments, and connect to it with nc.")]
    NeedsServer,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Problem {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Refused(refusal) => refusal.into(),
            other => other.into(),
        }
    }

    pub fn not_squares(setup: &Setup) -> Self {
        Self::NotAMove(please_play(setup))
    }

    pub fn illegal(why: IllegalMove, attempt: Move, setup: &Setup, piles: &Piles) -> Self {
        let (pile, most) = (attempt.pile, setup.rules().most_from(u16::MAX));
        let above_most = || format!("The most per move is {}.", counted(most, setup.kind.noun()));
        match (why, setup.kind) {
            (IllegalMove::NoSuchPile, _) => Self::NoSuchPile(pile.to_string()),
            (IllegalMove::EmptyPile, _) => Self::EmptyPile(pile),
            (IllegalMove::TooFew, Kind::Chips) => {
                Self::TooFew("You must take at least one chip.".into())
            }
            (IllegalMove::TooFew, Kind::Squares) => Self::TooFew(please_play(setup)),
            (IllegalMove::AboveMost, Kind::Chips) => {
                Self::AboveMost(format!("{} Try again.", above_most()))
            }
            (IllegalMove::AboveMost, Kind::Squares) if setup.is_classic() => {
                Self::AboveMost(please_play(setup))
            }
            (IllegalMove::AboveMost, Kind::Squares) => {
                Self::AboveMost(format!("{} {}", above_most(), please_play(setup)))
            }
            (IllegalMove::TooMany, Kind::Chips) => {
                Self::TooMany(format!("Pile {pile} does not have that many chips. Try again."))
            }
            (IllegalMove::TooMany, Kind::Squares) => {
                let left = counted(piles.largest(), "square");
                Self::TooMany(format!(
                    "That goes past the last square: only {left} left. Try again."
                ))
            }
        }
    }
}

fn please_play(setup: &Setup) -> String {
    match setup.rules().most_from(u16::MAX) {
        1 => "Please play X.".into(),
        2 => "Please play X or XX.".into(),
        3 => "Please play X, XX or XXX.".into(),
        most => format!("Please play X, XX and so on, or a number from 1 to {most}."),
    }
}
