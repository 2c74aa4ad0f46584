//! The game in English: rules, moves, hints, lessons and the handouts' sentences.
//!
//! The rest of `game` returns values, and this module words them. The text port, the pages and the
//! command line all take their words about a game from here.

mod describe;
mod explain;
pub mod handout;
mod moves;
mod practice;
mod spec_error;

pub use describe::{Description, RulesLine};
pub use explain::Solution;
pub use moves::{listed, listed_counts};

/// Prose is wrapped one short of a terminal's 80 columns, at which some wrap by themselves.
pub const WIDTH: usize = 79;
