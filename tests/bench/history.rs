//! What each kind of change costs to save, in a new room and in one with 200,000 earlier games.

use crate::player::{Player, all};
use crate::process::Process;
use crate::teacher::{TOKEN, request};
use crate::{SHRINK, millis};
use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use std::path::Path;
use std::time::Instant;

const CLASS: usize = 300 / SHRINK;
pub const EARLIER_LESSONS: usize = 200;
const GAMES_PER_LESSON: usize = 1_000;
/// How many students get a new code, and how many are deleted.
const EDITED: usize = 10;

pub async fn writes() -> Result<()> {
    println!("{CLASS} students; the time until each step is saved, and the server's CPU time");
    for lessons in [0, EARLIER_LESSONS] {
        println!("{} earlier games", lessons * GAMES_PER_LESSON);
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("nimd.db");
        drop(serve(&file)?);
        add_lessons(&file, lessons)?;
        teach_lesson(&serve(&file)?, &Connection::open(&file)?).await?;
    }
    Ok(())
}

pub fn serve(file: &Path) -> Result<Process> {
    Process::nimd(&room_flags(file)?)
}

pub fn room_flags(file: &Path) -> Result<[&str; 7]> {
    let file = file.to_str().context("the temporary folder's name is not text")?;
    Ok(["--room", "bench", "--db", file, "--classroom", "--teacher-token", TOKEN])
}

/// Each lesson has 30 players, and half of their games are matches. They are the room's students in
/// turn or, if it has none, guests of that lesson's own.
pub fn add_lessons(file: &Path, lessons: usize) -> Result<()> {
    let sql = format!(
        "CREATE TEMP TABLE numbers AS
             WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up LIMIT {GAMES_PER_LESSON})
             SELECT n FROM up;
         CREATE TEMP TABLE class AS SELECT name FROM students;
         INSERT INTO runs (started_at, room) SELECT datetime(), 1 FROM numbers LIMIT {lessons};
         CREATE TEMP TABLE seats AS
             SELECT id AS run, n AS seat, coalesce(name, 'guest-' || id || '-' || n) AS name
             FROM runs, numbers
             LEFT JOIN class ON class.rowid = 1 + (id * 30 + n) % (SELECT count(*) FROM class)
             WHERE id > 1 AND n < 30;
         CREATE INDEX seats_by_run ON seats (run, seat);
         INSERT INTO players (run, name, real_name) SELECT run, name, 'Someone' FROM seats;
         INSERT INTO games
             SELECT id, id * {GAMES_PER_LESSON} + n, datetime(), datetime(), 'squares',
                    one.name, 0, 0, iif(n % 2, 'computer', other.name), 0, 0,
                    '1:2 1:1 1:3', NULL, 'last_move', 0, 'free', NULL, NULL
             FROM runs CROSS JOIN numbers
             CROSS JOIN seats one ON one.run = id AND one.seat = n % 30
             CROSS JOIN seats other ON other.run = id AND other.seat = (n + 1) % 30;"
    );
    Ok(Connection::open(file)?.execute_batch(&sql)?)
}

async fn teach_lesson(server: &Process, file: &Connection) -> Result<()> {
    let list: String = (1..=CLASS).map(|number| format!("Student {number}\n")).collect();
    time("enrol the class", server, request(server, "POST", "teacher/roster", &list)).await?;
    let students: Vec<(String, String)> = file
        .prepare("SELECT name, code FROM students")?
        .query_map([], |row| row.try_into())?
        .collect::<Result<_, _>>()?;

    let mut guests = Player::crowd(server.address, CLASS, "help\n").await?;
    let lose = vec!["chips 2\n".to_owned(); CLASS];
    guests = time("start a game", server, each_types(guests, lose)).await?;
    guests = time("finish it", server, each_types(guests, vec!["1 2\n".into(); CLASS])).await?;
    let names = vec!["name Guest\n".to_owned(); CLASS];
    guests = time("give a name", server, each_types(guests, names)).await?;
    let codes = students.iter().map(|(_, code)| format!("resume {code}\n")).collect();
    let _signed_in = time("type a code late", server, each_types(guests, codes)).await?;
    let credited = "SELECT count(*) FROM games WHERE player IN (SELECT name FROM students)";
    let credited: u32 = file.query_row(credited, [], |row| row.get(0))?;
    ensure!(credited as usize == CLASS, "{credited} of {CLASS} games were credited");

    for (step, method, route) in [
        ("ten new codes", "POST", "teacher/players/NAME/code"),
        ("ten deletions", "DELETE", "teacher/roster/NAME"),
    ] {
        let edit = async {
            for (name, _) in &students[..EDITED] {
                request(server, method, &route.replace("NAME", name), "").await?;
            }
            Ok(())
        };
        time(step, server, edit).await?;
    }
    Ok(())
}

async fn each_types(players: Vec<Player>, lines: Vec<String>) -> Result<Vec<Player>> {
    all(players.into_iter().zip(lines).map(|(mut player, line)| async move {
        player.ask(&line).await?;
        Ok(player)
    }))
    .await
}

async fn time<T>(step: &str, server: &Process, work: impl Future<Output = Result<T>>) -> Result<T> {
    let cpu_before = server.cpu()?;
    let started = Instant::now();
    let output = work.await.with_context(|| format!("cannot {step}"))?;
    // This route is answered only once all that came before it is in the file.
    request(server, "GET", "teacher/roster?limit=0", "").await?;
    let elapsed = millis(started.elapsed());
    let cpu = millis(server.cpu()?.saturating_sub(cpu_before));
    println!("  {step:<17} {elapsed:>7.1} ms, {cpu:>7.1} ms of CPU");
    Ok(output)
}
