//! The subcommands that the server never runs: they are its clients, or run other people's programs.

pub mod check;
pub mod connect;
pub mod grade;
pub mod load;
pub mod program;
