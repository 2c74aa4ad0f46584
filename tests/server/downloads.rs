//! The records over HTTP, as the console fetches them.

use crate::export::folder_with_many_games;
use crate::harness::*;
use serde_json::json;

fn serve(folder: &Folder, flags: &str) -> Server {
    Server::start_in(folder, &format!("--classroom --teacher-token {TOKEN} {flags}"))
}

fn download(server: &Server, query: &str) -> Response {
    server.ask_as_teacher(&format!("GET export.csv?{query}"), "")
}

#[test]
fn after_a_restart_there_is_a_choice_of_run_and_a_word_for_nothing() {
    let folder = folder_with_records();
    let server = serve(&folder, "");
    let listing = server.teach("GET runs", "");
    assert_fields(&listing, json!({ "room": null, "run": 4 }));
    assert_fields(&listing["runs"][3], json!({ "run": 1, "games": 5, "players": 5 }));
    assert_eq!(download(&server, "").header("nimd-rows"), "0");
    for (query, options) in [
        ("run=1", "--run 1"),
        ("run=last&since=", ""),
        ("by=game&run=all&bots=true", "--by game --run all --bots"),
        ("until=2026-12-25", "--until 2026-12-25"),
    ] {
        assert_eq!(
            download(&server, query).body,
            folder.run(&format!("export {options}")).success()
        );
    }
    for (query, cause) in [
        ("run=9", "no run 9"),
        ("run=first", "last or all"),
        ("since=monday", "year-month-day"),
        ("by=student", "--room"),
        ("by=colour", "player"),
    ] {
        let refusal = download(&server, query);
        assert_eq!(refusal.status, 400, "{query}");
        assert_has(&refusal.body, cause);
    }
}

#[test]
fn a_download_has_the_game_that_just_ended_and_those_who_only_gave_a_name() {
    let server = serve(&Folder::new(), "");
    server.pipe("name Idle\n");
    server.win_squares("Ada");
    let csv = download(&server, "");
    assert_has(&csv.body, ",Ada,1,1,");
    assert_has(&csv.body, ",Idle,0,0,");
    assert_eq!([csv.header("nimd-rows"), csv.header("nimd-games-missing")], ["2", "0"]);
}

#[test]
fn a_download_says_how_many_games_it_lacks() {
    let server = serve(&Folder::new(), "");
    let lock = rusqlite::Connection::open(server.folder.path("nimd.db")).unwrap();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    server.win_squares("Ada");
    server.expect_log("records not saved yet");
    server.expect_metric("records_waiting", 1);
    assert_eq!(download(&server, "").header("nimd-games-missing"), "1");
    assert_has(server.teach("GET runs", "")["health"]["why"].as_str().unwrap(), "locked");
}

#[test]
fn a_long_download_comes_in_pieces_and_whole() {
    let folder = folder_with_many_games(12_000);
    let server = serve(&folder, "");
    let response = download(&server, "by=game&run=3");
    assert_eq!(response.header("transfer-encoding"), "chunked");
    let mut rest = response.body.as_str();
    let mut csv = String::new();
    while rest != "0\r\n\r\n" {
        let (length, after) = rest.split_once("\r\n").unwrap();
        let (piece, after) = after.split_at(usize::from_str_radix(length, 16).unwrap());
        csv.push_str(piece);
        rest = &after[2..];
    }
    assert!(csv == folder.run("export --by game --run 3").success());
}
