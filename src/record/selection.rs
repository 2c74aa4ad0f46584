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
pub struct Date(String);

impl FromStr for Date {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let date = fold(text.trim()).trim_end_matches('z').replace('t', " ");
        let rest = match date.len() {
            10 => " 00:00:00",
            16 => ":00",
            19 => "",
            _ => "no time",
        };
        let parsed = humantime::parse_rfc3339_weak(&format!("{date}{rest}"));
        parsed.map(|_| Self(date)).map_err(
            |_| "write a date in UTC as year-month-day, such as 2026-09-01 or 2026-09-01T14:30",
        )
    }
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub rooms: Rooms,
    /// `None` means all runs if a room or a date is given, and otherwise the last.
    pub runs: Option<Runs>,
    /// Both ends are included.
    pub since: Option<Date>,
    pub until: Option<Date>,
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
        let ask = |question: &str| {
            let own = "own AS (SELECT id FROM runs WHERE ?1 OR room IS ?2)";
            format!("WITH {own} {question}")
        };
        let is_narrowed = room.is_some() || self.since.is_some() || self.until.is_some();
        let run = match self.runs.unwrap_or(if is_narrowed { Runs::All } else { Runs::Last }) {
            Runs::All => None,
            Runs::Last => {
                let query = ask("SELECT coalesce(
                    (SELECT max(id) FROM own WHERE EXISTS (SELECT 1 FROM games WHERE run = id)),
                    (SELECT max(id) FROM own WHERE EXISTS (SELECT 1 FROM players WHERE run = id)),
                    0)");
                Some(connection.query_row(&query, (any_room, room), |row| row.get(0))?)
            }
            Runs::One(run) => {
                let query = ask("SELECT coalesce(max(id = ?3), 0),
                                        coalesce(group_concat(id, ', '), 'none') FROM own");
                let (exists, all): (bool, _) =
                    connection.query_row(&query, (any_room, room, run), |row| row.try_into())?;
                if !exists {
                    return Err(Problem::NoSuchRun(run, all));
                }
                Some(run)
            }
        };
        let first_run = run.unwrap_or(0);
        let last_run = run.unwrap_or(i64::MAX);
        Ok(Bounds { any_room, room, first_run, last_run, since, until })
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
            assert_eq!(typed.parse(), Ok(Date(read.to_owned())));
        }
        for wrong in ["", "01/09/2026", "2026-9-1", "2026-02-29", "2026-13-01", "2026", "é026-09-1"]
        {
            assert!(wrong.parse::<Date>().is_err(), "{wrong}");
        }
    }
}
