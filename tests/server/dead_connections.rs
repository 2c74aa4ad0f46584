//! A network that goes silent, and a server that does.

use crate::harness::*;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Passes one connection's bytes on until it is told to stop. Then it closes nothing.
struct Relay {
    is_silent: Arc<AtomicBool>,
    ends: [TcpStream; 2],
}

impl Relay {
    fn with_browser(server: &Server) -> (Self, Browser) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let web = server.web_address();
        let browser = Client::connect(listener.local_addr().unwrap()).stream;
        let ends = [Client::accept(&listener).stream, Client::connect(web).stream];
        let is_silent = Arc::<AtomicBool>::default();
        for direction in [[0, 1], [1, 0]] {
            let [mut from, mut to] = direction.map(|end| ends[end].try_clone().unwrap());
            let is_silent = is_silent.clone();
            let mut chunk = [0; 4096];
            std::thread::spawn(move || {
                while let Ok(length @ 1..) = from.read(&mut chunk)
                    && (is_silent.load(Relaxed) || to.write_all(&chunk[..length]).is_ok())
                {
                }
            });
        }
        let browser = tungstenite::client(format!("ws://{web}/ws?person=true"), browser).unwrap().0;
        (Self { is_silent, ends }, Browser(browser))
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        for end in &self.ends {
            let _ = end.shutdown(std::net::Shutdown::Both);
        }
    }
}

#[test]
fn a_browser_whose_network_goes_silent_in_a_match_is_dropped_and_can_resume() {
    // The turn outlasts the 15 s in which the silence must be noticed, and not by much.
    let server = Server::with_pages("--turn-timeout 20s --log-format json");
    let (relay, mut browser) = Relay::with_browser(&server);
    let mut rival = server.connect();
    let code = browser.until("hello")["resume"].as_str().unwrap().to_owned();
    browser.answer("match squares").until("waiting");
    rival.send("match\n");
    browser.until("start");
    relay.is_silent.store(true, Relaxed);
    rival.expect("lost their connection");
    server.expect_log("the network has gone silent");

    let mut browser = server.browser(&format!("?resume={code}"));
    browser.answer("1 2");
    rival.expect("plays OO.");
    rival.send("x\n");
    assert_eq!(browser.answer("1 3").until("result")["winner"], "you");
}

#[test]
fn a_browser_that_only_answers_pings_stays_even_with_lines_waiting() {
    let server = Server::with_pages("--think-delay 1h");
    let stays = |waiting_lines| {
        let mut browser = server.browser("?person=true");
        browser.answer("100").answer("1 1").until("thinking");
        for _ in 0..waiting_lines {
            browser.say("1 1");
        }
        let mut pings = 0;
        while pings < 3 {
            pings += u32::from(browser.0.read().unwrap().is_ping());
        }
        browser
    };
    // A script reads nothing for all that time, and is neither pinged nor dropped.
    let mut script = server.browser("");
    script.until("prompt");
    let _browsers = std::thread::scope(|scope| {
        [0, 80, 400].map(|lines| scope.spawn(move || stays(lines))).map(|one| one.join().unwrap())
    });
    assert_eq!(server.metric("connections"), 4);
    assert!(script.say("3").0.read().unwrap().is_text());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs unshare and ip, and takes 90 s"]
fn a_tcp_client_whose_network_goes_silent_is_dropped_with_or_without_a_reply_on_its_way() {
    in_own_network(|| {
        let server = Server::start("--think-delay 3s --log-format json");
        let _idle = server.connect_at(SIZE_PROMPT);
        let mut owed = server.connect();
        owed.send("5\n1 2\n").expect(THINKING);
        ip("link set lo down");
        std::thread::sleep(std::time::Duration::from_secs(80));
        let lost = || server.process.stderr.text().matches("connection lost").count();
        wait_until("both to be dropped", || lost() == 2);
    });
}
