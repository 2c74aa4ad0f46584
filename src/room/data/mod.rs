//! What a room is made of. Nothing here knows the room as a whole.

pub mod class_tree;
pub mod code_spotting;
pub mod cursor;
pub mod lesson;
pub mod live_game;
pub mod match_clock;
pub mod name;
pub mod notice;
pub mod player;
pub mod players;
pub mod practice;
pub mod recent_games;
pub mod resume_code;
pub mod scores;
pub mod time;
pub mod tournament;

/// Keeps what is at its default out of a saved room.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
