//! nimd starts itself to do two jobs that need a process of their own. An argument that no user
//! would type selects each.

pub mod gate;
pub mod sweeper;

use std::io;
use std::process::{Command, ExitCode};

const GATE: &str = "--as-the-gate";
const SWEEPER: &str = "--as-the-sweeper";

/// Does a helper's job, if that is what this process was started for.
pub fn run_as_helper() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    match arguments.next()?.to_str()? {
        GATE => Some(gate::run(&arguments.collect::<Vec<_>>())),
        SWEEPER => Some(sweeper::run()),
        _ => None,
    }
}

/// Returns a command that starts nimd itself for a helper's job.
fn own_command(job: &str) -> io::Result<Command> {
    // Linux's link still works if nimd's file is replaced while it runs.
    let nimd =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let mut command = Command::new(nimd);
    command.arg(job);
    Ok(command)
}
