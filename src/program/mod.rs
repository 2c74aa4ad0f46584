//! Runs someone else's program, as if a person sat at its terminal. This is no sandbox.

mod command_line;
mod crash;
mod folder;
#[cfg(target_os = "linux")]
mod linux;
mod python;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use command_line::CommandLine;
pub use crash::{Crash, clip};
pub use folder::{WorkFolder, private_folder};
pub use python::{Python, is_python};
pub use system::{is_out_of_time, status_from};

use std::io;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::Duration;
use tokio::io::AsyncReadExt;
use tokio::process::{Child, Command};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::task::{TaskTracker, task_tracker::TaskTrackerToken};

/// What a program needs from the environment to start at all.
const KEPT_VARIABLES: [&str; 2] = ["PATH", "SYSTEMROOT"];

/// How much is read from a program that is ending, in bytes.
const MAX_LAST_OUTPUT: u64 = 1 << 20;

/// Counts the programs whose processes and folders are still there.
static ALIVE: LazyLock<TaskTracker> = LazyLock::new(TaskTracker::new);

#[derive(Clone, Copy, Debug)]
#[cfg_attr(windows, expect(dead_code, reason = "only Unix can set them"))]
pub struct Limits {
    pub cpu_seconds: u64,
    pub memory_mib: u64,
}

/// What the system says that a program and its children are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux tells"))]
pub enum Activity {
    Reading,
    Working,
    Unknown,
}

/// Dropping it ends the program and its children, and then removes its folder.
pub struct Running {
    pub child: Child,
    /// Both stdout and stderr.
    pub screen: system::Screen,
    pub keyboard: system::Keyboard,
    id: u32,
    is_ended: bool,
    folder: Option<WorkFolder>,
    _alive: TaskTrackerToken,
}

impl Running {
    /// A program that is confined runs in that folder, with those limits and a bare environment.
    pub fn start(line: &CommandLine, confined: Option<(Limits, WorkFolder)>) -> io::Result<Self> {
        let (limits, folder) = confined.unzip();
        let mut command = system::command(line, limits);
        if let Some(folder) = &folder {
            isolate(&mut command, folder.path());
        }
        command.env("TERM", "dumb").env("NO_COLOR", "1");
        let (child, screen, keyboard) = system::spawn(command)?;
        let id = child.id().expect("nobody has waited for it yet");
        Ok(Self { child, screen, keyboard, id, is_ended: false, folder, _alive: ALIVE.token() })
    }

    /// Whether it has left its folder as it found it.
    pub fn has_clean_folder(&self) -> bool {
        self.folder.as_ref().is_none_or(WorkFolder::is_unchanged)
    }

    pub fn activity(&self) -> Activity {
        #[cfg(target_os = "linux")]
        return linux::activity(self.id);
        #[cfg(not(target_os = "linux"))]
        Activity::Unknown
    }

    /// Asks the system directly, since tokio may not have noticed new output yet.
    pub fn has_unread_output(&self) -> bool {
        #[cfg(target_os = "linux")]
        return linux::is_readable(&self.screen);
        #[cfg(not(target_os = "linux"))]
        false
    }

    /// Its status, if it has ended and failed.
    pub async fn failure(&mut self) -> Option<ExitStatus> {
        // Its terminal closes a moment before its status is known.
        let ended = timeout(Duration::from_millis(100), self.child.wait()).await;
        ended.ok()?.ok().filter(|status| !status.success())
    }

    /// Adds the rest of its output to `output`, up to a bound, until it ends. `None` if it has not
    /// ended by the deadline.
    pub async fn finish(&mut self, output: &mut Vec<u8>, deadline: Instant) -> Option<ExitStatus> {
        let mut rest = (&mut self.screen).take(MAX_LAST_OUTPUT);
        // A terminal holds only a few kilobytes, so the program may not end until it is read.
        let read_on = async {
            let _ = rest.read_to_end(output).await;
            std::future::pending().await
        };
        let status = tokio::select! {
            status = timeout_at(deadline, self.child.wait()) => status.ok()?.ok()?,
            never = read_on => never,
        };
        // A child that outlives it would keep the terminal open.
        self.end();
        let mut rest = (&mut self.screen).take(MAX_LAST_OUTPUT);
        let _ = timeout(Duration::from_millis(300), rest.read_to_end(output)).await;
        Some(status)
    }

    fn end(&mut self) {
        if !std::mem::replace(&mut self.is_ended, true) {
            system::end_with_children(self.id, &mut self.child);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}

fn isolate(command: &mut Command, folder: &Path) {
    let kept = KEPT_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
    command.current_dir(folder).env_clear().envs(kept).env("LANG", "C.UTF-8");
    command.envs(["HOME", "TMPDIR", "TEMP"].map(|name| (name, folder)));
}

/// Runs programs until the work is done or nimd is told to stop, and leaves none of them behind.
pub async fn supervise<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    #[cfg(target_os = "linux")]
    let _strays = linux::Strays::adopt();
    let interrupted = system::interrupted()?;
    let done = tokio::select! {
        done = work => done,
        () = interrupted => Err(anyhow::anyhow!("interrupted")),
    };
    // Tasks that were cut short drop their programs on other threads.
    ALIVE.close();
    ALIVE.wait().await;
    done
}
