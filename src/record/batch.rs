//! What the server hands over to be saved.

use super::RoomAddresses;
use crate::room::records::{Finished, PlayerRecord};
use crate::room::{PartKey, SavedPart};
use std::collections::{BTreeMap, HashMap};

/// Changes that are written together or not at all.
#[derive(Default)]
pub struct Batch {
    pub games: Vec<Finished>,
    pub players: Vec<PlayerRecord>,
    pub merges: Vec<Merge>,
    /// The generated names of students who were deleted for good.
    pub deleted_students: Vec<String>,
    /// Damaged parts of a named room, to be moved out of the way before `state` is written.
    pub set_aside: Vec<PartKey>,
    /// Parts of a named room; `None` deletes one. Of two with one key, the later wins.
    pub state: Vec<(PartKey, Option<Box<dyn SavedPart>>)>,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
            && self.players.is_empty()
            && self.merges.is_empty()
            && self.deleted_students.is_empty()
            && self.set_aside.is_empty()
            && self.state.is_empty()
    }
}

/// The guest's games, in all the room's runs, become the student's. Both are generated names.
pub struct Merge {
    pub guest: String,
    pub student: String,
}

/// The batches that wait for the disk, merged. Only the latest copy of each player and part is kept.
#[derive(Default)]
pub(super) struct Pending {
    pub games: Vec<Finished>,
    pub players: HashMap<String, PlayerRecord>,
    pub merges: Vec<Merge>,
    pub deleted_students: Vec<String>,
    pub set_aside: Vec<PartKey>,
    pub state: BTreeMap<PartKey, Option<Box<dyn SavedPart>>>,
    pub web_port: Option<u16>,
    pub addresses: Option<RoomAddresses>,
    /// This write, and all before it, must reach the disk itself.
    pub wants_sync: bool,
}

impl Pending {
    /// Whether there is nothing for the writer to do.
    pub fn is_empty(&self) -> bool {
        !self.has_changes()
            && self.web_port.is_none()
            && self.addresses.is_none()
            && !self.wants_sync
    }

    /// Whether something of the lesson would be lost, if this were never written.
    pub fn has_changes(&self) -> bool {
        !self.games.is_empty()
            || !self.players.is_empty()
            || !self.merges.is_empty()
            || !self.deleted_students.is_empty()
            || !self.set_aside.is_empty()
            || !self.state.is_empty()
    }

    pub fn absorb(&mut self, later: Self) {
        self.games.extend(later.games);
        self.players.extend(later.players);
        self.merges.extend(later.merges);
        self.deleted_students.extend(later.deleted_students);
        self.set_aside.extend(later.set_aside);
        self.state.extend(later.state);
        self.wants_sync |= later.wants_sync;
        self.web_port = later.web_port.or(self.web_port);
        self.addresses = later.addresses.or(self.addresses.take());
    }
}
