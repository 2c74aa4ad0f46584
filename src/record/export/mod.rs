//! Records as CSV or JSON, a row for each player, student or game.

mod columns;
mod earlier;
mod queries;
mod sheet;
mod spreadsheet;

pub use earlier::{is_earlier_codes, is_earlier_export};
pub use sheet::Sheet;
pub use spreadsheet::{as_spreadsheet_text, begin_csv};

use super::{Problem, RecordError, Rooms, Selection, rooms, saved_room, schema};
use crate::config::RoomName;
use rusqlite::Connection;
use rusqlite::types::Value;
use std::path::Path;

/// The most runs that [`list_runs`] gives.
const MAX_LISTED: u32 = 1_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    #[default]
    Player,
    Student,
    Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Csv,
    Json,
}

/// Checks the selection and prepares its query. No row is read until the sheet is written.
pub fn export(
    path: &Path,
    by: Grouping,
    selection: Selection,
    bots: bool,
    format: Format,
) -> Result<Sheet, RecordError> {
    prepare_export(path, by, selection, bots, format).map_err(|problem| problem.at(path))
}

fn prepare_export(
    path: &Path,
    by: Grouping,
    mut selection: Selection,
    bots: bool,
    format: Format,
) -> Result<Sheet, Problem> {
    let connection = schema::open_for_reading(path)?;
    // Students belong to one room.
    match (by, &selection.rooms) {
        (Grouping::Student, Rooms::Unnamed) => return Err(Problem::NoRooms),
        (Grouping::Student, Rooms::All) => {
            let (_, only_room) = rooms::choose(&connection, None)?;
            selection.rooms = Rooms::Named(only_room);
        }
        _ => {}
    }
    let bounds = selection.bounds(&connection)?;
    let (query, columns) = match by {
        Grouping::Player => (queries::BY_PLAYER, columns::BY_PLAYER),
        Grouping::Student => (queries::BY_STUDENT, columns::BY_STUDENT),
        Grouping::Game => (queries::BY_GAME, columns::BY_GAME),
    };
    let mut tables = queries::SELECTED.to_owned();
    let mut values = vec![
        (":any_room", bounds.any_room.into()),
        (":room", bounds.room.into()),
        (":first_run", bounds.first_run.into()),
        (":last_run", bounds.last_run.into()),
        (":since", bounds.since.into()),
        (":until", bounds.until.into()),
        (":bots", bots.into()),
    ];
    let mut guests_query = None;
    if let (Grouping::Student, Some(room)) = (by, bounds.room) {
        tables = format!("{tables}, {}", queries::CLASS);
        values.push(class_list(&connection, room)?);
        guests_query = Some(format!("WITH {tables} {}", queries::GUESTS_WITH_RESULTS));
    }
    let query = format!("WITH {tables} {query}");
    Ok(Sheet { path: path.to_owned(), connection, query, columns, guests_query, values, format })
}

/// The students of a room with their codes. With no name, the file's only room is meant.
pub fn codes(path: &Path, room: Option<&RoomName>, format: Format) -> Result<Sheet, RecordError> {
    prepare_codes(path, room, format).map_err(|problem| problem.at(path))
}

fn prepare_codes(path: &Path, room: Option<&RoomName>, format: Format) -> Result<Sheet, Problem> {
    let connection = schema::open_for_reading(path)?;
    let (room, _) = rooms::choose(&connection, room)?;
    Ok(Sheet {
        path: path.to_owned(),
        values: vec![(":room", room.into()), class_list(&connection, room)?],
        connection,
        query: format!("WITH {} {}", queries::CLASS, queries::CODES),
        columns: columns::CODES,
        guests_query: None,
        format,
    })
}

/// The parameter that [`queries::CLASS`] takes.
fn class_list(connection: &Connection, room: i64) -> rusqlite::Result<(&'static str, Value)> {
    let names = saved_room::class_list(connection, room)?;
    Ok((":class_list", serde_json::json!(names).to_string().into()))
}

#[derive(serde::Serialize)]
pub struct RunSummary {
    pub run: i64,
    pub started_utc: String,
    /// Those of bots are counted too.
    pub games: i64,
    pub players: i64,
}

/// The runs of the same room as `run`, or of no room if it has none. The newest is first.
pub fn list_runs(path: &Path, run: i64) -> Result<Vec<RunSummary>, RecordError> {
    read_runs(path, run).map_err(|problem| problem.at(path))
}

fn read_runs(path: &Path, run: i64) -> Result<Vec<RunSummary>, Problem> {
    let connection = schema::open_for_reading(path)?;
    let mut statement = connection.prepare(
        "SELECT id, substr(started_at, 1, 19), (SELECT count(*) FROM games WHERE run = id),
                (SELECT count(*) FROM players WHERE run = id)
         FROM runs WHERE room IS (SELECT room FROM runs WHERE id = ?1)
         ORDER BY id DESC LIMIT ?2",
    )?;
    let runs = statement.query_map((run, MAX_LISTED), |row| {
        let (run, started_utc, games, players) = row.try_into()?;
        Ok(RunSummary { run, started_utc, games, players })
    })?;
    Ok(runs.collect::<Result<_, _>>()?)
}
