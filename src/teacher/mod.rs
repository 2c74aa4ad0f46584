//! The teacher's prompt, `teach> `, on the server's own terminal or on any text connection.
//!
//! A command is a few words for a `TeacherAction`, the same that the HTTP API applies, or for one
//! of the console's views. The room's rules are not repeated here.

// What the commands share. Each of these uses only those before it.
mod words;

mod time;

mod table;

mod directory;

mod step;

// The commands themselves.
mod activities;
mod class_list;
mod files;
mod lesson;
mod lists;
mod people;
mod replay;
mod student;

// The table of commands, and the conversation that reads them.
mod commands;
mod completion;
mod prompt;

pub use completion::completions;
pub use prompt::{PROMPT, TeacherPrompt};
pub use time::read_time;
pub use words::{doing, title, trouble};
