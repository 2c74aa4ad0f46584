//! Which records are meant: by room, by run and by date.

use super::{Problem, rooms};
use crate::config::RoomName;
use crate::text::fold;
use rusqlite::Connection;
use std::str::FromStr;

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

#[derive(Clone, Debug, Default)]
pub enum Rooms {
    #[default]
    All,
    Named(RoomName),
    /// The runs of servers that had no `--room`.
    Unnamed,
}

/// A day in UTC, or a minute or second of one, spelled as the records spell times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DateBound(String);

const DAY_LENGTH: usize = "2026-09-01".len();
const MINUTE_LENGTH: usize = "2026-09-01 14:30".len();
const SECOND_LENGTH: usize = "2026-09-01 14:30:05".len();
const NOT_A_DATE: &str =
    "write a date in UTC as year-month-day, such as 2026-09-01 or 2026-09-01T14:30";

impl FromStr for DateBound {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let date = fold(text.trim()).trim_end_matches('z').replace('t', " ");
        // The parser takes only a whole time, so a day or a minute is given its first second.
        let missing = match date.len() {
            DAY_LENGTH => " 00:00:00",
            MINUTE_LENGTH => ":00",
            SECOND_LENGTH => "",
            _ => return Err(NOT_A_DATE),
        };
        humantime::parse_rfc3339_weak(&format!("{date}{missing}")).map_err(|_| NOT_A_DATE)?;
        Ok(Self(date))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub rooms: Rooms,
    /// `None` means all runs if a room or a date is given, and otherwise the last.
    pub runs: Option<Runs>,
    /// Both ends are included.
    pub since: Option<DateBound>,
    pub until: Option<DateBound>,
}

/// A selection as the queries' parameters.
pub(super) struct Bounds {
    pub any_room: bool,
    pub room: Option<i64>,
    pub first_run: i64,
    pub last_run: i64,
    pub since: String,
    pub until: String,
}

impl Selection {
    pub(super) fn bounds(&self, connection: &Connection) -> Result<Bounds, Problem> {
        let since = self.since.as_ref().map_or("", |date| &date.0).to_owned();
        // `~` sorts after every digit, so this includes every time that begins with the date.
        let until = format!("{}~", self.until.as_ref().map_or("", |date| &date.0));
        if since > until {
            return Err(Problem::Backwards);
        }
        let room = match &self.rooms {
            Rooms::Named(name) => Some(rooms::choose(connection, Some(name))?.0),
            Rooms::All | Rooms::Unnamed => None,
        };
        let any_room = matches!(self.rooms, Rooms::All);
        let scope = Scope { connection, any_room, room };
        let is_narrowed = room.is_some() || self.since.is_some() || self.until.is_some();
        let default_runs = if is_narrowed { Runs::All } else { Runs::Last };
        let only_run = match self.runs.unwrap_or(default_runs) {
            Runs::All => None,
            Runs::Last => Some(scope.last_run()?),
            Runs::One(run) => {
                scope.check_has_run(run)?;
                Some(run)
            }
        };
        let first_run = only_run.unwrap_or(0);
        let last_run = only_run.unwrap_or(i64::MAX);
        Ok(Bounds { any_room, room, first_run, last_run, since, until })
    }
}

/// The runs of the selected rooms.
struct Scope<'a> {
    connection: &'a Connection,
    any_room: bool,
    room: Option<i64>,
}

const WITH_OWN_RUNS: &str = "WITH own AS (SELECT id FROM runs WHERE ?1 OR room IS ?2)";

impl Scope<'_> {
    /// The newest run that has games, or else the newest that has players, or else 0.
    fn last_run(&self) -> rusqlite::Result<i64> {
        let query = format!(
            "{WITH_OWN_RUNS} SELECT coalesce(
                 (SELECT max(id) FROM own WHERE EXISTS (SELECT 1 FROM games WHERE run = id)),
                 (SELECT max(id) FROM own WHERE EXISTS (SELECT 1 FROM players WHERE run = id)),
                 0)"
        );
        self.connection.query_row(&query, (self.any_room, self.room), |row| row.get(0))
    }

    /// An error lists the runs that there are.
    fn check_has_run(&self, run: i64) -> Result<(), Problem> {
        let query = format!(
            "{WITH_OWN_RUNS}
             SELECT coalesce(max(id = ?3), 0), coalesce(group_concat(id, ', '), 'none') FROM own"
        );
        let values = (self.any_room, self.room, run);
        let (exists, all_runs): (bool, String) =
            self.connection.query_row(&query, values, |row| row.try_into())?;
        if exists { Ok(()) } else { Err(Problem::NoSuchRun(run, all_runs)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_has_one_meaning_and_exists() {
        for (typed, read) in [
            (" 2026-09-01", "2026-09-01"),
            ("2028-02-29T14:30", "2028-02-29 14:30"),
            ("2026-09-01 14:30:05Z", "2026-09-01 14:30:05"),
        ] {
            assert_eq!(typed.parse(), Ok(DateBound(read.to_owned())));
        }
        for wrong in ["", "01/09/2026", "2026-9-1", "2026-02-29", "2026-13-01", "2026", "é026-09-1"]
        {
            assert!(wrong.parse::<DateBound>().is_err(), "{wrong}");
        }
    }
}
