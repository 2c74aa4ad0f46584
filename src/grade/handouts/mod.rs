//! The two assignments that nimd is built around, chips and squares.

mod chips;
mod judge;
mod phrases;
mod reading;
mod squares;

pub use chips::Chips;
pub use squares::Squares;
