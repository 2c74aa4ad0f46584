//! A multiplayer text server for teaching the game of Nim.
//!
//! The `nimd` program is the product. This library lets a test or another program run the same
//! [`Server`] from [`Settings`], and use the rules and the solver in [`game`].

#[macro_use]
mod text;

mod cli;
mod client;
mod config;
mod dialogue;
mod driver;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
pub mod game;
mod net;
mod record;
mod room;
#[allow(dead_code)]
mod roster;
#[cfg(test)]
mod scenarios;
mod server;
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
