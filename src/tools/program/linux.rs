//! What `/proc` tells about a program's threads and children.

use super::Activity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};
use std::fs;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The system call numbers of `read` and `readv`.
const READS: &[&str] = if cfg!(target_arch = "x86_64") {
    &["0", "19"]
} else if cfg!(any(target_arch = "aarch64", target_arch = "riscv64")) {
    &["63", "65"]
} else {
    &[]
};
/// A bound on each search, since a program may fork without end.
const MAX_PROCESSES: usize = 1000;
/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

fn threads(process: u32) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path())
}

fn children(process: u32) -> Vec<u32> {
    let lists = threads(process).filter_map(|it| fs::read_to_string(it.join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

/// The program and its descendants.
fn family(program: u32) -> Vec<u32> {
    let mut family = vec![program];
    let mut next = 0;
    while next < family.len().min(MAX_PROCESSES) {
        family.extend(children(family[next]));
        next += 1;
    }
    family
}

pub fn activity(program: u32) -> Activity {
    let family = family(program);
    let mut activity = Activity::Unknown;
    for thread in family.iter().copied().flat_map(threads) {
        let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
        match call.split_whitespace().collect::<Vec<_>>()[..] {
            ["running"] => {
                let used = family.iter().copied().filter_map(processor_time).sum();
                return Activity::Working { used };
            }
            [number, file, ..] if READS.contains(&number) && is_terminal(&thread, file) => {
                activity = Activity::Reading;
            }
            _ => {}
        }
    }
    activity
}

/// The time that a process has used, with that of the children that it has waited for.
fn processor_time(process: u32) -> Option<Duration> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let (_, after_name) = stat.rsplit_once(')')?;
    // These are utime, stime, cutime and cstime, the 14th to 17th fields of the whole line.
    let times = after_name.split_whitespace().skip(11).take(4);
    Some(times.filter_map(|ticks| ticks.parse::<u32>().ok()).map(|ticks| TICK * ticks).sum())
}

fn is_terminal(thread: &Path, file_in_hex: &str) -> bool {
    let file = u32::from_str_radix(file_in_hex.trim_start_matches("0x"), 16).ok();
    let path = file.and_then(|file| fs::read_link(thread.join(format!("fd/{file}"))).ok());
    path.is_some_and(|path| path.starts_with("/dev/pts"))
}

pub fn is_readable(screen: &impl AsFd) -> bool {
    poll(&mut [PollFd::new(screen, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
}

/// Processes that left their program's group become nimd's children, and end when this is dropped.
pub struct Strays {
    /// Children that nimd inherited from whatever started it, such as a shell's `>(tee log)`.
    not_ours: Vec<u32>,
}

impl Strays {
    pub fn adopt() -> Self {
        let _ = set_child_subreaper(Some(getpid()));
        Self { not_ours: children(std::process::id()) }
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        // The children of each one that is killed become nimd's, and go in the next round.
        for _ in 0..MAX_PROCESSES {
            let ours = children(std::process::id()).into_iter();
            let ended: Vec<_> = ours
                .filter(|id| !self.not_ours.contains(id))
                .filter_map(|id| Pid::from_raw(id.cast_signed()))
                .filter(|&stray| kill_process(stray, Signal::KILL).is_ok())
                .collect();
            if ended.is_empty() {
                return;
            }
            for stray in ended {
                let _ = waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }
}
