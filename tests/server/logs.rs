//! What goes to stderr, and what happens when nobody reads it.

use crate::harness::*;
use serde_json::{Value, json};
use std::io::PipeReader;

fn start_logging(filter: &str) -> Server {
    let folder = Folder::new();
    Server::spawn(&folder, folder.nimd(Server::FLAGS).env("RUST_LOG", filter))
}

/// A server that has logged more than its stderr and its queue can hold.
fn with_stalled_log_reader() -> (Server, PipeReader) {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    let flags = format!("{} --classic --log-format json", Server::FLAGS);
    let server = Server::spawn(&folder, folder.nimd(&flags).stderr(writer));
    for _ in 0..1000 {
        assert_has(&server.pipe("quit\n"), "Goodbye.");
    }
    (server, reader)
}

#[test]
fn json_logs_have_a_span_for_each_connection() {
    let server = Server::start("--log-format json");
    let mut client = server.connect();
    let (name, _) = client.banner();
    let peer = client.stream.local_addr().unwrap();
    client.send("quit\n").rest();
    let log = server.expect_log("disconnected");
    let events = log.lines().map(|line| serde_json::from_str::<Value>(line).expect(line));
    let events: Vec<_> = events.filter(|event| event["span"]["name"] == "connection").collect();
    assert_eq!(events.len(), 2, "{log}");
    assert_fields(&events[0]["fields"], json!({ "message": "connected" }));
    assert_fields(&events[1]["fields"], json!({ "message": "disconnected", "player": name }));
    for event in events {
        assert_fields(&event["span"], json!({ "peer": peer.to_string(), "via": "tcp" }));
    }
}

#[test]
fn rust_log_turns_connections_on_in_text_with_no_control_characters() {
    let server = start_logging("trace");
    server.pipe("name \u{1b}[31m\u{9b}red\n\u{1b}]0;title\u{7}\nquit\n");
    let log = server.expect_log("disconnected");
    assert_has(&log, "connection{peer=127.0.0.1:");
    assert!(log.chars().all(|c| c == '\n' || !c.is_control()), "{log:?}");
}

#[test]
fn a_malformed_rust_log_is_reported_and_ignored() {
    let server = start_logging("nimd=loud");
    server.expect_log("RUST_LOG is ignored");
    server.win_squares("Ada");
}

#[test]
fn a_log_reader_that_stalls_delays_nobody_and_is_told_what_it_missed() {
    let (mut server, reader) = with_stalled_log_reader();
    server.process.read_stderr_from(reader);
    server.expect_log("log lines were dropped");
}

#[cfg(unix)]
#[test]
fn a_log_reader_that_stalls_does_not_prevent_a_stop() {
    let (server, _reader) = with_stalled_log_reader();
    server.stop();
}

#[cfg(target_os = "linux")]
#[test]
fn closed_and_failing_streams_do_not_stop_the_server() {
    let folder = Folder::new();
    for redirection in ["exec >&- 2>&- <&-", "exec >/dev/full 2>/dev/full", "true"] {
        let port = ReservedPort::new();
        let (_, broken_pipe) = std::io::pipe().unwrap();
        let flags =
            format!("--listen {} --classroom --web 127.0.0.1:0 --log-format json", port.address);
        let mut command = folder.nimd_after(redirection, &flags);
        command.stdout(broken_pipe.try_clone().unwrap()).stderr(broken_pipe);
        let process = Process::spawn(&mut command);
        wait_until("the port to open", || std::net::TcpStream::connect(port.address).is_ok());
        let server = Server { process, address: port.address, folder: folder.clone() };
        server.win_squares("Ada");
        server.stop();
    }
    assert_eq!(folder.export("--run all").len(), 3);
}
