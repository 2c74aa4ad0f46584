//! The bounded queue between play and the disk, and the thread that empties it.

use super::store::{Batch, Store};
use super::{Problem, RecordError};
use crate::game::{Game, Side};
use parking_lot::{Condvar, Mutex};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};
use tracing::{error, info, warn};

/// How long results gather into one transaction.
const BATCH_EVERY: Duration = Duration::from_millis(100);
/// How long a stopping server keeps trying a file that fails.
const LAST_TRIES: Duration = Duration::from_secs(1);
const COMPLAIN_EVERY: Duration = Duration::from_secs(10);
/// Games that may wait for the disk: this many of people's, and as many of scripts'.
const MAX_WAITING: usize = 10_000;
const MAX_WAITING_NAMES: usize = 50_000;
const MOVES_PER_UNIT: usize = 100;
/// Nobody plays a move this fast by hand, on average over a game.
const SCRIPT_PACE: Duration = Duration::from_millis(200);

/// A game that is over, as the records keep it.
pub struct Finished {
    pub number: u64,
    pub started: SystemTime,
    pub ended: SystemTime,
    pub game: Game,
    /// By side; `None` is the computer.
    pub players: [Option<Participant>; 2],
    pub winner: Option<Side>,
    pub reason: &'static str,
    pub assisted: bool,
}

pub struct Participant {
    pub name: String,
    pub real_name: Option<Arc<str>>,
    pub bot: bool,
}

/// What a game takes from a budget. Long games cost more, so a budget also bounds bytes.
pub fn budget_cost(game: &Game) -> usize {
    game.moves().len().div_ceil(MOVES_PER_UNIT)
}

impl Finished {
    /// Scripts draw on a budget and a queue of their own, so that none can crowd out the
    /// class, even by connecting again and again under new names.
    fn is_scripted(&self) -> bool {
        let lasted = self.ended.duration_since(self.started).unwrap_or_default();
        self.players.iter().flatten().all(|player| player.bot)
            || lasted < SCRIPT_PACE * self.game.moves().len() as u32
    }
}

pub struct Recorder {
    pub path: PathBuf,
    pub run: i64,
    run_budget: usize,
    shared: Arc<Shared>,
    writer: Mutex<Option<JoinHandle<()>>>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    batch: Batch,
    /// These two are indexed by whether the games are scripted.
    spent: [usize; 2],
    waiting: [usize; 2],
    over_budget: u64,
    overflowed: u64,
    stopping: bool,
}

impl Recorder {
    pub fn open(path: &Path, run_budget: usize) -> Result<Self, RecordError> {
        let store = Store::begin_run(path).map_err(|problem| problem.at(path))?;
        let (run, shared) = (store.run, Arc::<Shared>::default());
        let writer = Writer { store, shared: shared.clone(), failing: false, reported: (0, 0) };
        let writer = std::thread::Builder::new()
            .name("records".to_owned())
            .spawn(|| writer.run())
            .map_err(|why| Problem::Thread(why).at(path))?;
        Ok(Self {
            path: path.to_owned(),
            run,
            run_budget,
            shared,
            writer: Mutex::new(Some(writer)),
        })
    }

    /// Queues a game, and never waits for the disk. Returns whether it will be saved.
    pub fn record(&self, finished: Finished, within_player_budget: bool) -> bool {
        let (cost, pool) = (budget_cost(&finished.game), usize::from(finished.is_scripted()));
        let mut queue = self.shared.queue.lock();
        self.shared.changed.notify_one();
        if !within_player_budget || queue.spent[pool] + cost > self.run_budget {
            queue.over_budget += 1;
            return false;
        }
        if queue.waiting[pool] + cost > MAX_WAITING {
            queue.overflowed += 1;
            return false;
        }
        queue.spent[pool] += cost;
        queue.waiting[pool] += cost;
        for player in finished.players.iter().flatten() {
            queue.batch.real_names.insert(player.name.clone(), player.real_name.clone());
        }
        queue.batch.games.push(finished);
        true
    }

    /// Changes the real name of a player who already has games in the records.
    pub fn rename(&self, name: String, real_name: Option<Arc<str>>) {
        let mut queue = self.shared.queue.lock();
        if queue.batch.real_names.len() < MAX_WAITING_NAMES {
            queue.batch.real_names.insert(name, real_name);
            self.shared.changed.notify_one();
        }
    }

    /// How many games were given up on, for a budget or a full queue.
    pub fn not_saved(&self) -> u64 {
        let queue = self.shared.queue.lock();
        queue.over_budget + queue.overflowed
    }

    /// How much is queued, in the units of the budget.
    pub fn waiting(&self) -> usize {
        self.shared.queue.lock().waiting.iter().sum()
    }

    /// Writes what is queued and closes the file. This blocks.
    pub fn close(&self) {
        self.shared.queue.lock().stopping = true;
        self.shared.changed.notify_one();
        if self.writer.lock().take().is_some_and(|writer| writer.join().is_err()) {
            error!("the thread that writes records failed; recent games were not saved");
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.close();
    }
}

struct Writer {
    store: Store,
    shared: Arc<Shared>,
    failing: bool,
    /// The losses already logged: over budget, and overflowed.
    reported: (u64, u64),
}

impl Writer {
    fn run(mut self) {
        // A batch that fails stays here, and newer results join it.
        let mut batch = Batch::default();
        let (mut next_complaint, mut give_up) = (Instant::now(), None);
        loop {
            let (in_batch, stopping) = self.gather(&mut batch);
            if self.write(&mut batch) {
                let waiting = &mut self.shared.queue.lock().waiting;
                *waiting = [waiting[0] - in_batch[0], waiting[1] - in_batch[1]];
            }
            if (stopping || Instant::now() >= next_complaint) && self.report_losses() {
                next_complaint = Instant::now() + COMPLAIN_EVERY;
            }
            if stopping
                && (batch.is_empty()
                    || *give_up.get_or_insert(Instant::now() + LAST_TRIES) < Instant::now())
            {
                break;
            }
            std::thread::sleep(BATCH_EVERY);
        }
        if !batch.is_empty() {
            let (games, names) = (batch.games.len(), batch.real_names.len());
            error!(
                games,
                names, "records not saved: the file still failed when the server stopped"
            );
        }
    }

    /// Waits until there is something to do, and moves what is queued into `batch`.
    fn gather(&self, batch: &mut Batch) -> ([usize; 2], bool) {
        let mut queue = self.shared.queue.lock();
        let has_losses = (queue.over_budget, queue.overflowed) != self.reported;
        if batch.is_empty() && queue.batch.is_empty() && !queue.stopping && !has_losses {
            self.shared.changed.wait(&mut queue);
        }
        batch.games.append(&mut queue.batch.games);
        batch.real_names.extend(queue.batch.real_names.drain());
        (queue.waiting, queue.stopping)
    }

    fn write(&mut self, batch: &mut Batch) -> bool {
        let games = batch.games.len();
        let written = if batch.is_empty() { Ok(()) } else { self.store.write(batch) };
        match (&written, self.failing) {
            (Err(why), false) => warn!(
                games,
                "records not saved yet ({why}); play goes on, and they will be retried"
            ),
            (Ok(()), true) => info!(games, "the records that were waiting are saved"),
            _ => {}
        }
        self.failing = written.is_err();
        if written.is_ok() {
            *batch = Batch::default();
        }
        written.is_ok()
    }

    /// Logs the games given up on since the last report, if any.
    fn report_losses(&mut self) -> bool {
        let queue = self.shared.queue.lock();
        let before = std::mem::replace(&mut self.reported, (queue.over_budget, queue.overflowed));
        drop(queue);
        if let games @ 1.. = self.reported.0 - before.0 {
            warn!(
                games,
                "records not saved: past the budget of records_per_player or records_per_run"
            );
        }
        if let games @ 1.. = self.reported.1 - before.1 {
            error!(games, "records not saved: the queue for the file is full");
        }
        self.reported != before
    }
}
