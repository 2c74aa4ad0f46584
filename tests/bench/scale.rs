//! Ten thousand players: their memory, their timers, and whether they make a move cost more.

use crate::player::{Player, all};
use crate::process::Process;
use crate::{millis, quantile};
use anyhow::{Context, Result, ensure};
use std::net::SocketAddr;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until};

const CROWD: usize = 10_000;
const THINK: Duration = Duration::from_secs(3);
/// The same for every size of room, so that only the number of players differs.
const MOVES_PER_SECOND: usize = 10_000;
const MOVES: usize = 80_000;
const VIEWERS: usize = 5;

pub async fn idle_memory() -> Result<()> {
    let server = Process::nimd(&[])?;
    Player::connect(server.address).await?.leave("50\n").await?;
    let before = server.resident_bytes()?;
    let _players = Player::crowd(server.address, CROWD, "50\n").await?;
    println!(
        "{:.0} bytes for each of {CROWD} idle players",
        (server.resident_bytes()? - before) / CROWD as f64
    );
    Ok(())
}

/// Lateness is as the player sees it: from sending the move to the answer, less the delay.
pub async fn think_delays() -> Result<()> {
    for (name, spread) in [("spread over 3 s", THINK), ("all in one burst", Duration::ZERO)] {
        let server = Process::nimd(&["--think-delay", "3s"])?;
        let players = Player::crowd(server.address, CROWD, "50\n").await?;
        let started = Instant::now();
        let thinkers = (0..).zip(players).map(|(index, mut player)| async move {
            sleep_until(started + spread * index / CROWD as u32).await;
            let mut late = Vec::new();
            for _ in 0..3 {
                late.push(millis(player.ask("1 1\n").await?.saturating_sub(THINK)));
            }
            Ok((player, late))
        });
        let mut late: Vec<_> =
            all(thinkers).await?.into_iter().flat_map(|(_, late)| late).collect();
        let [p50, p99] = [0.5, 0.99].map(|share| quantile(&mut late, share));
        println!(
            "{CROWD} players, {name}: the computer's move is late by {p50:.1} ms at p50, {p99:.1} ms at p99"
        );
    }
    Ok(())
}

pub async fn cpu_per_move() -> Result<()> {
    for kind in ["floor", "solo", "matches"] {
        let [few, many] = [cost_of_move(kind, CROWD / 10).await?, cost_of_move(kind, CROWD).await?];
        println!(
            "{kind:<8} {few:.1} us CPU per move with {} players, {many:.1} us with {CROWD}",
            CROWD / 10
        );
    }
    Ok(())
}

async fn cost_of_move(kind: &str, count: usize) -> Result<f64> {
    let server = if kind == "floor" { Process::floor() } else { Process::nimd(&["--classroom"]) }?;
    let mut players = Player::crowd(server.address, count, "100\n").await?.into_iter();
    let mut tables = Vec::new();
    while let Some(mut host) = players.next() {
        let mut rival = if kind == "matches" { players.next() } else { None };
        if let Some(rival) = &mut rival {
            host.send("match chips 100\n").await?;
            host.read_to(b"instead.\r\n").await?;
            rival.send("match chips 100\n").await?;
            host.prompt().await?;
        }
        tables.push((host, rival));
    }
    let viewers = server.web.into_iter().flat_map(|web| [web; VIEWERS]).map(watch_board);
    let mut viewers: tokio::task::JoinSet<_> = viewers.collect();
    let seats = tables.len();
    let started = Instant::now();
    let before = server.cpu()?;
    let games = tables.into_iter().enumerate().map(|(index, (mut mover, mut other))| async move {
        for turn in 0..MOVES / seats {
            sleep_until(
                started
                    + Duration::from_secs(1) * (turn * seats + index) as u32
                        / MOVES_PER_SECOND as u32,
            )
            .await;
            mover.send(if turn % 2 == 0 { "1 1\n" } else { "2 1\n" }).await?;
            if let Some(other) = &mut other {
                std::mem::swap(&mut mover, other);
            }
            mover.prompt().await?;
        }
        Ok((mover, other))
    });
    let _tables = all(games).await?;
    ensure!(viewers.try_join_next().is_none(), "a viewer lost the board");
    Ok(millis(server.cpu()? - before) * 1e3 / MOVES as f64)
}

/// Asks as often as the board's page does.
async fn watch_board(web: SocketAddr) -> Result<()> {
    loop {
        let mut stream = TcpStream::connect(web).await?;
        let mut response = String::new();
        stream.write_all(b"GET /api/board HTTP/1.0\r\n\r\n").await?;
        stream.read_to_string(&mut response).await?;
        response.find("\"wall\"").context("no board came")?;
        sleep(Duration::from_millis(500)).await;
    }
}
