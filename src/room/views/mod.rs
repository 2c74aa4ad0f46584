//! Copies of what someone may see of the room. None of them changes it.

pub mod board;
pub mod card;
pub mod console;
pub mod controls;
pub mod lists;
pub mod player;
pub mod records;
pub mod tournament;
