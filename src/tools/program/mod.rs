//! Runs someone else's program, as if a person sat at its terminal.
//!
//! A program that is graded runs in a copy of its [`Work`], under [`Restrictions`]. `compile` or
//! `python` makes its command line, and [`Running`] starts it. On Unix it starts through the *gate*
//! in `helper`, which takes on the limits and the `confinement` and then becomes the program.
//! `observe` asks the system what it is doing, `patience` counts how long it keeps nimd waiting,
//! and `crash` reads its report of an error.

mod activity;
mod command_line;
mod compile;
mod confinement;
mod crash;
mod folder;
#[cfg(unix)]
mod helper;
#[cfg_attr(target_os = "linux", path = "observe/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "observe/elsewhere.rs")]
mod observe;
mod patience;
mod python;
mod restrictions;
mod source;
#[cfg(target_os = "linux")]
mod strays;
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
use std::sync::Arc;
use std::time::Duration;
use tokio::io::AsyncReadExt;
use tokio::process::{Child, Command};
use tokio::time::{Instant, sleep, timeout};

/// What a program needs from the environment to start at all.
const KEPT_VARIABLES: [&str; 2] = ["PATH", "SYSTEMROOT"];

/// How much is read from a program that is ending, in bytes.
const MAX_LAST_OUTPUT: u64 = 1 << 20;

/// A program's terminal closes a moment before its status is known, and this is the wait for it.
const WAIT_FOR_STATUS: Duration = Duration::from_millis(100);
/// How long to go on reading from the terminal of a program that has ended.
const WAIT_FOR_LAST_OUTPUT: Duration = Duration::from_millis(300);

/// A program that has been started. Dropping this ends the program and its children, and then
/// lets go of its folder.
pub struct Running {
    pub child: Child,
    /// Both stdout and stderr.
    pub screen: system::Screen,
    pub keyboard: system::Keyboard,
    id: u32,
    /// The sweeper watches the process group until the program and its children have been ended.
    group: Option<Watched>,
    /// The copy of the work in which a graded program runs. The user's own program has none.
    folder: Option<Arc<WorkFolder>>,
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
        let mut why_not_started = String::new();
        if let Some(mut gate) = running.child.stderr.take() {
            gate.read_to_string(&mut why_not_started).await?;
        }
        if !why_not_started.is_empty() {
            return Err(io::Error::other(why_not_started));
        }
        Ok(running)
    }

    fn spawn(mut command: Command, folder: Option<Arc<WorkFolder>>) -> io::Result<Self> {
        command.env("TERM", "dumb").env("NO_COLOR", "1");
        let is_restricted = folder.is_some();
        let (child, screen, keyboard) = system::spawn(command, is_restricted)?;
        let id = child.id().expect("nobody has waited for it yet");
        let group = Some(Watched::process_group(id));
        Ok(Self { child, screen, keyboard, id, group, folder })
    }

    /// Whether the program has left its folder as it found it.
    pub fn has_clean_folder(&self) -> bool {
        self.folder.as_ref().is_none_or(|folder| folder.is_unchanged())
    }

    pub fn activity(&self) -> Activity {
        observe::activity(self.id)
    }

    /// Whether the program is known to have one thread and no children.
    pub fn is_one_thread(&self) -> bool {
        observe::is_one_thread(self.id)
    }

    /// Asks the system directly, since tokio may not have noticed new output yet.
    pub fn has_unread_output(&self) -> bool {
        observe::is_readable(&self.screen)
    }

    /// Returns the program's status, if it has ended and failed.
    pub async fn failure(&mut self) -> Option<ExitStatus> {
        match timeout(WAIT_FOR_STATUS, self.child.wait()).await {
            Ok(Ok(status)) if !status.success() => Some(status),
            _ => None,
        }
    }

    /// Waits for the program to end, and adds the rest of its output to `output`, up to a bound.
    /// Returns `None` if it has not ended by the deadline, which moves on for any delay that is not
    /// the program's doing.
    pub async fn finish(&mut self, output: &mut Vec<u8>, deadline: Instant) -> Option<ExitStatus> {
        let mut patience = Patience::new(deadline.duration_since(Instant::now()));
        let id = self.id;
        let lose_patience = async {
            while !patience.is_exhausted() {
                sleep(LOOK_EVERY).await;
                patience.count(observe::activity(id));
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
        let _ = timeout(WAIT_FOR_LAST_OUTPUT, rest.read_to_end(output)).await;
        Some(status)
    }

    fn end(&mut self) {
        if self.group.is_some() {
            system::end_with_children(self.id, &mut self.child);
            self.group = None;
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}

fn plain_command(line: &CommandLine) -> Command {
    let mut command = Command::new(line.program());
    command.args(line.arguments());
    command
}

fn set_bare_environment(command: &mut Command, home: &Path) {
    command.env_clear();
    for name in KEPT_VARIABLES {
        if let Some(value) = std::env::var_os(name) {
            command.env(name, value);
        }
    }
    command.env("LANG", "C.UTF-8");
    command.env("HOME", home).env("TMPDIR", home).env("TEMP", home);
    // Python would otherwise go through a set of strings in another order on each run.
    command.env("PYTHONHASHSEED", "0");
}

/// Runs programs until the work is done or nimd is told to stop, and leaves none of them behind.
/// `work` must hold its programs itself, and not in spawned tasks, so that they end with it.
pub async fn supervise<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    start_sweeper()?;
    #[cfg(target_os = "linux")]
    let _strays = strays::Strays::adopt();
    let interrupted = system::interrupted()?;
    tokio::select! {
        done = work => done,
        () = interrupted => Err(anyhow::anyhow!("interrupted")),
    }
}
