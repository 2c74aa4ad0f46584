//! Times one thing that the teacher does, and how long another player has to wait meanwhile.

use crate::millis;
use crate::process::Process;
use crate::teacher::request;
use anyhow::{Context, Result};
use std::fmt;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const BYSTANDER_PAUSE: Duration = Duration::from_millis(2);
const BYSTANDER_PATIENCE: Duration = Duration::from_secs(60);
/// The server has told everyone of a change once it is less than half busy for this long.
const QUIET_TIME: Duration = Duration::from_millis(20);

pub struct Timing {
    label: String,
    pub answer: Duration,
    /// `None` if no server was running for a bystander to use.
    pub worst_wait: Option<Duration>,
    /// The server's, until it has told everyone and saved the change.
    cpu: Option<Duration>,
}

impl Timing {
    pub const HEADINGS: &str = "    answer  bystander server CPU  (ms)";

    pub fn alone(label: &str, work: impl FnOnce() -> Result<()>) -> Result<Self> {
        let started = Instant::now();
        work()?;
        Ok(Self { label: label.to_owned(), answer: started.elapsed(), worst_wait: None, cpu: None })
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for time in [Some(self.answer), self.worst_wait, self.cpu] {
            match time {
                Some(time) => write!(out, "{:>10.1} ", millis(time))?,
                None => write!(out, "{:>10} ", "-")?,
            }
        }
        write!(out, " {}", self.label)
    }
}

/// The bystander is a student, so that clearing the guests leaves them there, and speaks as a bot,
/// so that their answers can be told from news.
pub struct Stopwatch {
    bystander: TcpStream,
}

pub struct Lap {
    started: Instant,
    cpu_before: Duration,
    /// Dropping it ends the bystander's thread.
    running: Sender<()>,
    worst_wait: JoinHandle<Result<Duration>>,
}

impl Stopwatch {
    pub fn beside(server: &Process, code: &str) -> Result<Self> {
        let mut bystander = TcpStream::connect(server.address)?;
        bystander.set_nodelay(true)?;
        bystander.set_read_timeout(Some(BYSTANDER_PATIENCE))?;
        bystander.write_all(format!("resume {code}\nbot\n").as_bytes())?;
        ask_for_help(&bystander)?;
        Ok(Self { bystander })
    }

    pub fn start(&mut self, server: &Process) -> Result<Lap> {
        let bystander = self.bystander.try_clone()?;
        let (running, ended) = mpsc::channel();
        let worst_wait = std::thread::spawn(move || {
            let mut worst = ask_for_help(&bystander)?;
            while ended.recv_timeout(BYSTANDER_PAUSE) == Err(RecvTimeoutError::Timeout) {
                worst = worst.max(ask_for_help(&bystander)?);
            }
            Ok(worst)
        });
        Ok(Lap { cpu_before: server.cpu()?, started: Instant::now(), running, worst_wait })
    }

    pub async fn finish(&mut self, lap: Lap, label: String, server: &Process) -> Result<Timing> {
        let answer = lap.started.elapsed();
        settle(server).await?;
        let cpu = server.cpu()?.saturating_sub(lap.cpu_before);
        drop(lap.running);
        let worst_wait = lap.worst_wait.join().ok().context("the bystander panicked")?;
        let worst_wait = worst_wait.with_context(|| format!("{label} stopped the bystander"))?;
        Ok(Timing { label, answer, worst_wait: Some(worst_wait), cpu: Some(cpu) })
    }
}

/// Waits until the server has told everyone of a change, and has saved it.
pub async fn settle(server: &Process) -> Result<()> {
    loop {
        let before = server.cpu()?;
        tokio::time::sleep(QUIET_TIME).await;
        if server.cpu()?.saturating_sub(before) < QUIET_TIME / 2 {
            break;
        }
    }
    // This route is answered only once all that came before it is in the file.
    request(server, "GET", "teacher/roster?limit=0", "").await.map(drop)
}

/// `help` is answered whatever the teacher has set, and takes the room's lock as a move does.
fn ask_for_help(mut bystander: &TcpStream) -> Result<Duration> {
    let sent = Instant::now();
    bystander.write_all(b"help\n")?;
    for line in BufReader::new(bystander).lines() {
        if line?.starts_with(r#"{"type":"info","topic":"help""#) {
            return Ok(sent.elapsed());
        }
    }
    anyhow::bail!("the server closed the connection")
}
