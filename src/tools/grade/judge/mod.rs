//! Holds what a program showed in one game against the game's rules, a page at a time.
//!
//! The judge types nothing, and a `Reading` hands it the numbers on each page. So it can follow a
//! live game, or go over a recorded one to find out which reading fits a program.
//!
//! | file | judges |
//! |---|---|
//! | `start` | the size, and who moves first |
//! | `refusal` | an answer that must be refused |
//! | `legal_move` | whether a legal move was played |
//! | `round` | the rest of that page, and whether the game goes on |
//! | `computer` | the computer's reply |
//! | `positions` | the positions that are shown |

mod account;
mod computer;
mod legal_move;
mod positions;
mod refusal;
mod round;
mod start;
mod state;

pub use start::BadSize;
pub use state::{GameJudge, Stop};
