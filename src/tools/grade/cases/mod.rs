//! The games that every program is asked to play.

mod chips;
mod goals;
mod plan;
mod squares;
mod steering;
mod stones;

pub use plan::{Case, Plan};
pub use steering::Steering;

use super::rulebook::{Rulebook, Topic};

/// `asks_size` says whether the program asks for the size, where a file leaves that open.
pub fn cases(rulebook: &Rulebook, asks_size: bool) -> Vec<Case> {
    match &rulebook.topic {
        Topic::Chips => chips::cases(),
        Topic::Squares => squares::cases(),
        Topic::Stones(assignment) => stones::cases(rulebook, assignment, asks_size),
    }
}
