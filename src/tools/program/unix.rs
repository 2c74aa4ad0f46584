//! A program on a pseudo-terminal, in a process group of its own.
//!
//! On pipes, C and many other languages would hold their prompts back in a buffer.

use super::helper::{gate, sweeper};
use super::{CommandLine, Restrictions};
use rustix::fs::{Access, Mode, OFlags};
use rustix::process::Signal;
use rustix::{pty, termios};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use tokio::net::unix::pipe;
use tokio::process::{Child, Command};
use tokio::signal::unix::{SignalKind, signal};

pub type Screen = pipe::Receiver;
pub type Keyboard = pipe::Sender;

pub fn restricted_command(
    line: &CommandLine,
    restrictions: &Restrictions,
    folder: &Path,
) -> io::Result<Command> {
    Ok(gate::command(line, restrictions, folder)?.into())
}

/// The child of a restricted command has a pipe for its stderr, on which the gate reports.
pub fn spawn(mut command: Command, is_restricted: bool) -> io::Result<(Child, Screen, Keyboard)> {
    let (ours, theirs) = open_terminal()?;
    rustix::io::ioctl_fionbio(&ours, true)?;
    let screen = Screen::from_owned_fd_unchecked(ours.try_clone()?)?;
    let keyboard = Keyboard::from_owned_fd_unchecked(ours)?;

    command.stdin(theirs.try_clone()?).stdout(theirs.try_clone()?);
    command.stderr(if is_restricted { Stdio::piped() } else { theirs.into() });
    let child = command.process_group(0).spawn()?;
    Ok((child, screen, keyboard))
}

/// Returns nimd's end of a new terminal, and the program's. The terminal echoes and changes nothing.
fn open_terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let ours = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    let mut settings = termios::tcgetattr(&theirs)?;
    settings.make_raw();
    termios::tcsetattr(&theirs, termios::OptionalActions::Now, &settings)?;
    Ok((ours, theirs))
}

pub fn end_with_children(id: u32, _: &mut Child) {
    sweeper::end_group(id);
}

/// Reads a status as `wait` gives it.
pub fn status_from(number: u16) -> ExitStatus {
    ExitStatus::from_raw(number.into())
}

/// Whether the program was ended by the limit on its processor time.
pub fn is_out_of_time(status: ExitStatus) -> bool {
    status.signal() == Some(Signal::XCPU.as_raw())
}

pub fn may_run(path: &Path) -> bool {
    rustix::fs::access(path, Access::EXEC_OK).is_ok()
}

/// The terminal's Ctrl-C does not reach another process group, so nimd must pass it on.
pub fn interrupted() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
