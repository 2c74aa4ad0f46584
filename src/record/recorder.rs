//! The server's side of the queue: it submits batches, and asks whether they were saved.

use super::budget::Budget;
use super::queue::{Queue, Shared};
use super::store::Store;
use super::writer::Writer;
use super::{Batch, Problem, RecordError, StateKey, rooms};
use crate::config::{RoomName, Secret, Settings};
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
    teacher_token: Option<Secret>,
    shared: Arc<Shared>,
    writer: Mutex<Option<JoinHandle<()>>>,
}

/// Whether the records are complete, for the teacher.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Health {
    /// Games that were given up on.
    pub not_saved: u64,
    /// Games that are queued. A few always are while people play.
    pub waiting: usize,
    /// Sentences on what is wrong, if anything is.
    pub why: Option<String>,
}

impl Recorder {
    /// Begins a run. A named room becomes this server's alone, and its saved parts are returned.
    pub fn start(
        settings: &Settings,
        path: &Path,
    ) -> Result<(Self, Vec<(StateKey, String)>), RecordError> {
        let (store, carried) = Store::begin_run(settings, path).map_err(|why| why.at(path))?;
        let shared = Arc::new(Shared::new(Budget::new(settings)));
        let (run, writer) = (store.run.id, Writer::new(store, shared.clone()));
        let writer = std::thread::Builder::new()
            .name("records".to_owned())
            .spawn(|| writer.run())
            .map_err(|why| Problem::Thread(why).at(path))?;
        let recorder = Self {
            path: path.to_owned(),
            run,
            room: settings.room.clone(),
            teacher_token: carried.teacher_token,
            shared,
            writer: Mutex::new(Some(writer)),
        };
        Ok((recorder, carried.parts))
    }

    /// The port that a named room's pages had last, which its links name. It writes nothing.
    ///
    /// Ask before taking any port: a room in use is an error here, and the better one to report.
    pub fn last_web_port(settings: &Settings) -> Result<Option<u16>, RecordError> {
        let Some((room, path)) = settings.room.as_ref().zip(settings.records_file()) else {
            return Ok(None);
        };
        rooms::last_web_port(&path, room).map_err(|why| why.at(&path))
    }

    pub fn keep_web_port(&self, port: u16) {
        self.shared.queue.lock().pending.web_port = Some(port);
        self.shared.submitted.notify_one();
    }

    /// A named room's lasting token, which is `teacher_token` if that is set. Otherwise `fresh`.
    pub fn teacher_token(&self, fresh: Secret) -> Secret {
        self.teacher_token.clone().unwrap_or(fresh)
    }

    /// Queues what the budgets allow, and never waits for the disk.
    pub fn submit(&self, Batch { games, players, merges, state }: Batch) {
        let queue = &mut *self.shared.queue.lock();
        let (pending, budget) = (&mut queue.pending, &mut queue.budget);
        let admitted = games.into_iter().filter(|game| budget.admit_game(game));
        pending.games.extend(admitted.inspect(|_| queue.games_waiting += 1));
        let players = players.into_iter().filter(|player| budget.admit_player(player));
        pending.players.extend(players.map(|player| (player.name.clone(), player)));
        pending.merges.extend(merges);
        pending.state.extend(state);
        queue.submitted += 1;
        self.shared.submitted.notify_one();
    }

    /// Blocks until what has been submitted is in the file, or a write fails, or time is up.
    pub fn wait_until_written(&self, patience: Duration) {
        let mut queue = self.shared.queue.lock();
        let wanted = queue.submitted;
        let is_behind = |queue: &mut Queue| queue.written < wanted && queue.failure.is_none();
        self.shared.written.wait_while_for(&mut queue, is_behind, patience);
    }

    pub fn health(&self) -> Health {
        let has_died = self.writer.lock().as_ref().is_some_and(JoinHandle::is_finished);
        let queue = self.shared.queue.lock();
        let losses = queue.budget.losses;
        let reasons = [
            has_died.then_some("Saving has stopped after a fault in nimd. Restart the server."),
            queue.failure,
            (losses.overflowed > 0).then_some("More games were waiting than the queue holds."),
            (losses.over_budget > 0)
                .then_some("Some games were past records_per_player or records_per_run."),
        ];
        let reasons: Vec<_> = reasons.into_iter().flatten().collect();
        Health {
            not_saved: losses.over_budget + losses.overflowed,
            waiting: queue.games_waiting,
            why: (!reasons.is_empty()).then(|| reasons.join(" ")),
        }
    }

    /// How many games were given up on, for a budget or a full queue.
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
            error!("the thread that writes records failed; recent games were not saved");
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.close();
    }
}
