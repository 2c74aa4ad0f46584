//! Everything that the server says, as typed messages. `Serialize` gives the fields of the bot
//! protocol, and `Wording` gives the text, so the two cannot drift apart.
//!
//! Types, fields and their values are only ever added to.

mod game_message;
mod message;
mod perspective;
mod problem;
mod wording;
mod wrap;
mod writer;

pub use game_message::{About, Content, GameMessage, LastMove, MoveFacts, MoveKind, Opening};
pub use message::{Client, Farewell, Info, Message, PROTOCOL, Prompt};
pub use perspective::{By, Perspective};
pub use problem::{MAX_LINE, Problem};
pub use wording::{
    ALL_COMMANDS, CommandHelp, FIRST_COMMANDS, HintView, MENU, MOST_NAMED, MenuItem, PUZZLE_MENU,
    Review, TOURNAMENT_MENU, Topic, sentences, summary_of,
};
pub use writer::{MessageWriter, Wording, parting_words, with_line_ends_for};
