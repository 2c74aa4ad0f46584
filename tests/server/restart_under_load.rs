//! A named room, stopped again and again in busy play. Every restart is checked.

use crate::harness::*;
use crate::roster::{serve, students, text};
use rustix::process::Signal;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const STUDENTS: usize = 8;
const SIGNALS: [Signal; 6] =
    [Signal::KILL, Signal::KILL, Signal::INT, Signal::KILL, Signal::KILL, Signal::HUP];
const FLAGS: &str = "--roster class.txt --records-per-player 1000000 --records-per-run 10000000";

/// A game's number, and whether it was won.
type Told = (u64, bool);

/// Plays as a student until the server goes. Returns the results that it was told, in order.
fn play(address: SocketAddr, code: &str, command: &str, results: &AtomicUsize) -> Vec<Told> {
    let mut told = Vec::new();
    let Ok(mut stream) = TcpStream::connect(address) else { return told };
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let _ = writeln!(stream, "bot\nresume {code}");
    let lines = BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
    let messages = lines.filter_map(|line| serde_json::from_str::<Value>(&line).ok());
    for message in messages.skip_while(|message| message["resumed"] != true) {
        let answer = match (text(&message, "type"), message["piles"].as_array()) {
            ("prompt", Some(piles)) => {
                format!("{} 1\n", piles.iter().position(|pile| pile != 0).unwrap() + 1)
            }
            ("prompt", None) => format!("{command}\n"),
            ("result", _) => {
                told.push((message["id"].as_u64().unwrap(), message["winner"] == "you"));
                results.fetch_add(1, Relaxed);
                continue;
            }
            ("error", _) if message["code"] != "closing" => panic!("{message}"),
            _ => continue,
        };
        let _ = stream.write_all(answer.as_bytes());
    }
    told
}

/// Half the class plays matches and half the computer, beside guests who come and go. The signal
/// comes `more` results after this run's first game has reached the file.
fn play_until(mut server: Server, signal: Signal, more: usize, class: &[Value]) -> Vec<Vec<Told>> {
    let address = server.address;
    let results = &AtomicUsize::new(0);
    let saved_before = winners(&server.folder).len();
    let load = format!("load --connect {address} --players 4 --duration 1m --pace 5ms");
    let _guests = Process::spawn(&mut server.folder.nimd(&load));
    std::thread::scope(|threads| {
        let commands = ["match chips 3 4", "chips 3 4 5"].into_iter().cycle();
        let players: Vec<_> = (class.iter().zip(commands))
            .map(|(student, command)| {
                threads.spawn(move || play(address, text(student, "code"), command, results))
            })
            .collect();
        wait_until("a saved game", || winners(&server.folder).len() > saved_before);
        let enough = results.load(Relaxed) + more;
        wait_until("more results", || results.load(Relaxed) >= enough);
        server.process.signal(signal);
        assert_eq!(server.process.wait().status, (signal != Signal::KILL).then_some(0));
        players.into_iter().map(|player| player.join().unwrap()).collect()
    })
}

/// Each game's winner, by its number.
fn winners(folder: &Folder) -> HashMap<u64, Option<String>> {
    let file = rusqlite::Connection::open(folder.path("nimd.db")).unwrap();
    let verdict: String = file.query_one("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
    let mut games = file.prepare("SELECT number, winner FROM games").unwrap();
    let mut winners = HashMap::new();
    for game in games.query_map([], |row| <(u32, _)>::try_from(row)).unwrap() {
        let (number, winner) = game.unwrap();
        assert!(winners.insert(number.into(), winner).is_none(), "game {number} ended twice");
    }
    winners
}

#[test]
fn after_every_stop_the_scores_equal_the_records_and_only_a_kill_loses_the_latest() {
    // NIMD_TEST_STOPS=300 tries more.
    let stops = std::env::var("NIMD_TEST_STOPS").map_or(12, |stops| stops.parse().unwrap());
    crate::records::let_children_hear_hang_ups();
    let folder = Folder::new();
    folder.write("class.txt", "Sam\n".repeat(STUDENTS));
    let mut server = serve(&folder, FLAGS);
    let class = students(&folder);
    let mut saved_before = HashMap::new();
    for (stop, signal) in SIGNALS.into_iter().cycle().take(stops).enumerate() {
        let told = play_until(server, signal, STUDENTS * (1 + stop % 7), &class);
        server = serve(&folder, FLAGS);
        let saved = winners(&folder);
        let listed = server.teach("GET players", "");
        assert!(saved_before.iter().all(|(number, winner)| saved.get(number) == Some(winner)));
        assert_eq!(students(&folder), class);
        let rows = folder.export("--by student --bots");
        for (student, told) in class.iter().zip(told) {
            let name = text(student, "name");
            let kept = told.iter().take_while(|(number, _)| saved.contains_key(number)).count();
            assert!(kept == told.len() || signal == Signal::KILL, "{signal:?} lost a game");
            assert!(told[kept..].iter().all(|(number, _)| !saved.contains_key(number)), "a gap");
            for (number, won) in &told[..kept] {
                assert_eq!(saved[number].as_deref() == Some(name), *won, "game {number}");
            }
            let score = listed.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap();
            let row = rows.iter().find(|row| row["name"] == name && row["bot"] == score["bot"]);
            let figures = |row: &Value| json!([row["games"], row["wins"], row["thrown_away"]]);
            assert_eq!(figures(score), row.map_or(json!([0, 0, 0]), figures), "after {signal:?}");
        }
        let tally = &server.get("/api/board").json()["bots"];
        let tallied = ["computer", "class", "matches"].map(|side| tally[side].as_u64().unwrap());
        assert_eq!(tallied.iter().sum::<u64>(), saved.values().flatten().count() as u64);
        saved_before = saved;
    }
    assert!(saved_before.len() > STUDENTS, "hardly anything was saved");
}
