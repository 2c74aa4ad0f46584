//! What a player was last shown. The dialogue compares this with the room to find what is new.

use super::narrator::Narrator;
use super::watch::Watch;
use crate::board::Frames;
use crate::game::Spec;
use crate::room::{Cursors, GameView, Puzzle, Question, SideActivity};

pub struct Shown {
    pub screen: Screen,
    /// The room counts a player's changes of location. This is the count that `screen` shows.
    pub location_id: u32,
    pub overlay: Overlay,
    /// The room counts changes of side activity too. This is the count that `overlay` shows.
    pub side_activity_id: u32,
}

/// The player's own place in the room.
pub enum Screen {
    Arriving,
    /// They have just resumed, and have not been shown where they are.
    Returning {
        /// The question at which they typed their code.
        typed_at: Option<Question>,
    },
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
    Arranging(Box<SideActivity>),
    Watching(Box<Watch>),
    /// The class's board has the whole screen.
    Class(Frames),
}

impl Shown {
    pub fn nothing() -> Self {
        Self {
            screen: Screen::Arriving,
            location_id: 0,
            overlay: Overlay::None,
            side_activity_id: 0,
        }
    }

    /// How much the player has been told of their own game, and of the one that they watch.
    pub fn cursors(&self) -> Cursors<'_> {
        Cursors {
            own: self.screen.game().map(|own| &own.cursor),
            watched: self.overlay.watched_game().map(|watched| &watched.cursor),
        }
    }

    /// The player's game, if it is going on and nothing covers it.
    pub fn open_game(&self) -> Option<&Narrator> {
        match (&self.overlay, &self.screen) {
            (Overlay::None, Screen::Seated(own)) if !own.cursor.ended => Some(own),
            _ => None,
        }
    }

    /// The puzzle for which the player is being asked who starts.
    pub fn puzzle_asked(&self) -> Option<Puzzle> {
        match (&self.overlay, &self.screen) {
            (Overlay::None, &Screen::Asked(Question::Order(puzzle))) => Some(puzzle),
            _ => None,
        }
    }

    /// The game that the player's last screen was about.
    pub fn game_in_view(&self) -> Option<Spec> {
        if let Some(watched) = self.overlay.watched_game() {
            return Some(watched.rules());
        }
        if let Some(offered) = self.overlay.activity().and_then(|activity| activity.game()) {
            return Some(offered.between_equals());
        }
        match &self.screen {
            Screen::Seated(own) => Some(own.rules()),
            Screen::Asked(Question::Size(game)) => Some(*game),
            Screen::Asked(Question::Order(puzzle)) => Some(*puzzle.setup),
            _ => None,
        }
    }

    pub fn is_class_board(&self) -> bool {
        matches!(self.overlay, Overlay::Class(_))
    }

    /// Input waits for the board's first frame, so that a script which leaves at once still sees one.
    pub fn awaits_first_frame(&self) -> bool {
        matches!(&self.overlay, Overlay::Class(frames) if !frames.has_begun())
    }
}

impl Screen {
    pub fn game(&self) -> Option<&Narrator> {
        if let Self::Seated(own) = self { Some(own) } else { None }
    }

    pub fn is_at(&self, game: &GameView) -> bool {
        self.game().is_some_and(|own| own.game.id == game.heading.id)
    }

    /// Notes that the connection has become another player.
    pub fn begin_return(&mut self) {
        let typed_at = match *self {
            Self::Asked(question) => Some(question),
            Self::Returning { typed_at } => typed_at,
            _ => None,
        };
        *self = Self::Returning { typed_at };
    }
}

impl Overlay {
    pub fn activity(&self) -> Option<SideActivity> {
        match self {
            Self::None | Self::Class(_) => None,
            Self::Arranging(activity) => Some(**activity),
            Self::Watching(watch) => Some(SideActivity::Watching(watch.name)),
        }
    }

    pub fn watched_game(&self) -> Option<&Narrator> {
        if let Self::Watching(watch) = self { watch.narrator.as_ref() } else { None }
    }
}
