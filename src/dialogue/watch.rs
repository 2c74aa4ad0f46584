//! Follows another player through one game: the one they are in, or else their next.

use super::narrator::{FULL_REPLY, Narrator};
use crate::game::Side;
use crate::hub::Hub;
use crate::protocol::{MessageWriter, Opening};
use crate::room::{FinishedGame, GameView, Name};
use std::sync::Arc;

pub struct Watch {
    pub name: Name,
    pub narrator: Option<Narrator>,
    /// The game once it is over. The room has forgotten it, but its last moves may be untold.
    pub finished: Option<(Arc<FinishedGame>, Side)>,
}

impl Watch {
    pub fn begin(
        name: Name,
        going_on: Option<&GameView>,
        hub: &Hub,
        out: &mut MessageWriter,
    ) -> Self {
        let narrator = going_on.map(|game| Narrator::begin(game, Opening::Joined, true, hub, out));
        Self { name, narrator, finished: None }
    }

    /// Returns false if the reply is full, and there may be more to tell.
    pub fn narrate(
        &mut self,
        going_on: Option<&GameView>,
        hub: &Hub,
        out: &mut MessageWriter,
    ) -> bool {
        let told = self.narrator.as_ref().map(|narrator| &narrator.cursor);
        let finished =
            self.finished.as_ref().map(|(game, side)| GameView::of_finished(game, *side, told));
        let Some(game) = finished.as_ref().or(going_on) else { return true };
        self.narrator.take_if(|narrator| narrator.game.id != game.heading.id);
        let narrator = self
            .narrator
            .get_or_insert_with(|| Narrator::begin(game, Opening::Full, true, hub, out));
        narrator.narrate(game, hub, out);
        narrator.cursor.ended || out.len() < FULL_REPLY
    }
}
