//! A program on pipes. Only the limits that nimd itself watches, on time and output, hold here.

use super::{CommandLine, Restrictions};
use std::io;
use std::os::windows::io::OwnedHandle;
use std::os::windows::process::ExitStatusExt;
use std::path::Path;
use std::process::{ExitCode, ExitStatus, Stdio};
use tokio::process::{Child, Command};

pub type Screen = tokio::process::ChildStdout;
pub type Keyboard = tokio::process::ChildStdin;

/// Windows has no sweeper, so nothing is watched.
#[derive(Debug)]
pub struct Watched;

impl Watched {
    pub fn process_group(_: u32) -> Self {
        Self
    }

    pub fn folder(_: &Path) -> Self {
        Self
    }
}

pub fn start_sweeper() -> io::Result<()> {
    Ok(())
}

pub fn run_as_helper() -> Option<ExitCode> {
    None
}

pub fn restricted_command(line: &CommandLine, _: &Restrictions, _: &Path) -> io::Result<Command> {
    Ok(super::plain_command(line))
}

pub fn spawn(mut command: Command, _is_restricted: bool) -> io::Result<(Child, Screen, Keyboard)> {
    let (ours, theirs) = io::pipe()?;
    let screen = Screen::from_std(OwnedHandle::from(ours).into())?;
    command.stdin(Stdio::piped()).stdout(theirs.try_clone()?).stderr(theirs);
    let mut child = command.spawn()?;
    let keyboard = child.stdin.take().expect("stdin is piped");
    Ok((child, screen, keyboard))
}

pub fn end_with_children(id: u32, child: &mut Child) {
    if matches!(child.try_wait(), Ok(None)) {
        let arguments = ["/T", "/F", "/PID", &id.to_string()];
        let _ = std::process::Command::new("taskkill").args(arguments).output();
        let _ = child.start_kill();
    }
}

pub fn status_from(number: u16) -> ExitStatus {
    ExitStatus::from_raw(number.into())
}

pub fn is_out_of_time(_: ExitStatus) -> bool {
    false
}

pub fn may_run(_: &Path) -> bool {
    true
}

pub fn interrupted() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
