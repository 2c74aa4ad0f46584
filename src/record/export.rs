//! Records as CSV or JSON, a row for each player or each game.

use super::cells::decode_moves;
use super::{Problem, RecordError, schema};
use crate::game::{Setup, Side, Spec};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, named_params};
use serde_json::{Map, Value, json};
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

/// Excel breaks a row apart at a cell of more than 32,767 characters.
const LONGEST_CELL: usize = 32_000;
const BOOLEAN_COLUMNS: [&str; 4] = ["bot", "player_is_bot", "opponent_is_bot", "assisted"];
const MONTHS: &str =
    "january february march april may june july august september october november december";

const BY_PLAYER: &str = "
    WITH seats AS (
        SELECT run, player AS name, player_is_bot AS bot, player_thrown_away AS thrown_away,
               winner, assisted FROM games
        UNION ALL
        SELECT run, opponent, opponent_is_bot, opponent_thrown_away, winner, assisted
        FROM games WHERE opponent != 'computer')
    SELECT run, name, real_name, count(*) AS games, sum(winner IS name) AS wins,
           sum(assisted) AS assisted_games, sum(thrown_away) AS thrown_away, seats.bot AS bot
    FROM seats LEFT JOIN players USING (run, name)
    WHERE (:run IS NULL OR run = :run) AND (:bots OR NOT seats.bot)
    GROUP BY run, name, seats.bot ORDER BY run, name, seats.bot";

const BY_GAME: &str = "
    SELECT games.run, number, substr(started_at, 1, 19) AS started_utc,
           substr(ended_at, 1, 19) AS ended_utc, game,
           player, one.real_name AS player_real_name,
           opponent, other.real_name AS opponent_real_name,
           winner, reason, assisted, player_thrown_away, opponent_thrown_away,
           player_is_bot, opponent_is_bot, moves
    FROM games
    LEFT JOIN players one ON one.run = games.run AND one.name = player
    LEFT JOIN players other ON other.run = games.run AND other.name = opponent
    WHERE (:run IS NULL OR games.run = :run)
      AND (:bots OR NOT player_is_bot OR (opponent != 'computer' AND NOT opponent_is_bot))
    ORDER BY games.run, number";

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    #[default]
    Player,
    Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Csv,
    Json,
}

#[derive(Clone, Copy, Debug)]
pub enum Runs {
    One(i64),
    /// The newest run that has games: a restart after the lesson should not hide it.
    Last,
    All,
}

impl FromStr for Runs {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "last" => Ok(Self::Last),
            "all" => Ok(Self::All),
            number => {
                number.parse().map(Self::One).map_err(|_| "write a run's number, last or all")
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Export {
    pub by: Grouping,
    pub runs: Runs,
    pub format: Format,
    pub bots: bool,
}

/// The rows of an export, read in one short transaction so that a slow reader holds no lock.
pub struct Sheet {
    format: Format,
    columns: Vec<String>,
    rows: Vec<Vec<Value>>,
}

impl Export {
    pub fn read(&self, path: &Path) -> Result<Sheet, RecordError> {
        let sheet =
            schema::open_for_reading(path).and_then(|(connection, _)| self.query(&connection));
        sheet.map_err(|problem| problem.at(path))
    }

    fn query(&self, connection: &Connection) -> Result<Sheet, Problem> {
        let mut statement = connection.prepare(match self.by {
            Grouping::Player => BY_PLAYER,
            Grouping::Game => BY_GAME,
        })?;
        let columns: Vec<String> = statement.column_names().map(Into::into).collect();
        let rows = statement
            .query_map(
                named_params! { ":run": self.run(connection)?, ":bots": self.bots },
                |row| {
                    columns
                        .iter()
                        .enumerate()
                        .map(|(index, column)| cell(row, index, column))
                        .collect()
                },
            )?
            .collect::<Result<_, _>>()?;
        Ok(Sheet { format: self.format, columns, rows })
    }

    /// `None` selects every run.
    fn run(&self, connection: &Connection) -> Result<Option<i64>, Problem> {
        match self.runs {
            Runs::All => Ok(None),
            Runs::Last => {
                Ok(connection.query_row("SELECT max(run) FROM games", [], |row| row.get(0))?)
            }
            Runs::One(run) => {
                let query = "SELECT coalesce(max(id = ?1), 0), coalesce(group_concat(id, ', '), 'none') FROM runs";
                let (exists, all): (bool, _) =
                    connection.query_row(query, [run], |row| row.try_into())?;
                if exists { Ok(Some(run)) } else { Err(Problem::NoSuchRun(run, all)) }
            }
        }
    }
}

fn cell(row: &Row<'_>, index: usize, column: &str) -> rusqlite::Result<Value> {
    Ok(match row.get_ref(index)? {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(flag) if BOOLEAN_COLUMNS.contains(&column) => (flag != 0).into(),
        ValueRef::Integer(number) => number.into(),
        _ => row.get::<_, String>(index)?.into(),
    })
}

impl Sheet {
    pub fn write(self, mut out: impl Write) -> io::Result<()> {
        let Self { format, columns, rows } = self;
        let rows = rows.into_iter().map(|cells| {
            let mut row: Map<_, _> = columns.iter().cloned().zip(cells).collect();
            if let Some(moves) = spell_moves(&row, format) {
                row["moves"] = moves;
            }
            row
        });
        if format == Format::Json {
            out.write_all(b"[")?;
            for (index, row) in rows.enumerate() {
                write!(out, "{}\n{}", if index == 0 { "" } else { "," }, Value::from(row))?;
            }
            out.write_all(b"\n]\n")?;
            return out.flush();
        }
        // Without the BOM, Excel reads UTF-8 in the local code page.
        out.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
        csv.write_record(&columns).map_err(io_error)?;
        for row in rows {
            csv.write_record(columns.iter().map(|column| csv_cell(&row[column], column)))
                .map_err(io_error)?;
        }
        csv.flush()
    }
}

/// Keeps the kind of the error, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// A game's stored moves for reading: objects in JSON, words in CSV.
fn spell_moves(row: &Map<String, Value>, format: Format) -> Option<Value> {
    let moves = decode_moves(row.get("moves")?.as_str()?)?;
    let setup: Setup = row["game"].as_str()?.parse().and_then(Spec::setup).ok()?;
    let moves = moves.into_iter().enumerate().map(|(index, played)| (setup.mover(index), played));
    if format == Format::Json {
        let names = [&row["player"], &row["opponent"]];
        let objects = moves.map(|(side, played)| json!({ "by": names[side], "pile": played.pile, "count": played.count }));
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

fn csv_cell(value: &Value, column: &str) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(name) if column.ends_with("real_name") => as_spreadsheet_text(name),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a number or a date.
fn as_spreadsheet_text(name: &str) -> String {
    let lower = name.to_lowercase();
    let (word, rest) =
        lower.split_at(lower.find(|c: char| !c.is_alphabetic()).unwrap_or(lower.len()));
    let is_date = word.len() >= 3
        && MONTHS.split(' ').any(|month| month.starts_with(word))
        && rest.contains(char::is_numeric);
    let is_value = word.is_empty() || is_date || matches!(&*lower, "true" | "false");
    let mut cell = String::from(if is_value { "'" } else { "" });
    // Where the list separator is a semicolon, another cell begins after each one.
    for (index, piece) in name.split_inclusive(';').enumerate() {
        if index > 0 && !piece.trim_start().starts_with(char::is_alphabetic) {
            cell.push('\'');
        }
        cell.push_str(piece);
    }
    cell
}
