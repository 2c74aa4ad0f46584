//! The text of every message.

mod captions;
mod game;
mod help;
mod hint;
mod lists;
mod losses;
mod news;
mod practice;
mod refusal;
mod review;
mod room;
pub mod sentences;
mod tournament;

pub use captions::Captions;
pub use game::summary_of;
pub use help::{
    ALL_COMMANDS, CommandHelp, FIRST_COMMANDS, MENU, MenuItem, PUZZLE_MENU, TOURNAMENT_MENU, Topic,
};
pub use hint::HintView;
pub use losses::MOST_NAMED;
pub use review::Review;
