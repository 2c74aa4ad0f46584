//! The thread that empties the queue into the file.

use super::Problem;
use super::batch::Pending;
use super::budget::{Amounts, Losses};
use super::error::NotSaved;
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
    /// The losses that have been logged already. No more are logged before `next_complaint`.
    reported: Losses,
    next_complaint: Instant,
    deleted: Option<Deleted>,
    /// The file's log is to be emptied, as soon as no other program is using it.
    must_empty_log: bool,
    /// A deleted student's name is still in the log, until that is emptied.
    log_holds_deleted_name: bool,
}

/// The queue's counts at the moment when it was emptied.
struct Taken {
    waiting: Amounts,
    submitted: u64,
    stopping: bool,
}

impl Writer {
    pub fn new(store: Store, shared: Arc<Shared>) -> Self {
        Self {
            store,
            shared,
            pending: Pending::default(),
            reported: Losses::default(),
            next_complaint: Instant::now(),
            deleted: None,
            must_empty_log: false,
            log_holds_deleted_name: false,
        }
    }

    pub fn run(mut self) {
        self.write_until_stopped();
        let outcome = self.account_for_everything();
        let is_saved = outcome.is_ok();
        self.shared.queue.lock().outcome = Some(outcome);
        if is_saved {
            self.finish_erasing();
        }
    }

    fn write_until_stopped(&mut self) {
        let mut give_up = None;
        loop {
            let taken = self.take();
            self.notice_deletion();
            let is_written = self.write(&taken);
            if taken.stopping || Instant::now() >= self.next_complaint {
                self.report_losses();
            }
            if taken.stopping {
                let give_up = *give_up.get_or_insert(Instant::now() + LAST_TRIES);
                if is_written || Instant::now() > give_up {
                    return;
                }
            }
            if !is_written {
                std::thread::sleep(RETRY_EVERY);
            }
        }
    }

    /// At the stop, finds out whether all that the server handed over is in a file that will last.
    fn account_for_everything(&self) -> Result<(), NotSaved> {
        let is_lost = self.deleted == Some(Deleted::File) && !self.rescue();
        if self.pending.has_changes() {
            let Pending { games, players, state, .. } = &self.pending;
            error!(
                games = games.len(),
                names = players.len(),
                parts_of_the_room = state.len(),
                "records not saved: the file still failed when the server stopped"
            );
            return Err(NotSaved::FileFailed);
        }
        if is_lost { Err(NotSaved::FileDeleted) } else { Ok(()) }
    }

    fn finish_erasing(&self) {
        let cure = "to finish, run: nimd prune --older-than 100years";
        match self.store.finish_erasing() {
            Ok(true) => {}
            Ok(false) => warn!(
                "a deleted name is still in the file, because another program is reading it; {cure}"
            ),
            Err(why) => warn!("a deleted name may still be in the file ({}); {cure}", why.cause()),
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
        let taken = Taken {
            waiting: queue.budget.waiting,
            submitted: queue.submitted,
            stopping: queue.stopping,
        };
        drop(queue);
        self.pending.absorb(newer);
        taken
    }

    /// SQLite goes on writing to a file that has been deleted, and all of it is lost at the close.
    fn notice_deletion(&mut self) {
        let deleted = self.store.files.find_deleted();
        if deleted == self.deleted {
            return;
        }
        self.deleted = deleted;
        let warning = deleted.map(|deleted| match deleted {
            Deleted::File => format!(
                "The records file has been deleted or replaced. Stop the server, and rename {} to take its place.",
                self.store.rescue_path.display()
            ),
            Deleted::Log => "The -wal file beside the records has been deleted. Nothing is lost, \
                             but restart the server before you export."
                .to_owned(),
        });
        if deleted == Some(Deleted::File) {
            self.rescue();
        } else {
            // A sync moves what is in the deleted log into the main file.
            self.pending.wants_sync = true;
        }
        if let Some(warning) = &warning {
            error!("{warning}");
        }
        self.shared.queue.lock().deletion = warning;
    }

    /// Returns whether a copy was made.
    fn rescue(&self) -> bool {
        let rescued = self.store.rescue();
        if let Err(why) = &rescued {
            error!("no copy could be made of the deleted records ({})", why.cause());
        }
        rescued.is_ok()
    }

    /// Tries to write what is pending, tells those who wait for it, and returns whether it worked.
    fn write(&mut self, taken: &Taken) -> bool {
        let games = self.pending.games.len();
        let result = self.write_pending();

        let mut queue = self.shared.queue.lock();
        let was_failing = queue.failure.is_some();
        queue.failure = result.as_ref().err().map(Problem::for_the_teacher);
        queue.holds_deleted_name = self.log_holds_deleted_name;
        if result.is_ok() {
            queue.budget.mark_written(taken.waiting);
            queue.games_waiting -= games;
        }
        queue.attempted = taken.submitted;
        drop(queue);
        self.shared.attempted.notify_all();

        match &result {
            Ok(()) if was_failing => info!(games, "the records that were waiting are saved"),
            Err(problem) if !was_failing => {
                let why = problem.cause();
                warn!(
                    games,
                    "records not saved yet ({why}); play goes on, and they will be retried"
                );
            }
            _ => {}
        }
        if result.is_ok() {
            self.pending = Pending::default();
        }
        result.is_ok()
    }

    fn write_pending(&mut self) -> Result<(), Problem> {
        // What is only in a deleted log would not outlast a crash.
        let needs_main_file = self.deleted.is_some() && !self.pending.is_empty();
        if !self.pending.is_empty() {
            self.store.write(&self.pending)?;
            self.log_holds_deleted_name |= !self.pending.deleted_students.is_empty();
            // A roster goes into the main file, so that even a copy made without the log has it.
            self.must_empty_log |= self.pending.wants_sync;
        }
        if self.must_empty_log || self.log_holds_deleted_name || needs_main_file {
            match self.store.empty_log() {
                Ok(true) => {
                    self.must_empty_log = false;
                    self.log_holds_deleted_name = false;
                }
                Ok(false) if needs_main_file => return Err(Problem::LogInUse),
                Err(why) if needs_main_file => return Err(why),
                // Everything is safe in the log, and the next turn tries again.
                Ok(false) | Err(_) => {}
            }
        }
        Ok(())
    }

    /// Logs the games that were left out since the last report, if any.
    fn report_losses(&mut self) {
        let losses = self.shared.queue.lock().budget.losses;
        let before = std::mem::replace(&mut self.reported, losses);
        let over_budget = losses.over_budget - before.over_budget;
        if over_budget > 0 {
            warn!(
                games = over_budget,
                "records not saved: past the budget of records_per_player or records_per_run"
            );
        }
        let overflowed = losses.overflowed - before.overflowed;
        if overflowed > 0 {
            error!(games = overflowed, "records not saved: the queue for the file is full");
        }
        if losses != before {
            self.next_complaint = Instant::now() + COMPLAIN_EVERY;
        }
    }
}
