//! A program on a pseudo-terminal, in a process group of its own.
//!
//! On pipes, C and many other languages would hold their prompts back in a buffer.

use super::{CommandLine, Limits};
use rustix::fs::{Access, Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::{pty, termios};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use tokio::net::unix::pipe;
use tokio::process::{Child, Command};
use tokio::signal::unix::{SignalKind, signal};

/// In blocks, which are of 512 bytes in most shells: 16 MiB.
const LARGEST_FILE: u64 = 32 * 1024;

pub type Screen = pipe::Receiver;
pub type Keyboard = pipe::Sender;

pub fn command(CommandLine(words): &CommandLine, limits: Option<Limits>) -> Command {
    let Some(Limits { cpu_seconds, memory_mib }) = limits else {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        return command;
    };
    // The limit is on data and not on address space, of which Java and Node reserve gigabytes.
    // Errors are ignored: such a limit is already lower, or this system does not have it.
    let script = format!(
        "{{ ulimit -c 0; ulimit -f {LARGEST_FILE}; ulimit -d {}; ulimit -t {}; \
         ulimit -St {cpu_seconds}; }} 2>/dev/null; exec \"$@\"",
        memory_mib * 1024,
        cpu_seconds + 1,
    );
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &script, "sh"]).args(words);
    command
}

pub fn spawn(mut command: Command) -> io::Result<(Child, Screen, Keyboard)> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let ours = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    let mut settings = termios::tcgetattr(&theirs)?;
    settings.make_raw();
    termios::tcsetattr(&theirs, termios::OptionalActions::Now, &settings)?;
    rustix::io::ioctl_fionbio(&ours, true)?;
    let screen = Screen::from_owned_fd_unchecked(ours.try_clone()?)?;
    let keyboard = Keyboard::from_owned_fd_unchecked(ours)?;

    command.stdin(theirs.try_clone()?).stdout(theirs.try_clone()?).stderr(theirs);
    Ok((command.process_group(0).spawn()?, screen, keyboard))
}

pub fn end_with_children(id: u32, _: &mut Child) {
    if let Some(group) = Pid::from_raw(id.cast_signed()) {
        // It fails when they have all ended by themselves.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

pub fn status_from(number: u16) -> ExitStatus {
    ExitStatus::from_raw(number.into())
}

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
