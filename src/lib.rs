//! A multiplayer text server for teaching the game of Nim.
//!
//! The `nimd` program is the product. This library lets a test or another program run the same
//! [`Server`] from [`Settings`], and use the rules and the solver in [`game`].

mod text;

mod assignment;
mod board;
mod cli;
mod config;
mod dialogue;
mod driver;
pub mod game;
mod hub;
mod net;
mod protocol;
mod record;
mod room;
mod roster;
mod server;
mod teacher;
#[cfg(any(test, fuzzing))]
mod tests;
mod tools;
mod web;

#[doc(hidden)]
pub use cli::main;
pub use config::{Settings, SettingsError};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use roster::properties::roster as fuzz_roster;
pub use server::{Server, StartError};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use tests::fuzzing;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use tools::check::properties::players as fuzz_players;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use tools::grade::properties::grading as fuzz_grading;
