//! Deletes old runs.

use super::cells::timestamp;
use super::{Problem, RecordError, schema};
use rusqlite::params;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// Which runs stay. A run stays if either rule keeps it.
pub struct Keep {
    /// The newest runs that have games.
    pub newest: u32,
    /// Runs with any activity this recently.
    pub within: Duration,
}

pub struct Pruned {
    pub runs: u64,
    pub games: u64,
}

pub fn prune(path: &Path, keep: &Keep, dry_run: bool) -> Result<Pruned, RecordError> {
    delete(path, keep, dry_run).map_err(|problem| problem.at(path))
}

fn delete(path: &Path, keep: &Keep, dry_run: bool) -> Result<Pruned, Problem> {
    schema::open_for_reading(path)?;
    let mut connection = schema::open_for_writing(path, false)?;
    // Real names must be gone from the file, not merely unlinked within it.
    connection.pragma_update(None, "secure_delete", true)?;
    let transaction = schema::begin(&mut connection)?;
    let cutoff =
        timestamp(SystemTime::now().checked_sub(keep.within).unwrap_or(SystemTime::UNIX_EPOCH));
    let runs = transaction.execute(
        "DELETE FROM runs
         WHERE id NOT IN (SELECT DISTINCT run FROM games ORDER BY run DESC LIMIT ?1)
           AND coalesce((SELECT max(ended_at) FROM games WHERE run = id), started_at) <= ?2",
        params![keep.newest, cutoff],
    )?;
    let games =
        transaction.execute("DELETE FROM games WHERE run NOT IN (SELECT id FROM runs)", [])?;
    transaction.execute("DELETE FROM players WHERE run NOT IN (SELECT id FROM runs)", [])?;
    if !dry_run {
        transaction.commit()?;
        // Shrinking needs free space. Without it the runs are still gone, and their room is reused.
        let _ = connection.execute_batch("VACUUM");
        connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    }
    Ok(Pruned { runs: runs as u64, games: games as u64 })
}
