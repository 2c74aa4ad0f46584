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

    pub fn due(&mut self, mover: Side, settings: &Settings) -> Option<Due> {
        let overdue = |&side: &Side| self.away[side] && self.waited[side] >= settings.match_wait;
        if let Some(side) = Side::BOTH.into_iter().find(overdue) {
            return Some(Due::NotBack(side));
        }
        let limit = Some(settings.turn_timeout).filter(|limit| !limit.is_zero())?;
        let (left, warning) =
            (limit.saturating_sub(self.turn_used), LONGEST_WARNING.min(limit / 2));
        if left <= warning && !std::mem::replace(&mut self.warned, true) {
            return Some(Due::Warning { mover, left: warning });
        }
        left.is_zero().then_some(Due::OutOfTime(mover))
    }
}
