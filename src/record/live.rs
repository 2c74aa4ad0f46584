//! Which runs are going on. Each holds a lock on an empty file beside the records, and the
//! system lets go of that lock however the process ends.

use super::files::{private_options, sibling};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The lock of this server's own run. Dropping it deletes the file.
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

/// Whether a run's server is still running. In doubt, the answer is yes.
///
/// A lock file that nobody holds is left from a killed server, and is deleted.
pub fn is_live(records: &Path, run: i64) -> bool {
    let path = lock_path(records, run);
    let file = match File::open(&path) {
        Ok(file) => file,
        Err(why) => return why.kind() != ErrorKind::NotFound,
    };
    // The lock is shared, so that two processes that ask at once do not take each other for a server.
    let is_held = file.try_lock_shared().is_err();
    if !is_held {
        let _ = fs::remove_file(&path);
    }
    is_held
}

/// Deletes the lock files that killed servers have left behind.
pub fn remove_stale_locks(
    connection: &rusqlite::Connection,
    records: &Path,
) -> rusqlite::Result<()> {
    let mut statement = connection.prepare("SELECT id FROM runs")?;
    for run in statement.query_map([], |row| row.get(0))? {
        // Asking is what deletes the file.
        is_live(records, run?);
    }
    Ok(())
}

fn lock_path(records: &Path, run: i64) -> PathBuf {
    sibling(records, &format!("-run-{run}.lock"))
}
