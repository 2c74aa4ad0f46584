//! `nimd grade --connect`, on nimd's own servers and on faulty ones of the test's.

use crate::harness::*;
use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

fn grade(folder: &Folder, assignment: &str, address: SocketAddr, flags: &str) -> Value {
    let mut command =
        folder.nimd(&format!("grade {assignment} --connect {address} --format json {flags}"));
    let output = command.output().unwrap();
    let all: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(output.status.success(), all[0]["status"] == "passed");
    all[0].clone()
}

fn assert_full_marks(graded: &Value) {
    assert_fields(graded, json!({ "problems": [], "notes": [], "status": "passed", "score": 100 }));
    let last_check = graded["checks"].as_array().unwrap().last().unwrap();
    assert_fields(last_check, json!({ "name": "serves two players at once", "status": "passed" }));
}

#[test]
fn the_classic_servers_get_full_marks() {
    for game in ["chips", "squares"] {
        let server = Server::start(&format!("--classic --game {game}"));
        assert_full_marks(&grade(&Folder::new(), game, server.address, "--timeout 30s"));
    }
}

#[test]
fn each_served_example_gets_full_marks() {
    for example in ["two-people", "perfect-computer", "half-at-random"] {
        let folder = Folder::new();
        let file = project_file(&format!("config/assignments/{example}.toml"));
        folder.write("a.toml", std::fs::read(file).unwrap());
        // With a seed, every connection would get the same size.
        let mut serve = folder.nimd("--listen 127.0.0.1:0 --think-delay 0 --assignment a.toml");
        let server = Server::spawn(&folder, &mut serve);
        assert_full_marks(&grade(&folder, "a.toml", server.address, "--timeout 30s"));
    }
}

/// Plays a right game of squares on `board`, which is emptied first.
fn serve_squares(mut stream: &TcpStream, board: &Mutex<String>) -> io::Result<()> {
    board.lock().unwrap().clear();
    stream.write_all(b"What is your move? ")?;
    for line in BufReader::new(stream).lines() {
        let mut board = board.lock().unwrap();
        board.push_str(&line?);
        let mut reply = format!("The board is {board}.\n");
        if board.len() >= 6 {
            return stream.write_all((reply + "You win!\n").as_bytes());
        }
        let marks = "O".repeat(if board.len() < 3 { 1 } else { 6 - board.len() });
        board.push_str(&marks);
        reply += &format!("I play {marks}.\nThe board is {board}.\n");
        if board.len() == 6 {
            return stream.write_all((reply + "I win!\n").as_bytes());
        }
        stream.write_all((reply + "What is your next move? ").as_bytes())?;
    }
    Ok(())
}

/// Listens on a free port until the test ends.
fn listen(mut serve: impl FnMut(TcpStream) + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || listener.incoming().flatten().for_each(&mut serve));
    address
}

#[test]
fn a_server_that_cannot_serve_two_loses_that_check_alone() {
    let one_at_a_time = listen(|stream| drop(serve_squares(&stream, &Mutex::default())));
    let board = Arc::new(Mutex::default());
    let with_one_board = listen(move |stream| {
        let board = board.clone();
        std::thread::spawn(move || serve_squares(&stream, &board));
    });
    for (address, told) in [(one_at_a_time, "neither asked"), (with_one_board, "After you typed")] {
        let graded = grade(&Folder::new(), "squares", address, "--timeout 3s");
        let checks = graded["checks"].as_array().unwrap().iter();
        let lost: Vec<_> =
            checks.filter(|it| it["status"] != "passed").map(|it| &it["name"]).collect();
        assert_eq!(lost, ["serves two players at once"], "{graded:#}");
        let [problem] = &graded["problems"].as_array().unwrap()[..] else { panic!("{graded:#}") };
        assert_has(problem["message"].as_str().unwrap(), "Another player's game was open");
        assert_has(&graded["problems"].to_string(), told);
    }
}

#[test]
fn grading_that_cannot_be_done_is_no_mark() {
    let folder = Folder::new();
    let port = ReservedPort::new();
    for (arguments, cause) in [
        (format!("--connect {}", port.address), "cannot connect"),
        (format!("--connect {} a.py", port.address), "cannot be used with"),
        ("a.py --weights style=5".into(), "names no part"),
    ] {
        let outcome = folder.run(&format!("grade chips {arguments}"));
        assert_has(&outcome.stderr, cause);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(2), ""));
    }
}
