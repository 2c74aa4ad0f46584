//! Writes a query's rows one at a time, so that memory does not grow with them.

use super::Format;
use super::spreadsheet::{as_spreadsheet_text, begin_csv, without_formulas};
use crate::game::practice::Skill;
use crate::game::{Setup, Side, Spec};
use crate::record::cells::{decode_moves, decode_skills, timestamp};
use crate::record::{Problem, RecordError};
use crate::text::counted;
use rusqlite::types::{self, ValueRef};
use rusqlite::{Connection, Row};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// Up to this much is read before any is written, so a slow reader of a class's export holds no lock.
const BUFFER: usize = 1 << 20;
/// Excel breaks a row apart at a cell of more than 32,767 characters.
const LONGEST_CELL: usize = 32_000;
const BOOLEAN_COLUMNS: [&str; 4] = ["bot", "player_is_bot", "opponent_is_bot", "assisted"];
/// A last column of this name becomes three for each of the skills.
const SKILLS_COLUMN: &str = "skills";
const SKILL_FIGURES: [&str; 3] = ["attempts", "solved", "mastered_utc"];

pub struct Sheet {
    pub(super) path: PathBuf,
    pub(super) connection: Connection,
    pub(super) query: String,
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
        if written.is_err() {
            // Dropping the buffer would flush it, and the partial output could pass for a whole export.
            drop(out.into_parts());
            return written;
        }
        out.flush().and(written)
    }

    fn write_rows(&self, out: &mut impl Write) -> io::Result<u64> {
        let unreadable = |why| io::Error::other(Problem::Sqlite(why).at(&self.path));
        let mut statement = self.connection.prepare(&self.query).map_err(unreadable)?;
        let stored: Vec<String> = statement.column_names().map(Into::into).collect();
        let columns: Vec<_> = stored.iter().flat_map(|column| headings(column)).collect();
        let values = self.parameters();
        let rows = statement.query_map(&*values, |row| cells(row, &stored, self.format));
        let rows = rows.map_err(unreadable)?.map(|cells| cells.map_err(unreadable));
        match self.format {
            Format::Csv => write_csv(&columns, rows, out),
            Format::Json => write_json(&columns, rows, out),
        }
    }
}

fn headings(column: &str) -> Vec<String> {
    if column != SKILLS_COLUMN {
        return vec![column.to_owned()];
    }
    Skill::ALL
        .map(Skill::name)
        .iter()
        .flat_map(|skill| SKILL_FIGURES.map(|figure| format!("{skill}_{figure}")))
        .collect()
}

fn cells(row: &Row<'_>, columns: &[String], format: Format) -> rusqlite::Result<Vec<Value>> {
    let mut cells = Vec::with_capacity(columns.len());
    for (index, column) in columns.iter().map(String::as_str).enumerate() {
        let earlier = |name| Some(&cells[columns.iter().position(|column| column == name)?]);
        let cell = match row.get_ref(index)? {
            ValueRef::Null => Value::Null,
            ValueRef::Integer(flag) if BOOLEAN_COLUMNS.contains(&column) => (flag != 0).into(),
            ValueRef::Integer(number) => number.into(),
            _ => row.get::<_, String>(index)?.into(),
        };
        match column {
            "moves" => cells.push(spell_moves(&cell, earlier, format).unwrap_or(cell)),
            SKILLS_COLUMN => {
                cells.extend(spell_skills(&cell, earlier("bot") == Some(&json!(true))))
            }
            _ => cells.push(cell),
        }
    }
    Ok(cells)
}

/// Turns a game's stored moves into objects for JSON, or words for CSV. `cell` gives the row's
/// earlier cells by their column. It returns `None` if the game or its moves cannot be read.
fn spell_moves<'a>(
    stored: &Value,
    cell: impl Fn(&'static str) -> Option<&'a Value>,
    format: Format,
) -> Option<Value> {
    let moves = decode_moves(stored.as_str()?)?;
    let setup: Setup = cell("game")?.as_str()?.parse().and_then(Spec::setup).ok()?;
    let moves = moves.into_iter().enumerate().map(|(index, played)| (setup.mover(index), played));
    if format == Format::Json {
        let names = [cell("player")?, cell("opponent")?];
        let objects = moves.map(|(side, played)| {
            json!({ "by": names[side], "pile": played.pile, "count": played.count })
        });
        return Some(objects.collect());
    }
    let words: Vec<_> =
        moves.map(|(side, played)| setup.name_move(played, side == Side::Host)).collect();
    let mut text = words.join(", ");
    if text.len() > LONGEST_CELL {
        text.truncate(LONGEST_CELL);
        text.push_str("... (the JSON export has every move)");
    }
    Some(text.into())
}

/// The cells for each skill's figures, from the work that was done in bot mode or not.
fn spell_skills(stored: &Value, bot: bool) -> Vec<Value> {
    let rows = stored.as_str().map(decode_skills).unwrap_or_default();
    let figures = |skill: &&str| match rows.iter().find(|row| row.skill == *skill && row.bot == bot)
    {
        Some(row) => {
            let to_the_second = row.mastered.map(|time| timestamp(time)[..19].to_owned());
            [json!(row.attempts), json!(row.solved), json!(to_the_second)]
        }
        None => [json!(0), json!(0), Value::Null],
    };
    Skill::ALL.map(Skill::name).iter().flat_map(figures).collect()
}

fn write_json(
    columns: &[String],
    rows: impl Iterator<Item = io::Result<Vec<Value>>>,
    out: &mut impl Write,
) -> io::Result<u64> {
    let mut count = 0;
    out.write_all(b"[")?;
    for cells in rows {
        out.write_all(if count == 0 { b"\n" } else { b",\n" })?;
        for (index, (column, cell)) in columns.iter().zip(cells?).enumerate() {
            write!(out, "{}\"{column}\":{cell}", if index == 0 { '{' } else { ',' })?;
        }
        out.write_all(b"}")?;
        count += 1;
    }
    out.write_all(b"\n]\n").map(|()| count)
}

fn write_csv(
    columns: &[String],
    rows: impl Iterator<Item = io::Result<Vec<Value>>>,
    out: &mut impl Write,
) -> io::Result<u64> {
    let mut count = 0;
    let mut csv = begin_csv(Unflushed(out))?;
    csv.write_record(columns).map_err(io_error)?;
    for cells in rows {
        for (column, cell) in columns.iter().zip(cells?) {
            csv.write_field(&*csv_cell(&cell, column)).map_err(io_error)?;
        }
        csv.write_record(None::<&str>).map_err(io_error)?;
        count += 1;
    }
    csv.flush().map(|()| count)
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

fn csv_cell<'a>(value: &'a Value, column: &str) -> Cow<'a, str> {
    match value {
        Value::Null => "".into(),
        Value::String(name) if column.ends_with("real_name") => as_spreadsheet_text(name).into(),
        Value::String(id) if column == "id" => without_formulas(id).into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}
