//! Whether a room full of people who watch the board holds up those who play.

use crate::player::{Player, all};
use crate::process::Process;
use crate::{SHRINK, millis, quantile};
use anyhow::{Result, ensure};
use std::net::SocketAddr;
use std::time::Duration;
use tokio::io::AsyncReadExt;
use tokio::time::{Instant, sleep, timeout_at};

const PLAYERS: usize = 300 / SHRINK;
const WATCHERS: usize = 300 / SHRINK;
const DURATION: Duration = Duration::from_secs(10);
/// Faster than people play, so that every frame differs from the one before.
const MEAN_PAUSE_MILLIS: u64 = 200;
const SIZES: [&str; 2] = ["80x24", "120x35"];
/// The end of each frame.
const ERASE_BELOW: &[u8] = b"\x1b[J";

pub async fn watchers() -> Result<()> {
    println!("{PLAYERS} players, each moving every {MEAN_PAUSE_MILLIS} ms");
    measure("no watchers", 0, true).await?;
    measure(&format!("{WATCHERS} watchers"), WATCHERS, true).await?;
    measure(&format!("{WATCHERS} who never read"), WATCHERS, false).await
}

async fn measure(title: &str, watchers: usize, do_read: bool) -> Result<()> {
    let server = Process::nimd(&["--game", "chips 50"])?;
    let players = Player::crowd(server.address, PLAYERS, "board\n").await?;
    let mut audience = Vec::new();
    for size in SIZES.iter().cycle().take(watchers) {
        audience.push(begin_watching(server.address, size).await?);
    }
    let readers = audience.split_off(if do_read { 0 } else { watchers });
    let cpu_before = server.cpu()?;
    let end = Instant::now() + DURATION;
    let (trips, frames) = tokio::try_join!(
        all(players.into_iter().map(|player| play(player, end))),
        all(readers.into_iter().map(|watcher| count_frames(watcher, end))),
    )?;
    let cpu = 100.0 * (server.cpu()? - cpu_before).div_duration_f64(DURATION);
    let mut trips = trips.concat();
    let [median, p99] = [0.5, 0.99].map(|share| quantile(&mut trips, share));
    print!("  {title:<19} a move takes {median:.2} ms, {p99:.2} ms at p99; {cpu:.1}% of a core");
    match frames.into_iter().min() {
        Some(least) => println!("; {:.1} frames a second", least as f64 / DURATION.as_secs_f64()),
        None => println!(),
    }
    Ok(())
}

async fn begin_watching(address: SocketAddr, size: &str) -> Result<Player> {
    let mut watcher = Player::connect(address).await?;
    watcher.send(&format!("watch class {size}\n")).await?;
    watcher.read_to(ERASE_BELOW).await?;
    Ok(watcher)
}

/// Returns the milliseconds that each line took.
async fn play(mut player: Player, end: Instant) -> Result<Vec<f64>> {
    let mut trips = Vec::new();
    while Instant::now() < end {
        for line in ["1 9\n", "undo\n"] {
            sleep(Duration::from_millis(fastrand::u64(..2 * MEAN_PAUSE_MILLIS))).await;
            trips.push(millis(player.ask(line).await?));
        }
    }
    Ok(trips)
}

async fn count_frames(mut watcher: Player, end: Instant) -> Result<usize> {
    let mut frames = 0;
    let mut chunk = vec![0; 32 * 1024];
    while let Ok(read) = timeout_at(end, watcher.stream.read(&mut chunk)).await {
        let length = read?;
        ensure!(length > 0, "the server dropped a watcher");
        // A watcher that keeps up gets each frame in a read of its own.
        frames += usize::from(chunk[..length].ends_with(ERASE_BELOW));
    }
    Ok(frames)
}
