//! What the server hands over to be saved.

use crate::game::{Game, Side};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::SystemTime;

/// Changes that are written together or not at all.
#[derive(Default)]
pub struct Batch {
    pub games: Vec<Finished>,
    pub players: Vec<PlayerRow>,
    pub merges: Vec<Merge>,
    /// Parts of a named room; `None` deletes one. Of two with one key, the later wins.
    pub state: Vec<(StateKey, Option<Box<dyn SavedPart>>)>,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
            && self.players.is_empty()
            && self.merges.is_empty()
            && self.state.is_empty()
    }
}

/// Names a part of a room. What the kinds mean is the room's business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateKey {
    pub kind: u8,
    pub id: u64,
}

/// It becomes JSON on the writer's thread, so that play does not pay for that.
pub trait SavedPart: Send {
    fn to_json(&self) -> String;
}

impl<T: serde::Serialize + Send> SavedPart for T {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a room's parts have keys that JSON can hold")
    }
}

/// A game that is over, as the records keep it. A forfeit may have no moves.
pub struct Finished {
    pub number: u64,
    pub started: SystemTime,
    pub ended: SystemTime,
    pub game: Game,
    /// By side; `None` is the computer.
    pub players: [Option<Participant>; 2],
    pub winner: Option<Side>,
    pub reason: &'static str,
    pub assisted: bool,
    /// `free`, `round`, `practice` or `tournament`.
    pub purpose: &'static str,
    pub tournament: Option<u32>,
    pub round: Option<u32>,
}

pub struct Participant {
    pub name: String,
    pub real_name: Option<Arc<str>>,
    pub bot: bool,
    pub is_student: bool,
}

/// The latest facts about a player.
#[derive(Default)]
pub struct PlayerRow {
    pub name: String,
    pub real_name: Option<Arc<str>>,
    pub bot: bool,
    pub student: Option<StudentRow>,
    /// When they were last here. They belong to this run only if that was during it.
    pub seen: Option<SystemTime>,
    pub skills: Vec<SkillRow>,
    /// A running total that never falls. After a merge it includes the guest's.
    pub byes: u32,
}

pub struct StudentRow {
    pub id: Option<String>,
    /// Empty while they are removed.
    pub code: String,
}

/// Running totals of practice.
pub struct SkillRow {
    pub skill: &'static str,
    pub bot: bool,
    pub attempts: u32,
    pub solved: u32,
    pub mastered: Option<SystemTime>,
}

/// The guest's games, in all the room's runs, become the student's. Both are generated names.
pub struct Merge {
    pub guest: String,
    pub student: String,
}

/// Batches that wait for the disk, as one. Only the latest of each player and part is held.
#[derive(Default)]
pub(super) struct Pending {
    pub games: Vec<Finished>,
    pub players: HashMap<String, PlayerRow>,
    pub merges: Vec<Merge>,
    pub state: BTreeMap<StateKey, Option<Box<dyn SavedPart>>>,
    pub web_port: Option<u16>,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
            && self.players.is_empty()
            && self.merges.is_empty()
            && self.state.is_empty()
            && self.web_port.is_none()
    }

    pub fn absorb(&mut self, later: Self) {
        self.games.extend(later.games);
        self.players.extend(later.players);
        self.merges.extend(later.merges);
        self.state.extend(later.state);
        self.web_port = later.web_port.or(self.web_port);
    }
}
