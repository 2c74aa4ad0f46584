//! SIGINT and SIGTERM.

use crate::harness::*;
use rustix::process::Signal;

const GOODBYE: &str = "The server is shutting down. Goodbye.\r\n";

#[test]
fn a_signal_tells_every_player_whatever_they_are_doing() {
    for signal in [Signal::INT, Signal::TERM] {
        let mut server = Server::with_pages("--think-delay 1h");
        let [mut host, mut rival] = server.start_match("squares");
        let watch = format!("watch {}\n", host.name);
        let mut people = [
            ("", SIZE_PROMPT),
            ("5\n1 2\n1 1\n", THINKING),
            ("squares\nxxx\n", "nimd> "),
            ("match chips 3 4\n", "Waiting for someone"),
            (&watch, "Watching"),
        ]
        .map(|(typed, seen)| {
            let mut client = server.connect();
            client.send(typed).expect(seen);
            client
        });
        let mut browser = server.browser("");
        browser.until("prompt");

        server.process.signal(signal);
        for client in &mut people {
            assert_has(&client.rest(), GOODBYE);
        }
        for goodbye in [host.until("goodbye"), rival.until("goodbye"), browser.until("goodbye")] {
            assert_eq!(goodbye["reason"], "shutdown");
        }
        assert_eq!(browser.close_code(), 1001);
        drop((people, host, rival, browser));
        server.process.wait().success();
        assert_eq!(server.folder.files(), [""; 0], "the teacher's link outlived its token");
    }
}

#[test]
fn a_signal_straight_after_the_first_line_is_a_clean_stop() {
    for _ in 0..5 {
        Server::start("").stop();
    }
}

#[test]
fn clients_that_neither_read_nor_close_do_not_prevent_a_stop() {
    let server = Server::with_pages("--write-timeout 0");
    let mut deaf = Client::with_small_window(server.address);
    deaf.send("help\n".repeat(2000)).expect(SIZE_PROMPT);
    let _others = (server.connect_at(SIZE_PROMPT), server.browser(""));
    let mut half_a_request = Client::connect(server.web_address());
    half_a_request.send("GET / HT");
    server.stop();
}

#[test]
fn a_stop_does_not_wait_for_idle_clients_who_find_their_goodbye_later() {
    let server = Server::with_pages("");
    let mut person = server.connect_at(SIZE_PROMPT);
    let mut browser = server.browser("");
    browser.until("prompt");
    let mut page = Client::connect(server.web_address());
    page.send("GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n").expect("ok\n");
    assert_lacks(&server.stop().stderr, "without waiting");
    assert_has(&person.rest(), GOODBYE);
    assert_eq!(browser.until("goodbye")["reason"], "shutdown");
    assert_eq!(page.rest(), "");
}

/// The server runs in this process on a clock that only the test moves, so that the limit on a stop
/// cannot run out on a busy machine.
#[cfg(target_os = "linux")]
#[test]
fn a_stop_waits_for_a_goodbye_that_is_still_on_its_way() {
    use std::time::Duration;

    let mut settings = nimd::Settings::default();
    for (key, value) in [("listen", "127.0.0.1:0"), ("web", "127.0.0.1:0"), ("classic", "true")] {
        settings.set(key, value).unwrap();
    }
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_all().start_paused(true).build().unwrap();
    let let_pass = |time: Duration| {
        runtime.block_on(async {
            tokio::time::advance(time).await;
            for _ in 0..100 {
                tokio::task::yield_now().await;
            }
        });
    };
    let server = runtime.block_on(nimd::Server::bind(settings)).unwrap();
    let mut slow = Client::with_small_window(server.local_addr());
    let web = server.web_addr().unwrap();
    let stop = tokio_util::sync::CancellationToken::new();
    let running = runtime.spawn(server.run(stop.clone().cancelled_owned()));

    // The replies are more than its own machine takes in, and less than the server's does.
    slow.send("x\n".repeat(600) + "3\n1 1\n");
    let watcher = std::thread::spawn(move || {
        wait_until("its last line", || {
            let mut page = Client::connect(web);
            page.send("GET /api/board HTTP/1.0\r\n\r\n").rest().contains("\"wall\":[{")
        });
    });
    wait_until("the watcher", || {
        let_pass(Duration::from_millis(10));
        watcher.is_finished()
    });
    watcher.join().unwrap();

    stop.cancel();
    for _ in 0..50 {
        let_pass(Duration::from_millis(10));
    }
    assert!(!running.is_finished());
    // Had the server closed, this line would bring a reset, and the goodbye would be lost.
    assert_has(&slow.send("1\n").rest(), GOODBYE);
    drop(slow);
    wait_until("the server to stop", || {
        let_pass(Duration::ZERO);
        running.is_finished()
    });
}

#[test]
fn a_stop_under_load_tells_every_bot_and_saves_every_game() {
    let server = Server::with_pages("--classroom");
    let folder = server.folder.clone();
    let load = format!("load --connect {} --players 40 --duration 10m --json", server.address);
    let mut load = Process::spawn(&mut folder.nimd(&load));
    server.expect_bots(40);
    wait_until("many games", || server.metric("games_total") > 100);
    server.stop();

    let report: serde_json::Value = serde_json::from_str(&load.finish().stdout).unwrap();
    let cause = format!("the server ended the connection: {}", GOODBYE.trim_end());
    assert_eq!(report["causes"], serde_json::json!({ cause: 40 }));
    let games = folder.export("--by game --bots");
    let finished = games.iter().filter(|game| game["reason"] == "last_move").count();
    assert!(finished as u64 >= report["games"].as_u64().unwrap(), "{finished} saved of {report}");
}
