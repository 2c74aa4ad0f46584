//! Follows one player from game to game for the teacher, who has no place in the room.

use super::watch::Watch;
use crate::hub::Hub;
use crate::protocol::MessageWriter;
use crate::room::{Cursor, Cursors, GameId, Name, PlayerView};

/// The room wakes only its players, so whoever has a follower calls it at intervals.
pub struct Follower {
    watch: Watch,
    /// The game that was over before the teacher began to look, and is not told.
    old_game: Option<GameId>,
}

impl Follower {
    /// Tells the position of the player's game, if one is going on.
    pub fn begin(name: Name, hub: &Hub, out: &mut MessageWriter) -> Self {
        let game = view_of(name, None, hub).and_then(|view| view.game);
        match game {
            Some(game) if game.delta.ending().is_some() => {
                Self { watch: Watch::begin(name, None, hub, out), old_game: Some(game.heading.id) }
            }
            game => Self { watch: Watch::begin(name, game.as_ref(), hub, out), old_game: None },
        }
    }

    /// Tells what has happened since the last call. Returns false if the player is gone.
    pub fn catch_up(&mut self, hub: &Hub, out: &mut MessageWriter) -> bool {
        let told = self.watch.narrator.as_ref().map(|narrator| &narrator.cursor);
        let Some(view) = view_of(self.watch.name, told, hub) else { return false };
        let game = view.game.filter(|game| Some(game.heading.id) != self.old_game);
        self.watch.narrate(game.as_ref(), hub, out);
        true
    }
}

fn view_of(name: Name, told: Option<&Cursor>, hub: &Hub) -> Option<PlayerView> {
    hub.read(|room| room.view_of(name, Cursors { own: told, watched: None }))
}
