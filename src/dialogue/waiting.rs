//! What the dialogue is waiting for, and for how long it will.

use super::screen::{Overlay, Screen, Shown};
use crate::config::Settings;
use crate::protocol::Client;
use crate::room::{SideActivity, Time};
use std::time::Duration;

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

impl WaitingFor {
    /// What must happen next, given what the player has been shown.
    pub fn after(shown: &Shown, is_classic: bool) -> Self {
        use SideActivity::{Challenging, Offering};
        match (&shown.overlay, &shown.screen) {
            (Overlay::Arranging(activity), _)
                if matches!(**activity, Offering { .. } | Challenging { .. }) =>
            {
                Self::Acceptance
            }
            (Overlay::Watching(_) | Overlay::Class(_), _) => Self::Watched,
            (Overlay::None, Screen::Door) => Self::Code,
            (Overlay::None, Screen::Seated(own)) => {
                if own.cursor.ended {
                    // A classic connection plays one game, and has no menu.
                    if is_classic { Self::Nothing } else { Self::Answer }
                } else if own.mover() == own.game.side {
                    Self::Answer
                } else if own.game.is_match() {
                    Self::Opponent
                } else {
                    Self::Computer
                }
            }
            _ => Self::Answer,
        }
    }

    /// How long this wait may last before the connection is closed. `None` is no limit.
    pub fn patience(
        self,
        settings: &Settings,
        client: Client,
        has_input_ended: bool,
    ) -> Option<Duration> {
        match self {
            // A page tells its reader to wait there until the room opens.
            Self::Code if client != Client::Browser => Some(SHORT_WAIT),
            Self::Acceptance if has_input_ended => Some(SHORT_WAIT),
            Self::Answer | Self::Acceptance | Self::Code => {
                Some(settings.idle_timeout).filter(|limit| !limit.is_zero())
            }
            // The other player's own limits bound these, and a projector is never idle.
            Self::Opponent | Self::Watched => None,
            Self::Computer | Self::Nothing => None,
        }
    }
}
