//! What has changed since the records were last handed a batch.

use crate::record::{Batch, Merge};
use crate::room::records::PlayerRecord;
use crate::room::{Date, Effects, Name, Part, PartKey, Room, RoomEvent};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Unsaved {
    /// All of the next batch but its players and parts.
    batch: Batch,
    players: FxHashMap<Name, PlayerRecord>,
    /// The parts that have changed, or `None` if the room has no name and so is not saved. A part is
    /// copied once for a batch, however often it changed.
    parts: Option<FxHashSet<Part>>,
}

impl Unsaved {
    pub fn new(is_lasting: bool) -> Self {
        let parts = is_lasting.then(|| Part::OF_EVERY_ROOM.into_iter().collect());
        Self { batch: Batch::default(), players: FxHashMap::default(), parts }
    }

    pub fn note(&mut self, room: &Room, effects: &Effects, today: Date) {
        for event in &effects.events {
            match event {
                RoomEvent::Finished(game) => self.batch.games.extend(game.record(today)),
                RoomEvent::Merged { guest, student } => {
                    self.players.remove(guest);
                    self.batch
                        .merges
                        .push(Merge { guest: guest.to_string(), student: student.to_string() });
                }
                RoomEvent::StudentDeleted(name) => {
                    self.players.remove(name);
                    self.batch.deleted_students.push(name.to_string());
                }
                _ => {}
            }
        }
        for &part in &effects.touched {
            self.note_part(part);
            if let Part::Player(name) = part
                && let Some(row) = room.record_of(name, today)
            {
                self.players.insert(name, row);
            }
        }
    }

    fn note_part(&mut self, part: Part) {
        if let Some(parts) = &mut self.parts {
            parts.insert(part);
        }
    }

    pub fn set_aside(&mut self, keys: &[PartKey]) {
        self.batch.set_aside.extend(keys);
    }

    pub fn games(&self) -> usize {
        self.batch.games.len()
    }

    /// Time passes without being a change, so it is saved only beside one, and at a stop.
    pub fn note_time(&mut self) {
        self.note_part(Part::Counters);
    }

    pub fn take(&mut self, room: &Room) -> Option<Batch> {
        if self.parts.as_ref().is_some_and(|parts| !parts.is_empty()) {
            self.note_time();
        }
        let parts = self.parts.iter_mut().flat_map(|parts| parts.drain());
        let batch = Batch {
            state: parts.map(|part| room.copy_of(part)).collect(),
            players: self.players.drain().map(|(_, row)| row).collect(),
            ..std::mem::take(&mut self.batch)
        };
        (!batch.is_empty()).then_some(batch)
    }
}
