//! The table of named rooms: finding one, and taking it for a server.

use super::live::is_live;
use super::{Problem, schema};
use crate::config::{RoomName, Secret};
use crate::text::printable;
use rusqlite::{Connection, OptionalExtension, params};
use std::path::Path;

fn find(connection: &Connection, name: &RoomName) -> rusqlite::Result<Option<i64>> {
    let query = "SELECT id FROM rooms WHERE name = ?1";
    connection.query_row(query, [name.as_str()], |row| row.get(0)).optional()
}

/// The room of this name, or with no name the file's only room. An error lists the rooms.
pub fn choose(
    connection: &Connection,
    name: Option<&RoomName>,
) -> Result<(i64, RoomName), Problem> {
    if let Some(name) = name
        && let Some(room) = find(connection, name)?
    {
        return Ok((room, name.clone()));
    }
    let mut statement = connection.prepare("SELECT id, name FROM rooms ORDER BY name")?;
    let all = statement.query_map([], |row| <(i64, String)>::try_from(row))?;
    let all = all.collect::<Result<Vec<_>, _>>()?;
    let names = all.iter().map(|(_, name)| printable(name)).collect::<Vec<_>>().join(", ");
    match (name, all.as_slice()) {
        (_, []) => Err(Problem::NoRooms),
        (Some(name), _) => Err(Problem::NoSuchRoom(name.clone(), names)),
        (None, [(room, name)]) => Ok((*room, name.parse().map_err(|_| Problem::Foreign)?)),
        (None, _) => Err(Problem::WhichRoom(names)),
    }
}

/// What one player has done in all the runs of a room, as a person and as a bot together.
pub struct Results {
    pub games: u64,
    pub wins: u64,
}

pub fn results_of(path: &Path, room: &RoomName, player: &str) -> Result<Results, Problem> {
    let connection = schema::open_for_reading(path)?;
    // The index of opponents leaves out the computer, so it serves only a query that does too.
    let query = "
        SELECT count(*), count(*) FILTER (WHERE winner = ?2) FROM games
        WHERE (player = ?2 OR (opponent = ?2 AND opponent != 'computer'))
          AND (SELECT room FROM runs WHERE id = run) = ?1";
    let values = params![find(&connection, room)?, player];
    let (games, wins): (u32, u32) = connection.query_row(query, values, |row| row.try_into())?;
    Ok(Results { games: games.into(), wins: wins.into() })
}

/// Only the newest run of a room can be live, since it began after all the others had ended.
pub fn newest_run(connection: &Connection, room: i64) -> rusqlite::Result<Option<i64>> {
    let query = "SELECT max(id) FROM runs WHERE room = ?1";
    connection.prepare_cached(query)?.query_row([room], |row| row.get(0))
}

pub fn check_is_free(
    connection: &Connection,
    path: &Path,
    room: i64,
    name: &RoomName,
) -> Result<(), Problem> {
    match newest_run(connection, room)? {
        Some(run) if is_live(path, run) => Err(Problem::RoomInUse(name.clone(), run)),
        _ => Ok(()),
    }
}

/// Finds or makes a room that no server has, and returns it with its teacher's token.
///
/// A token that is given replaces the saved one, so that a leaked token can be revoked.
pub fn enter(
    connection: &Connection,
    path: &Path,
    name: &RoomName,
    given: Option<&Secret>,
) -> Result<(i64, Secret), Problem> {
    if let Some(room) = find(connection, name)? {
        check_is_free(connection, path, room, name)?;
    }
    let fresh = Secret::random();
    let upsert = "INSERT INTO rooms (name, teacher_token) VALUES (?1, coalesce(?2, ?3))
                  ON CONFLICT (name) DO UPDATE SET teacher_token = coalesce(?2, teacher_token)
                  RETURNING id, teacher_token";
    let values = params![name.as_str(), given.map(|token| &token.0), fresh.0];
    Ok(connection.query_row(upsert, values, |row| Ok((row.get(0)?, Secret(row.get(1)?))))?)
}

/// The port that the room's pages had last.
///
/// This only reads. It fails for a room in use, and leaves other trouble for the run's start to report.
pub fn last_web_port(path: &Path, name: &RoomName) -> Result<Option<u16>, Problem> {
    // Format 1 has no rooms.
    let Ok((connection, 2..)) = schema::open_as_it_is(path) else { return Ok(None) };
    let Some(room) = find(&connection, name)? else { return Ok(None) };
    check_is_free(&connection, path, room, name)?;
    let query = "SELECT web_port FROM rooms WHERE id = ?1";
    Ok(connection.query_row(query, [room], |row| row.get(0))?)
}
