//! Finds the programs to grade among files, folders and zips, and whose they are.
//!
//! `listing` and `archive` say what is there, `names` and `layout` whose it is, and `by_file` and
//! `by_student` make the rows.

mod archive;
mod by_file;
mod by_student;
mod finder;
mod kinds;
mod layout;
mod listing;
mod names;
mod submission;
mod words;

pub use finder::{Finder, is_same_file};
pub use submission::{File, Student, Submission};
