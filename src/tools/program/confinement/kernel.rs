//! Has Linux confine the calling thread, and whatever it goes on to run.

use anyhow::anyhow;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use libc::{CLOSE_RANGE_CLOEXEC, c_uint};
use std::ffi::OsString;
use std::io;
use std::path::Path;

/// The newest version of Landlock that nimd knows. An older kernel enforces the part that it has.
const NEWEST: ABI = ABI::V9;

/// Every program may read these. The rest of `/proc` is left out, since it shows the command
/// lines of other programs.
const READABLE_DEVICES: [&str; 6] =
    ["/dev/random", "/dev/urandom", "/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat"];

/// Every program may write to these devices, since they keep nothing.
const WRITABLE_DEVICES: [&str; 2] = ["/dev/null", "/dev/zero"];

/// Confines a thread that ends at once, to find out whether this system can.
pub fn check_support() -> anyhow::Result<()> {
    let trial = std::thread::spawn(|| confine(&[], &[])).join();
    trial.map_err(|_| anyhow!("the trial of it failed"))?
}

/// Leaves only `readable` to be read, and only `writable` to be written.
pub fn confine(writable: &[&Path], readable: &[OsString]) -> anyhow::Result<()> {
    let read = AccessFs::from_read(NEWEST);
    let all = AccessFs::from_all(NEWEST);
    // With a device file of its own, a program that runs as root could read the whole disk.
    let write = all & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    // The first version's rules are required. Those of later versions apply where the kernel has them.
    let ruleset = strict_ruleset()
        .handle_access(AccessFs::from_all(ABI::V1))
        .map_err(|_| anyhow!("it takes Linux 5.13 or later, with Landlock turned on"))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(all)?
        .scope(Scope::from_all(NEWEST))?
        .create()?;
    ruleset
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(READABLE_DEVICES, read))?
        .add_rules(path_beneath_rules(WRITABLE_DEVICES, write))?
        .add_rules(path_beneath_rules(writable, write))?
        .restrict_self()?;
    filter_system_calls().map_err(|why| why.context("cannot filter system calls"))
}

#[cfg(not(target_pointer_width = "64"))]
fn filter_system_calls() -> anyhow::Result<()> {
    anyhow::bail!("it takes a 64-bit system")
}

#[cfg(target_pointer_width = "64")]
fn filter_system_calls() -> anyhow::Result<()> {
    use super::system_calls::{self, Signals};
    let has_signal_scope = strict_ruleset().scope(Scope::Signal).is_ok();
    let signals = if has_signal_scope { Signals::LeftToLandlock } else { Signals::OnlyToItself };
    system_calls::restrict(signals)
}

/// Keeps from the next program the files that nimd's own parent left open, as with `3>marks.csv`.
pub fn close_other_files_on_exec() -> io::Result<()> {
    let first_after_stderr: c_uint = 3;
    // SAFETY: the call takes no pointer, and closes nothing while this program is still running.
    #[expect(unsafe_code, reason = "no crate here has a safe way to ask")]
    let status = unsafe {
        libc::syscall(libc::SYS_close_range, first_after_stderr, c_uint::MAX, CLOSE_RANGE_CLOEXEC)
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// A ruleset that refuses any rule that this kernel cannot enforce.
fn strict_ruleset() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}
