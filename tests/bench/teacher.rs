//! Whether the teacher's views of a full room, and the pairing of a round, hold up play.

use crate::player::Player;
use crate::process::{Cores, Process};
use crate::{SHRINK, millis, quantile};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::sleep;

/// With the probe.
const ROOM: usize = 10_000 / SHRINK;
const ENTRANTS: usize = 3000 / SHRINK;
const ROUNDS: usize = 5;
pub const TOKEN: &str = "token-of-the-benchmark";
const VIEWS: [&str; 5] =
    ["board", "teacher/lesson", "teacher/players", "teacher/games", "teacher/tournament"];
/// More often than the pages ask, and just seldom enough that the board is copied each time.
const POLL: Duration = Duration::from_millis(260);
const POLLS: usize = 8;
const PROBE_PAUSE: Duration = Duration::from_micros(500);
/// For everyone to be told of a new round.
const TELLING_TIME: Duration = Duration::from_millis(250);

pub async fn views() -> Result<()> {
    for cores in [Cores::One, Cores::Both] {
        println!("{ROOM} players, with the server on {cores}");
        let (server, _crowd) = fill_room(cores, ROOM - 1).await?;
        let mut probe = Probe::connect(server.address)?;
        println!("  {:<19} {}", "no view", probe.beside(poll(&server, &[])).await?.1);
        for view in VIEWS {
            if view == "teacher/tournament" {
                begin_tournament(&server).await?;
                sleep(4 * TELLING_TIME).await;
            }
            let (mut times, trips) = probe.beside(poll(&server, &[view])).await?;
            println!("  {view:<19} {trips}; the view takes {:.1} ms", quantile(&mut times, 0.5));
        }
        println!("  {:<19} {}", "all of them", probe.beside(poll(&server, &VIEWS)).await?.1);
    }
    Ok(())
}

pub async fn pairing() -> Result<()> {
    for cores in [Cores::One, Cores::Both] {
        println!("a tournament of {ENTRANTS}, with the server on {cores}");
        let (server, mut crowd) = fill_room(cores, ENTRANTS).await?;
        let mut probe = Probe::connect(server.address)?;
        for round in 1..=ROUNDS {
            let begin = async {
                let time = match round {
                    1 => begin_tournament(&server).await?,
                    _ => request(&server, "POST", "teacher/tournament/next", "").await?,
                };
                sleep(TELLING_TIME).await;
                Ok(time)
            };
            let (time, trips) = probe.beside(begin).await?;
            println!("  round {round}: {trips}; the teacher is answered in {time:.1} ms");
            // So that the next round has unequal scores to pair.
            for player in crowd.iter_mut().filter(|_| fastrand::bool()) {
                player.send("resign\n").await?;
            }
            sleep(TELLING_TIME).await;
        }
    }
    Ok(())
}

/// Each player has finished one game, and has moved in another.
async fn fill_room(cores: Cores, players: usize) -> Result<(Process, Vec<Player>)> {
    let flags = ["--classroom", "--room", "bench", "--teacher-token", TOKEN];
    let server = Process::nimd_on(cores, &flags)?;
    let crowd = Player::crowd(server.address, players, "2\n1 2\nchips 50\n1 1\n").await?;
    // The saving of all that is not what is measured.
    request(&server, "GET", "teacher/runs", "").await?;
    Ok((server, crowd))
}

async fn begin_tournament(server: &Process) -> Result<f64> {
    request(server, "POST", "teacher/tournament", r#"{"game":"chips 3 4 5","rounds":12}"#).await
}

async fn poll(server: &Process, views: &[&str]) -> Result<Vec<f64>> {
    let mut times = Vec::new();
    for _ in 0..POLLS {
        let all = views.iter().map(|view| request(server, "GET", view, ""));
        times.extend(futures::future::try_join_all(all).await?);
        sleep(POLL).await;
    }
    Ok(times)
}

/// Returns how many milliseconds it took.
pub async fn request(server: &Process, method: &str, route: &str, body: &str) -> Result<f64> {
    let started = Instant::now();
    fetch(server, method, &format!("/api/{route}"), body).await?;
    Ok(millis(started.elapsed()))
}

/// Returns the body of the response.
pub async fn fetch(server: &Process, method: &str, path: &str, body: &str) -> Result<Vec<u8>> {
    let mut response = Vec::new();
    let mut stream = TcpStream::connect(server.web.context("the server has no pages")?).await?;
    let head = format!("Authorization: Bearer {TOKEN}\r\nContent-Length: {}", body.len());
    let request = format!("{method} {path} HTTP/1.0\r\n{head}\r\n\r\n{body}");
    stream.write_all(request.as_bytes()).await?;
    stream.read_to_end(&mut response).await?;
    ensure!(response.starts_with(b"HTTP/1.0 200"), "{}", String::from_utf8_lossy(&response));
    let blank_line = response.windows(4).position(|bytes| bytes == b"\r\n\r\n");
    Ok(response.split_off(blank_line.context("the response has no body")? + 4))
}

/// A player whose round trips are timed. It is a bot, so a tournament of people leaves it alone.
struct Probe(std::net::TcpStream);

impl Probe {
    fn connect(address: SocketAddr) -> Result<Self> {
        let stream = std::net::TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(Duration::from_secs(30)))?;
        ask(&mut BufReader::new(&stream), "50\nbot\n")?;
        Ok(Self(stream))
    }

    /// Plays on a thread of its own for as long as `work` takes, and describes its round trips.
    async fn beside<T>(&mut self, work: impl Future<Output = Result<T>>) -> Result<(T, String)> {
        let stream = self.0.try_clone()?;
        let working = Arc::new(());
        let work_left = Arc::downgrade(&working);
        let playing = tokio::task::spawn_blocking(move || {
            let mut reader = BufReader::new(&stream);
            let mut trips = Vec::new();
            while trips.is_empty() || work_left.strong_count() > 0 {
                for line in ["1 1\n", "undo\n"] {
                    trips.push(ask(&mut reader, line)?);
                    std::thread::sleep(PROBE_PAUSE);
                }
            }
            anyhow::Ok(trips)
        });
        let outcome = work.await?;
        drop(working);
        let mut trips = playing.await??;
        let [p99, worst] = [0.99, 1.0].map(|share| quantile(&mut trips, share));
        Ok((outcome, format!("a round trip takes {p99:.2} ms at p99, {worst:.2} ms at worst")))
    }
}

/// The milliseconds from sending to the next prompt.
fn ask(reader: &mut BufReader<&std::net::TcpStream>, text: &str) -> Result<f64> {
    let sent = Instant::now();
    reader.get_mut().write_all(text.as_bytes())?;
    loop {
        let line = reader.lines().next().context("the server closed the connection")??;
        ensure!(!line.starts_with(r#"{"type":"error""#), "the probe was refused: {line}");
        if line.starts_with(r#"{"type":"prompt""#) {
            return Ok(millis(sent.elapsed()));
        }
    }
}
