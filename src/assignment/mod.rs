//! An instructor's own assignment: a `stones` game, who plays it, and the handout's sentences.
//!
//! This module only describes it. `dialogue` serves it and `grade` marks programs by it. Both take
//! the order of the sentences from here, so the served dialogue always gets full marks.

mod cue;
mod description;
mod file;
mod mistake;
mod says;
mod sentence;
#[cfg(test)]
pub mod tests;

pub use cue::Cue;
pub use description::{Assignment, BadAnswer, Opponent, SIZE_PLACEHOLDER};
pub use file::ReadFor;
pub use sentence::{Values, letters_and_digits};
