//! Adds up what the bots saw.

use hdrhistogram::Histogram;
use parking_lot::Mutex;
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

/// Errors past this many different causes are counted, and not listed.
const MAX_CAUSES: usize = 10;

pub struct Tally(Mutex<Counts>);

struct Counts {
    games: u64,
    errors: u64,
    causes: BTreeMap<String, u64>,
    /// The latency of each reply, in microseconds.
    micros: Histogram<u64>,
}

#[derive(Serialize)]
pub struct Report {
    pub players: u32,
    pub games: u64,
    pub errors: u64,
    pub seconds: f64,
    pub latency_ms: Latency,
    pub causes: BTreeMap<String, u64>,
}

/// The time from sending an answer to the first line of its reply.
#[derive(Serialize)]
pub struct Latency {
    pub p50: f64,
    pub p90: f64,
    pub p99: f64,
    pub max: f64,
}

impl Default for Tally {
    fn default() -> Self {
        let micros = Histogram::new(3).expect("three significant figures are allowed");
        Self(Mutex::new(Counts { games: 0, errors: 0, causes: BTreeMap::new(), micros }))
    }
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.0.lock().games
    }

    pub fn errors(&self) -> u64 {
        self.0.lock().errors
    }

    pub fn count_game(&self) {
        self.0.lock().games += 1;
    }

    pub fn count_reply(&self, latency: Duration) {
        self.0.lock().micros += latency.as_micros() as u64;
    }

    pub fn count_error(&self, cause: &str) {
        let cause = crate::text::printable(cause);
        let mut counts = self.0.lock();
        counts.errors += 1;
        if counts.causes.len() < MAX_CAUSES || counts.causes.contains_key(&cause) {
            *counts.causes.entry(cause).or_default() += 1;
        }
    }

    pub fn report(&self, players: u32, lasted: Duration) -> Report {
        let counts = self.0.lock();
        let ms_at = |quantile| counts.micros.value_at_quantile(quantile) as f64 / 1000.0;
        Report {
            players,
            games: counts.games,
            errors: counts.errors,
            seconds: lasted.as_millis() as f64 / 1000.0,
            latency_ms: Latency {
                p50: ms_at(0.5),
                p90: ms_at(0.9),
                p99: ms_at(0.99),
                max: ms_at(1.0),
            },
            causes: counts.causes.clone(),
        }
    }
}
