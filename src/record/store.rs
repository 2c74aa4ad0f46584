//! The records file as one server holds it open, for one run.

use super::batch::Pending;
use super::cells::timestamp;
use super::files::{OpenFiles, sibling};
use super::live::{RunLock, remove_stale_locks};
use super::writing::{Run, Writing};
use super::{Problem, erasing, rooms, saved_room, schema};
use crate::config::{Secret, Settings};
use crate::room::SavedRoom;
use rusqlite::{Connection, TransactionBehavior, params};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::NamedTempFile;

/// The wait for another writer is short, because the recorder retries and must stay able to stop.
const LOCK_WAIT: Duration = Duration::from_millis(500);

pub struct Store {
    connection: Connection,
    pub run: Run,
    pub files: OpenFiles,
    /// Where the records are copied to if their file is deleted.
    pub rescue_path: PathBuf,
    /// This field comes after the connection, so that the file is closed before the room is free.
    _lock: RunLock,
}

/// What the file had of a named room. Without a room, it is empty.
#[derive(Default)]
pub struct Found {
    pub teacher_token: Option<Secret>,
    pub saved: SavedRoom,
}

impl Store {
    /// Opens the file and begins a run in it, which proves that it can be written.
    pub fn begin_run(settings: &Settings, path: &Path) -> Result<(Self, Found), Problem> {
        let mut connection = schema::open_for_writing(path)?;
        schema::begin(&mut connection)?.commit()?;
        schema::use_write_ahead_log(&connection)?;
        // The transaction's lock decides between two servers that start on one room at once.
        let transaction = schema::begin(&mut connection)?;
        remove_stale_locks(&transaction, path)?;
        let mut room = None;
        let mut found = Found::default();
        if let Some(name) = &settings.room {
            let given = settings.teacher_token.as_ref();
            let (id, token) = rooms::enter(&transaction, path, name, given)?;
            room = Some(id);
            found.teacher_token = Some(token);
            found.saved = saved_room::read(&transaction, id)?;
        }
        let started_at = timestamp(SystemTime::now());
        let insert = "INSERT INTO runs (started_at, room) VALUES (?1, ?2)";
        transaction.execute(insert, params![started_at, room])?;
        let run = Run { id: transaction.last_insert_rowid(), room, started_at };
        let lock = RunLock::take(path, run.id).map_err(Problem::NoLock)?;
        transaction.commit()?;
        connection.busy_timeout(LOCK_WAIT)?;
        connection.set_prepared_statement_cache_capacity(32);
        let rescue_path = free_rescue_path(path, run.id);
        let store = Self { connection, run, files: OpenFiles::new(path), rescue_path, _lock: lock };
        Ok((store, found))
    }

    /// Writes all of it or nothing.
    ///
    /// An ordinary commit outlasts a crash, but only one that is synced outlasts a power cut. Syncing
    /// the log, unlike emptying it, does not depend on who else is reading the file.
    pub fn write(&mut self, pending: &Pending) -> Result<(), Problem> {
        let level = if pending.wants_sync { "FULL" } else { "NORMAL" };
        self.connection.pragma_update(None, "synchronous", level)?;
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        Writing { connection: &transaction, run: &self.run }.write(pending)?;
        if pending.wants_sync {
            // A commit that changes no page syncs nothing, and earlier commits must be synced too.
            schema::write_header(&transaction)?;
        }
        Ok(transaction.commit()?)
    }

    /// Returns false at once if another program is using the log, so that saving never waits for it.
    pub fn empty_log(&self) -> Result<bool, Problem> {
        self.connection.busy_timeout(Duration::ZERO)?;
        let is_empty = erasing::empty_log(&self.connection);
        self.connection.busy_timeout(LOCK_WAIT)?;
        Ok(is_empty?)
    }

    /// Rewrites the file if a student has been deleted from it. It returns false if another program
    /// keeps the old pages in use.
    pub fn finish_erasing(&self) -> Result<bool, Problem> {
        if !erasing::awaits_rewriting(&self.connection)? {
            return Ok(true);
        }
        erasing::rewrite(&self.connection)?;
        Ok(erasing::empty_log(&self.connection)?)
    }

    /// Copies the whole of the records from the open file, which may no longer have a name. This
    /// run's earlier copy stays until the new one is whole.
    pub fn rescue(&self) -> Result<(), Problem> {
        let folder = self.rescue_path.parent().unwrap_or(Path::new("."));
        let draft = NamedTempFile::with_prefix_in(".nimd-", folder).map_err(Problem::NoCopy)?;
        self.connection.execute("VACUUM INTO ?1", [draft.path().to_string_lossy()])?;
        draft.persist(&self.rescue_path).map_err(|why| Problem::NoCopy(why.error))?;
        Ok(())
    }
}

/// A new file counts its runs from 1 again, so the copy of an earlier file may have the usual name.
fn free_rescue_path(records: &Path, run: i64) -> PathBuf {
    let mut path = sibling(records, &format!("-rescued-{run}"));
    while path.exists() {
        path.as_mut_os_string().push("-again");
    }
    path
}
