//! The one judge. It holds what a program showed against the game's rules, a page at a time.
//!
//! The judge types nothing and reads no sentence: a `Reading` hands it numbers. So it can follow a
//! live game, or go over a recorded one to find out which reading fits a program.
//!
//! | file | judges |
//! |---|---|
//! | `start` | the size, and who moves first |
//! | `round` | a legal move, and the end of the game |
//! | `positions` | the positions that are shown |
//! | `computer` | the computer's move |
//! | `refusal` | an answer that must be refused |

mod account;
mod computer;
mod positions;
mod refusal;
mod round;
mod start;
mod state;

pub use state::{GameJudge, Stop};
