//! Grades students' programs by playing them.
//!
//! An [`Assignment`] says what to type and what is right. Everything else here serves any
//! assignment: running a program, keeping the account of its faults, scoring it and reporting.

mod assignment;
mod conditions;
mod download;
mod examiner;
mod from_file;
mod grader;
mod habits;
mod handouts;
mod played;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod referee;
#[cfg(any(test, fuzzing))]
mod replay;
mod report;
mod result;
mod runner;
mod score;
mod screen;
mod session;
mod source_rules;
mod trial;
mod wording;

pub use assignment::Assignment;
pub use conditions::Conditions;
pub use download::{Finder, Submission, is_same_file};
pub use from_file::FromFile;
pub use grader::Grader;
pub use handouts::{Chips, Squares};
pub use report::{Format, feedback_files, write_report, write_table};
pub use result::Graded;
