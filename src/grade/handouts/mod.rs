//! The two assignments that nimd is built around, chips and squares.

mod chips;
mod judge;
mod phrases;
mod reading;
mod squares;

pub use chips::Chips;
pub(super) use reading::verdicts;
pub use squares::Squares;
