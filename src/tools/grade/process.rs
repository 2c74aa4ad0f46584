//! Types a line into a running program, and finds out when its printout is complete.
//!
//! A printout is complete when the program ends or waits for input. Waiting shows in three ways:
//!
//! 1. A Python program runs under `launch.py`, the *launcher*, which marks each of its reads.
//! 2. Linux can say that a program is blocked in a read. Asking the system this is a *look*.
//! 3. Failing both, a long silence after what seems to be a question is taken for waiting.

use super::screen::{Printout, Then, as_shown};
use crate::tools::program::{
    Activity, Crash, LOOK_EVERY, Patience, Running, is_out_of_time, status_from,
};
use std::process::ExitStatus;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep, timeout};

/// `launch.py` prints this before each read, and the status of each game between two `END`s.
const ASKING: u8 = 5;
const END: &str = "\u{4}";
const MAX_PRINTOUT: usize = 32 * 1024;
/// A question usually follows output at once, so the first look comes this soon after it.
const FIRST_LOOK: Duration = Duration::from_millis(1);
/// Where the system cannot tell, this much silence after a question is taken for waiting.
const LONG_PAUSE: Duration = Duration::from_millis(300);

pub struct Process {
    program: Running,
    patience: Duration,
    /// The launcher or the system can tell when this program waits, so there is no need to guess.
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

impl Process {
    pub fn new(program: Running, patience: Duration, has_launcher: bool) -> Self {
        let launcher = if has_launcher { Launcher::Silent } else { Launcher::Absent };
        Self { program, patience, shows_waiting: has_launcher, launcher }
    }

    /// Waits for a game's first question. The launcher seeds Python's random numbers with `seed`.
    pub async fn begin(&mut self, seed: &str) -> Printout {
        let typed = if self.launcher == Launcher::Absent { None } else { Some(seed) };
        self.exchange(typed).await
    }

    pub async fn type_line(&mut self, typed: &str) -> Printout {
        let mut printout = self.exchange(Some(typed)).await;
        // A line editor, such as Node's, echoes for itself. Nothing else sends CR to this terminal.
        let echo = format!("{typed}\r\n");
        let is_running_normally = matches!(printout.then, Then::Asks | Then::Ends);
        if cfg!(unix) && is_running_normally && printout.output.starts_with(&echo) {
            printout.output.drain(..echo.len());
        }
        printout
    }

    /// Ends the game. Returns the process for another game, if this one has left no trace.
    pub async fn finish(mut self) -> Option<Self> {
        if self.launcher == Launcher::Asking {
            self.exchange(Some(END)).await;
        }
        let is_reusable =
            self.launcher == Launcher::BetweenGames && self.program.has_clean_folder();
        is_reusable.then_some(self)
    }

    async fn exchange(&mut self, typed: Option<&str>) -> Printout {
        if self.launcher != Launcher::Absent {
            self.launcher = Launcher::Silent;
        }
        if let Some(typed) = typed {
            // If this fails, the program has ended, and listening shows how.
            let line = format!("{typed}\n");
            let _ = timeout(self.patience, self.program.keyboard.write_all(line.as_bytes())).await;
        }
        let mut output = Vec::new();
        let then = self.listen(&mut output).await;
        Printout { output: String::from_utf8_lossy(&output).into_owned(), then }
    }

    /// Takes any mark of the launcher's off the end of the output, and says what it means.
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

    /// Collects output until the printout is complete, and returns what the program did next.
    async fn listen(&mut self, output: &mut Vec<u8>) -> Then {
        let mut patience = Patience::new(self.patience);
        let mut last_heard = Instant::now();
        let mut was_reading = false;
        loop {
            output.reserve(4096);
            let next_look = self.time_to_next_look(last_heard, output);
            let is_quiet = tokio::select! {
                biased;
                read = self.program.screen.read_buf(output) => match read {
                    Ok(1..) => false,
                    _ => return self.ending(output).await,
                },
                _ = self.program.child.wait() => return self.ending(output).await,
                () = sleep(next_look) => true,
            };
            if !is_quiet {
                last_heard = Instant::now();
                was_reading = false;
                if output.len() > MAX_PRINTOUT {
                    return Then::Floods;
                }
                if let Some(then) = self.read_mark(output) {
                    return then;
                }
                // Output that only trickles uses up the patience too.
                if !patience.is_due_a_look() {
                    continue;
                }
            }

            let activity = self.program.activity();
            let is_long_pause = last_heard.elapsed() >= LONG_PAUSE;
            // Until it prints, the program may still be in the read that takes the last answer.
            let is_reading = activity == Activity::Reading && (is_long_pause || !output.is_empty());
            // It takes two looks in a row, with no output between them, to be sure.
            if is_reading && was_reading && !self.program.has_unread_output() {
                self.shows_waiting = true;
                return Then::Asks;
            }
            was_reading = is_reading;
            let must_guess = activity == Activity::Unknown && is_long_pause && !self.shows_waiting;
            if must_guess && seems_to_ask(output) {
                return Then::Asks;
            }
            patience.count(activity);
            if patience.is_exhausted() {
                return Then::Hangs(self.patience);
            }
        }
    }

    fn time_to_next_look(&self, last_heard: Instant, output: &[u8]) -> Duration {
        // The launcher says when a Python program asks, so there is no hurry to look at one.
        if output.is_empty() || self.launcher != Launcher::Absent {
            return LOOK_EVERY;
        }
        (last_heard.elapsed() / 2).clamp(FIRST_LOOK, LOOK_EVERY)
    }

    async fn ending(&mut self, output: &mut Vec<u8>) -> Then {
        let status = self.program.finish(output, Instant::now() + self.patience).await;
        status.map_or(Then::Hangs(self.patience), |status| ended_with(status, output))
    }
}

fn ended_with(status: ExitStatus, output: &[u8]) -> Then {
    match status {
        _ if output.len() > MAX_PRINTOUT => Then::Floods,
        _ if status.success() => Then::Ends,
        _ if is_out_of_time(status) => Then::Spins,
        _ => Then::Crashes(Crash::of(status, &String::from_utf8_lossy(output))),
    }
}

fn seems_to_ask(output: &[u8]) -> bool {
    let shown = as_shown(&String::from_utf8_lossy(output)).to_lowercase();
    let last = shown.trim_end().lines().last().unwrap_or_default();
    let is_open = shown.ends_with(' ') && !last.ends_with('.');
    is_open
        || last.ends_with([':', '>', ')'])
        || ["?", "enter ", "type ", "choose ", "which ", "how many"]
            .iter()
            .any(|it| last.contains(it))
}
