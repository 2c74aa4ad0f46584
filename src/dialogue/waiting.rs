//! What the dialogue is waiting for, and for how long it will.

use super::{Dialogue, Overlay, Screen};
use crate::protocol::{Client, Farewell};
use crate::room::{SideActivity, Time};
use std::time::Duration;
use tokio::time::Instant;

/// How long a newcomer to a closed room has to type a resume code. It is also how long an offer
/// stands once the input has ended: that may be a piped game, but is as likely a closed window.
const SHORT_WAIT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaitingFor {
    /// The player's answer to a prompt.
    Answer,
    /// A resume code, outside a closed room.
    Code,
    /// The end of the think delay.
    Computer,
    /// The other player's move.
    Opponent,
    /// Someone to take up an offer or a challenge.
    Acceptance,
    /// More of what is being watched.
    Watched,
    /// The dialogue is over.
    Nothing,
}

/// One wait. It is replaced whole, so that nothing of one question carries over to the next.
#[derive(Clone, Copy)]
pub struct Waiting {
    pub what: WaitingFor,
    /// When the time limit began. News and pauses do not start it again.
    pub since: Time,
    /// The pile that was chosen, while its count is being asked.
    pub pile: Option<u8>,
    /// Whether the prompt has been written.
    pub is_asked: bool,
}

impl Waiting {
    pub fn new(what: WaitingFor, since: Time) -> Self {
        Self { what, since, pile: None, is_asked: false }
    }
}

impl Dialogue {
    pub(super) fn is_waiting_for(&self, what: WaitingFor) -> bool {
        self.waiting.what == what
    }

    /// Starts afresh, because the question has changed.
    pub(super) fn restart_wait(&mut self) {
        self.waiting = Waiting::new(self.waiting.what, self.clock.now());
    }

    /// Works out from the screen what comes next.
    pub(super) fn update_wait(&mut self) {
        use SideActivity::{Challenging, Offering};
        let what = match (&self.overlay, &self.screen) {
            _ if self.is_waiting_for(WaitingFor::Nothing) => WaitingFor::Nothing,
            (Overlay::Arranging(Offering { .. } | Challenging { .. }), _) => WaitingFor::Acceptance,
            (Overlay::Watching(_) | Overlay::Class(_), _) => WaitingFor::Watched,
            (Overlay::None, Screen::Door) => WaitingFor::Code,
            (Overlay::None, Screen::Seated(own)) => match own.cursor.ended {
                true if self.is_classic() => WaitingFor::Nothing,
                true => WaitingFor::Answer,
                false if own.mover() == own.game.side => WaitingFor::Answer,
                false if own.game.is_match() => WaitingFor::Opponent,
                false => WaitingFor::Computer,
            },
            _ => WaitingFor::Answer,
        };
        if !self.is_waiting_for(what) {
            self.waiting = Waiting::new(what, self.clock.now());
        }
    }

    /// `None` if the wait has no limit, or the lesson is paused.
    pub(super) fn end_of_wait(&self) -> Option<Instant> {
        let limit = match self.waiting.what {
            WaitingFor::Computer => self.think_delay,
            // A page tells its reader to wait there until the room opens.
            WaitingFor::Code if self.out.client != Client::Browser => SHORT_WAIT,
            WaitingFor::Acceptance if self.typed_ahead.has_ended => SHORT_WAIT,
            WaitingFor::Answer | WaitingFor::Acceptance | WaitingFor::Code => {
                Some(self.settings().idle_timeout).filter(|limit| !limit.is_zero())?
            }
            // The other player's own limits bound these, and a projector is never idle.
            WaitingFor::Opponent | WaitingFor::Watched | WaitingFor::Nothing => return None,
        };
        self.clock.instant_of(self.waiting.since + limit)
    }

    pub(super) fn on_deadline(&mut self) {
        // The machine may have been asleep, and that time is held against nobody.
        self.player.advance_clock();
        self.sync();
        if self.end_of_wait().is_none_or(|end| end > Instant::now()) {
            return;
        }
        match self.waiting.what {
            WaitingFor::Computer => {
                self.let_computer_move();
                self.sync();
            }
            WaitingFor::Code => self.close(Farewell::RoomClosed),
            _ => self.close(Farewell::Idle),
        }
    }
}
