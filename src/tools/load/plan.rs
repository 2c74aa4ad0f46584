//! What a load run is asked to do.

use std::time::Duration;

pub struct Plan {
    pub address: String,
    pub players: u32,
    pub length: Length,
    /// How long a bot takes over each answer, on average.
    pub pace: Duration,
    /// How long a bot waits for a reply.
    pub timeout: Duration,
}

/// How long each bot goes on playing.
#[derive(Clone, Copy)]
pub enum Length {
    Games(u32),
    Time(Duration),
}
