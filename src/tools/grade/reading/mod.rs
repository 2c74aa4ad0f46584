//! Finds the game in what a program printed. Words are only labels here, in any language.
//!
//! A reply is cut into clauses. A clause's *shape* is its letters, with a *slot* for each number.
//! A [`Reading`] says which slots hold the pile, the computer's count and so on. `learning` finds
//! that out for each program.

mod clause;
mod page;
mod piles;
mod slots;
mod words;

pub use clause::{Clause, Notation, clauses_of, shape_of};
pub use page::Page;
pub use piles::ChipStyle;
pub use slots::{Reading, Role, Sight, Sights, Slot, Stage};
pub use words::{NAMES, is_among, offered_answers, words};
