//! Keeps clients from filling the log with a warning that they can cause at will.

use std::time::Duration;
use tokio::time::Instant;

const QUIET_TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct WarningThrottle {
    warned_at: Option<Instant>,
}

impl WarningThrottle {
    /// Whether to warn now. A yes begins a quiet time.
    pub fn allows(&mut self) -> bool {
        let is_due = self.warned_at.is_none_or(|at| at.elapsed() >= QUIET_TIME);
        if is_due {
            self.warned_at = Some(Instant::now());
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_steady_stream_is_warned_of_once_in_each_quiet_time() {
        let mut throttle = WarningThrottle::default();
        let mut answers = Vec::new();
        for _ in 0..5 {
            answers.push(throttle.allows());
            tokio::time::advance(QUIET_TIME / 2).await;
        }
        assert_eq!(answers, [true, false, true, false, true]);
    }
}
