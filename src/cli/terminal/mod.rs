//! The terminal that the server was started in: the start-up lines, and then the teacher's prompt.
//!
//! All of it happens on one thread of its own, so a terminal that is slow, full or suspended never
//! delays a player.

mod command_loop;
mod control;
mod editor;
mod key_map;
mod keyboard;
mod plain_line;
#[cfg(all(test, unix))]
mod tests;

pub use control::{is_in_foreground, is_terminal};

use super::logging::LogDetour;
use crate::hub::Hub;
use command_loop::CommandLoop;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, Thread};
use std::time::Duration;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

/// How long an exit waits for the terminal's thread to finish what it is showing.
const CLOSING_TIME: Duration = Duration::from_millis(500);

/// Dropping it, in a panic too, leaves the terminal as it was found.
pub struct Terminal {
    /// It is cancelled when the teacher stops the server with Ctrl-C.
    pub stop: CancellationToken,
    is_closing: Arc<AtomicBool>,
    thread: Thread,
    /// Nothing is sent on this channel. It closes when the thread ends.
    thread_ended: Receiver<()>,
}

impl Terminal {
    /// Prints the greeting, and then takes the teacher's commands if a person can type them here.
    pub fn open(greeting: String, hub: Arc<Hub>, logs: LogDetour) -> io::Result<Self> {
        let stop = CancellationToken::new();
        let is_closing = Arc::<AtomicBool>::default();
        let (is_running, thread_ended) = mpsc::channel();
        let has_prompt = is_terminal() && hub.settings.assignment.is_none();
        let command_loop = CommandLoop {
            hub,
            runtime: Handle::current(),
            stop: stop.clone(),
            is_closing: is_closing.clone(),
        };
        let handle = thread::Builder::new().name("terminal".to_owned()).spawn(move || {
            let _is_running = is_running;
            control::show(&greeting)?;
            if has_prompt { command_loop.run(logs) } else { Ok(()) }
        })?;
        Ok(Self { stop, is_closing, thread: handle.thread().clone(), thread_ended })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.is_closing.store(true, Ordering::Relaxed);
        self.thread.unpark();
        let _ = self.thread_ended.recv_timeout(CLOSING_TIME);
        // The thread gives the terminal back itself, unless it is stuck in a write.
        control::release();
    }
}
