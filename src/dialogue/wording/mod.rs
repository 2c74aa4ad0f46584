//! The text of every message. Lines end in LF here, and a message's last line has no ending.

mod game;
mod help;
mod hint;
mod review;
mod room;

pub use help::RulesLine;
pub use hint::{Columns, hint_fields};
