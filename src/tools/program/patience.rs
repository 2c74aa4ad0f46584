//! Counts the time that a program keeps the grader waiting, and none that is not its own doing.

use super::Activity;
use std::time::Duration;
use tokio::time::Instant;

/// How often a quiet program is looked at.
pub const LOOK_EVERY: Duration = Duration::from_millis(10);
/// A longer gap between two looks means that nimd itself was suspended or kept waiting.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// A program that gets no processor at all is still given up on, after this many times as long.
const MOST_STRETCH: u32 = 20;

/// The time that a program still has. A *look* asks the system what the program is doing.
pub struct Patience {
    left: Duration,
    last_look: Instant,
    last_activity: Activity,
}

impl Patience {
    pub fn new(time: Duration) -> Self {
        Self { left: time, last_look: Instant::now(), last_activity: Activity::Unknown }
    }

    /// Counts the time since the last look. A program that is ready to run is charged only for
    /// the processor time that it got, so a busy machine does not make it late.
    pub fn count(&mut self, activity: Activity) {
        let gap = self.last_look.elapsed().min(LONGEST_GAP);
        let charge = match (self.last_activity, activity) {
            (Activity::Working { used: before }, Activity::Working { used }) => {
                let least = gap / MOST_STRETCH;
                used.saturating_sub(before).clamp(least, LONGEST_GAP)
            }
            _ => gap,
        };
        self.left = self.left.saturating_sub(charge);
        self.last_look = Instant::now();
        self.last_activity = activity;
    }

    pub fn is_due_a_look(&self) -> bool {
        self.last_look.elapsed() >= LOOK_EVERY
    }

    pub fn is_exhausted(&self) -> bool {
        self.left.is_zero()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tokio::time::advance;

    /// How many looks it takes to use up a second, if the program is seen to do this at each.
    async fn looks_in_a_second(gap: Duration, activity: impl Fn(u32) -> Activity) -> u32 {
        let mut patience = Patience::new(Duration::from_secs(1));
        let mut looks = 0;
        while !patience.is_exhausted() {
            advance(gap).await;
            patience.count(activity(looks));
            looks += 1;
        }
        looks
    }

    #[tokio::test(start_paused = true)]
    async fn only_the_programs_own_time_counts() {
        let working =
            |share: u32| move |look| Activity::Working { used: LOOK_EVERY * look / share };
        assert_eq!(looks_in_a_second(LOOK_EVERY, |_| Activity::Unknown).await, 100);
        assert_eq!(looks_in_a_second(LOOK_EVERY, working(1)).await, 100);
        assert_eq!(looks_in_a_second(LOOK_EVERY, working(10)).await, 991);
        assert_eq!(looks_in_a_second(LOOK_EVERY, working(u32::MAX)).await, 1981);
        assert_eq!(looks_in_a_second(Duration::from_secs(60), |_| Activity::Unknown).await, 10);
    }
}
