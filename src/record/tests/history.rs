//! The cost of a write does not grow with the room's history.
//!
//! The cost is counted in steps of SQLite's virtual machine, which no clock or load affects.

use super::*;
use crate::record::batch::Pending;
use crate::record::store::Store;
use rusqlite::{Connection, Statement, StatementStatus};
use std::cell::Cell;

thread_local! {
    static STEPS: Cell<i32> = const { Cell::new(0) };
}

/// The writer calls this after each of its statements.
pub fn count_steps(statement: &Statement<'_>) {
    STEPS.set(STEPS.get().saturating_add(statement.reset_status(StatementStatus::VmStep)));
}

/// Each lesson is a run, in which 30 regulars play 300 games. Half of those are matches.
fn add_lessons(records: &Records, room: &str, lessons: u32) {
    records.run(room, Batch::default());
    let sql = format!(
        "CREATE TEMP TABLE numbers AS
             WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up LIMIT 300)
             SELECT n FROM up;
         INSERT INTO runs (started_at, room)
             SELECT '', (SELECT max(id) FROM rooms) FROM numbers LIMIT {lessons};
         INSERT INTO players (run, name, real_name)
             SELECT id, 'regular-' || n, 'Regular' FROM runs, numbers WHERE n < 30;
         INSERT INTO games
             SELECT id, n, '', '', 'squares', 'regular-' || (n % 30), 0, 0,
                    iif(n % 2, 'computer', 'regular-' || ((n + 1) % 30)), 0, 0, '', NULL, '', 0,
                    'free', NULL, NULL
             FROM runs, numbers;
         INSERT INTO byes SELECT room, id, 'regular-29', 0, '' FROM runs;"
    );
    Connection::open(&records.path).unwrap().execute_batch(&sql).unwrap();
}

fn with_players(rows: impl IntoIterator<Item = PlayerRecord>) -> Pending {
    let players = rows.into_iter().map(|row| (row.name.clone(), row)).collect();
    Pending { players, ..Pending::default() }
}

/// One write of each kind, in an order in which a lesson could make them.
fn every_kind_of_write() -> Vec<(&'static str, Pending)> {
    let nothing = Pending::default;
    let played =
        vec![game(1, &["guest"]), game(2, &["guest", "other"]), game(3, &["other", "guest"])];
    let merge = Merge { guest: "guest".into(), student: "sam".into() };
    let part = |text: Option<&'static str>| {
        let part = text.map(|text| Box::new(text) as Box<dyn SavedPart>);
        [(PartKey { kind: 1, id: 1 }, part)].into()
    };
    vec![
        ("an enrolment", with_players([student("sam", "Sam")])),
        ("a regular's arrival", with_players([guest("regular-1", "Regular")])),
        ("games", Pending { games: played, ..nothing() }),
        ("a new name", with_players([guest("guest", "Gus")])),
        ("a bye", with_players([PlayerRecord { byes: 1, ..student("sam", "Sam") }])),
        ("a bye taken back", with_players([student("sam", "Sam")])),
        ("a merge", Pending { merges: vec![merge], ..nothing() }),
        ("a part of the room", Pending { state: part(Some("new")), ..nothing() }),
        ("a part that is gone", Pending { state: part(None), ..nothing() }),
        ("a sync", Pending { wants_sync: true, web_port: Some(4080), ..nothing() }),
        ("a deletion", Pending { deleted_students: vec!["sam".into()], ..nothing() }),
    ]
}

fn costs_after(lessons: u32, room: &str) -> Vec<(&'static str, i32)> {
    let records = Records::new();
    add_lessons(&records, room, lessons);
    let mut settings = Settings::default();
    settings.set("room", room).unwrap();
    let (mut store, _) = Store::begin_run(&settings, &records.path).unwrap();
    let cost = |(kind, pending)| {
        STEPS.set(0);
        store.write(&pending).unwrap();
        (kind, STEPS.get())
    };
    every_kind_of_write().into_iter().map(cost).collect()
}

#[test]
fn each_kind_of_write_takes_as_many_steps_after_sixty_lessons_as_after_one() {
    for room in ["7b", ""] {
        let new_room = costs_after(1, room);
        assert!(new_room.iter().all(|&(_, steps)| steps > 0), "{new_room:?}");
        assert_eq!(costs_after(60, room), new_room, "in the room {room:?}");
    }
}
