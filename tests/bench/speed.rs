//! The cost of a round trip beside the floor, and of a class that connects at once.

use crate::player::{Player, all};
use crate::process::Process;
use crate::{millis, quantile};
use anyhow::{Result, ensure};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

const PLAYERS: usize = 200;
const GAMES_EACH: usize = 10;
const ROUNDS: usize = 9;
const STORM: usize = 1000;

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

/// The servers take turns, and each round is set against the floor's of the same round, so that
/// a machine that speeds up or slows down favours none.
pub async fn round_trips() -> Result<()> {
    let servers = [
        ("floor", Process::floor()?),
        ("nimd", Process::nimd(&[])?),
        ("classroom", Process::nimd(&["--classroom"])?),
    ];
    let mut rounds = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        for ((_, server), figures) in servers.iter().zip(&mut rounds) {
            let before = server.cpu()?;
            let mut trips = all((0..PLAYERS).map(|_| play_games(server.address))).await?.concat();
            // The last batch of records belongs to this round's cost.
            tokio::time::sleep(Duration::from_millis(250)).await;
            figures.push([
                millis(server.cpu()? - before) * 1e3 / trips.len() as f64,
                quantile(&mut trips, 0.99),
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
            "{name:<10} {cpu:.2} us CPU per round trip ({cpu_ratio:.2} x floor), p99 {p99:.2} ms ({p99_ratio:.2} x floor)"
        );
    }
    let records = rusqlite::Connection::open(servers[2].1.folder.path().join("nimd.db"))?;
    let recorded: i64 = records.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?;
    println!("classroom recorded {recorded} of {} games", ROUNDS * PLAYERS * GAMES_EACH);
    ensure!(
        recorded as usize == ROUNDS * PLAYERS * GAMES_EACH,
        "games are missing from the records"
    );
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
        let (median, worst) = (quantile(&mut times, 0.5), quantile(&mut times, 1.0));
        println!(
            "{name:<10} the last of {STORM} has a prompt after {median:.0} ms (worst round {worst:.0} ms), none refused"
        );
    }
    Ok(())
}
