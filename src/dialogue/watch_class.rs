//! Shows the class's board live, until the next line.
//!
//! Frames have the whole screen meanwhile, so the room's news waits, and is told afterwards.

use super::input::{Command, as_plain};
use super::{Dialogue, Overlay};
use crate::board::Size;
use crate::driver::Line;
use crate::protocol::{Problem, sentences};
use crate::room::PlayerAction;

impl Dialogue {
    pub(super) fn watch_class(&mut self, size: &str) -> Result<(), Problem> {
        if self.out.is_json() {
            return Err(Problem::NotNow(sentences::BOARD_NEEDS_TERMINAL));
        }
        let size = if size.is_empty() { Size::default() } else { as_plain(size).parse()? };
        // First, so that the first frame does not count its own watcher.
        self.act(PlayerAction::WatchClass(true))?;
        let frames = self.player.hub.watch_board(size);
        let frames =
            frames.inspect_err(|_| self.act_regardless(PlayerAction::WatchClass(false)))?;
        self.overlay = Overlay::Class(frames);
        Ok(())
    }

    pub(super) fn is_watching_class(&self) -> bool {
        matches!(self.overlay, Overlay::Class(_))
    }

    /// Input waits for the first frame, so that a script which leaves at once still sees one.
    pub(super) fn awaits_first_frame(&self) -> bool {
        matches!(&self.overlay, Overlay::Class(frames) if !frames.has_begun())
    }

    /// Whether the room has anything to tell now. Only a dismissal interrupts the board.
    pub(super) fn has_news(&self) -> bool {
        self.player.has_news() && (!self.is_watching_class() || self.player.is_dismissed())
    }

    /// Completes when there is news to tell, or a frame to write. It is cancel-safe.
    pub(super) async fn news_or_frame(&mut self) {
        let Overlay::Class(frames) = &mut self.overlay else { return self.player.news().await };
        tokio::select! {
            frame = frames.next() => self.out.paint(&frame),
            () = self.player.dismissed() => {}
        }
    }

    /// Any line leaves the board, and a command is then carried out. Anything else was typed with
    /// no question in sight, and must not become a move.
    pub(super) fn leave_board(&mut self, line: Line) {
        self.out.note_answer();
        self.overlay = Overlay::None;
        self.act_regardless(PlayerAction::WatchClass(false));
        let shown_before = (self.location_id, self.side_activity_id);
        self.tell_news();
        self.update_wait();
        match self.command_in(&line).filter(|&command| command != Command::Cancel) {
            Some(_) if self.is_ready_for(&line) => return self.handle_line(line),
            Some(_) => self.typed_ahead.put_back(line),
            None if shown_before == (self.location_id, self.side_activity_id) => {
                self.show_position_again()
            }
            None => {}
        }
        self.sync();
    }
}
