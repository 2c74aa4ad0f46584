//! A room's file that is damaged, deleted, locked or copied without its log.

use crate::harness::*;
use crate::records::{lock_file, open};
use crate::restart::{columns, end, folder_with_tournament};
use crate::roster::{serve, students, text};
use rustix::process::Signal;
use serde_json::Value;

/// The saved tournament's room, started after `sql` has been run on its file.
fn serve_after(sql: &str) -> Server {
    let folder = folder_with_tournament();
    let file = open(&folder);
    file.execute_batch(sql).unwrap();
    assert!(file.total_changes() > 0, "{sql} changed nothing");
    serve(&folder, "--game squares")
}

fn warning(server: &Server) -> Value {
    server.teach("GET lesson", "")["records"]["why"].clone()
}

fn assert_every_code_works(server: &Server, class: &[Value]) {
    assert_eq!(students(&server.folder), class);
    for student in class {
        let code = text(student, "code");
        server.connect().send(format!("resume {code}\n")).expect(text(student, "name"));
    }
}

#[test]
fn a_garbled_game_is_set_aside_and_its_pair_play_it_again() {
    let open_match = "SELECT json ->> '$.pairings[1].game' FROM room_parts WHERE kind = 5";
    let server = serve_after(&format!(
        "UPDATE room_parts SET json = 'x' WHERE kind = 4 AND id = ({open_match})"
    ));
    assert_has(
        &server.greeting(),
        "round 2 of 3 of a tournament; 5 players can resume; 3 open games",
    );
    server.expect_log("Set aside, in the records' table set_aside: game ");
    assert_has(warning(&server).as_str().unwrap(), "The saved room was damaged");
    assert_eq!(server.teach("GET tournament", "")["pairings"][1]["finished"], false);

    let folder = end(server, Signal::TERM);
    let kept = || {
        open(&folder).query_one("SELECT group_concat(json) FROM set_aside", [], |row| row.get(0))
    };
    assert_eq!(kept(), Ok(Some("x".to_owned())));
    let again = serve(&folder, "--game squares");
    assert_eq!(warning(&again), Value::Null);
    again.stop();
    folder.run("prune --room 7b --yes").success();
    assert_eq!(kept(), Ok(None));
}

#[test]
fn students_keep_their_codes_and_marks_whatever_is_lost() {
    let whole = folder_with_tournament();
    let marks = |folder: &Folder| {
        let rows = Value::from(folder.export("--by student"));
        columns(&rows, "id real_name tournament_points mirror_attempts last_seen_utc")
    };
    for sql in [
        "DELETE FROM room_parts WHERE kind = 3",
        "UPDATE room_parts SET json = x'ff00'",
        "DELETE FROM room_parts",
    ] {
        let server = serve_after(sql);
        assert_has(&server.greeting(), "6 students on the roster");
        server.expect_log("with the same code: 6 students");
        assert_eq!(marks(&server.folder), marks(&whole), "{sql}");
        assert_every_code_works(&server, &students(&whole));
    }
    for sql in ["DELETE FROM students", "UPDATE students SET code = 'aaaa-aaaa-aaaa'"] {
        assert_every_code_works(&serve_after(sql), &students(&whole));
    }
}

#[test]
fn lost_counters_are_worked_out_so_that_no_name_or_number_is_given_twice() {
    for sql in [
        "DELETE FROM room_parts WHERE kind = 0",
        "UPDATE room_parts SET json = json_set(json, '$.arrivals', 0, '$.games_begun', 0) WHERE kind = 0",
    ] {
        let server = serve_after(sql);
        server.expect_log("Missing: the counters");
        let before = server.teach("GET players?removed=true", "").to_string();
        for _ in 0..12 {
            assert_lacks(&before, &format!("\"{}\"", server.win_squares("Guest")));
        }
        let folder = end(server, Signal::TERM);
        let games = folder.export("--by game --run all");
        let numbers: std::collections::HashSet<_> =
            games.iter().map(|game| &game["number"]).collect();
        assert_eq!((numbers.len(), students(&folder).len()), (games.len(), 5));
    }
}

fn class_of_two() -> Server {
    let server = serve(&Folder::new(), "");
    server.teach("POST roster", "Ada\nBen");
    server
}

#[test]
fn a_file_that_is_deleted_is_reported_and_rescued() {
    let server = class_of_two();
    let class = students(&server.folder);
    std::fs::remove_file(server.folder.path("nimd.db")).unwrap();
    server.expect_log("The records file has been deleted");
    wait_until("the warning", || warning(&server).to_string().contains("nimd.db-rescued-1"));
    server.win_squares("After");
    let folder = server.folder.clone();
    server.stop();

    std::fs::rename(folder.path("nimd.db-rescued-1"), folder.path("nimd.db")).unwrap();
    assert_every_code_works(&serve(&folder, ""), &class);
    assert_eq!(folder.export("--by game")[0]["player_real_name"], "After");
}

#[test]
fn a_rescue_does_not_replace_the_copy_of_an_earlier_file() {
    let folder = Folder::new();
    folder.write("nimd.db-rescued-1", "last term");
    let server = serve(&folder, "");
    std::fs::remove_file(folder.path("nimd.db")).unwrap();
    server.expect_log("nimd.db-rescued-1-again to take its place");
    server.stop();
    assert_eq!(folder.read("nimd.db-rescued-1"), b"last term");
    assert!(folder.read("nimd.db-rescued-1-again").starts_with(b"SQLite"));
}

#[test]
fn a_log_that_is_deleted_is_reported_and_loses_nothing() {
    let server = class_of_two();
    server.win_squares("Before");
    server.teach("GET runs", "");
    std::fs::remove_file(server.folder.path("nimd.db-wal")).unwrap();
    server.expect_log("The -wal file beside the records has been deleted");
    wait_until("the warning", || warning(&server).is_string());
    server.win_squares("After");
    server.teach("GET roster", "");
    let folder = server.folder.clone();
    server.kill();
    assert_has(&serve(&folder, "").greeting(), "2 students on the roster");
    assert_eq!(folder.export("--by game").len(), 2);
}

#[test]
fn after_a_kill_the_main_file_alone_has_the_roster() {
    let server = class_of_two();
    let ada = students(&server.folder).remove(0);
    server.teach(&format!("POST players/{}/code", text(&ada, "name")), "");
    let class = students(&server.folder);
    let folder = server.folder.clone();
    let copy = Folder::new();
    server.kill();
    copy.write("nimd.db", folder.read("nimd.db"));
    assert_every_code_works(&serve(&copy, ""), &class);
}

#[test]
fn while_the_file_is_locked_the_roster_cannot_be_changed() {
    let server = class_of_two();
    let class = students(&server.folder);
    let lock = lock_file(&server.folder);
    let ada = text(&class[0], "name");
    for (route, body) in [
        ("POST roster".to_owned(), "Cara"),
        (format!("POST players/{ada}/code"), ""),
        (format!("DELETE roster/{ada}"), ""),
    ] {
        let refusal = server.ask_as_teacher(&route, body);
        assert_eq!(refusal.status, 503, "{route}");
        assert_has(&refusal.body, "Nothing was changed");
        assert_has(&refusal.body, "locked");
    }
    assert_every_code_works(&server, &class);
    drop(lock);
    assert_eq!(server.teach("POST roster", "Cara")["added"], 1);
}
