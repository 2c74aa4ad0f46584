//! Connections that break or crawl, and a process that runs out of files.

use crate::harness::*;
use serde_json::json;
use std::io::{Read, Write};
use std::time::Duration;

#[test]
fn a_reset_at_every_step_of_a_game_leaves_it_there_to_resume() {
    let server = Server::with_pages("");
    let handout = Handout::chips();
    for step in 0..handout.answers.len() {
        let mut client = server.connect();
        let (name, code) = client.banner();
        client.send(handout.answers[..step].concat());
        client.expect(&handout.said[..=step].concat().replace('\n', "\r\n"));
        client.reset();
        server.expect_metric("connections", 0);

        // A pile that was chosen without its count is asked for again.
        let from = step - usize::from(handout.said[step].starts_with("How many would"));
        let screen =
            server.pipe(format!("resume {code}\n{}quit\n", handout.answers[from..].concat()));
        assert_has(&screen, &format!("Welcome back, {name}."));
        assert_has(&screen, &handout.said[from + 1..].concat().replace('\n', "\r\n"));
    }
    assert_eq!(server.metric("games_total"), handout.answers.len() as u64);
    assert_eq!(server.metric("dropped_players"), 0);
}

#[test]
fn a_reset_with_replies_on_their_way_leaves_nothing_behind() {
    let server = Server::with_pages("--think-delay 1ms --resume-window 0");
    let typed = Handout::chips().answers.concat() + "review\nmatch\ncancel\nquit\n";
    for length in 0..=typed.len() {
        let mut client = server.connect();
        client.send(&typed[..length]);
        client.reset();
    }
    server.win_squares("Ada");
    for gauge in ["connections", "dropped_players", "matches"] {
        server.expect_metric(gauge, 0);
    }
}

#[test]
fn a_reset_of_either_side_at_every_step_of_a_match_can_be_resumed() {
    let server = Server::with_pages("");
    let moves = ["1 1", "2 1", "1 1", "2 1"];
    for (step, side) in (0..moves.len()).flat_map(|step| [(step, 0), (step, 1)]) {
        let mut bots = server.start_match("chips 2");
        for (number, played) in moves.iter().enumerate() {
            bots[number % 2].until("prompt");
            if number == step {
                let mut returning = server.bot();
                let code = bots[side].code.clone();
                std::mem::swap(&mut returning.client, &mut bots[side].client);
                returning.client.reset();
                bots[1 - side].until("dropped");
                bots[side].say(&format!("resume {code}")).until("hello");
                bots[1 - side].until("returned");
                if side == number % 2 {
                    bots[side].until("prompt");
                }
            }
            bots[number % 2].say(played);
        }
        for (bot, winner) in bots.iter_mut().zip(["opponent", "you"]) {
            assert_fields(&bot.until("result"), json!({ "winner": winner, "reason": "last_move" }));
        }
    }
    assert_eq!((server.metric("games_total"), server.metric("matches")), (8, 0));
}

#[test]
fn a_reset_while_waiting_or_watching_leaves_no_offer_behind() {
    let server = Server::with_pages("");
    let mut stayer = server.bot();
    for (command, reply) in [
        ("match squares".to_owned(), "waiting"),
        (format!("challenge {} squares", stayer.name), "waiting"),
        (format!("watch {}", stayer.name), "watching"),
    ] {
        let mut leaver = server.bot();
        leaver.say(&command).until(reply);
        leaver.client.reset();
        server.expect_metric("connections", 1);
    }
    assert_eq!(stayer.say("accept").until("error")["code"], "no_challenge");
    assert_eq!(stayer.answer("match squares").next()["type"], "waiting");
}

#[cfg(target_os = "linux")]
#[test]
fn when_open_files_run_out_play_goes_on_and_newcomers_wait() {
    use rlimit::Resource;
    let server = Server::with_pages("--game squares");
    let web = server.web_address();
    let mut playing = server.connect_at("What is your move? ");
    let usual = server.process.set_limit(Resource::NOFILE, 3);
    let mut newcomer = server.connect();
    let mut request = Client::connect(web);
    request.send("GET /healthz HTTP/1.0\r\n\r\n");
    server.expect_log("cannot accept a connection");
    playing.send("xx\nxxx\n").expect("You win!");

    server.process.set_limit(Resource::NOFILE, usual);
    newcomer.expect("What is your move? ");
    assert_eq!(Response::read(&mut request).status, 200);
    let log = server.expect_log("accepting connections again");
    assert!(log.matches("cannot accept").count() <= 2, "more than once for each port: {log}");
}

/// Sends a byte now and then until the server answers or closes, and returns what it said.
fn crawl(client: &mut Client) -> String {
    client.stream.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
    let mut said = Vec::new();
    wait_until("the server to give up", || {
        let _ = client.stream.write(b" ");
        let kind = client.stream.read_to_end(&mut said).err().map(|error| error.kind());
        !matches!(kind, Some(std::io::ErrorKind::WouldBlock | std::io::ErrorKind::TimedOut))
    });
    String::from_utf8(said).unwrap()
}

#[test]
fn bytes_that_never_make_a_line_do_not_keep_a_player_from_being_idle() {
    let server = Server::start("--idle-timeout 500ms");
    assert_has(&crawl(&mut server.connect()), "You have been idle for too long");
}

#[test]
fn slow_requests_are_timed_out_and_delay_nobody() {
    let server = Server::with_pages("");
    let [mut silent, mut slow_header, mut slow_body] =
        [(); 3].map(|()| Client::connect(server.web_address()));
    slow_header.send("GET /healthz HTTP/1.1\r\nAccept:");
    slow_body.send(format!(
        "POST /api/teacher/announce HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\r\n\
         Content-Length: 4000\r\n\r\n"
    ));
    let mut browser = server.browser("");
    assert_eq!(server.get("/healthz").status, 200);
    std::thread::scope(|threads| {
        threads.spawn(|| assert_lacks(&crawl(&mut slow_header), "200 OK"));
        assert_has(&crawl(&mut slow_body), "408 Request Timeout");
    });
    assert_eq!(silent.rest(), "");
    // A WebSocket is no request, and may be quiet for longer.
    assert_eq!(browser.answer("3").until("start")["piles"], json!([3, 3]));
}
