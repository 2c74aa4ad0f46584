//! How a room changes. Each file uses only those above it.

// One line each, so that rustfmt keeps them in this order.
pub mod pace;

pub mod scoring;

pub mod seating;

pub mod play;

pub mod lobby;

pub mod presence;

pub mod lesson;

pub mod people;
