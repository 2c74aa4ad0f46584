//! A running program: types a line, and knows when the reply is complete.

use super::referee::{Program, Reply, Then};
use crate::program::{Activity, Crash, Running, is_out_of_time, status_from};
use std::process::ExitStatus;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep, timeout_at};

/// The marks of `launch.py`.
const ASKING: u8 = 5;
const END: &str = "\u{4}";
const MAX_REPLY: usize = 32 * 1024;
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// Where the system cannot tell, this much silence after a question is taken for waiting.
const LONG_PAUSE: Duration = Duration::from_millis(300);

pub struct Session {
    program: Running,
    patience: Duration,
    /// It has been seen to wait for a line, so there is no need to guess.
    shows_waiting: bool,
    launcher: Launcher,
}

/// What the launcher of a Python program has last said.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Launcher {
    Absent,
    Silent,
    Asking,
    BetweenGames,
}

impl Session {
    pub fn new(program: Running, patience: Duration, is_python: bool) -> Self {
        let launcher = if is_python { Launcher::Silent } else { Launcher::Absent };
        Self { program, patience, shows_waiting: is_python, launcher }
    }

    /// Ends the game, and returns the session if it can begin another.
    pub async fn finish(mut self) -> Option<Self> {
        if self.launcher == Launcher::Asking {
            self.reply_to(Some(END)).await;
        }
        (self.launcher == Launcher::BetweenGames).then_some(self)
    }

    fn read_mark(&mut self, output: &mut Vec<u8>) -> Option<Then> {
        if self.launcher == Launcher::Absent {
            return None;
        }
        if output.pop_if(|last| *last == ASKING).is_some() {
            self.launcher = Launcher::Asking;
            return Some(Then::Asks);
        }
        let marked = output.strip_suffix(END.as_bytes())?;
        let start = marked.iter().rposition(|&byte| [byte] == END.as_bytes())?;
        let status = status_from(str::from_utf8(&marked[start + 1..]).ok()?.parse().ok()?);
        output.truncate(start);
        self.launcher = Launcher::BetweenGames;
        Some(ended_with(status, output))
    }

    async fn listen(&mut self, output: &mut Vec<u8>, deadline: Instant) -> Then {
        let (mut last_heard, mut was_reading) = (Instant::now(), false);
        loop {
            output.reserve(4096);
            tokio::select! {
                biased;
                read = self.program.screen.read_buf(output) => {
                    if !matches!(read, Ok(1..)) {
                        return self.ending(output, deadline).await;
                    }
                    (last_heard, was_reading) = (Instant::now(), false);
                }
                _ = self.program.child.wait() => return self.ending(output, deadline).await,
                () = sleep(LOOK_EVERY) => {
                    let is_long = last_heard.elapsed() >= LONG_PAUSE;
                    let activity = self.program.activity();
                    // Until there is some reply, it may be the last read that has not yet woken.
                    let is_reading = activity == Activity::Reading && (is_long || !output.is_empty());
                    if is_reading && was_reading && !self.program.has_unread_output() {
                        self.shows_waiting = true;
                        return Then::Asks;
                    }
                    was_reading = is_reading;
                    if activity == Activity::Unknown && is_long && !self.shows_waiting && seems_to_ask(output) {
                        return Then::Asks;
                    }
                }
            }
            if output.len() > MAX_REPLY {
                return Then::Floods;
            }
            if let Some(then) = self.read_mark(output) {
                return then;
            }
            if Instant::now() > deadline {
                return Then::Hangs(self.patience);
            }
        }
    }

    async fn ending(&mut self, output: &mut Vec<u8>, deadline: Instant) -> Then {
        let status = self.program.finish(output, deadline).await;
        status.map_or(Then::Hangs(self.patience), |status| ended_with(status, output))
    }
}

fn ended_with(status: ExitStatus, output: &[u8]) -> Then {
    match status {
        _ if output.len() > MAX_REPLY => Then::Floods,
        _ if status.success() => Then::Ends,
        _ if is_out_of_time(status) => Then::Spins,
        _ => Then::Crashes(Crash::of(status, &String::from_utf8_lossy(output))),
    }
}

fn seems_to_ask(output: &[u8]) -> bool {
    let shown = super::reading::as_shown(&String::from_utf8_lossy(output)).to_lowercase();
    let last = shown.trim_end().lines().last().unwrap_or_default();
    let is_open = shown.ends_with(' ') && !last.ends_with('.');
    is_open
        || last.ends_with([':', '>', ')'])
        || ["?", "enter ", "type ", "choose ", "which ", "how many"]
            .iter()
            .any(|it| last.contains(it))
}

impl Program for Session {
    async fn reply_to(&mut self, typed: Option<&str>) -> Reply {
        let (mut output, deadline) = (Vec::new(), Instant::now() + self.patience);
        let begin = (self.launcher == Launcher::BetweenGames).then_some("");
        if self.launcher != Launcher::Absent {
            self.launcher = Launcher::Silent;
        }
        if let Some(typed) = typed.or(begin) {
            // If this fails, the program has ended, and listening shows how.
            let line = format!("{typed}\n");
            let _ = timeout_at(deadline, self.program.keyboard.write_all(line.as_bytes())).await;
        }
        let then = self.listen(&mut output, deadline).await;
        let mut output = String::from_utf8_lossy(&output).into_owned();
        // A line editor, such as Node's, echoes for itself. Nothing else sends CR to this terminal.
        if let Some(echo) = typed.map(|typed| format!("{typed}\r\n"))
            && cfg!(unix)
            && matches!(then, Then::Asks | Then::Ends)
            && output.starts_with(&echo)
        {
            output.drain(..echo.len());
        }
        Reply { output, then }
    }
}
