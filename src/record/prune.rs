//! Deletes old runs, or a whole room.

use super::cells::timestamp;
use super::live::is_live;
use super::selection::as_newest_format;
use super::{Problem, RecordError, rooms, saved_room, schema};
use crate::config::RoomName;
use rusqlite::{Connection, TransactionBehavior, params};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// How long to wait for readers before emptying the log. Servers cannot write meanwhile.
const READERS_WAIT: Duration = Duration::from_secs(1);

pub enum Target {
    /// Old runs, of one room or of all. A room's students and its lesson stay.
    Runs(Keep, Option<RoomName>),
    Room(RoomName),
}

/// Which runs stay. A run stays if either rule keeps it, or if it is going on.
pub struct Keep {
    /// The newest runs that have games, in each room.
    pub newest: u32,
    /// Runs with any activity this recently.
    pub within: Duration,
}

#[derive(Default)]
pub struct Pruned {
    pub runs: u64,
    pub games: u64,
    pub students: u64,
    /// Runs that were spared only because their server is still running.
    pub live: Vec<i64>,
    /// The deleted rows could not be overwritten yet, because another program is reading the file.
    pub is_not_overwritten: bool,
}

pub fn prune(path: &Path, target: &Target, dry_run: bool) -> Result<Pruned, RecordError> {
    delete(path, target, dry_run).map_err(|problem| problem.at(path))
}

/// It does not upgrade the file, which an older nimd may be writing.
fn delete(path: &Path, target: &Target, dry_run: bool) -> Result<Pruned, Problem> {
    schema::open_for_reading(path)?;
    let mut connection = schema::open_for_writing(path, false)?;
    // Real names must be gone from the file, not merely unlinked within it.
    connection.pragma_update(None, "secure_delete", true)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let (format, mut pruned) = (schema::format_of(&transaction)?, Pruned::default());
    let choose = |name| rooms::choose(&transaction, format, Some(name)).map(|(room, _)| room);
    match target {
        Target::Runs(keep, room) => {
            let room = room.as_ref().map(choose).transpose()?;
            for run in old_runs(&transaction, format, keep, room)? {
                if is_live(path, run) {
                    pruned.live.push(run);
                } else {
                    pruned.runs +=
                        transaction.execute("DELETE FROM runs WHERE id = ?1", [run])? as u64;
                }
            }
        }
        Target::Room(name) => {
            let room = choose(name)?;
            rooms::check_is_free(&transaction, path, room, name)?;
            let delete = |sql| transaction.execute(sql, [room]).map(|rows| rows as u64);
            pruned.runs = delete("DELETE FROM runs WHERE room = ?1")?;
            pruned.students = delete("DELETE FROM students WHERE room = ?1")?;
            saved_room::delete(&transaction, room)?;
            delete("DELETE FROM byes WHERE room = ?1")?;
            delete("DELETE FROM rooms WHERE id = ?1")?;
        }
    }
    let delete_orphans = |from: &str| {
        transaction.execute(&format!("DELETE FROM {from} run NOT IN (SELECT id FROM runs)"), [])
    };
    pruned.games = delete_orphans("games WHERE")? as u64;
    delete_orphans("players WHERE")?;
    if format > 1 {
        delete_orphans("byes WHERE room IS NULL AND")?;
    }
    if !dry_run {
        transaction.commit()?;
        // Shrinking the file needs free disk space. Without it, the freed pages are reused later.
        let _ = connection.execute_batch("VACUUM");
        connection.busy_timeout(READERS_WAIT)?;
        let empty_the_log = "PRAGMA wal_checkpoint(TRUNCATE)";
        pruned.is_not_overwritten = connection.query_row(empty_the_log, [], |row| row.get(0))?;
    }
    Ok(pruned)
}

fn old_runs(
    connection: &Connection,
    format: i32,
    keep: &Keep,
    room: Option<i64>,
) -> rusqlite::Result<Vec<i64>> {
    let cutoff =
        timestamp(SystemTime::now().checked_sub(keep.within).unwrap_or(SystemTime::UNIX_EPOCH));
    let mut statement = connection.prepare(&format!(
        "WITH {} ranked AS (
             SELECT id, row_number() OVER (PARTITION BY room ORDER BY id DESC) AS place
             FROM runs WHERE EXISTS (SELECT 1 FROM games WHERE run = id))
         SELECT id FROM runs
         WHERE id NOT IN (SELECT id FROM ranked WHERE place <= ?1) AND (?3 IS NULL OR room = ?3)
           AND coalesce((SELECT max(ended_at) FROM games WHERE run = id), started_at) <= ?2
         ORDER BY id",
        as_newest_format(format)
    ))?;
    statement.query_map(params![keep.newest, cutoff, room], |row| row.get(0))?.collect()
}
