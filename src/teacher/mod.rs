//! The teacher's prompt, `teach> `, on the server's own terminal or on any text connection.
//!
//! A command is a few words for a `TeacherAction`, the same that the HTTP API applies, or for one
//! of the console's views. The room's rules are not repeated here.

mod activities;
mod commands;
mod lesson;
mod lists;
mod people;
mod prompt;
mod replay;
mod table;

pub use prompt::TeacherPrompt;

/// What a command did, or why it did nothing.
type Outcome = anyhow::Result<String>;

/// `1 player`, `28 players`.
fn number_of(count: usize, noun: &str) -> String {
    crate::text::counted(count as u64, noun)
}
