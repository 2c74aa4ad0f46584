//! A second process that ends nimd's programs and removes their folders if nimd itself cannot.
//!
//! nimd tells the sweeper through a pipe of everything that it must not leave behind. The pipe
//! closes however nimd ends, even by SIGKILL or a closed terminal, and the sweeper then cleans up.

use super::{SWEEPER, own_command};
use parking_lot::Mutex;
use rustix::process::{Pid, Signal, kill_process_group};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{ChildStdin, ExitCode, Stdio};
use std::time::Duration;

static TO_SWEEPER: Mutex<Option<ChildStdin>> = Mutex::new(None);

/// Something that nimd must not leave behind.
///
/// Groups sort first, so that programs are ended before their folders are removed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Leftover {
    ProcessGroup(u32),
    Folder(OsString),
}

#[derive(Serialize, Deserialize)]
enum Message {
    Watch(Leftover),
    Forget(Leftover),
}

/// The sweeper watches a process group or a folder until this is dropped.
#[derive(Debug)]
pub struct Watched(Leftover);

impl Watched {
    pub fn process_group(id: u32) -> Self {
        Self::new(Leftover::ProcessGroup(id))
    }

    pub fn folder(path: &Path) -> Self {
        Self::new(Leftover::Folder(path.into()))
    }

    fn new(leftover: Leftover) -> Self {
        send(&Message::Watch(leftover.clone()));
        Self(leftover)
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        send(&Message::Forget(self.0.clone()));
    }
}

/// Starts the sweeper, unless it is running.
pub fn start_sweeper() -> io::Result<()> {
    let mut pipe = TO_SWEEPER.lock();
    if pipe.is_none() {
        let mut command = own_command(SWEEPER)?;
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, it misses the signals that a terminal sends to nimd's group.
        *pipe = command.process_group(0).spawn()?.stdin;
    }
    Ok(())
}

fn send(message: &Message) {
    if let Some(pipe) = TO_SWEEPER.lock().as_mut()
        && let Ok(json) = serde_json::to_vec(message)
    {
        // If the sweeper has gone, nimd still cleans up whenever it ends in good order.
        let _ = pipe.write_all(&json);
    }
}

/// Keeps a list of leftovers until nimd's pipe closes, and then cleans up those that remain.
pub(super) fn run() -> ExitCode {
    let mut leftovers = BTreeSet::new();
    let messages = serde_json::Deserializer::from_reader(io::stdin().lock()).into_iter();
    for message in messages.map_while(Result::ok) {
        match message {
            Message::Watch(leftover) => leftovers.insert(leftover),
            Message::Forget(leftover) => leftovers.remove(&leftover),
        };
    }
    for leftover in leftovers {
        match leftover {
            Leftover::ProcessGroup(id) => end_group(id),
            Leftover::Folder(path) => remove(Path::new(&path)),
        }
    }
    ExitCode::SUCCESS
}

pub fn end_group(id: u32) {
    if let Some(group) = Pid::from_raw(id.cast_signed()) {
        // This fails if every process of the group has ended by itself.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

fn remove(folder: &Path) {
    if std::fs::remove_dir_all(folder).is_err() {
        // A program that was being killed may have finished making one more file.
        std::thread::sleep(Duration::from_millis(200));
        let _ = std::fs::remove_dir_all(folder);
    }
}
