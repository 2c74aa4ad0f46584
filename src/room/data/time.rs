//! Time, as the room is told it.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};
use std::time::{Duration, SystemTime};

/// What comes in with every action.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    /// Since the previous action.
    pub passed: Duration,
    pub date: Date,
}

/// Lesson time, in nanoseconds. It stands still in a pause and while the server is down, and
/// every limit on a player is counted in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(u64);

impl Time {
    pub const FIRST: Self = Self(0);
    pub const LAST: Self = Self(u64::MAX);

    /// Rounded up, so that a wait is not called over before it is.
    pub fn seconds_until(self, later: Self) -> u64 {
        later.0.saturating_sub(self.0).div_ceil(1_000_000_000)
    }

    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_nanos(self.0.saturating_sub(earlier.0))
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, later: Duration) -> Self {
        Self(self.0.saturating_add(later.as_nanos().try_into().unwrap_or(u64::MAX)))
    }
}

impl Sub<Duration> for Time {
    type Output = Self;

    fn sub(self, earlier: Duration) -> Self {
        Self(self.0.saturating_sub(earlier.as_nanos().try_into().unwrap_or(u64::MAX)))
    }
}

/// The calendar's time, in milliseconds since 1970. It is for the records, and for the times
/// that a teacher types, which go on through a pause and a restart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub u64);

impl Date {
    pub fn after_1970(since: Duration) -> Self {
        Self(since.as_secs() * 1000 + u64::from(since.subsec_millis()))
    }
}

impl Sub<Duration> for Date {
    type Output = Self;

    fn sub(self, earlier: Duration) -> Self {
        Self(self.0.saturating_sub(earlier.as_millis().try_into().unwrap_or(u64::MAX)))
    }
}

impl From<SystemTime> for Date {
    fn from(time: SystemTime) -> Self {
        Self::after_1970(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default())
    }
}

impl From<Date> for SystemTime {
    fn from(date: Date) -> Self {
        Self::UNIX_EPOCH + Duration::from_millis(date.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_has_a_second_left_until_it_is_over() {
        let after = |millis| Time::FIRST + Duration::from_millis(millis);
        let left = [0, 1, 7001, 7999, 8000, 9000].map(|now| after(now).seconds_until(after(8000)));
        assert_eq!(left, [8, 8, 1, 1, 0, 0]);
    }
}
