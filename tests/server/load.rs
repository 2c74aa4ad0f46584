//! `nimd load`.

use crate::harness::*;
use serde_json::{Value, json};
use std::net::TcpListener;

fn start_load(server: &Server, flags: &str) -> Process {
    let arguments = format!("load --connect {} --json --timeout 40 {flags}", server.address);
    Process::spawn(&mut server.folder.nimd(&arguments))
}

#[track_caller]
fn report_of(mut load: Process) -> Value {
    let outcome = load.finish();
    let report: Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    assert_eq!(outcome.status, Some(i32::from(report["errors"] != 0)), "{report}");
    assert_eq!(outcome.stderr, "", "a progress bar is only for a terminal");
    report
}

#[test]
fn every_kind_of_game_is_played_with_no_error() {
    for game in [
        "chips",
        "squares",
        "chips 3 4 5 misere first=computer level=easy",
        "chips max=2 first=computer",
        "squares 3 first=computer",
        "squares 21 max=5 misere level=medium",
        "stones 25 take=2,5 misere level=learner",
        "stones 100 take=half level=easy",
        "chips take=20,30",
    ] {
        let server = Server::start(&format!("--game {game}"));
        let report = report_of(start_load(&server, "--players 5 --games 4"));
        assert_fields(&report, json!({ "games": 20, "causes": {}, "errors": 0 }));
        let latency = |name: &str| report["latency_ms"][name].as_f64().unwrap();
        assert!(["p50", "p90", "p99", "max"].map(latency).is_sorted() && latency("max") > 0.0);
    }
}

#[test]
fn its_players_are_bots_that_skip_the_think_delay_and_leave_for_good() {
    let server = Server::with_pages("--think-delay 1h");
    let report =
        server.folder.run(&format!("load --connect {} --players 3 --games 2", server.address));
    let report = report.success();
    assert_has(&report, "games    6 in ");
    assert_has(&report, "errors   0\n");
    let board = server.get("/api/board").json();
    assert_eq!((&board["bots"]["computer"], &board["people"]["computer"]), (&json!(6), &json!(0)));
    assert_eq!((&board["here"], server.metric("dropped_players")), (&json!(0), 0));
}

#[test]
fn a_duration_ends_the_run_even_in_the_middle_of_a_slow_pace() {
    let report =
        report_of(start_load(&Server::start(""), "--players 3 --duration 200ms --pace 1h"));
    assert_fields(&report, json!({ "games": 0, "errors": 0 }));
}

#[test]
fn a_refused_connection_is_an_error() {
    let server = Server::start("--max-connections 1");
    let _occupant = server.connect_at(SIZE_PROMPT);
    let report = report_of(start_load(&server, "--players 4"));
    assert_eq!(report["errors"], 4);
    assert_has(&report["causes"].to_string(), "the server is full");

    let nobody = ReservedPort::new();
    let outcome =
        server.folder.run(&format!("load --players 2 --timeout 2 --connect {}", nobody.address));
    assert_eq!(outcome.status, Some(1));
    assert_has(&outcome.stdout, "2 x cannot connect to");
}

#[test]
fn a_classic_server_and_a_closed_room_are_named_as_the_cause() {
    let classic = Server::start("--classic");
    assert_has(
        &report_of(start_load(&classic, "--players 1 --timeout 1")).to_string(),
        "--classic",
    );
    let closed = Server::with_pages("");
    closed.teach("PATCH lesson", r#"{"closed":true}"#);
    assert_has(&report_of(start_load(&closed, "--players 1")).to_string(), "closed to newcomers");
}

#[test]
fn a_server_that_greets_and_closes_is_said_to_have_no_bot_mode() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let arguments = format!("load --players 1 --connect {}", listener.local_addr().unwrap());
    let folder = Folder::new();
    let mut load = Process::spawn(&mut folder.nimd(&arguments));
    Client::accept(&listener).send("How many stones?\n").expect("bot");
    assert_has(&load.finish().stdout, "the server has no bot mode");
}

#[test]
fn a_server_that_breaks_the_rules_is_caught() {
    let prompt = r#"{"type":"prompt","kind":"move","id":1,"game":"chips 1 1","piles":[1,1]}"#;
    for (reply, cause) in [
        (r#"{"type":"result","id":1,"winner":"you","reason":"last_move"}"#, "chips left"),
        (
            &format!("{}\n{prompt}", r#"{"type":"error","text":"No."}"#),
            "refused a good answer: No.",
        ),
        ("Hello?", "not a message of the bot protocol"),
    ] {
        let folder = Folder::new();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let arguments =
            format!("load --players 1 --json --connect {}", listener.local_addr().unwrap());
        let load = Process::spawn(&mut folder.nimd(&arguments));
        let mut bot = Client::accept(&listener);
        bot.expect("bot\n");
        bot.send(format!("{{\"type\":\"hello\"}}\n{prompt}\n")).expect(" 1\n");
        bot.send(format!("{reply}\n"));
        assert_has(&report_of(load)["causes"].to_string(), cause);
    }
}

#[test]
fn bots_that_arrive_in_a_pause_are_told_of_it() {
    let server = Server::with_pages("");
    server.teach("PATCH lesson", r#"{"paused":true}"#);
    let load = start_load(&server, "--players 2 --games 2");
    server.expect_bots(2);
    // Untold, a bot takes the silence for a server that has stopped answering.
    let mut bot = Bot::greet(server.connect());
    assert_eq!(bot.say("scores").next()["event"], "paused");
    server.teach("PATCH lesson", r#"{"paused":false}"#);
    assert_fields(&report_of(load), json!({ "games": 4, "causes": {} }));
}

#[test]
fn a_teacher_who_pauses_pairs_and_sets_the_game_causes_no_error() {
    let server = Server::with_pages("");
    let mut load = start_load(&server, "--players 9 --games 100");
    server.expect_bots(9);
    let lesson = [
        ("POST pair", "{}"),
        ("POST game", r#"{"game":"squares 9 first=computer"}"#),
        ("PATCH lesson", r#"{"paused":true}"#),
        ("POST pair", r#"{"game":"chips 2 3 4 misere"}"#),
        ("PATCH lesson", r#"{"paused":false}"#),
        ("POST announce", r#"{"text":"Look up"}"#),
        ("POST game", r#"{"game":"chips"}"#),
        ("POST game", r#"{"game":"chips 4 5 max=2","when":"next"}"#),
    ];
    for round in 0..12 {
        for (route, body) in lesson {
            server.teach(route, body);
        }
        // Some changes land on answers that are on their way, and some on games well begun.
        let enough = server.metric("games_total") + round * 3;
        wait_until("more games", || {
            server.metric("games_total") >= enough || load.child.try_wait().unwrap().is_some()
        });
    }
    assert_fields(&report_of(load), json!({ "causes": {}, "games": 900 }));
}
