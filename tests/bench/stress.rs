//! Clients that misbehave, and a great many that come and go.

use crate::player::{Player, all};
use crate::process::Process;
use crate::{millis, quantile};
use anyhow::{Result, ensure};
use std::net::SocketAddr;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::task::JoinSet;

const ABUSERS: usize = 100;
const SAMPLES: usize = 1000;
const CHURNERS: usize = 50;
const STAGES: usize = 10;
const GAMES_PER_STAGE: usize = 100_000;

/// What is sent over and over, and whether the replies are read.
const ABUSES: [(&str, &str, bool); 4] = [
    ("flood with moves", "1 1\nundo\n", true),
    ("flood with listings", "who\nscores\nhelp\n", true),
    ("never read", "help\n", false),
    ("send an endless line", "x", true),
];

pub async fn abuse() -> Result<()> {
    for (name, text, reads) in ABUSES {
        let server = Process::nimd(&[])?;
        let abusers = Player::crowd(server.address, ABUSERS, "50\n").await?;
        let mut player = Player::connect(server.address).await?.stream.into_std()?;
        let mut abusers: JoinSet<_> =
            abusers.into_iter().map(|abuser| misbehave(abuser, text, reads)).collect();
        // On a thread of its own, so that it measures the server and not the abusers' turn on this runtime.
        let mut trips = tokio::task::spawn_blocking(move || play_politely(&mut player)).await??;
        ensure!(abusers.try_join_next().is_none(), "an abuser was cut off before the end");
        let [p50, p99] = [0.5, 0.99].map(|share| quantile(&mut trips, share));
        println!("while {ABUSERS} others {name}: p50 {p50:.2} ms, p99 {p99:.2} ms");
    }
    Ok(())
}

async fn misbehave(mut abuser: Player, text: &str, reads: bool) -> std::io::Result<()> {
    let (mut from, mut to) = abuser.stream.split();
    let chunk = text.repeat(4096 / text.len());
    let mut sink = tokio::io::sink();
    tokio::select! {
        read = tokio::io::copy(&mut from, &mut sink), if reads => read.map(drop),
        written = async { loop { to.write_all(chunk.as_bytes()).await? } } => written,
    }
}

fn play_politely(stream: &mut std::net::TcpStream) -> Result<Vec<f64>> {
    use std::io::{Read, Write};
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(Duration::from_secs(10)))?;
    let mut trips = Vec::new();
    let mut reply = [0; 4096];
    for line in std::iter::once("50\n").chain(["1 1\n", "undo\n"].into_iter().cycle()).take(SAMPLES)
    {
        let sent = std::time::Instant::now();
        stream.write_all(line.as_bytes())?;
        let length = stream.read(&mut reply)?;
        ensure!(reply[..length].ends_with(b") "), "the reply did not end in a prompt");
        trips.push(millis(sent.elapsed()));
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(trips)
}

pub async fn churn() -> Result<()> {
    let server = Process::nimd(&["--classroom"])?;
    for stage in 1..=STAGES {
        all((0..CHURNERS).map(|_| come_and_go(server.address))).await?;
        println!(
            "after {:>7} games: {:.1} MB",
            stage * GAMES_PER_STAGE,
            server.resident_bytes()? / 1e6
        );
    }
    Ok(())
}

/// In turn: a drop in mid-game, a drop after a game, and a game with a `quit`.
async fn come_and_go(address: SocketAddr) -> Result<()> {
    for game in 0..GAMES_PER_STAGE / CHURNERS {
        let mut player = Player::connect(address).await?;
        match game % 3 {
            0 => player.ask("2\n1 1\n").await.map(drop)?,
            1 => player.ask("2\n1 2\n").await.map(drop)?,
            _ => player.leave("2\n1 2\n").await?,
        }
    }
    Ok(())
}
