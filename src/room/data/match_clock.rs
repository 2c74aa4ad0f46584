//! The time limits of one match.

use super::time::Time;
use crate::game::Side;
use serde::{Deserialize, Serialize};
use std::time::Duration;

const LONGEST_WARNING: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MatchClock {
    read_at: Time,
    turn_used: Duration,
    pub warned: bool,
    pub absences: [Absence; 2],
    /// How many illegal moves a bot has sent in this turn.
    pub illegal_moves: u8,
    /// A shorter time for a move than the room's, for this match alone.
    pub turn_limit: Option<Duration>,
    /// A shorter wait for someone who is away than the room's, for this match alone.
    wait_limit: Option<Duration>,
    /// No time passes on the clock until both players are here.
    is_held: bool,
}

/// One side's lost connections.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Absence {
    pub is_away: bool,
    /// The waiting is added up over the match, so that dropping again and again cannot stall it for ever.
    pub waited: Duration,
    pub drops: u32,
}

/// Something that a match's clock calls for now.
pub enum Due {
    Warning { mover: Side, left: Duration },
    OutOfTime(Side),
    NotBack(Side),
}

impl MatchClock {
    pub fn started(now: Time) -> Self {
        Self { read_at: now, ..Self::default() }
    }

    /// The clock as it stands at `now`. A turn's time stands still while either player is away:
    /// the other has been told to wait, and must not lose for doing so.
    pub fn at(mut self, now: Time) -> Self {
        let passed = now.since(std::mem::replace(&mut self.read_at, now));
        if self.is_held {
            return self;
        }
        for absence in self.absences.iter_mut().filter(|absence| absence.is_away) {
            absence.waited += passed;
        }
        if self.absences.iter().all(|absence| !absence.is_away) {
            self.turn_used += passed;
        }
        self
    }

    pub fn next_turn(&mut self, now: Time) {
        *self = Self { turn_used: Duration::ZERO, warned: false, illegal_moves: 0, ..self.at(now) };
    }

    pub fn hurry(&mut self, limit: Duration) {
        self.turn_limit = Some(limit);
        self.wait_limit = Some(limit);
    }

    /// Stops the clock of a match whose players are away, until both are here.
    pub fn hold(&mut self) {
        self.is_held = true;
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// How much longer a side that is away is waited for.
    pub fn wait_left(&self, side: Side, wait: Duration) -> Duration {
        let allowed = self.wait_limit.map_or(wait, |limit| limit.min(wait));
        allowed.saturating_sub(self.absences[side].waited)
    }

    pub fn set_away(&mut self, side: Side, is_away: bool, now: Time) {
        *self = self.at(now);
        let absence = &mut self.absences[side];
        absence.is_away = is_away;
        absence.drops = absence.drops.saturating_add(is_away.into());
        if self.absences.iter().all(|absence| !absence.is_away) {
            self.is_held = false;
        }
    }

    /// The time for one move: the room's `turn`, or this match's shorter limit. Zero is no limit.
    fn turn(&self, turn: Duration) -> Duration {
        match self.turn_limit {
            Some(limit) if turn.is_zero() || limit < turn => limit,
            _ => turn,
        }
    }

    /// How much longer the player to move has. `None` if there is no limit.
    pub fn turn_left(&self, turn: Duration) -> Option<Duration> {
        let turn = self.turn(turn);
        (!turn.is_zero()).then(|| turn.saturating_sub(self.turn_used))
    }

    /// What must happen now, if anything. A `turn` of zero is no limit.
    pub fn due(&self, mover: Side, turn: Duration, wait: Duration) -> Option<Due> {
        if self.is_held {
            return None;
        }
        let absent = Side::BOTH.into_iter().filter(|&side| self.absences[side].is_away);
        if let Some(side) = absent.max_by_key(|&side| self.absences[side].waited) {
            return self.wait_left(side, wait).is_zero().then_some(Due::NotBack(side));
        }
        let turn = self.turn(turn);
        if turn.is_zero() {
            return None;
        }
        if self.warned {
            return (self.turn_used >= turn).then_some(Due::OutOfTime(mover));
        }
        let left = LONGEST_WARNING.min(turn / 2);
        (self.turn_used + left >= turn).then_some(Due::Warning { mover, left })
    }
}
