//! Grades students' programs by playing them.
//!
//! `download` finds the programs. A `Rulebook` says what is right: the rules of chips, squares or
//! an instructor's file, and the handout's words. Three types then share the work:
//!
//! | type | its job |
//! |---|---|
//! | `ClassGrader` | Has every student's programs graded, and keeps the best of each student's. |
//! | `ProgramGrader` | Takes one program through the steps below. |
//! | `GameJudge` | Follows one game, and holds each page against the rules. |
//!
//! | step | where |
//! |---|---|
//! | Play a few unmarked games, and find which printed numbers are the game | `learning`, `reading` |
//! | Play each case, choosing answers by those numbers | `cases`, `playing`, `game` |
//! | During each game, hold every page against the rules and the handout | `judge`, `wording` |
//! | Compare the games: what is left to chance, and then their endings | `chance`, `verdict` |
//! | Trace faults to their causes, and add up the score | `causes`, `score` |
//!
//! `report` writes the results.
//!
//! A game types into a `Terminal`, which has a `Link` to the `Subject`. The subject is either a
//! `Runner`, which starts the program as a `Process`, or a `RemoteServer`.
//!
//! | word | meaning |
//! |---|---|
//! | subject | What is being graded: a program or a server. |
//! | case | A named test, with a *plan* for each of its games. |
//! | check | Something that a program must do, such as refuse a bad pile. Checks carry the points. |
//! | answer | A line that the grader types. |
//! | printout | All that a program prints between one answer and the next. |
//! | page | A printout that has been cut up for reading. |
//! | play | A move that was typed or announced, which need not be legal. |
//! | reply | The move of the program's computer. |
//! | round | A person's move and the reply to it. The start of a game is round 0, with no move by the person. |
//! | exact | Said of chips and squares, whose handouts fix every reply and every position shown. |
//! | habits | What learning has found out about one program. |
//! | fault | Something that went wrong in one game. Its *finding* says what. |
//! | unsure | Said of a fault that may only be the grader's failure to read. A person decides it. |
//! | suspect | A refusal, or a second player, that may be the real cause of a fault. |
//! | charge | A fault, with the check that it costs. |
//! | problem | The charges that share a cause, as the report shows them. |

mod cases;
mod causes;
mod chance;
mod check;
mod checklist;
mod class_grader;
mod conditions;
mod download;
mod excerpt;
mod fault;
mod finding;
mod game;
mod habits;
mod judge;
mod learning;
mod played;
mod playing;
mod position;
mod process;
mod program_grader;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod reading;
mod report;
mod result;
mod rulebook;
mod runner;
mod score;
mod screen;
mod server;
mod source_rules;
mod terminal;
mod trial;
mod two_players;
mod verdict;
mod weights;
mod wording;

pub use class_grader::ClassGrader;
pub use conditions::Conditions;
pub use download::{Finder, Submission, is_same_file};
pub use program_grader::ProgramGrader;
pub use report::{Format, feedback_files, write_report, write_table};
pub use result::Graded;
#[cfg(test)]
pub use result::Status;
pub use rulebook::Rulebook;
pub use server::RemoteServer;
pub use weights::Weights;
