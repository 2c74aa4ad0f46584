//! A room as parts that are saved one by one, and put together again.
//!
//! Saved parts must load in every later release: give each new field a default, and rename none.

mod repair;

pub use repair::Repair;

use super::data::live_game::{GameId, LiveGame};
use super::data::name::Name;
use super::data::player::Player;
use super::data::tournament::Tournament;
use super::effects::Part;
use super::state::{Counters, Room, TrainedLearner};
use super::views::records::PlayerRecord;
use serde::de::DeserializeOwned;

const COUNTERS: u8 = 0;
const LESSON: u8 = 1;
const RESULTS: u8 = 2;
const PLAYER: u8 = 3;
const GAME: u8 = 4;
const TOURNAMENT: u8 = 5;
const LEARNER: u8 = 6;

/// The key under which a part is stored. The kinds are the constants above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartKey {
    pub kind: u8,
    pub id: u64,
}

/// A copy of a part. It is serialized later, on the writer's thread, so that play does not wait.
pub trait SavedPart: Send {
    fn to_json(&self) -> String;
}

impl<T: serde::Serialize + Send> SavedPart for T {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a room's parts have keys that JSON can hold")
    }
}

/// The seed of the generated names, from a room's saved counters.
pub fn seed_in(counters: &str) -> Option<u64> {
    serde_json::from_str::<Counters>(counters).ok().map(|counters| counters.seed)
}

impl PartKey {
    pub fn of(part: Part) -> Self {
        let (kind, id) = match part {
            Part::Counters => (COUNTERS, 0),
            Part::Lesson => (LESSON, 0),
            Part::Results => (RESULTS, 0),
            Part::Player(name) => (PLAYER, name.number()),
            Part::Game(id) => (GAME, id.0),
            Part::Tournament => (TOURNAMENT, 0),
            Part::Learner(id) => (LEARNER, id),
        };
        Self { kind, id }
    }

    /// `None` for a kind that this release does not know.
    pub fn part(self) -> Option<Part> {
        Some(match self.kind {
            COUNTERS => Part::Counters,
            LESSON => Part::Lesson,
            RESULTS => Part::Results,
            PLAYER => Part::Player(Name::from_number(self.id)),
            GAME => Part::Game(GameId(self.id)),
            TOURNAMENT => Part::Tournament,
            LEARNER => Part::Learner(self.id),
            _ => return None,
        })
    }
}

/// All that the records have of a room. What is not in `parts` serves to check and mend them.
#[derive(Default)]
pub struct SavedRoom {
    pub parts: Vec<(PartKey, String)>,
    pub students: Vec<PlayerRecord>,
    /// The generated names that the room's records use.
    pub recorded_names: Vec<String>,
    pub last_recorded_game: u64,
}

/// What was wrong with a saved room.
#[derive(Debug, Default)]
pub struct Damage {
    /// Parts that could not be read or used. The records keep a copy of each.
    pub set_aside: Vec<PartKey>,
    /// Parts that were not there, or for the counters were behind.
    pub missing: Vec<Part>,
    /// Students for whom the room and the records' roster disagreed.
    pub restored_students: usize,
    /// Some seats, challenges or pairings referred to what was not there.
    pub has_loose_ends: bool,
}

impl Damage {
    pub fn is_empty(&self) -> bool {
        self.set_aside.is_empty()
            && self.missing.is_empty()
            && self.restored_students == 0
            && !self.has_loose_ends
    }

    fn has_lost(&self, part: Part) -> bool {
        self.set_aside.contains(&PartKey::of(part)) || self.missing.contains(&part)
    }

    fn note_lost(&mut self, part: Part) {
        if !self.has_lost(part) {
            self.missing.push(part);
        }
    }
}

/// The one fault that stops a room from loading, since carrying on would lose a sound part.
#[derive(Debug, thiserror::Error)]
#[error("part {}/{} of the saved room is from a newer nimd", .0.kind, .0.id)]
pub struct LoadError(PartKey);

/// What a start has carried on.
#[derive(Clone, Debug)]
pub struct Carried {
    /// What the class is doing: a game, practice or a tournament.
    pub activity: String,
    pub students: usize,
    pub can_resume: usize,
    pub open_games: usize,
    pub paused: bool,
    pub locked: bool,
    pub closed: bool,
}

impl Room {
    /// A copy of a part, or `None` if it is gone.
    pub fn copy_of(&self, part: Part) -> (PartKey, Option<Box<dyn SavedPart>>) {
        fn copy(value: &(impl SavedPart + Clone + 'static)) -> Box<dyn SavedPart> {
            Box::new(value.clone())
        }
        let value = match part {
            Part::Counters => Some(copy(&self.counters)),
            Part::Lesson => Some(copy(&self.lesson)),
            Part::Results => Some(copy(&self.results)),
            Part::Player(name) => self.players.get(name).map(copy),
            Part::Game(id) => self.games.get(&id).map(copy),
            Part::Tournament => self.tournament.as_ref().map(copy),
            Part::Learner(id) => self.learners.get(&id).map(copy),
        };
        (PartKey::of(part), value)
    }

    /// Puts the parts that can be read into a new room. They may not fit together until [`Repair`].
    pub fn load(&mut self, parts: &[(PartKey, String)]) -> Result<Damage, LoadError> {
        let mut damage = Damage::default();
        for &(key, ref json) in parts {
            let part = key.part().ok_or(LoadError(key))?;
            if PartKey::of(part) != key || self.load_part(part, json).is_none() {
                damage.set_aside.push(key);
            }
        }
        let is_saved = |part| parts.iter().any(|(key, _)| *key == PartKey::of(part));
        damage.missing.extend(Part::OF_EVERY_ROOM.into_iter().filter(|&part| !is_saved(part)));
        let open_matches = self.games.values().filter(|live| live.is_match() && !live.is_over());
        self.matches = open_matches.map(|live| live.id).collect();
        Ok(damage)
    }

    /// Puts one part into the room. Returns `None` if the text cannot be read as that part.
    fn load_part(&mut self, part: Part, json: &str) -> Option<()> {
        fn read<T: DeserializeOwned>(json: &str) -> Option<T> {
            serde_json::from_str(json).ok()
        }
        match part {
            Part::Counters => self.counters = read(json)?,
            Part::Lesson => self.lesson = read(json)?,
            Part::Results => self.results = read(json)?,
            Part::Player(name) => {
                self.players.insert(read(json).filter(|one: &Player| one.name == name)?);
            }
            Part::Game(id) => {
                self.games.insert(id, read(json).filter(|live: &LiveGame| live.id == id)?);
            }
            Part::Tournament => self.tournament = Some(read(json).filter(Tournament::is_sound)?),
            Part::Learner(id) => {
                self.learners.insert(id, read(json).filter(|one: &TrainedLearner| one.id == id)?);
            }
        }
        Some(())
    }

    pub fn carried(&self) -> Carried {
        let switches = self.lesson.switches;
        let activity = match self.running_tournament() {
            Some(Tournament { round, rounds, .. }) => {
                format!("round {round} of {rounds} of a tournament")
            }
            None => self.lesson.title(),
        };
        Carried {
            activity,
            students: self.students().count(),
            can_resume: self.players.dropped.len(),
            open_games: self.games.values().filter(|live| !live.is_over()).count(),
            paused: switches.paused,
            locked: switches.locked,
            closed: switches.closed,
        }
    }
}
