//! The time limits of one match.

use crate::config::Settings;
use crate::game::Side;
use std::time::Duration;

const LONGEST_WARNING: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct MatchClock {
    read_at: Duration,
    turn_used: Duration,
    warned: bool,
    pub away: [bool; 2],
    /// Added up over the match, so that dropping again and again cannot stall it for ever.
    pub waited: [Duration; 2],
    pub drops: [u32; 2],
}

pub enum Due {
    NothingFor(Duration),
    Warning { mover: Side, left: Duration },
    OutOfTime(Side),
    NotBack(Side),
}

impl MatchClock {
    pub fn started(now: Duration) -> Self {
        Self { read_at: now, ..Self::default() }
    }

    /// Books the time since the last call. A turn's time stands still while either player is
    /// away: the other has been told to wait, and must not lose for doing so.
    pub fn advance(&mut self, now: Duration) {
        let passed = now.saturating_sub(self.read_at);
        self.read_at += passed;
        for side in Side::BOTH.into_iter().filter(|&side| self.away[side]) {
            self.waited[side] += passed;
        }
        if self.away == [false; 2] {
            self.turn_used += passed;
        }
    }

    pub fn next_turn(&mut self) {
        (self.turn_used, self.warned) = (Duration::ZERO, false);
    }

    /// What must happen now, or else how long nothing can. A move never makes that time shorter,
    /// since a warning comes no earlier than halfway through a turn; a drop or a return can.
    pub fn due(&mut self, mover: Side, settings: &Settings) -> Due {
        let absent = Side::BOTH.into_iter().filter(|&side| self.away[side]);
        if let Some(side) = absent.max_by_key(|&side| self.waited[side]) {
            let left = settings.match_wait.saturating_sub(self.waited[side]);
            return if left.is_zero() { Due::NotBack(side) } else { Due::NothingFor(left) };
        }
        let limit = settings.turn_timeout;
        if limit.is_zero() {
            return Due::NothingFor(Duration::MAX);
        }
        let warning = if self.warned { Duration::ZERO } else { LONGEST_WARNING.min(limit / 2) };
        match (limit - warning).saturating_sub(self.turn_used) {
            Duration::ZERO if std::mem::replace(&mut self.warned, true) => Due::OutOfTime(mover),
            Duration::ZERO => Due::Warning { mover, left: warning },
            quiet => Due::NothingFor(quiet),
        }
    }
}
