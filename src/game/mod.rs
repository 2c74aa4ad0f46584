//! The rules of Nim, and an exact solver.
//!
//! Chips, squares and stones are one game: piles, and a rule for how many a move may take. Nothing
//! here uses a socket, a clock or a global source of randomness.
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
pub(crate) mod english;
mod hint;
mod history;
mod kind;
pub(crate) mod learner;
mod level;
mod pattern;
mod piles;
pub(crate) mod practice;
mod rules;
mod saved;
mod solver;
mod spec;
mod spec_parser;
pub(crate) mod swiss;
mod take;
mod tree;

pub use chip_row::ChipRow;
pub use piles::{Move, Piles};
pub use rules::{IllegalMove, Rules};
pub use spec::Spec;
pub use spec_parser::SpecError;

pub(crate) use english::Description;
pub(crate) use hint::{Hint, Principle};
pub(crate) use history::Game;
pub(crate) use kind::{Kind, Layout};
pub(crate) use level::Level;
pub(crate) use pattern::Pattern;
pub(crate) use piles::{MAX_CHIPS, MIN_SIZE};
pub(crate) use rules::Takes;
pub(crate) use solver::Solver;
pub(crate) use spec::{Setup, Side};
pub(crate) use take::{MAX_SET_COUNT, Take};
pub(crate) use tree::{Node, Tree};
