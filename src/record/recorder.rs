//! The server's side of the queue: it submits batches, and asks whether they were saved.

use super::budget::{Budget, Losses};
use super::files::belongs_to;
use super::queue::{Queue, Shared};
use super::store::{Found, Store};
use super::writer::Writer;
use super::{Batch, NotSaved, Problem, RecordError, RoomAddresses, rooms};
use crate::config::{RoomName, Secret, Settings};
use crate::room::SavedRoom;
use parking_lot::Mutex;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;
use tracing::error;

pub struct Recorder {
    pub path: PathBuf,
    pub run: i64,
    pub room: Option<RoomName>,
    /// A named room's lasting token.
    pub teacher_token: Option<Secret>,
    shared: Arc<Shared>,
    writer: Mutex<Option<JoinHandle<()>>>,
    past_trouble: Mutex<PastTrouble>,
}

/// Trouble that is over. The teacher is warned of it until they dismiss the warning.
#[derive(Default)]
struct PastTrouble {
    /// What was wrong with the saved room.
    damage: Option<String>,
    dismissed_losses: Losses,
}

/// Whether the records are complete, for the teacher.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Health {
    /// Games that will never be saved.
    pub not_saved: u64,
    /// Games that are queued. A few always are while people play.
    pub waiting: usize,
    /// Sentences on what is wrong, if anything is.
    pub why: Option<String>,
    /// Some of `why` is about trouble that is over.
    pub can_dismiss: bool,
}

impl Recorder {
    /// Begins a run. A named room becomes this server's alone, and what was saved of it is returned.
    pub fn start(settings: &Settings, path: &Path) -> Result<(Self, SavedRoom), RecordError> {
        let (store, Found { teacher_token, saved }) =
            Store::begin_run(settings, path).map_err(|why| why.at(path))?;
        let shared = Arc::new(Shared::new(Budget::new(settings)));
        let run = store.run.id;
        let writer = Writer::new(store, shared.clone());
        let writer = std::thread::Builder::new()
            .name("records".to_owned())
            .spawn(|| writer.run())
            .map_err(|why| Problem::Thread(why).at(path))?;
        let recorder = Self {
            path: path.to_owned(),
            run,
            room: settings.room.clone(),
            teacher_token,
            shared,
            writer: Mutex::new(Some(writer)),
            past_trouble: Mutex::default(),
        };
        Ok((recorder, saved))
    }

    /// The port that a named room's pages had last, which its slips and links contain.
    ///
    /// This only reads. Call it before binding, so that a second server on a room is told that the
    /// room is in use, and not merely that its port is.
    pub fn last_web_port(settings: &Settings) -> Result<Option<u16>, RecordError> {
        let Some((room, path)) = settings.room.as_ref().zip(settings.records_file()) else {
            return Ok(None);
        };
        rooms::last_web_port(&path, room).map_err(|why| why.at(&path))
    }

    /// Whether this is the records file, or one beside it. The server must not open such a file for
    /// any other purpose, because closing it again would release SQLite's locks.
    pub fn owns(&self, path: &Path) -> bool {
        belongs_to(path, &self.path)
    }

    /// What the file has of a player in this server's room. `None` if the room has no name, or the
    /// file cannot be read.
    pub fn results_of(&self, player: &str) -> Option<rooms::Results> {
        rooms::results_of(&self.path, self.room.as_ref()?, player).ok()
    }

    pub fn keep_web_port(&self, port: u16) {
        self.shared.queue.lock().pending.web_port = Some(port);
        self.shared.submitted.notify_one();
    }

    pub fn keep_addresses(&self, addresses: RoomAddresses) {
        self.shared.queue.lock().pending.addresses = Some(addresses);
        self.shared.submitted.notify_one();
    }

    /// Queues what the budgets allow, and never waits for the disk.
    pub fn submit(&self, batch: Batch) {
        let Batch { games, players, merges, deleted_students, set_aside, state } = batch;
        let queue = &mut *self.shared.queue.lock();
        let pending = &mut queue.pending;
        for game in games {
            if queue.budget.admit_game(&game) {
                pending.games.push(game);
                queue.games_waiting += 1;
            }
        }
        for player in players {
            if queue.budget.admit_player(&player) {
                pending.players.insert(player.name.clone(), player);
            }
        }
        pending.merges.extend(merges);
        pending.deleted_students.extend(deleted_students);
        pending.set_aside.extend(set_aside);
        pending.state.extend(state);
        queue.submitted += 1;
        self.shared.submitted.notify_one();
    }

    /// After the next write, everything so far will be on the disk, safe from a power cut.
    pub fn ask_for_sync(&self) {
        let mut queue = self.shared.queue.lock();
        queue.pending.wants_sync = true;
        queue.submitted += 1;
        self.shared.submitted.notify_one();
    }

    /// Blocks until what has been submitted is in the file. An error tells the teacher why it is not.
    pub fn wait_until_written(&self, patience: Duration) -> Result<(), &'static str> {
        let mut queue = self.shared.queue.lock();
        let wanted = queue.submitted;
        let is_behind = |queue: &mut Queue| queue.attempted < wanted;
        self.shared.attempted.wait_while_for(&mut queue, is_behind, patience);
        match queue.failure {
            Some(why) => Err(why),
            None if queue.attempted < wanted => Err("The disk is not answering."),
            None => Ok(()),
        }
    }

    pub fn health(&self) -> Health {
        let has_died = self.writer.lock().as_ref().is_some_and(JoinHandle::is_finished);
        let past = self.past_trouble.lock();
        let queue = self.shared.queue.lock();
        let losses = queue.budget.losses;
        let dismissed = past.dismissed_losses;
        let reasons = [
            has_died.then_some("Saving has stopped after a fault in nimd. Restart the server."),
            queue.deletion.as_deref(),
            queue.failure,
            queue.holds_deleted_name.then_some(
                "A deleted name stays in the records file until another program stops reading it.",
            ),
            (losses.overflowed > dismissed.overflowed)
                .then_some("More games were waiting than the queue holds."),
            (losses.over_budget > dismissed.over_budget)
                .then_some("Some games were past records_per_player or records_per_run."),
            past.damage.as_deref(),
        ];
        let reasons: Vec<_> = reasons.into_iter().flatten().collect();
        Health {
            not_saved: losses.over_budget + losses.overflowed,
            waiting: queue.games_waiting,
            why: (!reasons.is_empty()).then(|| reasons.join(" ")),
            can_dismiss: losses != dismissed || past.damage.is_some(),
        }
    }

    pub fn warn_of_damage(&self, sentences: String) {
        self.past_trouble.lock().damage = Some(sentences);
    }

    /// Stops warning of trouble that is over. A file that is still failing goes on being reported.
    pub fn dismiss_warning(&self) {
        let dismissed_losses = self.shared.queue.lock().budget.losses;
        *self.past_trouble.lock() = PastTrouble { damage: None, dismissed_losses };
    }

    pub fn renew_budgets(&self) {
        self.shared.queue.lock().budget.renew();
    }

    /// How many games were left out, because of a budget or a full queue.
    pub fn not_saved(&self) -> u64 {
        self.health().not_saved
    }

    /// How many games are queued.
    pub fn waiting(&self) -> usize {
        self.shared.queue.lock().games_waiting
    }

    /// Writes what is queued, closes the file and frees the room. This blocks.
    pub fn close(&self) {
        self.shared.queue.lock().stopping = true;
        self.shared.submitted.notify_one();
        let writer = self.writer.lock().take();
        if writer.is_some_and(|writer| writer.join().is_err()) {
            let why = NotSaved::WriterFailed;
            error!("{why}");
            self.shared.queue.lock().outcome.get_or_insert(Err(why));
        }
    }

    /// Whether everything was saved. Ask once [`Self::close`] has returned, or has had its time.
    ///
    /// Games past a budget were never to be saved, and losses that the teacher dismissed are known.
    pub fn outcome(&self) -> Result<(), NotSaved> {
        let dismissed = self.past_trouble.lock().dismissed_losses;
        let queue = self.shared.queue.lock();
        queue.outcome.unwrap_or(Err(NotSaved::NoAnswer))?;
        if queue.budget.losses.overflowed > dismissed.overflowed {
            return Err(NotSaved::QueueOverflowed);
        }
        Ok(())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.close();
    }
}
