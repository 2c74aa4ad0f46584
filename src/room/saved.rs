//! A room as parts that are saved one by one, and put together again.
//!
//! Saved parts must load in every later release: give each new field a default, and rename none.

use super::data::live_game::LiveGame;
use super::data::tournament::Tournament;
use super::effects::Part;
use super::state::Room;
use serde_json::{Value, from_value};

const COUNTERS: u8 = 0;
const LESSON: u8 = 1;
const RESULTS: u8 = 2;
const PLAYER: u8 = 3;
const GAME: u8 = 4;
const TOURNAMENT: u8 = 5;
const LEARNER: u8 = 6;

/// The key under which a part is stored. The kinds are the constants above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateKey {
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

#[derive(Debug, thiserror::Error)]
#[error("part {}/{} of the saved room cannot be read ({why})", key.kind, key.id)]
pub struct LoadError {
    key: StateKey,
    why: String,
}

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
    pub fn copy_of(&self, part: Part) -> (StateKey, Option<Box<dyn SavedPart>>) {
        fn copy(value: &(impl SavedPart + Clone + 'static)) -> Box<dyn SavedPart> {
            Box::new(value.clone())
        }
        let (kind, id, value) = match part {
            Part::Counters => (COUNTERS, 0, Some(copy(&self.counters))),
            Part::Lesson => (LESSON, 0, Some(copy(&self.lesson))),
            Part::Results => (RESULTS, 0, Some(copy(&self.results))),
            Part::Player(name) => (PLAYER, name.number(), self.players.get(name).map(copy)),
            Part::Game(id) => (GAME, id.0, self.games.get(&id).map(copy)),
            Part::Tournament => (TOURNAMENT, 0, self.tournament.as_ref().map(copy)),
            Part::Learner(id) => (LEARNER, id, self.learners.get(&id).map(copy)),
        };
        (StateKey { kind, id }, value)
    }

    /// Puts saved parts into a new room.
    pub fn load(&mut self, parts: &[(StateKey, String)]) -> Result<(), LoadError> {
        for &(key, ref json) in parts {
            self.load_part(key, json).map_err(|why| LoadError { key, why: why.to_string() })?;
        }
        let open_matches = self.games.values().filter(|live| live.is_match() && !live.is_over());
        self.matches = open_matches.map(|live| live.id).collect();
        self.find_missing_part().map_or(Ok(()), |part| {
            Err(LoadError { key: self.copy_of(part).0, why: "it is missing".into() })
        })
    }

    fn load_part(&mut self, key: StateKey, json: &str) -> serde_json::Result<()> {
        // By way of a value, which compiles to far less than a parser for each type would.
        let json: Value = serde_json::from_str(json)?;
        match key.kind {
            COUNTERS => self.counters = from_value(json)?,
            LESSON => self.lesson = from_value(json)?,
            RESULTS => self.results = from_value(json)?,
            PLAYER => self.players.insert(from_value(json)?),
            GAME => {
                let live: LiveGame = from_value(json)?;
                self.games.insert(live.id, live);
            }
            TOURNAMENT => self.tournament = Some(from_value(json)?),
            LEARNER => drop(self.learners.insert(key.id, from_value(json)?)),
            _ => return Err(serde::de::Error::custom("it is from a newer nimd")),
        }
        Ok(())
    }

    /// A part that another names, and that is not there.
    pub(super) fn find_missing_part(&self) -> Option<Part> {
        let mut games = (self.players.iter().filter_map(|player| player.seat()))
            .map(|(id, _)| id)
            .chain(self.lesson.replay.map(|(id, _)| id))
            .chain(self.results.recent.every_game());
        let open = self.games.values().filter(|live| !live.is_over());
        let mut players = open.flat_map(LiveGame::seats).map(|(_, seat)| seat.player);
        (games.find(|&id| self.games.get(&id).is_none()).map(Part::Game))
            .or_else(|| players.find(|&name| self.players.get(name).is_none()).map(Part::Player))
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
