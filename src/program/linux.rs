//! What `/proc` tells about a program's threads and children.

use super::Activity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};
use std::fs;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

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

pub fn activity(program: u32) -> Activity {
    let (mut pending, mut activity) = (vec![program], Activity::Unknown);
    for _ in 0..MAX_PROCESSES {
        let Some(process) = pending.pop() else { break };
        for thread in threads(process) {
            let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
            match call.split_whitespace().collect::<Vec<_>>()[..] {
                ["running"] => return Activity::Working,
                [number, file, ..] if READS.contains(&number) && is_terminal(&thread, file) => {
                    activity = Activity::Reading;
                }
                _ => {}
            }
        }
        pending.extend(children(process));
    }
    activity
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
