//! The bounded queue between play and the disk. The recorder fills it, and the writer empties it.

use super::batch::Pending;
use super::budget::Budget;
use parking_lot::{Condvar, Mutex};

pub struct Shared {
    pub queue: Mutex<Queue>,
    /// Wakes the writer when there is work.
    pub submitted: Condvar,
    /// Wakes those who wait for a write, whether it succeeded or failed.
    pub written: Condvar,
}

pub struct Queue {
    pub pending: Pending,
    pub budget: Budget,
    /// Games that are not in the file yet, including those that the writer has taken.
    pub games_waiting: usize,
    /// How many batches have been submitted, and how many of them are in the file.
    pub submitted: u64,
    pub written: u64,
    /// Why the last write failed.
    pub failure: Option<&'static str>,
    pub stopping: bool,
}

impl Shared {
    pub fn new(budget: Budget) -> Self {
        let queue = Queue {
            pending: Pending::default(),
            budget,
            games_waiting: 0,
            submitted: 0,
            written: 0,
            failure: None,
            stopping: false,
        };
        Self { queue: Mutex::new(queue), submitted: Condvar::new(), written: Condvar::new() }
    }
}
