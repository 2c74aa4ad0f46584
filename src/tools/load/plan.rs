//! What a load run is asked to do.

use std::time::Duration;

pub struct Plan {
    pub address: String,
    pub players: u32,
    /// How many games each bot plays. Exactly one of this and `duration` is set.
    pub games: Option<u32>,
    pub duration: Option<Duration>,
    pub pace: Duration,
    pub timeout: Duration,
}
