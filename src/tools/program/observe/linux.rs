//! What `/proc` tells about a program's threads and children.

use super::Activity;
use super::system::Screen;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// This bounds each search, since a program may fork without end.
pub const MAX_PROCESSES: usize = 1000;
/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

pub fn activity(program: u32) -> Activity {
    let family = family(program);
    let mut activity = Activity::Unknown;
    for thread in family.iter().copied().flat_map(threads) {
        // This file has the word "running", or the number and arguments of the call that blocks.
        let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
        if call.trim_end() == "running" {
            let used = family.iter().copied().filter_map(processor_time).sum();
            return Activity::Working { used };
        }
        if file_being_read(&call).is_some_and(|file| is_terminal(&thread, file)) {
            activity = Activity::Reading;
        }
    }
    activity
}

pub fn is_one_thread(program: u32) -> bool {
    matches!(&threads(program)[..], [only] if children_of_thread(only).is_empty())
}

pub fn is_readable(screen: &Screen) -> bool {
    let no_wait = Timespec::default();
    poll(&mut [PollFd::new(screen, PollFlags::IN)], Some(&no_wait)) == Ok(1)
}

pub fn children(process: u32) -> Vec<u32> {
    threads(process).iter().flat_map(|thread| children_of_thread(thread)).collect()
}

/// Returns the folder of each thread. A process that has ended has none.
fn threads(process: u32) -> Vec<PathBuf> {
    match fs::read_dir(format!("/proc/{process}/task")) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(_) => Vec::new(),
    }
}

fn children_of_thread(thread: &Path) -> Vec<u32> {
    let ids = fs::read_to_string(thread.join("children")).unwrap_or_default();
    ids.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

/// Returns the program and its descendants.
fn family(program: u32) -> Vec<u32> {
    let mut family = vec![program];
    let mut next = 0;
    while next < family.len().min(MAX_PROCESSES) {
        family.extend(children(family[next]));
        next += 1;
    }
    family
}

/// Returns the time that a process has used, with that of the children that it has waited for.
fn processor_time(process: u32) -> Option<Duration> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let (_, after_name) = stat.rsplit_once(')')?;
    // These are utime, stime, cutime and cstime, the 14th to 17th fields of the whole line.
    let times = after_name.split_whitespace().skip(11).take(4);
    let ticks = times.filter_map(|time| time.parse::<u32>().ok());
    Some(ticks.map(|ticks| TICK * ticks).sum())
}

/// Returns the file's number, if a line such as `0 0x3 0x55c374e6c6b0 ...` is that of a read.
fn file_being_read(call: &str) -> Option<u32> {
    let mut words = call.split_whitespace();
    let number: libc::c_long = words.next()?.parse().ok()?;
    if number != libc::SYS_read && number != libc::SYS_readv {
        return None;
    }
    u32::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok()
}

fn is_terminal(thread: &Path, file: u32) -> bool {
    fs::read_link(thread.join(format!("fd/{file}"))).is_ok_and(|path| path.starts_with("/dev/pts"))
}
