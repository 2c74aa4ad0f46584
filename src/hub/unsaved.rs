//! What has changed since the records were last handed a batch.

use crate::record::{Batch, Merge};
use crate::room::records::PlayerRow;
use crate::room::{Date, Effects, Event, Name, Part, Room, StateKey};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Unsaved {
    /// All of the next batch but its players and parts.
    batch: Batch,
    players: FxHashMap<Name, PlayerRow>,
    /// `None` unless the room itself is saved. A part is copied once a batch, however often it changed.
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
                Event::Finished(game) => self.batch.games.extend(game.record(today)),
                Event::Merged { guest, student } => {
                    self.players.remove(guest);
                    let (guest, student) = (guest.to_string(), student.to_string());
                    self.batch.merges.push(Merge { guest, student });
                }
                Event::StudentDeleted(name) => {
                    self.players.remove(name);
                    self.batch.deleted_students.push(name.to_string());
                }
                _ => {}
            }
        }
        for &part in &effects.touched {
            self.parts.as_mut().map(|parts| parts.insert(part));
            if let Part::Player(name) = part {
                self.players.extend(room.record_of(name, today).map(|row| (name, row)));
            }
        }
    }

    pub fn set_aside(&mut self, keys: &[StateKey]) {
        self.batch.set_aside.extend(keys);
    }

    pub fn games(&self) -> usize {
        self.batch.games.len()
    }

    /// Time passes without being a change, so it is saved only beside one, and at a stop.
    pub fn note_time(&mut self) {
        self.parts.as_mut().map(|parts| parts.insert(Part::Counters));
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
