//! How a room changes. Each file uses only those above it.

// The blank lines keep rustfmt from sorting them.
pub mod pace;

pub mod scoring;

pub mod seating;

pub mod play;

pub mod lobby;

pub mod presence;

pub mod time_limits;

pub mod lesson;

pub mod restart;

pub mod people;
