//! The bounded queue between play and the disk. The recorder fills it, and the writer empties it.

use super::batch::Pending;
use super::budget::Budget;
use super::error::NotSaved;
use parking_lot::{Condvar, Mutex};

pub struct Shared {
    pub queue: Mutex<Queue>,
    /// Wakes the writer when there is work.
    pub submitted: Condvar,
    /// Wakes those who wait for a write, whether it succeeded or failed.
    pub attempted: Condvar,
}

#[derive(Default)]
pub struct Queue {
    pub pending: Pending,
    pub budget: Budget,
    /// Games that are not in the file yet, including those that the writer has taken.
    pub games_waiting: usize,
    /// How many batches have been submitted, and how many of them the writer has tried to write.
    pub submitted: u64,
    pub attempted: u64,
    /// Why the last write failed.
    pub failure: Option<&'static str>,
    /// What to tell the teacher, if the file or its log has been deleted.
    pub deletion: Option<String>,
    /// A deleted student's name is still in the file's log, which another program is using.
    pub holds_deleted_name: bool,
    pub stopping: bool,
    /// Once the writer has stopped, whether it saved everything.
    pub outcome: Option<Result<(), NotSaved>>,
}

impl Shared {
    pub fn new(budget: Budget) -> Self {
        let queue = Mutex::new(Queue { budget, ..Queue::default() });
        Self { queue, submitted: Condvar::new(), attempted: Condvar::new() }
    }
}
