//! A named room: how fast it restarts, what a crash loses, and how it grows over a term.

use crate::player::{Player, all};
use crate::process::Process;
use crate::{millis, quantile};
use anyhow::{Context, Result, ensure};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use tokio::task::JoinSet;

/// A debug build only shows that these work, so it does a tenth as much.
const SHRINK: usize = if cfg!(debug_assertions) { 10 } else { 1 };
const OPEN_GAMES: usize = 10_000 / SHRINK;
const RESTARTS: usize = 7;
const CRASHES: usize = 40 / SHRINK;
const BUSY_PLAYERS: usize = 100;
const LESSONS: usize = 200 / SHRINK;
const LESSONS_KEPT: usize = 100 / SHRINK;
const CLASS: usize = 30;
const GAMES_PER_LESSON: usize = 20;
const SAVING_TIME: Duration = Duration::from_millis(400);

/// Its file outlasts its servers, each of which ends as by `kill -9`.
struct Room {
    folder: tempfile::TempDir,
}

impl Room {
    fn new() -> Result<Self> {
        Ok(Self { folder: tempfile::tempdir()? })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn serve(&self, flags: &[&str]) -> Result<Process> {
        let file = self.path("nimd.db").display().to_string();
        Process::nimd(&[&["--room", "bench", "--db", &file], flags].concat())
    }

    fn command(&self, arguments: &str) -> Result<Vec<u8>> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nimd"));
        let output = command.args(arguments.split(' ')).current_dir(&self.folder).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(output.stdout)
    }

    fn count(&self, query: &str) -> Result<usize> {
        let file = rusqlite::Connection::open(self.path("nimd.db"))?;
        Ok(file.query_row(query, [], |row| row.get::<_, u32>(0))? as usize)
    }
}

pub async fn restart() -> Result<()> {
    let room = Room::new()?;
    let server = room.serve(&[])?;
    let mut players = Player::crowd(server.address, OPEN_GAMES, "50\n").await?;
    for player in &mut players {
        player.ask("1 1\n").await?;
    }
    tokio::time::sleep(2 * SAVING_TIME).await;
    drop((server, players));

    let mut times = Vec::new();
    for _ in 0..RESTARTS {
        let started = Instant::now();
        let server = room.serve(&["--classroom"])?;
        times.push(millis(started.elapsed()));
        let metrics = scrape(server.web.context("no pages")?)?;
        let is_whole = metrics.contains(&format!("nimd_dropped_players {OPEN_GAMES}\n"));
        ensure!(is_whole, "not every player was carried on");
        tokio::time::sleep(SAVING_TIME).await;
    }
    let [median, longest] = [0.5, 1.0].map(|share| quantile(&mut times, share));
    println!(
        "{OPEN_GAMES} open games: listening after {median:.0} ms (median), {longest:.0} ms at most"
    );
    Ok(())
}

fn scrape(web: SocketAddr) -> Result<String> {
    use std::io::{Write, read_to_string};
    let mut stream = std::net::TcpStream::connect(web)?;
    stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n")?;
    Ok(read_to_string(stream)?)
}

/// How long before a kill the first game that it lost had ended, with everyone playing flat out.
pub async fn crash() -> Result<()> {
    let mut losses = Vec::new();
    for _ in 0..CRASHES {
        let room = Room::new()?;
        let server =
            room.serve(&["--records-per-player", "1000000", "--records-per-run", "10000000"])?;
        let players = Player::crowd(server.address, BUSY_PLAYERS, "help\n").await?;
        let (sender, ends) = mpsc::channel();
        let mut playing: JoinSet<_> =
            players.into_iter().map(|player| lose_for_ever(player, sender.clone())).collect();
        tokio::time::sleep(Duration::from_millis(fastrand::u64(1000..2000))).await;
        ensure!(playing.try_join_next().is_none(), "a player was cut off before the kill");
        let killed = Instant::now();
        drop((server, playing));
        let ends: Vec<Instant> = ends.try_iter().collect();
        let saved = room.count("SELECT count(*) FROM games")?;
        ensure!(saved > 0 && !ends.is_empty(), "no game was played and saved");
        losses.push(ends.get(saved).map_or(0.0, |&ended| millis(killed - ended)));
    }
    let [median, longest] = [0.5, 1.0].map(|share| quantile(&mut losses, share));
    println!("{CRASHES} kills lost the last {median:.0} ms (median), and {longest:.0} ms at most");
    Ok(())
}

async fn lose_for_ever(mut player: Player, ends: mpsc::Sender<Instant>) -> Result<()> {
    loop {
        player.ask("chips 2\n").await?;
        player.ask("1 2\n").await?;
        ends.send(Instant::now())?;
    }
}

/// Each lesson is a run, in which a class plays and as many guests give a name, play and leave.
pub async fn term() -> Result<()> {
    let room = Room::new()?;
    let roster = room.path("class.txt").display().to_string();
    std::fs::write(
        &roster,
        (1..=CLASS).map(|number| format!("Student {number}\n")).collect::<String>(),
    )?;
    println!(
        "{CLASS} students and {CLASS} new guests a lesson; the last {LESSONS_KEPT} lessons are kept"
    );
    for lesson in 1..=LESSONS {
        let server = room.serve(&["--roster", &roster])?;
        let students: Vec<serde_json::Value> =
            serde_json::from_slice(&room.command("codes --format json")?)?;
        ensure!(students.len() == CLASS, "the room has {} students", students.len());
        let codes = students.iter().filter_map(|student| student["code"].as_str());
        let openings = codes.flat_map(|code| [format!("resume {code}\n"), "name Guest\n".into()]);
        let address = server.address;
        all(openings.map(|opening| async move {
            let lines = opening + &"chips 2\n1 2\n".repeat(GAMES_PER_LESSON);
            Player::connect(address).await?.leave(&lines).await
        }))
        .await?;
        tokio::time::sleep(SAVING_TIME).await;
        let memory = server.resident_bytes()?;
        drop(server);
        if lesson % (LESSONS / 10) == 0 {
            room.command(&format!("prune --yes --keep {LESSONS_KEPT}"))?;
            println!(
                "after {lesson:>3} lessons: {:>6} games, file {:.1} MB (the room itself {:.2} MB), memory {:.1} MB",
                room.count("SELECT count(*) FROM games")?,
                room.path("nimd.db").metadata()?.len() as f64 / 1e6,
                room.count("SELECT sum(length(json)) FROM room_parts")? as f64 / 1e6,
                memory / 1e6,
            );
        }
    }
    Ok(())
}
