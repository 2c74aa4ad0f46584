//! What an action has done. Waking and saving both follow from this, so neither can be forgotten.

use super::data::live_game::{GameId, LiveGame};
use super::data::name::Name;
use super::data::notice::{Dismissal, Notice};
use super::data::player::Who;
use crate::game::{Setup, Side};
use std::sync::Arc;

#[derive(Debug, Default)]
pub struct Effects {
    /// The parts of the room that changed or are gone.
    pub touched: Vec<Part>,
    /// The events, in the order in which they happened.
    pub events: Vec<RoomEvent>,
    pub receipt: Receipt,
}

/// A piece of the room that is saved on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Counters,
    Lesson,
    Results,
    Player(Name),
    Game(GameId),
    Tournament,
    Learner(u64),
}

impl Part {
    pub const OF_EVERY_ROOM: [Self; 3] = [Self::Counters, Self::Lesson, Self::Results];
}

#[derive(Debug)]
pub enum RoomEvent {
    /// The connection that acted now holds this new player.
    Arrived(Name),
    Told(Name, Notice),
    /// A notice for everyone who is connected and inside.
    ToldAll(Notice),
    Finished(Box<FinishedGame>),
    /// The player's connection, if there is one, no longer holds them.
    Released(Name, Option<Dismissal>),
    /// The connection that held the first player now holds the second.
    HandedOver(Name, Name),
    Merged {
        guest: Name,
        student: Name,
    },
    StudentDeleted(Name),
}

/// A copy of a game, because the room may delete it before its players have been told the end.
#[derive(Debug)]
pub struct FinishedGame {
    pub live: LiveGame,
    /// The players by side, as the public may see them.
    pub players: [Option<Who>; 2],
    /// The players by side, as the records keep them.
    pub participants: [Option<Participant>; 2],
    pub watchers: Vec<(Name, Side)>,
}

#[derive(Clone, Debug)]
pub struct Participant {
    pub name: String,
    pub real_name: Option<Arc<str>>,
    pub bot: bool,
    pub is_student: bool,
}

/// What the room tells whoever acted, beyond the changes that their view shows.
#[derive(Debug, Default, PartialEq)]
pub enum Receipt {
    #[default]
    Done,
    /// Who arrived or was turned away, or whose challenge was declined.
    Player(Name),
    Paired {
        game: Setup,
        matches: usize,
        odd: Option<Name>,
    },
    /// How many were added, or removed.
    Count(usize),
}

impl Receipt {
    pub fn count(&self) -> usize {
        if let Self::Count(count) = *self { count } else { 0 }
    }
}
