//! Grades students' programs by playing them.
//!
//! One program goes through these steps, which `examiner` takes in order:
//!
//! | step | where |
//! |---|---|
//! | Say what is right: the rules of chips, squares or a file, and the handout's words | `exam` |
//! | Play a few games blind, and find which printed numbers are the game | `learning`, `reading` |
//! | Play each case, choosing answers by those numbers | `cases`, `game`, `terminal` |
//! | Hold every reply against the rules | `judge` |
//! | Compare the games: their endings, and what is left to chance | `verdict`, `chance` |
//! | Trace faults to their causes, add up the score and report | `causes`, `score`, `report` |
//!
//! Around that, `download` finds the programs and `grader` chooses among a student's. `runner`
//! starts a program for each game, and `server` connects to a server instead.

mod cases;
mod causes;
mod chance;
mod check;
mod conditions;
mod download;
mod exam;
mod examiner;
mod game;
mod grader;
mod habits;
mod judge;
mod learning;
mod played;
mod position;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod reading;
mod report;
mod result;
mod runner;
mod score;
mod screen;
mod server;
mod session;
mod source_rules;
mod terminal;
mod trial;
mod verdict;
mod weights;
mod wording;

pub use conditions::Conditions;
pub use download::{Finder, Submission, is_same_file};
pub use exam::Exam;
pub use examiner::Examiner;
pub use grader::Grader;
pub use report::{Format, feedback_files, write_report, write_table};
pub use result::Graded;
#[cfg(test)]
pub use result::Status;
pub use server::Server;
pub use weights::Weights;
