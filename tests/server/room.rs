//! Players who meet over sockets.

use crate::harness::*;
use serde_json::json;

#[test]
fn two_people_play_a_match_and_the_starter_alternates() {
    let server = Server::start("");
    let [mut ann, mut bob] = [(); 2].map(|()| server.connect());
    let (ann_name, _) = ann.banner();
    let (bob_name, _) = bob.banner();
    ann.send("match squares 5\n").expect("Waiting for someone to play squares 5");
    bob.send("match\n").expect(&format!("Waiting for {ann_name} to move"));
    ann.expect("What is your move? ");
    // Typed ahead, this waits for Bob's turn.
    bob.send("xx\n");
    ann.send("x\n").expect(&format!("{bob_name} plays OO.\r\nThe board is XOO.\r\n"));
    ann.send("xx\n").expect("You win!");
    bob.expect(&format!("{ann_name} wins!"));

    ann.send("again\n");
    bob.expect("wants a rematch");
    bob.send("again\n").expect("First to move: you.");
    ann.expect(&format!("First to move: {bob_name}."));
}

#[test]
fn a_bot_gets_hello_first_and_one_prompt_for_each_answer() {
    let server = Server::start("--game squares --think-delay 1h");
    let screen = server.pipe("bot\n1 9\nrules\n1 2\n1 3\n");
    let (_, lines) = screen.split_once("What is your move? \r\n").unwrap();
    let messages = lines.lines().map(|line| serde_json::from_str(line).expect(line));
    let messages: Vec<serde_json::Value> = messages.collect();
    assert!(messages.iter().all(|message| message["text"].is_string()));
    assert_fields(&messages[0], json!({ "type": "hello", "protocol": 1 }));
    assert_fields(&messages[1], json!({ "type": "prompt", "piles": [6], "max_take": 3 }));
    let prompts = messages.iter().filter(|message| message["type"] == "prompt");
    let kinds: Vec<_> = prompts.map(|prompt| &prompt["kind"]).collect();
    assert_eq!(kinds, ["move", "move", "move", "move", "menu"]);
}

#[test]
fn a_dropped_player_resumes_at_the_same_move() {
    let server = Server::start("");
    let mut first = server.connect();
    let (name, code) = first.banner();
    first.send("7\n1 3\n").half_close().rest();
    let screen = server.pipe(format!("resume 0000-0000-0000\nresume {}\n", code.to_uppercase()));
    assert_has(&screen, "That resume code is not known");
    let (_, resumed) = screen.split_once(&format!("Welcome back, {name}.")).expect(&screen);
    assert_has(resumed, "Pile 1: OOOO\r\nPile 2: OOOO\r\n");
    assert!(resumed.ends_with(PILE_PROMPT), "{resumed}");
}

#[test]
fn a_resume_takes_a_match_over_from_a_connection_that_looks_alive() {
    let server = Server::start("");
    let [mut host, mut rival] = server.start_match("chips 1 2");
    let mut again = server.bot();
    let hello = again.say(&format!("resume {}", host.code)).until("hello");
    assert_fields(&hello, json!({ "name": host.name, "resumed": true }));
    assert_eq!(host.until("goodbye")["reason"], "taken_over");
    assert_eq!(host.client.rest(), "");
    again.answer("2 1");
    rival.answer("1 1");
    assert_eq!(again.answer("2 1").until("result")["winner"], "you");
}

#[test]
fn ctrl_c_loses_a_match_and_so_does_staying_away() {
    let server = Server::start("--match-wait 100ms");
    let [mut host, mut rival] = server.start_match("squares");
    host.client.send(b"\xff\xf4\xff\xfd\x06");
    assert_fields(&rival.until("result"), json!({ "winner": "you", "reason": "quit" }));

    let [host, mut rival] = server.start_match("squares");
    drop(host);
    rival.until("dropped");
    assert_fields(&rival.until("result"), json!({ "winner": "you", "reason": "dropped" }));
}

#[test]
fn a_watcher_who_stops_reading_delays_nobody() {
    let server = Server::start("--write-timeout 0 --chip ● --game chips 1000");
    let mut player = server.bot();
    let mut watcher = Client::with_small_window(server.address);
    watcher.send(format!("watch {}\n", player.name)).expect("Watching");
    // Megabytes of piles, far more than the sockets' buffers hold.
    for _ in 0..200 {
        player.say("1 5").until("prompt");
    }
    assert_has(&server.pipe("who\n"), &format!("watching {}", player.name));
    watcher.expect("The game is over and the computer won");
}
