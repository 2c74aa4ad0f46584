//! Which runs are going on. Each holds a lock on an empty file beside the records, and the
//! system lets go of that lock however the process ends.

use super::files::{private_options, sibling};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Dropping it deletes the file.
pub struct RunLock {
    path: PathBuf,
    _held: File,
}

impl RunLock {
    /// Take it before the run is committed, so that nobody can see the run without its lock.
    pub fn take(records: &Path, run: i64) -> io::Result<Self> {
        let path = lock_path(records, run);
        let file = private_options().create(true).open(&path)?;
        file.try_lock()?;
        Ok(Self { path, _held: file })
    }
}

impl Drop for RunLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// In doubt, a run is live. The file that a killed one left behind is deleted.
pub fn is_live(records: &Path, run: i64) -> bool {
    let path = lock_path(records, run);
    match File::open(&path) {
        // Shared, so that two who ask at once do not take each other for a server.
        Ok(file) if file.try_lock_shared().is_ok() => {
            let _ = fs::remove_file(&path);
            false
        }
        Ok(_) => true,
        Err(why) => why.kind() != ErrorKind::NotFound,
    }
}

/// The live runs of a file, each with its room.
pub fn live_runs(
    connection: &rusqlite::Connection,
    records: &Path,
) -> rusqlite::Result<Vec<(i64, Option<i64>)>> {
    let mut statement = connection.prepare("SELECT id, room FROM runs")?;
    let runs = statement.query_map([], |row| <(i64, Option<i64>)>::try_from(row))?;
    runs.filter(|run| run.as_ref().map_or(true, |&(run, _)| is_live(records, run))).collect()
}

fn lock_path(records: &Path, run: i64) -> PathBuf {
    sibling(records, &format!("-run-{run}.lock"))
}
