//! Copies of what someone may see of the room. None of them changes it.

pub mod board;
pub mod card;
pub mod class_list;
pub mod console;
pub mod controls;
pub mod lists;
pub mod losses;
pub mod player;
pub mod records;
pub mod tournament;
mod wall;
