//! Practice, tournaments and the learner, as a bot's author and a teacher rely on them.

mod class_of_thirty;
mod learner;
mod practice;
mod theory;
mod tournament;

use crate::harness::*;
use serde_json::{Value, json};

/// Skips all that has been said so far, and returns the prompt that is due.
#[track_caller]
fn catch_up(player: &mut impl Messages) -> Value {
    player.say("echo here");
    while player.until("info")["echo"] != "here" {}
    player.until("prompt")
}

/// Once all that has happened is in the file, with the bots' rows too.
fn export(server: &Server, by: &str) -> Vec<Value> {
    server.teach("GET runs", "");
    server.folder.export(&format!("--run all --bots --by {by}"))
}

#[cfg(unix)]
#[derive(Clone, Copy, Debug)]
enum Stop {
    Clean,
    Kill,
}

#[cfg(unix)]
fn restart(server: Server, stop: Stop) -> Server {
    let folder = server.folder.clone();
    match stop {
        Stop::Clean => drop(server.stop()),
        Stop::Kill => {
            // This is answered only once all that has happened is saved.
            server.teach("GET runs", "");
            server.kill();
        }
    }
    crate::roster::serve(&folder, "")
}

/// Has `nimd load` play, and checks that it met no error. `begin` runs with every bot held in a pause.
fn rehearse(server: &Server, players: usize, games: usize, begin: impl FnOnce()) {
    server.teach("PATCH lesson", r#"{"paused":true}"#);
    let flags = format!("--players {players} --games {games} --timeout 40 --json");
    let mut load = Process::spawn(
        &mut server.folder.nimd(&format!("load --connect {} {flags}", server.address)),
    );
    server.expect_bots(players);
    begin();
    server.teach("PATCH lesson", r#"{"paused":false}"#);
    let report: Value = serde_json::from_str(&load.finish().success()).unwrap();
    assert_fields(&report, json!({ "games": players * games, "errors": 0, "causes": {} }));
}

/// A part of the board, once its copy is recent enough for `is_fresh`.
#[track_caller]
fn on_board(server: &Server, part: &str, is_fresh: impl Fn(&Value) -> bool) -> Value {
    wait_for(&format!("the board's {part}"), || {
        Some(server.get("/api/board").json()[part].take()).filter(&is_fresh)
    })
}
