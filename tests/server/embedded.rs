//! `nimd::Server` inside another program.

use crate::harness::*;
use std::io::{Read, Write};
use std::net::TcpStream;

#[test]
fn dropping_the_future_of_run_stops_everything_that_it_started() {
    let folder = Folder::new();
    let mut settings = nimd::Settings::default();
    let db = folder.path("nimd.db").display().to_string();
    for (key, value) in [("listen", "127.0.0.1:0"), ("web", "127.0.0.1:0"), ("db", &db)] {
        settings.set(key, value).unwrap();
    }
    // Time stands still, so nothing here can end by running into a time-out.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .start_paused(true)
        .build()
        .unwrap();
    let run_until = |what: &str, holds: &dyn Fn() -> bool| {
        wait_until(what, || {
            runtime.block_on(async {
                for _ in 0..100 {
                    tokio::task::yield_now().await;
                }
            });
            holds()
        });
    };
    let server = runtime.block_on(nimd::Server::bind(settings)).unwrap();
    let game = server.local_addr();
    let web = server.web_addr().unwrap();
    let running = runtime.spawn(server.run(std::future::pending()));

    let clients = std::thread::spawn(move || {
        let upgrade = "GET /ws HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\
                       Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: a\r\n\r\n";
        [
            (game, "", SIZE_PROMPT),
            (game, "squares\nxx\nxxx\nquit\n", "Goodbye."),
            (web, "GET / HT", ""),
            (web, "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n", "ok\n"),
            (web, "GET /healthz HTTP/1.0\r\n\r\n", "ok\n"),
            (web, upgrade, "\"prompt\""),
        ]
        .map(|(address, sent, seen)| {
            let mut client = Client::connect(address);
            client.send(sent);
            if !seen.is_empty() {
                client.expect_bytes(seen.as_bytes());
            }
            client.stream
        })
    });
    run_until("the clients", &|| clients.is_finished());
    let streams = clients.join().unwrap();
    assert!(runtime.metrics().num_alive_tasks() > streams.len());

    running.abort();
    run_until("every task to end", &|| runtime.metrics().num_alive_tasks() == 0);
    for mut stream in streams {
        stream.read_to_end(&mut Vec::new()).unwrap();
        wait_until("the socket to be gone", || stream.write_all(b"x").is_err());
    }
    assert!(TcpStream::connect(game).is_err() && TcpStream::connect(web).is_err());
    wait_until("the records to be closed", || folder.files() == ["nimd.db"]);
    assert_eq!(folder.export("--by game").len(), 1);
}
