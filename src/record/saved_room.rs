//! Reads back what is saved of a named room, and keeps the parts of it that turn out damaged.

use super::cells::{decode_skills, read_timestamp};
use super::{PartKey, PlayerRecord};
use crate::room::records::StudentRow;
use crate::room::{Name, Part, SavedRoom, seed_in};
use rusqlite::{Connection, Result, Row, params};

/// The table is made when it is first needed, and is no part of the file's format.
const CREATE_SET_ASIDE: &str = "
    CREATE TABLE IF NOT EXISTS set_aside (
        room INTEGER, run INTEGER, kind INTEGER, id INTEGER, json, PRIMARY KEY (room, run, kind, id))";

pub fn read(connection: &Connection, room: i64) -> Result<SavedRoom> {
    let parts = "SELECT kind, id, json FROM room_parts WHERE room = ?1 ORDER BY kind, id";
    let students = "
        SELECT name, real_name, id, code, seen_at, skills,
               (SELECT count(*) FROM byes WHERE room = ?1 AND name = students.name)
        FROM students WHERE room = ?1";
    let names =
        "SELECT DISTINCT name FROM players WHERE run IN (SELECT id FROM runs WHERE room = ?1)";
    let last_games =
        "SELECT (SELECT max(number) FROM games WHERE run = id) FROM runs WHERE room = ?1";
    let last_games = readable_rows(connection, last_games, room, |row| row.get::<_, i64>(0))?;
    let last_game = last_games.into_iter().fold(0, i64::max);
    Ok(SavedRoom {
        parts: readable_rows(connection, parts, room, read_part)?,
        students: readable_rows(connection, students, room, read_student)?,
        recorded_names: readable_rows(connection, names, room, |row| row.get(0))?,
        last_recorded_game: last_game.cast_unsigned(),
    })
}

/// The generated names of a room's students, in the order in which they were enrolled. A name and
/// the room's seed tell how many came before it. If the seed is lost, so is the order.
pub fn class_list(connection: &Connection, room: i64) -> Result<Vec<String>> {
    let kind = PartKey::of(Part::Counters).kind;
    let counters = format!("SELECT json FROM room_parts WHERE room = ?1 AND kind = {kind}");
    let counters: Vec<String> = readable_rows(connection, &counters, room, |row| row.get(0))?;
    let seed = counters.first().and_then(|json| seed_in(json)).unwrap_or_default();
    let students = "SELECT name FROM students WHERE room = ?1";
    let mut names: Vec<String> = readable_rows(connection, students, room, |row| row.get(0))?;
    names.sort_by_cached_key(|name| Name::read(name).map(|name| name.arrivals_before(seed)));
    Ok(names)
}

/// A row with a value of the wrong type is left out, and the room then finds it missing.
fn readable_rows<T>(
    connection: &Connection,
    query: &str,
    room: i64,
    read: impl Fn(&Row<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut statement = connection.prepare(query)?;
    let mut rows = statement.query([room])?;
    let mut readable = Vec::new();
    while let Some(row) = rows.next()? {
        if let Ok(value) = read(row) {
            readable.push(value);
        }
    }
    Ok(readable)
}

fn read_part(row: &Row<'_>) -> Result<(PartKey, String)> {
    let key = PartKey { kind: row.get(0)?, id: row.get::<_, i64>(1)?.cast_unsigned() };
    // What is not text counts as unreadable, and so is set aside.
    Ok((key, row.get(2).unwrap_or_default()))
}

fn read_student(row: &Row<'_>) -> Result<PlayerRecord> {
    let text = |column| row.get::<_, Option<String>>(column);
    Ok(PlayerRecord {
        name: row.get(0)?,
        real_name: text(1)?.map(Into::into),
        student: Some(StudentRow { id: text(2)?, code: row.get(3)? }),
        seen: text(4)?.as_deref().and_then(read_timestamp),
        skills: text(5)?.as_deref().map(decode_skills).unwrap_or_default(),
        byes: row.get(6)?,
        ..PlayerRecord::default()
    })
}

pub fn set_aside(connection: &Connection, room: i64, run: i64, keys: &[PartKey]) -> Result<()> {
    for key in keys {
        connection.execute(CREATE_SET_ASIDE, [])?;
        let values = params![room, key.kind, key.id.cast_signed(), run];
        let copy = "INSERT OR IGNORE INTO set_aside SELECT room, ?4, kind, id, json FROM room_parts
                    WHERE room = ?1 AND kind = ?2 AND id = ?3";
        connection.execute(copy, values)?;
        let delete = "DELETE FROM room_parts WHERE room = ?1 AND kind = ?2 AND id = ?3";
        connection.execute(delete, &values[..3])?;
    }
    Ok(())
}

/// Deletes the parts that were set aside and have this student's real name in them.
pub fn forget_student(connection: &Connection, room: i64, name: &str) -> Result<()> {
    if connection.table_exists(None, "set_aside")? {
        let delete = "
            DELETE FROM set_aside WHERE room = ?1 AND instr(json,
                (SELECT json_quote(real_name) FROM students
                 WHERE room = ?1 AND name = ?2 AND real_name IS NOT NULL))";
        connection.execute(delete, params![room, name])?;
    }
    Ok(())
}

/// Deletes a room's parts, with those that were set aside.
pub fn delete(connection: &Connection, room: i64) -> Result<()> {
    if connection.table_exists(None, "set_aside")? {
        connection.execute("DELETE FROM set_aside WHERE room = ?1", [room])?;
    }
    connection.execute("DELETE FROM room_parts WHERE room = ?1", [room])?;
    Ok(())
}
