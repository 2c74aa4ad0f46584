//! Grades students' programs by playing them.
//!
//! `download` finds the programs, and `exam` says what is right: the rules of chips, squares or an
//! instructor's file, and the handout's words. `examiner` then takes each program through these
//! steps:
//!
//! | step | where |
//! |---|---|
//! | Play a few unmarked games, and find which printed numbers are the game | `learning`, `reading` |
//! | Play each case, choosing answers by those numbers | `cases`, `game`, `terminal` |
//! | During each game, hold every reply against the rules and the handout | `judge`, `wording` |
//! | Compare the games: what is left to chance, and then their endings | `chance`, `verdict` |
//! | Trace faults to their causes, and add up the score | `causes`, `score` |
//!
//! `grader` keeps the best of a student's programs, and `report` writes the results.
//!
//! A game types into a `Terminal`, which has a `Seat` at an `Entrant`. The entrant is either a
//! `Runner`, which starts the program and talks to it through a `Session`, or a `Server`.
//!
//! | word | meaning |
//! |---|---|
//! | case | A named test, with a *plan* for each of its games. |
//! | check | Something that a program must do, such as refuse a bad pile. Checks carry the points. |
//! | page | All that a program prints between one answer and the next. |
//! | habits | What learning has found out about one program. |
//! | fault | Something that went wrong in one game. |
//! | charge | A fault, with the check that it costs. |
//! | problem | The charges that share a cause, as the report shows them. |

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
