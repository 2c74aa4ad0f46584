//! Puzzles that lead from a first lost game to the whole theory of Nim.
//!
//! The player is [`Side::Host`](super::Side), and a puzzle's `first` is what they chose.

mod bundles;
mod help;
mod miss;
mod opponent;
mod page;
mod progress;
#[cfg(test)]
mod simulation;
mod skill;
mod teaching;

pub use miss::Miss;
pub use opponent::resist;
pub use progress::{Outcome, Progress, STREAK_TO_MASTER, Standing};
pub use skill::{Skill, UnknownSkill};
pub use teaching::{Explanation, Introduction};
