//! The load generator: many bots at once, each checking what it is told.

mod bot;
mod plan;
mod referee;
mod tally;

pub use plan::{Length, Plan};
pub use tally::{Latency, Report, Tally};

use std::sync::Arc;
use tokio::task::JoinSet;
use tokio::time::Instant;

/// Each bot stops at its first error, so the run always ends.
pub async fn run_load(plan: Plan, tally: Arc<Tally>) -> Report {
    let plan = Arc::new(plan);
    let started = Instant::now();
    let mut players: JoinSet<_> =
        (0..plan.players).map(|_| bot::play(plan.clone(), started, tally.clone())).collect();
    while let Some(ended) = players.join_next().await {
        match ended {
            Ok(Ok(())) => {}
            Ok(Err(cause)) => tally.count_error(&cause.to_string()),
            Err(panic) => tally.count_error(&panic.to_string()),
        }
    }
    tally.report(plan.players, started.elapsed())
}
