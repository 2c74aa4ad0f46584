//! Finds the programs to grade among files, folders and zips, and whose they are.
//!
//! A *download* is a folder or a zip of a class's work. An *entry* is a file or a folder at its top.
//!
//! | step | where |
//! |---|---|
//! | Unpack the download, get past the folders that only wrap it, and list its entries | `opening`, `archive`, `listing` |
//! | Read from the entries' names whose each one is | `names`, `layout` |
//! | Refuse a download in which that is not clear | `doubts` |
//! | Make a `Submission` for each row of marks | `by_student`, or `by_file` with `beside` |

mod archive;
mod beside;
mod by_file;
mod by_student;
mod doubts;
mod finder;
mod kinds;
mod layout;
mod listing;
mod names;
mod opening;
mod submission;
mod words;

pub use finder::{Finder, is_same_file};
pub use submission::{Program, Student, Submission};
