//! The rules of Nim, and an exact solver.
//!
//! Chips and squares are one game: piles, with an optional most per move. Squares is a single
//! pile with a most of three. Nothing here knows a socket, a clock or ambient randomness.
//!
//! ```
//! use nimd::game::{Move, Spec};
//!
//! let game: Spec = "chips 3 4 5".parse()?;
//! let piles = game.piles().expect("this game names its piles");
//! let winning: Vec<Move> = game.rules().winning_moves(&piles).collect();
//! assert_eq!(winning, [Move { pile: 1, count: 2 }]);
//! # Ok::<(), nimd::game::SpecError>(())
//! ```

mod chip_row;
mod computer;
mod describe;
mod hint;
mod history;
pub(crate) mod learner;
mod piles;
pub(crate) mod practice;
mod rules;
mod saved;
mod solver;
mod spec;
mod spec_parser;
pub(crate) mod swiss;
mod tree;

pub use chip_row::ChipRow;
pub use piles::{Move, Piles};
pub use rules::{IllegalMove, Rules};
pub use spec::Spec;
pub use spec_parser::SpecError;

pub(crate) use computer::Level;
pub(crate) use describe::Description;
pub(crate) use hint::{Hint, Principle};
pub(crate) use history::{Game, SCRIPT_PACE};
pub(crate) use piles::{MAX_CHIPS, MIN_SIZE};
pub(crate) use spec::{Kind, Setup, Side};
pub(crate) use tree::{Node, Tree};
