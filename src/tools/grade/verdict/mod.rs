//! Judges whether a program names the right winner.
//!
//! Games that one side won must end differently from games that the other side won. Only which way
//! round they are needs words: the handout's own, or plain English. Failing both, a person must
//! read them.

mod endings;
mod english;

pub use endings::judge_endings;
pub use english::winners_in;
