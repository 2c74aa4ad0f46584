//! The dialogue over a WebSocket.

use crate::harness::*;
use serde_json::json;
use std::io::Write;
use tungstenite::Message;

#[test]
fn a_browser_plays_as_a_person_with_the_think_delay() {
    let server = Server::with_pages("--think-delay 1h");
    let mut browser = server.browser("");
    assert_eq!(browser.next()["type"], "hello");
    browser.answer("4").answer("1 4").until("thinking");
    // A binary message is the page's ping, and its answer shows that no move came first.
    browser.0.send(Message::binary(vec![0])).unwrap();
    assert_eq!(browser.next()["type"], "pong");
    server.teach("PATCH lesson", r#"{"think_delay":0}"#);
    assert_fields(
        &browser.until("result"),
        json!({ "winner": "opponent", "bots": [false, false] }),
    );
    assert_eq!(browser.answer("quit").until("goodbye")["text"], "Goodbye.");
    assert_eq!(browser.expect_close(), 1000);
}

#[test]
fn a_browser_meets_a_tcp_player_and_resumes_after_a_reload() {
    let server = Server::with_pages("");
    let mut browser = server.browser("");
    let mut rival = server.connect();
    let hello = browser.until("hello");
    browser.answer("match squares").until("waiting");
    rival.send("match\n");
    browser.answer("1 2");
    rival.expect("plays OO.");
    drop(browser);
    rival.expect("lost their connection");

    let mut browser = server.browser(&format!("?resume={}", hello["resume"].as_str().unwrap()));
    assert_fields(
        &browser.next(),
        json!({ "type": "hello", "name": hello["name"], "resumed": true }),
    );
    rival.expect("is back.");
    rival.send("x\n");
    assert_eq!(browser.answer("1 3").until("result")["winner"], "you");
    rival.expect("wins!");
}

#[test]
fn a_code_that_has_run_out_starts_a_new_game() {
    let server = Server::with_pages("");
    let mut browser = server.browser("?resume=0000-0000-0000");
    assert_eq!(browser.next()["code"], "bad_code");
    assert_eq!(browser.until("hello")["resumed"], false);
    assert_eq!(browser.until("prompt")["kind"], "size");
}

#[test]
fn browsers_and_tcp_players_share_the_limit() {
    let server = Server::with_pages("--max-connections 2");
    let _player = server.connect_at(SIZE_PROMPT);
    let mut browser = server.browser("");
    browser.until("prompt");
    assert_has(&server.pipe(""), "the server is full");
    let mut refused = server.browser("");
    assert_eq!(refused.next()["reason"], "server_full");
    refused.expect_close();
    browser.0.close(None).unwrap();
    server.expect_metric("connections", 1);
    server.browser("").until("prompt");
}

#[test]
fn an_idle_browser_is_dropped() {
    let server = Server::with_pages("--idle-timeout 200ms");
    let mut browser = server.browser("");
    assert_eq!(browser.until("goodbye")["reason"], "idle");
    browser.expect_close();
}

#[test]
fn a_long_line_is_an_error_and_control_characters_are_dropped() {
    let server = Server::with_pages("");
    let mut browser = server.browser("");
    assert_eq!(browser.answer(&"1".repeat(4096)).next()["code"], "line_too_long");
    assert_eq!(browser.answer("name A\u{1b}\u{202e}da\nL").next()["real_name"], "Ada L");
}

#[test]
fn an_oversized_message_ends_only_its_connection_with_the_reason() {
    let server = Server::with_pages("");
    let mut bystander = server.browser("");
    for length in [4097, 50_000] {
        let mut browser = server.browser("");
        assert_eq!(browser.answer(&"1".repeat(length)).next()["reason"], "bad_message");
        assert_eq!(browser.expect_close(), 1009);
    }
    bystander.answer("3").until("start");
    assert_eq!(server.metric("connections"), 1);
}

#[test]
fn a_browser_that_stops_reading_is_dropped() {
    let server = Server::with_pages("--write-timeout 200ms --log-format json");
    let address = server.web_address();
    let stream = Client::with_small_window(address).stream;
    let mut deaf = tungstenite::client(format!("ws://{address}/ws"), stream).unwrap().0;
    for _ in 0..1000 {
        deaf.write(Message::text("help")).unwrap();
    }
    deaf.flush().unwrap();
    server.expect_log("the client has stopped reading");
    server.expect_metric("connections", 0);
}

#[test]
fn a_broken_frame_is_closed_with_the_code_for_its_fault() {
    let server = Server::with_pages("");
    let not_utf_8 = &b"\x81\x81\0\0\0\0\xff"[..];
    let unmasked = &b"\x81\x011"[..];
    for (frame, code) in [(not_utf_8, 1007), (unmasked, 1002)] {
        let mut browser = server.browser("");
        browser.until("prompt");
        browser.0.get_mut().write_all(frame).unwrap();
        assert_eq!(browser.next()["reason"], "bad_message");
        assert_eq!(browser.expect_close(), code);
    }
}

#[test]
fn a_browsers_own_close_is_answered_with_its_code() {
    let server = Server::with_pages("");
    let mut browser = server.browser("");
    browser.until("prompt");
    let frame = tungstenite::protocol::CloseFrame { code: 1001.into(), reason: "".into() };
    browser.0.close(Some(frame)).unwrap();
    assert_eq!(browser.expect_close(), 1001);
}

#[test]
fn pings_behind_waiting_lines_are_answered_and_no_line_is_lost() {
    let server = Server::with_pages("--classic --think-delay 1h");
    let mut browser = server.browser("");
    browser.answer("81").answer("1 1").until("thinking");
    for _ in 0..80 {
        browser.say("1 1");
    }
    browser.0.send(Message::Ping("real".into())).unwrap();
    while browser.read() != Message::Pong("real".into()) {}
    browser.0.send(Message::binary(vec![0])).unwrap();
    browser.until("pong");
    server.teach("PATCH lesson", r#"{"think_delay":0}"#);
    assert_eq!(browser.until("result")["winner"], "opponent");
}
