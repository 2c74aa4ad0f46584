//! The text of every message.

mod game;
mod help;
mod hint;
mod losses;
mod practice;
mod refusal;
mod review;
mod room;
pub mod sentences;
mod tournament;

pub use game::summary_of;
pub use help::{COMMANDS, CommandHelp, MENU, MenuItem, PUZZLE_MENU, TOURNAMENT_MENU, Topic};
pub use hint::HintView;
pub use losses::MOST_NAMED;
pub use review::Review;
