//! The cost of a round trip and of a connection beside the floor, and of a class that connects at once.

use crate::player::{Player, all};
use crate::process::{Cores, Process};
use crate::{SHRINK, millis, quantile};
use anyhow::{Result, ensure};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

const PLAYERS: usize = 200 / SHRINK;
const GAMES_EACH: usize = 5;
const VISITS_EACH: usize = 25;
const ROUNDS: usize = 9;
const STORM: usize = 1000;
const NAMED_ROOM: [&str; 3] = ["--classroom", "--room", "bench"];
const RECORDS: &str = "nimd.db";

/// Games of 50 chips, one chip at a time, each on a new connection: 101 round trips.
async fn play_games(address: SocketAddr) -> Result<Vec<f64>> {
    let mut trips = Vec::new();
    for _ in 0..GAMES_EACH {
        let mut player = Player::connect(address).await?;
        for line in std::iter::once("50\n").chain(["1\n"; 99]) {
            trips.push(millis(player.ask(line).await?));
        }
        let sent = Instant::now();
        player.leave("1\n").await?;
        trips.push(millis(sent.elapsed()));
    }
    Ok(trips)
}

/// Connections that read the first prompt and go: by `quit`, or else by a reset.
async fn visit(address: SocketAddr, quits: bool) -> Result<Vec<f64>> {
    let mut times = Vec::new();
    for _ in 0..VISITS_EACH {
        let started = Instant::now();
        let player = Player::connect(address).await?;
        if quits {
            player.leave("").await?;
        }
        times.push(millis(started.elapsed()));
    }
    Ok(times)
}

/// The servers take turns, and each round is set against the first server's of the same round, so
/// that a machine that speeds up or slows down favours none. A client returns a time for each `unit`.
async fn compare<F: Future<Output = Result<Vec<f64>>> + Send + 'static>(
    servers: &[(&str, Process)],
    unit: &str,
    client: impl Fn(SocketAddr) -> F,
) -> Result<()> {
    let mut rounds = vec![Vec::new(); servers.len()];
    for _ in 0..ROUNDS {
        for ((_, server), figures) in servers.iter().zip(&mut rounds) {
            let before = server.cpu()?;
            let mut times = all((0..PLAYERS).map(|_| client(server.address))).await?.concat();
            // The last batch of records belongs to this round's cost.
            let saving = if server.folder.path().join(RECORDS).exists() { 250 } else { 20 };
            tokio::time::sleep(Duration::from_millis(saving)).await;
            figures.push([
                millis(server.cpu()? - before) * 1e3 / times.len() as f64,
                quantile(&mut times, 0.99),
            ]);
        }
    }
    for ((name, _), figures) in servers.iter().zip(&rounds) {
        let [(cpu, cpu_ratio), (p99, p99_ratio)] = [0, 1].map(|column| {
            let pairs = figures
                .iter()
                .zip(&rounds[0])
                .map(|(own, floor)| (own[column], own[column] / floor[column]));
            let (mut values, mut ratios): (Vec<_>, Vec<_>) = pairs.unzip();
            (quantile(&mut values, 0.5), quantile(&mut ratios, 0.5))
        });
        println!(
            "{name:<10} {cpu:.2} us CPU per {unit} ({cpu_ratio:.2} x floor), p99 {p99:.2} ms ({p99_ratio:.2} x floor)"
        );
    }
    Ok(())
}

pub async fn round_trips() -> Result<()> {
    let servers = [
        ("floor", Process::floor()?),
        ("nimd", Process::nimd(&[])?),
        ("classroom", Process::nimd(&["--classroom"])?),
        ("room", Process::nimd(&NAMED_ROOM)?),
        ("both cores", Process::nimd_on(Cores::Both, &[])?),
    ];
    compare(&servers, "round trip", play_games).await?;
    let played = ROUNDS * PLAYERS * GAMES_EACH;
    for (name, server) in &servers[2..4] {
        let records = rusqlite::Connection::open(server.folder.path().join(RECORDS))?;
        let recorded: i64 =
            records.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?;
        println!("{name} recorded {recorded} of {played} games");
        ensure!(recorded as usize == played, "games are missing from the records");
    }
    Ok(())
}

pub async fn visits() -> Result<()> {
    for (unit, quits) in [("connection that quits", true), ("connection that drops", false)] {
        let servers = [
            ("floor", Process::floor()?),
            ("nimd", Process::nimd(&[])?),
            ("room", Process::nimd(&NAMED_ROOM)?),
        ];
        compare(&servers, unit, |address| visit(address, quits)).await?;
    }
    Ok(())
}

pub async fn connection_storm() -> Result<()> {
    for name in ["floor", "nimd"] {
        let mut times = Vec::new();
        for _ in 0..ROUNDS {
            let server = if name == "floor" { Process::floor() } else { Process::nimd(&[]) }?;
            let started = Instant::now();
            let _players = all((0..STORM).map(|_| Player::connect(server.address))).await?;
            times.push(millis(started.elapsed()));
        }
        let median = quantile(&mut times, 0.5);
        let worst = quantile(&mut times, 1.0);
        println!(
            "{name:<10} the last of {STORM} has a prompt after {median:.0} ms (worst round {worst:.0} ms), none refused"
        );
    }
    Ok(())
}
