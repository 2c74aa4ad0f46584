//! One student with a loop spoils nothing for the rest.

use crate::harness::*;
use serde_json::json;

/// Plays a move of squares and loses the connection. Returns the resume code.
fn drop_in_mid_game(server: &Server) -> String {
    let mut student = server.connect();
    let (_, code) = student.banner();
    student.send("squares\nxx\n").expect("XXO");
    student.half_close().rest();
    code
}

fn offers(server: &Server) -> usize {
    let players = server.teach("GET players", "");
    players.as_array().unwrap().iter().filter(|player| player["state"] == "waiting").count()
}

#[test]
fn a_resume_gets_into_a_closed_room_whose_slots_are_filled_from_outside() {
    let server = Server::with_pages("--max-connections 6");
    let [by_nc, by_page] = [(); 2].map(|()| drop_in_mid_game(&server));
    server.expect_metric("connections", 0);
    server.teach("PATCH lesson", r#"{"closed":true}"#);
    let mut outside = [(); 6].map(|()| server.connect_at("closed"));
    assert_eq!(server.teach("GET lesson", "")["at_door"], 6);

    let mut student = server.connect();
    student.send(format!("resume {by_nc}\n")).expect("Welcome back");
    let mut page = server.browser(&format!("?resume={by_page}"));
    assert_eq!(page.until("hello")["resumed"], true);
    for longest_there in &mut outside[..2] {
        longest_there.rest();
    }

    // Whoever comes now takes the slot of someone outside, and never a student's.
    for _ in 0..20 {
        server.connect_at("closed");
    }
    student.send("xxx\n").expect("You win!");
    assert_eq!(page.answer("1 3").until("result")["winner"], "you");
}

#[test]
fn an_offer_ends_with_a_cancel_behind_any_number_of_kept_lines() {
    let server = Server::with_pages("");
    for lines in [63, 64, 65, 200] {
        let mut bot = server.bot();
        bot.say("match chips 64 64").until("waiting");
        bot.say(&format!("{}cancel", "1 1\n".repeat(lines)));
        let discarded =
            std::iter::repeat_with(|| bot.until("info")).find(|it| it["topic"] != "kept");
        assert_fields(&discarded.unwrap(), json!({ "topic": "discarded", "lines": lines }));
        assert_eq!(bot.until("info")["topic"], "cancelled");
        assert_eq!((&bot.until("prompt")["kind"], offers(&server)), (&json!("size"), 0));
    }
}

#[test]
fn an_offer_ends_with_its_connection_or_with_an_endless_paste() {
    let server = Server::with_pages("");
    let paste = |lines| {
        let mut client = server.connect();
        client.send(format!("match chips 64 64\n{}", "1 1\n".repeat(lines))).expect("cancel");
        client
    };
    let client = paste(64);
    assert_eq!(offers(&server), 1);
    client.reset();
    server.expect_metric("connections", 0);
    assert_eq!(offers(&server), 0);

    let _client = paste(2000);
    wait_until("the offer to end", || offers(&server) == 0);
}

#[test]
fn students_are_paired_with_each_other_among_connections_that_never_typed() {
    let server = Server::with_pages("");
    let mut silent = Vec::new();
    let mut students = [(); 10].map(|()| {
        silent.extend([(); 10].map(|()| server.connect_at(SIZE_PROMPT)));
        let mut page = server.browser("");
        let name = page.until("hello")["name"].take();
        page.answer("5").answer("1 1").until("move");
        (name, page)
    });
    server.teach("POST pair", r#"{"game":"chips 3 4 5"}"#);
    let opponents = students.each_mut().map(|(_, page)| page.until("start")["players"][1].take());
    assert!(students.iter().all(|(name, _)| opponents.contains(name)), "{opponents:?}");
    assert_eq!(server.teach("POST remove-silent", "")["removed"], 100);
    drop(silent);
    server.expect_metric("connections", 10);
}

#[test]
fn a_code_still_works_after_more_reconnects_than_are_kept() {
    let server = Server::with_pages("--max-dropped 10");
    let code = drop_in_mid_game(&server);
    for _ in 0..50 {
        drop_in_mid_game(&server);
    }
    server.expect_metric("dropped_players", 10);
    assert_has(&server.pipe(format!("resume {code}\nxxx\nquit\n")), "You win!");
}

#[test]
fn what_is_not_about_the_game_outlasts_a_change_of_game() {
    let server = Server::with_pages("");
    let code = drop_in_mid_game(&server);
    server.teach("PATCH lesson", r#"{"think_delay":"1h"}"#);
    server.teach("POST game", r#"{"game":"chips 3 4 first=computer","when":"next"}"#);
    let mut client = server.connect_at(THINKING);
    client.send(format!("1 1\nbot\nresume {code}\nname Ada\necho done\n"));
    wait_until("the lines to be read", || server.teach("GET lesson", "")["silent"] == 0);
    server.teach("POST game", r#"{"game":"chips"}"#);
    client.expect(r#"{"type":"hello""#);
    for part in [r#""resumed":true"#, r#""real_name":"Ada""#, r#""echo":"done""#] {
        client.expect(part);
    }
}
