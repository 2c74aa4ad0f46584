//! A multiplayer text server for teaching the game of Nim.
//!
//! The `nimd` program is the product. This library lets a test or another program run the same
//! [`Server`] from [`Settings`], and use the rules and the solver in [`game`].

#[macro_use]
mod text;

mod blocking;
mod cli;
mod client;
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
#[cfg(any(test, fuzzing))]
mod tests;
mod web;

#[doc(hidden)]
pub use cli::main;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use client::properties::{grading as fuzz_grading, players as fuzz_players};
pub use config::{Settings, SettingsError};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use roster::properties::roster as fuzz_roster;
pub use server::{Server, StartError};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use tests::fuzzing;
