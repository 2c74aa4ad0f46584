//! What a player was last shown. The dialogue compares this with the room to find what is new.

use super::narrator::Narrator;
use super::watch::Watch;
use crate::board::Frames;
use crate::room::{Question, SideActivity};

/// The player's own place in the room.
pub enum Screen {
    Arriving,
    /// They have just resumed, and have not been shown where they are.
    Returning,
    /// They are outside a closed room.
    Door,
    /// They are being asked for a game's size, or who starts a puzzle.
    Asked(Question),
    /// They have answered that question, and have not been shown its game.
    Answered,
    /// They are in a game, or at the menu after it.
    Seated(Narrator),
}

/// What covers the [`Screen`] for a while. Their own game waits behind it.
pub enum Overlay {
    None,
    /// They are choosing a match's size, or waiting for an opponent.
    Arranging(SideActivity),
    Watching(Box<Watch>),
    /// The class's board has the whole screen.
    Class(Frames),
}

impl Screen {
    pub fn game(&self) -> Option<&Narrator> {
        if let Self::Seated(own) = self { Some(own) } else { None }
    }
}

impl Overlay {
    pub fn activity(&self) -> Option<SideActivity> {
        match self {
            Self::None | Self::Class(_) => None,
            Self::Arranging(activity) => Some(*activity),
            Self::Watching(watch) => Some(SideActivity::Watching(watch.name)),
        }
    }

    pub fn watched_game(&self) -> Option<&Narrator> {
        if let Self::Watching(watch) = self { watch.narrator.as_ref() } else { None }
    }
}
