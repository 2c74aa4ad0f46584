//! Finds the game in what a program printed. Words are only labels here, in any language.
//!
//! A page is cut into clauses. A clause's *shape* is its letters, with a *slot* for each number.
//! A [`Reading`] says which slots hold the pile, the computer's count and so on. `learning` finds
//! that out for each program.

mod clause;
mod offers;
mod page;
mod piles;
mod sights;
mod slots;
mod words;

pub use clause::{Clause, Notation, clauses_of, shape_of};
pub use offers::offered_answers;
pub use page::{Page, Place, Quote};
pub use piles::ChipStyle;
pub use sights::{Sight, Sights, Stage};
pub use slots::{Reading, Role, Slot};
pub use words::{NAMES, is_among, is_digits, words};
