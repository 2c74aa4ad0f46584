//! The room as a value: who is here, what they play, the scores and the lesson.
//!
//! Players and games live in maps and name each other by id. Time and randomness are passed in.
//! [`Room::apply`] is the only way to change it, and reports everything that it touched.

// Each module uses only those above it. The blank lines keep rustfmt from sorting them.
mod data;

mod refusal;

mod effects;

mod state;

mod tournament_state;

mod change;

mod rules;

mod activities;

mod action;

mod apply;

mod views;

mod saved;

#[cfg(test)]
mod tests;

pub use action::{PlayerAction, ServerAction, TeacherAction};
pub use activities::learner::LearnerView;
pub use activities::practice::ClassProgress;
pub use activities::tournament::MAX_ROUNDS;
pub use apply::Action;
pub use data::class_tree::{NodeView, TreeView};
pub use data::code_spotting::{code_candidates, mask_codes};
pub use data::cursor::{Cursor, GameDelta, GameEvent};
pub use data::lesson::SwitchChange;
pub use data::live_game::{Award, Ending, GameId, Purpose, Reason};
pub use data::name::Name;
pub use data::notice::{ChallengeEnd, ChallengeView, Dismissal, Notice};
pub use data::player::{Location, MAX_REAL_NAME, Question, SideActivity, Who};
pub use data::practice::{ProgressReport, Puzzle, PuzzleReport, SkillReport};
pub use data::resume_code::ResumeCode;
pub use data::time::{Date, Now, Time};
pub use data::tournament::{Field, TournamentState, TournamentStatus, TournamentTerms};
pub use effects::{Effects, FinishedGame, Part, Receipt, RoomEvent};
pub use refusal::{
    ChallengeLimit, Feature, NOT_IN_GAME, NotNow, ROOM_CLOSED, Refusal, TeacherError,
};
pub use rules::lesson::{MAX_ANNOUNCEMENT, When};
pub use rules::people::MAX_STUDENTS;
pub use saved::{Carried, Damage, LoadError, PartKey, Repair, SavedPart, SavedRoom, seed_in};
pub use state::Room;
#[cfg(test)]
pub use tests::FaultyAction;
pub use views::board::Board;
pub use views::card::{COMPUTER, Card, NO_WINNER, Replay, Sentence};
#[cfg(test)]
pub use views::console::Census;
pub use views::console::{LessonView, PlayerRow, RecentGame, Slip, Stuck};
pub use views::controls::Controls;
pub use views::lists::{Doing, Entry, LeagueView, PlayerList, Scores};
pub use views::losses::{Losses, LostResults};
pub use views::player::{Cursors, GameHeading, GameView, PlayerView, Profile};
pub use views::records;
pub use views::tournament::{Row, Standings, Summary, TournamentOnBoard, TournamentView};
