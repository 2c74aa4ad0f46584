//! The gate takes on a program's limits and confinement, and then becomes that program.

use super::{GATE, own_command};
use crate::tools::program::{CommandLine, Restrictions};
use anyhow::Context;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::convert::Infallible;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Duration;

/// Comes between the paths of a confined program, of which its own folder is the first, and the program's own words.
const PROGRAM_FOLLOWS: &str = "--";
const LARGEST_FILE: u64 = 16 << 20;

/// The gate's stderr must be a pipe. It closes when the program starts, or says why it could not.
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
    command.arg(PROGRAM_FOLLOWS).args(&line.0);
    Ok(command)
}

pub(super) fn run(arguments: &[OsString]) -> ExitCode {
    // This copy closes as the program starts, and by then stderr itself is the terminal.
    if let Ok(to_grader) = io::stderr().as_fd().try_clone_to_owned() {
        let Err(error) = become_program(arguments);
        let _ = write!(File::from(to_grader), "{error:#}");
    }
    ExitCode::FAILURE
}

fn become_program(arguments: &[OsString]) -> anyhow::Result<Infallible> {
    let mut parts = arguments.splitn(2, |argument| argument == PROGRAM_FOLLOWS);
    let (Some([cpu_seconds, memory_mib, paths @ ..]), Some([program, words @ ..])) =
        (parts.next(), parts.next())
    else {
        anyhow::bail!("the gate lacks an argument");
    };
    set_limits(number(cpu_seconds)?, number(memory_mib)?);
    #[cfg(target_os = "linux")]
    if let [folder, readable @ ..] = paths {
        use crate::tools::program::confinement::kernel;
        kernel::close_other_files_on_exec()?;
        let own_terminal = Path::new("/proc/self/fd/0");
        kernel::confine(&[Path::new(folder), own_terminal], readable)?;
    }
    #[cfg(not(target_os = "linux"))]
    anyhow::ensure!(paths.is_empty(), "only Linux can confine");

    let exec = || Command::new(program).args(words).stderr(io::stdout()).exec();
    let mut error = exec();
    // A file that nimd has just copied stays open for a moment in any child that it was starting.
    for _ in 0..100 {
        if error.kind() == io::ErrorKind::ExecutableFileBusy {
            std::thread::sleep(Duration::from_millis(50));
            error = exec();
        }
    }
    let program = PathBuf::from(program);
    // With `--command {}`, a file that cannot be run is the student's fault and not the grader's.
    if is_in_own_folder(&program) {
        writeln!(io::stdout(), "It cannot be run: {error}")?;
        std::process::exit(126);
    }
    Err(error).with_context(|| format!("cannot run {}", program.display()))
}

fn is_in_own_folder(program: &Path) -> bool {
    std::env::current_dir().is_ok_and(|folder| program.starts_with(folder))
}

fn number(argument: &OsStr) -> anyhow::Result<u64> {
    Ok(argument.to_string_lossy().parse()?)
}

fn set_limits(cpu_seconds: u64, memory_mib: u64) {
    // Memory is limited as data and not as address space, of which Java and Node reserve gigabytes.
    for (resource, most) in
        [(Resource::Core, 0), (Resource::Fsize, LARGEST_FILE), (Resource::Data, memory_mib << 20)]
    {
        lower_limit(resource, most, most);
    }
    // The soft limit sends a signal that names the cause, and the hard one cannot be ignored.
    lower_limit(Resource::Cpu, cpu_seconds, cpu_seconds + 1);
}

fn lower_limit(resource: Resource, soft: u64, hard: u64) {
    let ceiling = getrlimit(resource).maximum.unwrap_or(u64::MAX);
    let limit = Rlimit { current: Some(soft.min(ceiling)), maximum: Some(hard.min(ceiling)) };
    // macOS has no limit on data.
    let _ = setrlimit(resource, limit);
}
