//! Types a line into a running program, and finds out when its printout is complete.
//!
//! A printout is complete when the program ends or waits for input. Waiting shows in three ways:
//!
//! 1. A Python program runs under `launch.py`, the *launcher*, which marks each of its reads.
//! 2. Linux can say that a program is blocked in a read. Asking the system this is a *look*.
//! 3. Failing both, a long silence after what seems to be a question is taken for waiting.

use super::screen::{MAX_PRINTOUT, Printout, Then, as_shown};
use crate::tools::program::{
    Activity, Crash, LOOK_EVERY, Patience, Running, is_out_of_time, status_from,
};
use std::process::ExitStatus;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep, timeout};

/// The launcher prints this before each read.
const ASKING: u8 = 5;
/// The launcher prints the status of each game between two of these. Typed, it stops a game.
const END: &str = "\u{4}";
/// A read usually follows output at once, so looks begin this close together, and then slow down.
const QUICKEST_LOOK: Duration = Duration::from_millis(1);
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
    /// The program has no launcher.
    Absent,
    /// It has said nothing since the last line was typed.
    Silent,
    Asking,
    BetweenGames,
}

/// What ended one wait for a program.
enum Event {
    Printed,
    Ended,
    TimeToLook,
}

/// The time since a program last printed or was typed to, and what the looks in that time saw.
struct Silence {
    began: Instant,
    has_had_a_look: bool,
    was_reading_at_last_look: bool,
}

impl Silence {
    fn begin() -> Self {
        Self { began: Instant::now(), has_had_a_look: false, was_reading_at_last_look: false }
    }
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
        let status = take_status(output)?;
        self.launcher = Launcher::BetweenGames;
        Some(ended_with(status, output))
    }

    /// Collects output until the printout is complete, and returns what the program did next.
    async fn listen(&mut self, output: &mut Vec<u8>) -> Then {
        let mut patience = Patience::new(self.patience);
        let mut silence = Silence::begin();
        loop {
            let wait = self.time_to_next_look(&silence, output);
            match self.next_event(output, wait).await {
                Event::Ended => return self.ending(output).await,
                Event::Printed => {
                    silence = Silence::begin();
                    if output.len() > MAX_PRINTOUT {
                        return Then::Floods;
                    }
                    if let Some(then) = self.read_mark(output) {
                        return then;
                    }
                    // Output that only trickles must use up the patience too.
                    if !patience.is_due_a_look() {
                        continue;
                    }
                }
                Event::TimeToLook => {}
            }
            let activity = self.program.activity();
            if self.is_waiting(activity, &mut silence, output) {
                return Then::Asks;
            }
            patience.count(activity);
            if patience.is_exhausted() {
                return Then::Hangs(self.patience);
            }
        }
    }

    fn time_to_next_look(&self, silence: &Silence, output: &[u8]) -> Duration {
        // The launcher says when a Python program asks, so there is no hurry to look at one.
        if output.is_empty() || self.launcher != Launcher::Absent {
            return LOOK_EVERY;
        }
        // A line that is left open is most likely a prompt.
        if !silence.has_had_a_look && !output.ends_with(b"\n") {
            return Duration::ZERO;
        }
        (silence.began.elapsed() / 2).clamp(QUICKEST_LOOK, LOOK_EVERY)
    }

    /// Waits no longer than `wait`, and adds whatever the program prints to `output`.
    async fn next_event(&mut self, output: &mut Vec<u8>, wait: Duration) -> Event {
        let time_to_look = async {
            // Even a sleep of no time lasts until the timer's next millisecond.
            if !wait.is_zero() {
                sleep(wait).await;
            }
        };
        output.reserve(4096);
        tokio::select! {
            biased;
            read = self.program.screen.read_buf(output) => match read {
                Ok(0) | Err(_) => Event::Ended,
                Ok(_) => Event::Printed,
            },
            _ = self.program.child.wait() => Event::Ended,
            () = time_to_look => Event::TimeToLook,
        }
    }

    /// Decides whether the program waits for input, from what a look has just seen it do.
    fn is_waiting(&mut self, activity: Activity, silence: &mut Silence, output: &[u8]) -> bool {
        let has_printed = !output.is_empty();
        let is_long_pause = silence.began.elapsed() >= LONG_PAUSE;
        // Until it prints, the program may still be in the read that takes the last answer.
        let is_reading = activity == Activity::Reading && (has_printed || is_long_pause);
        let was_reading = silence.was_reading_at_last_look;
        silence.has_had_a_look = true;
        silence.was_reading_at_last_look = is_reading;

        if is_reading {
            // A thread that reads can do nothing else. But another may be about to print, so a
            // program with more than one must be seen reading twice in a row.
            let is_sure = was_reading || (has_printed && self.program.is_one_thread());
            if is_sure && !self.program.has_unread_output() {
                self.shows_waiting = true;
                return true;
            }
        }
        let must_guess = activity == Activity::Unknown && !self.shows_waiting;
        must_guess && is_long_pause && seems_to_ask(output)
    }

    async fn ending(&mut self, output: &mut Vec<u8>) -> Then {
        let status = self.program.finish(output, Instant::now() + self.patience).await;
        status.map_or(Then::Hangs(self.patience), |status| ended_with(status, output))
    }
}

/// If the output ends with the launcher's report of a game's status, takes that off and reads it.
fn take_status(output: &mut Vec<u8>) -> Option<ExitStatus> {
    let before_last_mark = output.strip_suffix(END.as_bytes())?;
    let first_mark = memchr::memmem::rfind(before_last_mark, END.as_bytes())?;
    let digits = str::from_utf8(&before_last_mark[first_mark + END.len()..]).ok()?;
    let status = status_from(digits.parse().ok()?);
    output.truncate(first_mark);
    Some(status)
}

fn ended_with(status: ExitStatus, output: &[u8]) -> Then {
    if output.len() > MAX_PRINTOUT {
        Then::Floods
    } else if status.success() {
        Then::Ends
    } else if is_out_of_time(status) {
        Then::Spins
    } else {
        Then::Crashes(Crash::of(status, &String::from_utf8_lossy(output)))
    }
}

fn seems_to_ask(output: &[u8]) -> bool {
    const SIGNS_OF_A_QUESTION: [&str; 6] =
        ["?", "enter ", "type ", "choose ", "which ", "how many"];
    let shown = as_shown(&String::from_utf8_lossy(output)).to_lowercase();
    let last_line = shown.trim_end().lines().last().unwrap_or_default();
    let leaves_room_to_type = shown.ends_with(' ') && !last_line.ends_with('.');
    leaves_room_to_type
        || last_line.ends_with([':', '>', ')'])
        || SIGNS_OF_A_QUESTION.iter().any(|sign| last_line.contains(sign))
}
