//! Gives the projector its copies of the room. All drawing is done after the lock is released.

use super::Hub;
use crate::board::{Frames, Size, SizeError, Snapshot};
use crate::room::Room;
use std::sync::Arc;

impl Hub {
    /// However many ask, the room is copied at most four times a second.
    pub fn board_snapshot(&self) -> Arc<Snapshot> {
        self.projector.snapshot(|| self.read(Room::board))
    }

    /// The board as plain text, with no final line end. It shows a move that was made just before.
    pub fn print_board(&self) -> String {
        self.projector.refresh(self.read(Room::player_count));
        self.board_snapshot().text().to_owned()
    }

    pub fn watch_board(self: &Arc<Self>, size: Size) -> Result<Frames, SizeError> {
        self.projector.refresh(self.read(Room::player_count));
        let hub = self.clone();
        self.projector.subscribe(size, move || hub.board_snapshot())
    }
}
