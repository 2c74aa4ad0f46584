//! The recorder and the exports together, on a real file.

mod budgets;
pub mod history;
mod rooms;

use super::*;
use crate::config::Settings;
use crate::game::{Game, Move, Side, Spec};
use crate::room::records::StudentRow;
use crate::room::{SavedPart, SavedRoom};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

struct Records {
    _folder: tempfile::TempDir,
    path: PathBuf,
}

impl Records {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { path: folder.path().join("nimd.db"), _folder: folder }
    }

    fn try_start(&self, changes: &[(&str, &str)]) -> Result<(Recorder, SavedRoom), RecordError> {
        let mut settings = Settings::default();
        changes.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
        Recorder::start(&settings, &self.path)
    }

    fn start(&self, changes: &[(&str, &str)]) -> Recorder {
        self.try_start(changes).unwrap().0
    }

    /// A whole run of a room.
    fn run(&self, room: &str, batch: Batch) {
        self.start(&[("room", room)]).submit(batch);
    }

    /// These columns of each row, with bots.
    fn select(&self, by: Grouping, selection: Selection, columns: &str) -> Value {
        let mut text = Vec::new();
        export(&self.path, by, selection, true, Format::Json).unwrap().write(&mut text).unwrap();
        let rows: Vec<Value> = serde_json::from_slice(&text).unwrap();
        let pick =
            |row: &Value| columns.split(' ').map(|it| row.get(it).expect(it).clone()).collect();
        rows.iter().map::<Value, _>(pick).collect()
    }

    fn all(&self, by: Grouping, columns: &str) -> Value {
        self.select(by, Selection { runs: Some(Runs::All), ..Selection::default() }, columns)
    }
}

/// A game of one move that took a second, won by the first. A name's first letter says who it is:
/// `s` a student, `b` a bot.
fn game(number: u64, names: &[&str]) -> Finished {
    let mut game = Game::new("squares 1".parse().and_then(Spec::setup).unwrap());
    game.play(Move { pile: 1, count: 1 }).unwrap();
    let seat = |side: usize| {
        names.get(side).map(|name| Participant {
            name: (*name).to_owned(),
            real_name: None,
            bot: name.starts_with('b'),
            is_student: name.starts_with('s'),
        })
    };
    let ended = SystemTime::now();
    Finished {
        number,
        started: ended - Duration::from_secs(1),
        ended,
        game,
        players: [seat(0), seat(1)],
        winner: Some(Side::Host),
        reason: "last_move",
        assisted: false,
        beyond_pace: false,
        purpose: "free",
        tournament: None,
        round: None,
    }
}

fn games(games: impl IntoIterator<Item = Finished>) -> Batch {
    Batch { games: games.into_iter().collect(), ..Batch::default() }
}

fn players(players: impl IntoIterator<Item = PlayerRecord>) -> Batch {
    Batch { players: players.into_iter().collect(), ..Batch::default() }
}

/// Someone who is here.
fn guest(name: &str, real_name: &str) -> PlayerRecord {
    let seen = Some(SystemTime::now());
    PlayerRecord {
        name: name.into(),
        real_name: Some(real_name.into()),
        seen,
        is_in_this_run: true,
        ..PlayerRecord::default()
    }
}

fn student(name: &str, real_name: &str) -> PlayerRecord {
    let student = StudentRow { id: Some(format!("0{name}")), code: format!("code-of-{name}") };
    PlayerRecord { student: Some(student), ..guest(name, real_name) }
}
