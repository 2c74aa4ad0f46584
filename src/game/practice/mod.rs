//! Puzzles that lead from a first lost game to the whole theory of Nim.
//!
//! The player is [`Side::Host`](super::Side), and a puzzle's `first` is what they chose.

mod miss;
mod opponent;
mod progress;
#[cfg(test)]
mod simulation;
mod skill;

pub use miss::{Explanation, Miss};
pub use opponent::resist;
pub use progress::{Outcome, Progress, STREAK_TO_MASTER, Standing};
pub use skill::{Introduction, Skill, UnknownSkill};
