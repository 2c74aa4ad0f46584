//! Writes a query's rows one at a time, so that memory does not grow with them.

use super::Format;
use super::columns::{Column, Kind, headings};
use super::spreadsheet::{as_spreadsheet_text, begin_csv, without_formulas};
use crate::game::practice::Skill;
use crate::game::{Move, Setup, Side, Spec};
use crate::record::cells::{decode_moves, decode_skills, timestamp};
use crate::record::{Problem, RecordError};
use crate::text::counted;
use rusqlite::types::{self, ValueRef};
use rusqlite::{Connection, Row};
use serde_json::{Value, json};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// Up to this much is read before any is written, so a slow reader of a class's export holds no lock.
const BUFFER: usize = 1 << 20;
/// Excel breaks a row apart at a cell of more than 32,767 characters.
const LONGEST_CELL: usize = 32_000;

pub struct Sheet {
    pub(super) path: PathBuf,
    pub(super) connection: Connection,
    pub(super) query: String,
    pub(super) columns: &'static [Column],
    /// For a sheet by student, this counts the guests whom it leaves out.
    pub(super) guests_query: Option<String>,
    pub(super) values: Vec<(&'static str, types::Value)>,
    pub(super) format: Format,
}

impl Sheet {
    /// A sentence about the guests whose results a sheet by student leaves out, if there are any.
    pub fn note_on_guests(&self) -> Result<Option<String>, RecordError> {
        let Some(query) = &self.guests_query else { return Ok(None) };
        let count = self.connection.query_row(query, &*self.parameters(), |row| row.get(0));
        let count: u32 = count.map_err(|why| Problem::Sqlite(why).at(&self.path))?;
        if count == 0 {
            return Ok(None);
        }
        let guests = counted(count, "guest");
        Ok(Some(format!(
            "{guests} had results that are in no row. \
             At the teacher's prompt, merge GUEST STUDENT credits them to a student"
        )))
    }

    fn parameters(&self) -> Vec<(&str, &dyn rusqlite::ToSql)> {
        self.values.iter().map(|(name, value)| (*name, value as _)).collect()
    }

    /// Returns the number of rows. They all come from one snapshot, however long this takes.
    pub fn write(self, out: impl Write) -> io::Result<u64> {
        let mut out = BufWriter::with_capacity(BUFFER, out);
        let written = self.write_rows(&mut out);
        // The file is closed first, so that a slow reader of the output holds no lock on it.
        drop(self);
        if written.is_ok() {
            out.flush()?;
        } else {
            // Dropping the buffer would flush it, and the partial output could pass for a whole export.
            drop(out.into_parts());
        }
        written
    }

    fn write_rows(&self, out: &mut impl Write) -> io::Result<u64> {
        let unreadable = |why| io::Error::other(Problem::Sqlite(why).at(&self.path));
        let mut statement = self.connection.prepare(&self.query).map_err(unreadable)?;
        let parameters = self.parameters();
        let rows = statement.query_map(&*parameters, |row| self.cells(row)).map_err(unreadable)?;
        let rows = rows.map(|cells| cells.map_err(unreadable));
        let headings = headings(self.columns);
        match self.format {
            Format::Csv => write_csv(&headings, rows, out),
            Format::Json => write_json(&headings, rows, out),
        }
    }

    /// A row's cells, one for each heading.
    fn cells(&self, row: &Row<'_>) -> rusqlite::Result<Vec<Value>> {
        let mut cells = Vec::with_capacity(self.columns.len());
        for (index, &Column(_, kind)) in self.columns.iter().enumerate() {
            let stored: Value = match row.get_ref(index)? {
                ValueRef::Null => Value::Null,
                ValueRef::Integer(number) => number.into(),
                _ => row.get::<_, String>(index)?.into(),
            };
            match (kind, stored) {
                (Kind::Boolean, stored) => cells.push((stored != 0).into()),
                (Kind::RealName, Value::String(name)) if self.format == Format::Csv => {
                    cells.push(as_spreadsheet_text(&name).into());
                }
                (Kind::Id, Value::String(id)) if self.format == Format::Csv => {
                    cells.push(without_formulas(&id).into());
                }
                (Kind::Moves, stored) => {
                    cells.push(self.spell_moves(&stored, &cells).unwrap_or(stored));
                }
                (Kind::Skills, stored) => {
                    let is_bot = self.cell_under("bot", &cells) == Some(&Value::Bool(true));
                    cells.extend(spell_skills(&stored, is_bot));
                }
                (_, stored) => cells.push(stored),
            }
        }
        Ok(cells)
    }

    fn cell_under<'a>(&self, heading: &str, cells: &'a [Value]) -> Option<&'a Value> {
        cells.get(self.columns.iter().position(|column| column.0 == heading)?)
    }

    /// Turns a game's stored moves into objects for JSON, or words for CSV. `earlier` has the row's
    /// cells so far. It returns `None` if the game or its moves cannot be read.
    fn spell_moves(&self, stored: &Value, earlier: &[Value]) -> Option<Value> {
        let moves = decode_moves(stored.as_str()?)?;
        let game = self.cell_under("game", earlier)?.as_str()?;
        let setup = game.parse().and_then(Spec::setup).ok()?;
        match self.format {
            Format::Csv => Some(moves_in_words(setup, &moves).into()),
            Format::Json => {
                let player = self.cell_under("player", earlier)?;
                let opponent = self.cell_under("opponent", earlier)?;
                Some(moves_as_objects(setup, &moves, [player, opponent]))
            }
        }
    }
}

fn moves_in_words(setup: Setup, moves: &[Move]) -> String {
    let mut words = Vec::with_capacity(moves.len());
    for (index, &played) in moves.iter().enumerate() {
        words.push(setup.name_move(played, setup.mover(index) == Side::Host));
    }
    let mut text = words.join(", ");
    if text.len() > LONGEST_CELL {
        text.truncate(LONGEST_CELL);
        text.push_str("... (the JSON export has every move)");
    }
    text
}

fn moves_as_objects(setup: Setup, moves: &[Move], names: [&Value; 2]) -> Value {
    let objects = moves.iter().enumerate().map(|(index, played)| {
        json!({ "by": names[setup.mover(index)], "pile": played.pile, "count": played.count })
    });
    objects.collect()
}

/// The cells for each skill's figures, from the work that was done in bot mode or not.
fn spell_skills(stored: &Value, is_bot: bool) -> Vec<Value> {
    let rows = stored.as_str().map(decode_skills).unwrap_or_default();
    let mut cells = Vec::new();
    for skill in Skill::ALL.map(Skill::name) {
        match rows.iter().find(|row| row.skill == skill && row.bot == is_bot) {
            Some(row) => {
                let to_the_second = row.mastered.map(|time| timestamp(time)[..19].to_owned());
                cells.extend([json!(row.attempts), json!(row.solved), json!(to_the_second)]);
            }
            None => cells.extend([json!(0), json!(0), Value::Null]),
        }
    }
    cells
}

fn write_json(
    headings: &[String],
    rows: impl Iterator<Item = io::Result<Vec<Value>>>,
    out: &mut impl Write,
) -> io::Result<u64> {
    let mut count = 0;
    out.write_all(b"[")?;
    for cells in rows {
        out.write_all(if count == 0 { b"\n" } else { b",\n" })?;
        for (index, (heading, cell)) in headings.iter().zip(cells?).enumerate() {
            let before = if index == 0 { '{' } else { ',' };
            write!(out, "{before}\"{heading}\":{cell}")?;
        }
        out.write_all(b"}")?;
        count += 1;
    }
    out.write_all(b"\n]\n")?;
    Ok(count)
}

fn write_csv(
    headings: &[String],
    rows: impl Iterator<Item = io::Result<Vec<Value>>>,
    out: &mut impl Write,
) -> io::Result<u64> {
    let mut count = 0;
    let mut csv = begin_csv(Unflushed(out))?;
    csv.write_record(headings).map_err(io_error)?;
    for cells in rows {
        csv.write_record(cells?.into_iter().map(csv_cell)).map_err(io_error)?;
        count += 1;
    }
    csv.flush()?;
    Ok(count)
}

fn csv_cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// Ignores flushes, because the CSV writer flushes when it is dropped, even after an error.
struct Unflushed<W>(W);

impl<W: Write> Write for Unflushed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps the kind of the error, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
