//! The finished games that are kept for the teacher to replay.

use super::is_default;
use super::live_game::GameId;
use super::scores::ByLeague;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const MAX_GAMES: usize = 100;

/// The oldest game is first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RecentGames(VecDeque<Entry>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    id: GameId,
    #[serde(default, skip_serializing_if = "is_default")]
    has_student: bool,
}

impl ByLeague<RecentGames> {
    /// People's games and then bots' games, each the newest first.
    pub fn every_game(&self) -> impl Iterator<Item = GameId> {
        self.people.newest_first().chain(self.bots.newest_first())
    }
}

impl RecentGames {
    /// Returns the game that is evicted: the oldest without a student in it, or else the oldest.
    pub fn add(&mut self, id: GameId, has_student: bool) -> Option<GameId> {
        let mut oldest = None;
        if self.0.len() >= MAX_GAMES {
            let at = self.0.iter().position(|entry| !entry.has_student).unwrap_or(0);
            oldest = self.0.remove(at).map(|entry| entry.id);
        }
        self.0.push_back(Entry { id, has_student });
        oldest
    }

    pub fn remove(&mut self, id: GameId) {
        self.0.retain(|entry| entry.id != id);
    }

    pub fn newest_first(&self) -> impl Iterator<Item = GameId> {
        self.0.iter().rev().map(|entry| entry.id)
    }
}
