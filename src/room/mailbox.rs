//! How the room reaches one connection without waiting for it.

use super::{Name, Who};
use crate::game::{Setup, Spec};
use futures::task::AtomicWaker;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Waker;
use std::time::Duration;

/// Past this many unread notices, the oldest goes. Moves are not notices, and are never lost.
const MAX_NOTICES: usize = 32;

#[derive(Clone, Debug)]
pub enum Notice {
    Announcement(Arc<str>),
    /// `game` is as its reader would name it: `first=me` is the reader.
    Challenged {
        by: Who,
        game: Setup,
        rematch: bool,
    },
    ChallengeOver {
        rival: Name,
        end: ChallengeEnd,
    },
    TurnEndsIn(Duration),
    /// The opponent, or the player being watched, lost their connection.
    Dropped {
        name: Name,
        wait: Duration,
    },
    Returned(Name),
    GameSetNow(Spec),
    GameSetNext(Spec),
    /// What the player was about to play is called off.
    GameLocked(Spec),
    Paired,
    Renamed(Option<Arc<str>>),
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChallengeEnd {
    Declined,
    Withdrawn,
    Expired,
    Unavailable,
}

/// Why the room ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dismissal {
    Shutdown,
    Removed,
    TakenOver,
}

#[derive(Default)]
pub struct Mailbox {
    waker: AtomicWaker,
    rung: AtomicBool,
    contents: Mutex<Contents>,
}

#[derive(Default)]
struct Contents {
    notices: Vec<Notice>,
    dismissal: Option<Dismissal>,
}

impl Mailbox {
    /// Says that something this connection shows has changed.
    pub fn ring(&self) {
        self.rung.store(true, Ordering::Release);
        self.waker.wake();
    }

    pub(super) fn post(&self, notice: Notice) {
        let mut contents = self.contents.lock();
        if contents.notices.len() == MAX_NOTICES {
            contents.notices.remove(0);
        }
        contents.notices.push(notice);
        drop(contents);
        self.ring();
    }

    pub(super) fn dismiss(&self, why: Dismissal) {
        self.contents.lock().dismissal.get_or_insert(why);
        self.ring();
    }

    pub fn has_rung(&self) -> bool {
        self.rung.load(Ordering::Acquire)
    }

    /// Whether it has rung since the last call.
    pub fn take_ring(&self) -> bool {
        self.has_rung() && self.rung.swap(false, Ordering::Acquire)
    }

    /// Arranges for the next ring to wake a task. Call it before [`Self::has_rung`].
    pub fn register(&self, waker: &Waker) {
        self.waker.register(waker);
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut self.contents.lock().notices)
    }

    pub fn dismissal(&self) -> Option<Dismissal> {
        self.contents.lock().dismissal
    }
}
