//! What a program is marked against: one game's rules, and the handout that describes it.

mod handout;
mod phrases;
mod play;

pub use handout::{COUNT_HINT, LEFT_HINT, MOVER_HINT, Occasion, PILE_HINT};
pub use phrases::{BAD_PILE, GROUPS_OF_FIVE, PILE_AGAIN};
pub use play::{Rulebook, Sizing, Topic};
