//! What is wrong with a game's description, and a good one to try.

use super::listed;
use crate::game::piles::MAX_PILES;
use crate::game::spec_parser::Fault;
use crate::game::take::MAX_SET_LEN;
use crate::game::{Kind, Layout, MAX_CHIPS, MAX_SET_COUNT, MIN_SIZE, SpecError};
use crate::text::printable;
use std::fmt::{self, Display, Formatter};

impl std::error::Error for SpecError {}

impl Display for SpecError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}. For example: {}", self.problem(), self.fault.example())
    }
}

impl SpecError {
    /// What is wrong, for a caller that has a better example to give.
    pub(crate) fn problem(&self) -> String {
        match &self.word {
            Some(word) => format!("\"{}\" {}", printable(word), self.fault.problem()),
            None => self.fault.problem(),
        }
    }
}

impl Fault {
    /// What is wrong, worded to follow the word that is at fault, if there is one.
    fn problem(self) -> String {
        match self {
            Self::NoSuchGame => {
                format!("is not a game: the games are {}", listed(Kind::all(), "and"))
            }
            Self::NoPiles => "needs a size or its piles here".into(),
            Self::BadSize(kind) => {
                format!(
                    "is not a number of {}s from 1 to {}",
                    kind.noun(),
                    kind.facts().largest_size
                )
            }
            Self::BadTwinSize => format!("is not a size from {MIN_SIZE} to {MAX_CHIPS}"),
            Self::BadPile => format!("is not a pile from 1 to {MAX_CHIPS}"),
            Self::ExtraNumber(kind) => match kind.layout() {
                Layout::Piles => {
                    format!("is one number too many: {kind} takes at most {MAX_PILES}")
                }
                Layout::Line => format!("is one number too many: {kind} takes at most 1"),
                Layout::Heap => {
                    format!("is one number too many: {kind} is one pile, and chips has several")
                }
            },
            Self::NoSuchOption => {
                "is not an option: they are max=, take=, misere, first= and level=".into()
            }
            Self::Contradiction => "contradicts an earlier word".into(),
            Self::BadMax => format!("needs a whole number from 1 to {MAX_CHIPS}"),
            Self::BadTake => format!(
                "needs half, or up to {MAX_SET_LEN} counts from 1 to {MAX_SET_COUNT} with commas \
                 between"
            ),
            Self::OnlyMax(kind) => format!("is not for {kind}, which has only max="),
            Self::BadFirst => "needs me, other or computer".into(),
            Self::BadLevel => "needs easy, medium, perfect or learner".into(),
            Self::MisereUnsolved(take) => format!(
                "with {take} needs a single pile: with several, nimd has no exact way to find the \
                 best move"
            ),
            Self::NoFirstMove(kind, take) => {
                format!("allows no move, as it needs a pile of {} {}s", take.least(), kind.noun())
            }
            Self::TooLargeToLearn { .. } => {
                "That game has too many positions for the learner, which needs a smaller one".into()
            }
        }
    }

    fn example(self) -> String {
        match self {
            Self::BadSize(kind) => kind.facts().example.into(),
            Self::ExtraNumber(kind) if kind.layout() == Layout::Line => kind.facts().example.into(),
            Self::NoSuchGame | Self::BadPile | Self::ExtraNumber(_) => "chips 3 4 5".into(),
            Self::NoPiles => "chips 7, or chips 3 4 5".into(),
            Self::BadTwinSize => "chips 7".into(),
            Self::NoSuchOption => "chips 3 4 5 misere first=computer".into(),
            Self::Contradiction => "chips 7 max=3".into(),
            Self::BadMax => "squares 21 max=4".into(),
            Self::BadTake | Self::OnlyMax(_) => "stones 25 take=1,3,4".into(),
            Self::BadFirst => "chips 7 first=computer".into(),
            Self::BadLevel => "chips 7 level=easy".into(),
            Self::MisereUnsolved(take) => format!("stones 100 {take} misere"),
            Self::NoFirstMove(kind, take) => format!("{kind} {} {take}", take.least() * 5),
            Self::TooLargeToLearn { smaller } => smaller.title(),
        }
    }
}
