//! The gate takes on a program's limits and confinement, and then becomes that program.
//!
//! Its arguments are `CPU_SECONDS MEMORY_MIB [OWN_FOLDER READABLE...] -- PROGRAM ARGUMENT...`.
//! The program is confined only if it is given its own folder.

use super::{GATE, own_command};
use crate::tools::program::{CommandLine, Restrictions};
use anyhow::{Context, bail};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::convert::Infallible;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;

/// This argument comes between the gate's own arguments and the program's command line.
const PROGRAM_FOLLOWS: &str = "--";
const LARGEST_FILE: u64 = 16 << 20;
/// How often, and at what interval, the gate tries again to run a file that is open for writing.
const BUSY_FILE_TRIES: usize = 100;
const BUSY_FILE_PAUSE: Duration = Duration::from_millis(50);
/// The status that a shell gives for a file that cannot be run.
const CANNOT_RUN: i32 = 126;

/// Returns the command that starts a program through the gate. Its stderr must be made a pipe,
/// which closes when the program starts, or else says why it could not.
pub fn command(
    line: &CommandLine,
    restrictions: &Restrictions,
    folder: &Path,
) -> io::Result<Command> {
    let mut command = own_command(GATE)?;
    command.arg(restrictions.cpu_seconds.to_string());
    command.arg(restrictions.memory_mib.to_string());
    if let Some(confinement) = &restrictions.confinement {
        command.arg(folder).args(confinement.readable());
    }
    command.arg(PROGRAM_FOLLOWS).arg(line.program()).args(line.arguments());
    Ok(command)
}

/// Returns only if the program could not be started.
pub(super) fn run(arguments: &[OsString]) -> ExitCode {
    // The program's stderr will be the terminal, so the gate keeps a copy of the pipe to report on.
    // The copy closes by itself when the program starts.
    if let Ok(to_grader) = io::stderr().as_fd().try_clone_to_owned() {
        let Err(error) = become_program(arguments);
        let _ = write!(File::from(to_grader), "{error:#}");
    }
    ExitCode::FAILURE
}

fn become_program(arguments: &[OsString]) -> anyhow::Result<Infallible> {
    let mut parts = arguments.splitn(2, |argument| argument == PROGRAM_FOLLOWS);
    let Some([cpu_seconds, memory_mib, paths @ ..]) = parts.next() else {
        bail!("the gate was given no limits");
    };
    let Some([program, arguments @ ..]) = parts.next() else {
        bail!("the gate was given no program");
    };
    set_limits(number(cpu_seconds)?, number(memory_mib)?);
    if let [own_folder, readable @ ..] = paths {
        confine(Path::new(own_folder), readable)?;
    }

    let program = Path::new(program);
    let error = exec(program, arguments);
    // With `--command {}`, a file that cannot be run is the student's fault and not the grader's.
    if is_in_own_folder(program) {
        writeln!(io::stdout(), "It cannot be run: {error}")?;
        std::process::exit(CANNOT_RUN);
    }
    Err(error).with_context(|| format!("cannot run {}", program.display()))
}

#[cfg(target_os = "linux")]
fn confine(own_folder: &Path, readable: &[OsString]) -> anyhow::Result<()> {
    use crate::tools::program::confinement::kernel;
    kernel::close_other_files_on_exec()?;
    let own_terminal = Path::new("/proc/self/fd/0");
    kernel::confine(&[own_folder, own_terminal], readable)
}

#[cfg(not(target_os = "linux"))]
fn confine(_: &Path, _: &[OsString]) -> anyhow::Result<()> {
    bail!("only Linux can confine")
}

/// Replaces this process with the program, or returns the reason why it cannot.
fn exec(program: &Path, arguments: &[OsString]) -> io::Error {
    let mut tries_left = BUSY_FILE_TRIES;
    loop {
        let error = Command::new(program).args(arguments).stderr(io::stdout()).exec();
        // A file that nimd has just copied stays open for a moment in any child that it was starting.
        if error.kind() != io::ErrorKind::ExecutableFileBusy || tries_left == 0 {
            return error;
        }
        tries_left -= 1;
        std::thread::sleep(BUSY_FILE_PAUSE);
    }
}

fn is_in_own_folder(program: &Path) -> bool {
    std::env::current_dir().is_ok_and(|folder| program.starts_with(folder))
}

fn number(argument: &OsStr) -> anyhow::Result<u64> {
    Ok(argument.to_string_lossy().parse()?)
}

fn set_limits(cpu_seconds: u64, memory_mib: u64) {
    lower_limit(Resource::Core, 0, 0);
    lower_limit(Resource::Fsize, LARGEST_FILE, LARGEST_FILE);
    // Memory is limited as data and not as address space, of which Java and Node reserve gigabytes.
    let memory = memory_mib << 20;
    lower_limit(Resource::Data, memory, memory);
    // The soft limit sends a signal that names the cause, and the hard one cannot be ignored.
    lower_limit(Resource::Cpu, cpu_seconds, cpu_seconds + 1);
}

fn lower_limit(resource: Resource, soft: u64, hard: u64) {
    let ceiling = getrlimit(resource).maximum.unwrap_or(u64::MAX);
    let limit = Rlimit { current: Some(soft.min(ceiling)), maximum: Some(hard.min(ceiling)) };
    // A failure is ignored, because macOS refuses any limit on data.
    let _ = setrlimit(resource, limit);
}
