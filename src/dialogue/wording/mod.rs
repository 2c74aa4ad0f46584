//! The text of every message.

mod game;
mod help;
mod hint;
mod review;
mod room;

pub use help::RulesLine;
pub use hint::{Columns, hint_fields};
