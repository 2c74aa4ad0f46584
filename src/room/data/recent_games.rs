//! The finished games that are kept for the teacher to replay.

use super::live_game::{GameId, LiveGame};
use super::name::Name;
use super::scores::ByLeague;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const MAX_GAMES: usize = 100;
const MAX_OF_ONE_HOST: usize = 10;

/// The oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RecentGames(VecDeque<Entry>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    id: GameId,
    host: Name,
    hasty: bool,
}

impl ByLeague<RecentGames> {
    /// People's and then bots', the newest first.
    pub fn every_game(&self) -> impl Iterator<Item = GameId> {
        self.people.newest_first().chain(self.bots.newest_first())
    }
}

impl RecentGames {
    /// Returns the game that makes way. A loop pushes out only its own games, or other loops'.
    pub fn add(&mut self, live: &LiveGame) -> Option<GameId> {
        let host = live.host.player;
        self.0.push_back(Entry { id: live.id, host, hasty: live.was_hasty() });
        let is_own = |entry: &Entry| entry.host == host;
        let oldest = if self.0.iter().filter(|entry| is_own(entry)).count() > MAX_OF_ONE_HOST {
            self.0.iter().position(is_own)?
        } else if self.0.len() > MAX_GAMES {
            self.0.iter().position(|entry| entry.hasty).unwrap_or(0)
        } else {
            return None;
        };
        self.0.remove(oldest).map(|entry| entry.id)
    }

    pub fn remove(&mut self, id: GameId) {
        self.0.retain(|entry| entry.id != id);
    }

    pub fn newest_first(&self) -> impl Iterator<Item = GameId> {
        self.0.iter().rev().map(|entry| entry.id)
    }
}
