//! Lesson time: the time since the room opened, less every pause.
//!
//! Every limit on a player is counted in it, so a pause stops them all at once.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use tokio::time::Instant;

const PAUSED: u64 = 1 << 63;

pub struct Clock {
    opened: Instant,
    /// In nanoseconds: with the `PAUSED` bit, the lesson time; without, the time spent in pauses.
    state: AtomicU64,
    last_tick: AtomicU64,
}

impl Clock {
    pub(super) fn new() -> Self {
        Self { opened: Instant::now(), state: AtomicU64::new(0), last_tick: AtomicU64::new(0) }
    }

    pub fn now(&self) -> Duration {
        match self.state.load(Relaxed) {
            frozen if frozen & PAUSED != 0 => Duration::from_nanos(frozen & !PAUSED),
            pauses => self.opened.elapsed().saturating_sub(Duration::from_nanos(pauses)),
        }
    }

    /// The time at the room's last tick, which spares each move a reading of the clock.
    pub(super) fn roughly(&self) -> Duration {
        Duration::from_nanos(self.last_tick.load(Relaxed))
    }

    pub(super) fn tick(&self) {
        self.last_tick.store(nanos(self.now()), Relaxed);
    }

    pub fn is_paused(&self) -> bool {
        self.state.load(Relaxed) & PAUSED != 0
    }

    /// When the lesson will reach `time`; `None` during a pause.
    pub fn instant_of(&self, time: Duration) -> Option<Instant> {
        let pauses = self.state.load(Relaxed);
        (pauses & PAUSED == 0).then(|| self.opened + Duration::from_nanos(pauses) + time)
    }

    /// The caller holds the hall's lock, so there is one writer.
    pub(super) fn set_paused(&self, paused: bool) {
        let now = self.now();
        let pauses = self.opened.elapsed().saturating_sub(now);
        self.state.store(if paused { nanos(now) | PAUSED } else { nanos(pauses) }, Relaxed);
    }
}

/// 63 bits hold 292 years, and no setting is above one.
pub(super) fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64 & !PAUSED
}
