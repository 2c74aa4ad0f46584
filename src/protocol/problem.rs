//! What is wrong with a line.

use crate::board::SizeError;
use crate::game::english::{handout, listed_counts};
use crate::game::practice::UnknownSkill;
use crate::game::{IllegalMove, Layout, MAX_CHIPS, MIN_SIZE, Move, Piles, Setup, SpecError};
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
    #[error("{}", handout::filled(handout::BAD_PILE, .0))]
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
    NotAllowed(String),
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
    #[error("{0}")]
    BadScreenSize(#[from] SizeError),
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
        let held = piles.get(attempt.pile).unwrap_or(0);
        let words = match setup.kind.layout() {
            Layout::Piles if setup.rules().take().is_range() => refuse_chips(why, attempt, setup),
            Layout::Line => refuse_marks(why, setup, held),
            Layout::Piles | Layout::Heap => name_legal_counts(attempt, setup, held),
        };
        match why {
            IllegalMove::NoSuchPile => Self::NoSuchPile(attempt.pile.to_string()),
            IllegalMove::EmptyPile => Self::EmptyPile(attempt.pile),
            IllegalMove::TooFew => Self::TooFew(words),
            IllegalMove::AboveMost => Self::AboveMost(words),
            IllegalMove::TooMany => Self::TooMany(words),
            IllegalMove::NotAllowed => Self::NotAllowed(words),
        }
    }
}

fn name_legal_counts(Move { pile, .. }: Move, setup: &Setup, held: u16) -> String {
    let kind = setup.kind;
    let legal = listed_counts(setup.rules().takes(held), "or");
    let left = counted(held, kind.noun());
    let take = kind.facts().verb.base;
    match (kind.has_one_pile(), legal.is_empty()) {
        (true, _) => format!("With {left} left, you may {take} {legal}. Try again."),
        (false, false) => format!("Pile {pile} has {left}, so you may {take} {legal}. Try again."),
        (false, true) => format!("Pile {pile} has {left}, too few for any move. Try another."),
    }
}

fn refuse_chips(why: IllegalMove, attempt: Move, setup: &Setup) -> String {
    match why {
        IllegalMove::TooFew => handout::TOO_FEW.to_owned(),
        IllegalMove::AboveMost => format!("{} Try again.", name_most(setup)),
        _ => handout::filled(handout::TOO_MANY, attempt.pile),
    }
}

fn refuse_marks(why: IllegalMove, setup: &Setup, held: u16) -> String {
    let noun = setup.kind.noun();
    match why {
        IllegalMove::TooMany => {
            format!("That goes past the last {noun}: only {} left. Try again.", counted(held, noun))
        }
        IllegalMove::AboveMost if !setup.is_classic() => {
            format!("{} {}", name_most(setup), please_play(setup))
        }
        _ => please_play(setup),
    }
}

fn name_most(setup: &Setup) -> String {
    let most = setup.rules().most_from(u16::MAX);
    format!("The most per move is {}.", counted(most, setup.kind.noun()))
}

fn please_play(setup: &Setup) -> String {
    match setup.rules().most_from(u16::MAX) {
        1 => "Please play X.".into(),
        2 => "Please play X or XX.".into(),
        3 => "Please play X, XX or XXX.".into(),
        most => format!("Please play X, XX and so on, or a number from 1 to {most}."),
    }
}
