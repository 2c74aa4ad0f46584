//! Deletes old runs, or a whole room.

use super::cells::timestamp;
use super::live::is_live;
use super::{Problem, RecordError, addresses, erasing, rooms, saved_room, schema};
use crate::config::RoomName;
use rusqlite::{Connection, params};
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

/// What pruning deletes.
#[derive(Default, PartialEq, Eq)]
pub struct Plan {
    pub runs: Vec<OldRun>,
    /// The names of a room's students, real where they have one.
    pub students: Vec<String>,
    /// Runs that are spared only because their server is still running.
    pub live: Vec<i64>,
}

#[derive(PartialEq, Eq)]
pub struct OldRun {
    pub id: i64,
    pub room: Option<String>,
    /// The day on which it began, in UTC.
    pub day: String,
    pub games: u32,
}

pub struct Pruned {
    pub plan: Plan,
    /// False if another program is reading the file, so that the deleted rows are still in its bytes.
    pub is_overwritten: bool,
}

/// Finds what [`prune`] would delete, and changes nothing.
pub fn plan_pruning(path: &Path, target: &Target) -> Result<Plan, RecordError> {
    let plan = schema::open_for_reading(path).and_then(|file| make_plan(&file, path, target));
    plan.map_err(|problem| problem.at(path))
}

/// If a plan was `agreed` to, and other records would go by now, nothing is deleted.
pub fn prune(path: &Path, target: &Target, agreed: Option<&Plan>) -> Result<Pruned, RecordError> {
    carry_out(path, target, agreed).map_err(|problem| problem.at(path))
}

fn carry_out(path: &Path, target: &Target, agreed: Option<&Plan>) -> Result<Pruned, Problem> {
    // Opening for writing would make a file that is missing.
    schema::open_as_it_is(path)?;
    let mut connection = schema::open_for_writing(path)?;
    let transaction = schema::begin(&mut connection)?;
    let plan = make_plan(&transaction, path, target)?;
    if agreed.is_some_and(|agreed| agreed.runs != plan.runs || agreed.students != plan.students) {
        return Err(Problem::ChangedMeanwhile);
    }
    for run in &plan.runs {
        delete_run(&transaction, run.id)?;
    }
    if let Target::Room(name) = target {
        let (room, _) = rooms::choose(&transaction, Some(name))?;
        delete_room(&transaction, room)?;
    }
    transaction.commit()?;
    // Without free disk space this fails, and the zeroed pages are reused later instead.
    let _ = erasing::rewrite(&connection);
    connection.busy_timeout(READERS_WAIT)?;
    Ok(Pruned { plan, is_overwritten: erasing::empty_log(&connection)? })
}

fn make_plan(connection: &Connection, path: &Path, target: &Target) -> Result<Plan, Problem> {
    let mut plan = Plan::default();
    let runs = match target {
        Target::Runs(keep, None) => old_runs(connection, keep, None)?,
        Target::Runs(keep, Some(name)) => {
            let (room, _) = rooms::choose(connection, Some(name))?;
            old_runs(connection, keep, Some(room))?
        }
        Target::Room(name) => {
            let (room, _) = rooms::choose(connection, Some(name))?;
            rooms::check_is_free(connection, path, room, name)?;
            plan.students = students_of(connection, room)?;
            runs_of(connection, room)?
        }
    };
    for run in runs {
        if is_live(path, run) {
            plan.live.push(run);
        } else {
            plan.runs.push(describe_run(connection, run)?);
        }
    }
    Ok(plan)
}

fn old_runs(connection: &Connection, keep: &Keep, room: Option<i64>) -> rusqlite::Result<Vec<i64>> {
    let cutoff = SystemTime::now().checked_sub(keep.within).unwrap_or(SystemTime::UNIX_EPOCH);
    let mut statement = connection.prepare(
        "WITH ranked AS (
             SELECT id, row_number() OVER (PARTITION BY room ORDER BY id DESC) AS place
             FROM runs WHERE EXISTS (SELECT 1 FROM games WHERE run = id))
         SELECT id FROM runs
         WHERE id NOT IN (SELECT id FROM ranked WHERE place <= ?1) AND (?3 IS NULL OR room = ?3)
           AND coalesce((SELECT max(ended_at) FROM games WHERE run = id), started_at) <= ?2
         ORDER BY id",
    )?;
    statement.query_map(params![keep.newest, timestamp(cutoff), room], |row| row.get(0))?.collect()
}

fn runs_of(connection: &Connection, room: i64) -> rusqlite::Result<Vec<i64>> {
    let mut statement = connection.prepare("SELECT id FROM runs WHERE room = ?1 ORDER BY id")?;
    statement.query_map([room], |row| row.get(0))?.collect()
}

fn students_of(connection: &Connection, room: i64) -> rusqlite::Result<Vec<String>> {
    let mut statement = connection.prepare(
        "SELECT CAST(coalesce(real_name, name) AS TEXT) AS shown FROM students WHERE room = ?1
         ORDER BY shown COLLATE NOCASE",
    )?;
    statement.query_map([room], |row| row.get(0))?.collect()
}

fn describe_run(connection: &Connection, id: i64) -> rusqlite::Result<OldRun> {
    let mut statement = connection.prepare_cached(
        "SELECT (SELECT name FROM rooms WHERE id = runs.room), substr(started_at, 1, 10),
                (SELECT count(*) FROM games WHERE run = ?1)
         FROM runs WHERE id = ?1",
    )?;
    statement.query_row([id], |row| {
        Ok(OldRun { id, room: row.get(0)?, day: row.get(1)?, games: row.get(2)? })
    })
}

/// A named room's byes stay, because its server reports them as a running total.
fn delete_run(connection: &Connection, run: i64) -> rusqlite::Result<()> {
    for step in [
        "DELETE FROM games WHERE run = ?1",
        "DELETE FROM players WHERE run = ?1",
        "DELETE FROM byes WHERE run = ?1 AND room IS NULL",
        "DELETE FROM runs WHERE id = ?1",
    ] {
        connection.execute(step, [run])?;
    }
    Ok(())
}

fn delete_room(connection: &Connection, room: i64) -> rusqlite::Result<()> {
    saved_room::delete(connection, room)?;
    addresses::delete(connection, room)?;
    for step in [
        "DELETE FROM students WHERE room = ?1",
        "DELETE FROM byes WHERE room = ?1",
        "DELETE FROM rooms WHERE id = ?1",
    ] {
        connection.execute(step, [room])?;
    }
    Ok(())
}
