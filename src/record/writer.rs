//! The thread that empties the queue into the file.

use super::Problem;
use super::batch::Pending;
use super::budget::{Amounts, Losses};
use super::files::Deleted;
use super::queue::Shared;
use super::store::Store;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tracing::{error, info, warn};

const RETRY_EVERY: Duration = Duration::from_millis(100);
/// How long a stopping server keeps trying a file that fails.
const LAST_TRIES: Duration = Duration::from_secs(1);
/// With nothing to write, the writer wakes this often to see that its files are still there.
const CHECK_EVERY: Duration = Duration::from_secs(1);
const COMPLAIN_EVERY: Duration = Duration::from_secs(10);

pub struct Writer {
    store: Store,
    shared: Arc<Shared>,
    /// What fails to be written stays here, and newer batches join it.
    pending: Pending,
    /// The losses that are in the log already. No more are logged before `next_complaint`.
    reported: Losses,
    next_complaint: Instant,
    deleted: Option<Deleted>,
}

/// The queue's counts at the moment when it was emptied.
struct Taken {
    waiting: Amounts,
    submitted: u64,
    stopping: bool,
}

impl Writer {
    pub fn new(store: Store, shared: Arc<Shared>) -> Self {
        let (pending, reported, deleted) = Default::default();
        Self { store, shared, pending, reported, deleted, next_complaint: Instant::now() }
    }

    pub fn run(mut self) {
        let mut give_up = None;
        loop {
            let taken = self.take();
            self.notice_deletion();
            let is_written = self.write(&taken);
            if taken.stopping || Instant::now() >= self.next_complaint {
                self.report_losses();
            }
            if taken.stopping
                && (is_written
                    || *give_up.get_or_insert(Instant::now() + LAST_TRIES) < Instant::now())
            {
                break;
            }
            if !is_written {
                std::thread::sleep(RETRY_EVERY);
            }
        }
        if self.deleted == Some(Deleted::File) {
            self.rescue();
        }
        if !self.pending.is_empty() {
            let Pending { games, players, state, .. } = &self.pending;
            error!(
                games = games.len(),
                names = players.len(),
                parts_of_the_room = state.len(),
                "records not saved: the file still failed when the server stopped"
            );
        }
    }

    /// Waits until there is something to do, and takes all that is queued.
    fn take(&mut self) -> Taken {
        let mut queue = self.shared.queue.lock();
        let is_idle = self.pending.is_empty() && queue.pending.is_empty();
        if is_idle && queue.attempted == queue.submitted && !queue.stopping {
            self.shared.submitted.wait_for(&mut queue, CHECK_EVERY);
        }
        let newer = std::mem::take(&mut queue.pending);
        let (waiting, submitted) = (queue.budget.waiting, queue.submitted);
        let taken = Taken { waiting, submitted, stopping: queue.stopping };
        drop(queue);
        self.pending.absorb(newer);
        taken
    }

    /// SQLite goes on writing to a file that has been deleted, and all of it is lost at the close.
    fn notice_deletion(&mut self) {
        let deleted = self.store.files.find_deleted();
        if std::mem::replace(&mut self.deleted, deleted) == deleted {
            return;
        }
        let warning = deleted.map(|deleted| match deleted {
            Deleted::File => format!(
                "The records file has been deleted or replaced. Stop the server, and rename {} to take its place.",
                self.store.rescue_path().display()
            ),
            Deleted::Log => "The -wal file beside the records has been deleted. Nothing is lost, \
                             but restart the server before you export."
                .to_owned(),
        });
        match deleted {
            Some(Deleted::File) => self.rescue(),
            _ => self.pending.wants_checkpoint = true,
        }
        warning.iter().for_each(|warning| error!("{warning}"));
        self.shared.queue.lock().deletion = warning;
    }

    fn rescue(&self) {
        if let Err(why) = self.store.rescue() {
            error!("no copy could be made of the deleted records ({})", why.cause());
        }
    }

    fn write(&mut self, taken: &Taken) -> bool {
        // What is only in a deleted log would not outlast a crash.
        self.pending.wants_checkpoint |= self.deleted.is_some() && !self.pending.is_empty();
        let games = self.pending.games.len();
        let result = if self.pending.is_empty() { Ok(()) } else { self.store.write(&self.pending) };
        let mut queue = self.shared.queue.lock();
        let failure = result.as_ref().err().map(Problem::for_the_teacher);
        let was_failing = std::mem::replace(&mut queue.failure, failure).is_some();
        if result.is_ok() {
            queue.budget.mark_written(taken.waiting);
            queue.games_waiting -= games;
        }
        queue.attempted = taken.submitted;
        drop(queue);
        self.shared.attempted.notify_all();
        match (&result, was_failing) {
            (Err(problem), false) => {
                let why = problem.cause();
                warn!(
                    games,
                    "records not saved yet ({why}); play goes on, and they will be retried"
                );
            }
            (Ok(()), true) => info!(games, "the records that were waiting are saved"),
            _ => {}
        }
        if result.is_ok() {
            self.pending = Pending::default();
        }
        result.is_ok()
    }

    /// Logs the games that were left out since the last report, if any.
    fn report_losses(&mut self) {
        let losses = self.shared.queue.lock().budget.losses;
        let before = std::mem::replace(&mut self.reported, losses);
        if let games @ 1.. = losses.over_budget - before.over_budget {
            warn!(
                games,
                "records not saved: past the budget of records_per_player or records_per_run"
            );
        }
        if let games @ 1.. = losses.overflowed - before.overflowed {
            error!(games, "records not saved: the queue for the file is full");
        }
        if losses != before {
            self.next_complaint = Instant::now() + COMPLAIN_EVERY;
        }
    }
}
