//! Runs someone else's program, as if a person sat at its terminal.
//!
//! A program that is graded runs in a copy of its [`Work`], under [`Restrictions`]. `compile` or
//! `python` makes its command line, and [`Running`] starts it. On Unix it starts through the *gate*
//! in `helper`, which takes on the limits and the `confinement` and then becomes the program.
//! `patience` counts how long it keeps nimd waiting, and `crash` reads its report of an error.

mod activity;
mod command_line;
mod compile;
mod confinement;
mod crash;
mod folder;
#[cfg(unix)]
mod helper;
#[cfg(target_os = "linux")]
mod linux;
mod patience;
mod python;
mod restrictions;
mod source;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod typed_command;

pub use activity::Activity;
pub use command_line::CommandLine;
pub use compile::Compiler;
pub use confinement::Confinement;
pub use crash::{Crash, clip};
pub use folder::{PrivateFolder, Work, WorkFile, WorkFolder, create_copy};
#[cfg(unix)]
pub use helper::run_as_helper;
#[cfg(unix)]
pub use helper::sweeper::{Watched, start_sweeper};
pub use patience::{LOOK_EVERY, Patience};
pub use python::Python;
pub use restrictions::Restrictions;
pub use source::{Language, Source, is_header};
#[cfg(windows)]
pub use system::{Watched, run_as_helper, start_sweeper};
pub use system::{is_out_of_time, status_from};

use std::io;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use tokio::io::AsyncReadExt;
use tokio::process::{Child, Command};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::{TaskTracker, task_tracker::TaskTrackerToken};

/// What a program needs from the environment to start at all.
const KEPT_VARIABLES: [&str; 2] = ["PATH", "SYSTEMROOT"];

/// How much is read from a program that is ending, in bytes.
const MAX_LAST_OUTPUT: u64 = 1 << 20;

/// Counts the programs whose processes and folders are still there.
static ALIVE: LazyLock<TaskTracker> = LazyLock::new(TaskTracker::new);

/// A program that has been started. Dropping this ends the program and its children, and then
/// lets go of its folder.
pub struct Running {
    pub child: Child,
    /// Both stdout and stderr.
    pub screen: system::Screen,
    pub keyboard: system::Keyboard,
    id: u32,
    /// Present until the program and its children have been ended.
    group: Option<Watched>,
    folder: Option<Arc<WorkFolder>>,
    _alive: TaskTrackerToken,
}

impl Running {
    /// Starts the user's own program, with all of the user's rights.
    pub fn start(line: &CommandLine) -> io::Result<Self> {
        Self::spawn(plain_command(line), None)
    }

    /// Starts a program in a `subfolder` of its `folder`, with a bare environment.
    pub async fn start_restricted(
        line: &CommandLine,
        restrictions: &Restrictions,
        folder: Arc<WorkFolder>,
        subfolder: &Path,
    ) -> io::Result<Self> {
        let mut command = system::restricted_command(line, restrictions, folder.path())?;
        set_bare_environment(&mut command, folder.path());
        command.current_dir(folder.path().join(subfolder));
        let mut running = Self::spawn(command, Some(folder))?;
        // The gate closes this pipe when the program starts, or else writes why it could not.
        let mut trouble = String::new();
        if let Some(mut gate) = running.child.stderr.take() {
            gate.read_to_string(&mut trouble).await?;
        }
        if trouble.is_empty() { Ok(running) } else { Err(io::Error::other(trouble)) }
    }

    fn spawn(mut command: Command, folder: Option<Arc<WorkFolder>>) -> io::Result<Self> {
        command.env("TERM", "dumb").env("NO_COLOR", "1");
        let (child, screen, keyboard) = system::spawn(command, folder.is_some())?;
        let id = child.id().expect("nobody has waited for it yet");
        let group = Some(Watched::process_group(id));
        Ok(Self { child, screen, keyboard, id, group, folder, _alive: ALIVE.token() })
    }

    /// Whether it has left its folder as it found it.
    pub fn has_clean_folder(&self) -> bool {
        self.folder.as_ref().is_none_or(|folder| folder.is_unchanged())
    }

    pub fn activity(&self) -> Activity {
        activity(self.id)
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
    /// ended by the deadline, which moves on for any delay that is not the program's doing.
    pub async fn finish(&mut self, output: &mut Vec<u8>, deadline: Instant) -> Option<ExitStatus> {
        let mut patience = Patience::new(deadline.duration_since(Instant::now()));
        let id = self.id;
        let lose_patience = async {
            while !patience.is_exhausted() {
                sleep(LOOK_EVERY).await;
                patience.count(activity(id));
            }
        };
        let mut rest = (&mut self.screen).take(MAX_LAST_OUTPUT);
        // A terminal holds only a few kilobytes, so the program may not end until it is read.
        let read_on = async {
            let _ = rest.read_to_end(output).await;
            std::future::pending().await
        };
        let status = tokio::select! {
            biased;
            status = self.child.wait() => status.ok()?,
            never = read_on => never,
            () = lose_patience => return None,
        };
        // A child that outlives it would keep the terminal open.
        self.end();
        let mut rest = (&mut self.screen).take(MAX_LAST_OUTPUT);
        let _ = timeout(Duration::from_millis(300), rest.read_to_end(output)).await;
        Some(status)
    }

    fn end(&mut self) {
        if let Some(_watched_until_ended) = self.group.take() {
            system::end_with_children(self.id, &mut self.child);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}

#[cfg(target_os = "linux")]
use linux::activity;

#[cfg(not(target_os = "linux"))]
fn activity(_: u32) -> Activity {
    Activity::Unknown
}

fn plain_command(CommandLine(words): &CommandLine) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

fn set_bare_environment(command: &mut Command, home: &Path) {
    let kept = KEPT_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
    command.env_clear().envs(kept).env("LANG", "C.UTF-8");
    command.envs(["HOME", "TMPDIR", "TEMP"].map(|name| (name, home)));
    // Python would otherwise go through a set of strings in another order on each run.
    command.env("PYTHONHASHSEED", "0");
}

/// Runs programs until the work is done or nimd is told to stop, and leaves none of them behind.
pub async fn supervise<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    start_sweeper()?;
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
