//! The teacher's token, and what happens to those who guess at it.

use crate::config::Secret;
use parking_lot::Mutex;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::time::{Instant, sleep};
use tracing::warn;

const DELAY: Duration = Duration::from_secs(1);
/// How long a wrong token slows the next ones, and the least time between two warnings.
const ALERT_TIME: Duration = Duration::from_secs(10);
/// A shorter token gets a warning at start-up.
const SAFE_LENGTH: usize = 12;

pub struct TeacherToken {
    pub secret: Secret,
    guesses: Mutex<Guesses>,
}

#[derive(Default)]
struct Guesses {
    count: u64,
    last_at: Option<Instant>,
    warned_at: Option<Instant>,
}

impl TeacherToken {
    pub fn new(secret: Secret) -> Self {
        if secret.0.len() < SAFE_LENGTH {
            warn!(
                "the teacher's token is short enough to guess; use {SAFE_LENGTH} characters or more"
            );
        }
        Self { secret, guesses: Mutex::default() }
    }

    /// Answers a wrong token only after a delay, and logs it.
    ///
    /// While someone is guessing, the right token waits as long. Otherwise a guesser could take
    /// any answer that was not instant for a no, and try again at once. A connection that
    /// `has_given_it` before has nothing to learn, and need not wait.
    pub async fn check(&self, given: &str, peer: SocketAddr, has_given_it: bool) -> bool {
        let is_right = self.secret.matches(given);
        let is_on_alert = {
            let mut guesses = self.guesses.lock();
            if !is_right {
                guesses.note(peer);
            }
            is_recent(guesses.last_at)
        };
        if is_on_alert && !(is_right && has_given_it) {
            sleep(DELAY).await;
        }
        is_right
    }
}

impl Guesses {
    fn note(&mut self, peer: SocketAddr) {
        self.count += 1;
        self.last_at = Some(Instant::now());
        if !is_recent(self.warned_at) {
            self.warned_at = self.last_at;
            warn!(%peer, so_far = self.count, "a wrong teacher's token was given");
        }
    }
}

fn is_recent(moment: Option<Instant>) -> bool {
    moment.is_some_and(|moment| moment.elapsed() < ALERT_TIME)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_time_of_an_answer_tells_a_guesser_nothing() {
        let token = TeacherToken::new(Secret("right".into()));
        let check = async |given, has_given_it| {
            let began = Instant::now();
            let is_right = token.check(given, ([127, 0, 0, 1], 1).into(), has_given_it).await;
            (is_right, began.elapsed())
        };
        assert_eq!(check("right", false).await, (true, Duration::ZERO));
        assert_eq!(check("wrong", false).await, (false, DELAY));
        assert_eq!(check("right", false).await, (true, DELAY));
        assert_eq!(check("right", true).await, (true, Duration::ZERO));
        assert_eq!(check("wrong", true).await, (false, DELAY));
        sleep(ALERT_TIME).await;
        assert_eq!(check("right", false).await, (true, Duration::ZERO));
    }
}
