//! Where a named room was last served, which `nimd codes` prints on its slips.

use super::{Problem, RecordError, rooms, schema};
use crate::config::RoomName;
use rusqlite::{Connection, OptionalExtension, params};
use std::path::Path;

/// The table is made when it is first needed, and is no part of the file's format.
const CREATE_TABLE: &str = "
    CREATE TABLE IF NOT EXISTS room_addresses (
        room INTEGER PRIMARY KEY, nc TEXT NOT NULL, url TEXT NOT NULL)";

/// How students get in, as the board shows it.
pub struct RoomAddresses {
    /// The whole command, such as `nc 192.168.1.20 4000`.
    pub nc: String,
    /// The play page. It is empty if the pages were off.
    pub url: String,
}

/// Returns `None` if none are saved. With no name, the file's only room is meant.
pub fn last_addresses(
    path: &Path,
    room: Option<&RoomName>,
) -> Result<Option<RoomAddresses>, RecordError> {
    read(path, room).map_err(|problem| problem.at(path))
}

fn read(path: &Path, room: Option<&RoomName>) -> Result<Option<RoomAddresses>, Problem> {
    let connection = schema::open_for_reading(path)?;
    let (room, _) = rooms::choose(&connection, room)?;
    if !connection.table_exists(None, "room_addresses")? {
        return Ok(None);
    }
    let query = "SELECT nc, url FROM room_addresses WHERE room = ?1";
    let found = connection
        .query_row(query, [room], |row| Ok(RoomAddresses { nc: row.get(0)?, url: row.get(1)? }));
    Ok(found.optional()?)
}

pub fn save(connection: &Connection, room: i64, addresses: &RoomAddresses) -> rusqlite::Result<()> {
    connection.execute(CREATE_TABLE, [])?;
    let insert = "INSERT OR REPLACE INTO room_addresses VALUES (?1, ?2, ?3)";
    connection.execute(insert, params![room, addresses.nc, addresses.url])?;
    Ok(())
}

pub fn delete(connection: &Connection, room: i64) -> rusqlite::Result<()> {
    if connection.table_exists(None, "room_addresses")? {
        connection.execute("DELETE FROM room_addresses WHERE room = ?1", [room])?;
    }
    Ok(())
}
