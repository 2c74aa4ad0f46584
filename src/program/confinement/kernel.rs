//! Has Linux confine the calling thread, and whatever it goes on to run.

use super::system_calls::{self, Signals};
use anyhow::{Context, anyhow};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use std::ffi::OsString;
use std::path::Path;

/// The newest version of Landlock that nimd knows. An older kernel enforces the part that it has.
const NEWEST: ABI = ABI::V9;

/// The rest of `/proc` is left out, since it shows the command lines of other programs.
const READABLE_DEVICES: [&str; 6] =
    ["/dev/random", "/dev/urandom", "/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat"];

/// Devices that keep nothing.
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
    strict_ruleset()
        .handle_access(AccessFs::from_all(ABI::V1))
        .map_err(|_| anyhow!("it takes Linux 5.13 or later, with Landlock turned on"))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(all)?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(READABLE_DEVICES, read))?
        .add_rules(path_beneath_rules(WRITABLE_DEVICES, write))?
        .add_rules(path_beneath_rules(writable, write))?
        .restrict_self()?;

    let has_signal_scope = strict_ruleset().scope(Scope::Signal).is_ok();
    let signals = if has_signal_scope { Signals::LeftToLandlock } else { Signals::OnlyToItself };
    system_calls::restrict(signals).context("cannot filter system calls")
}

/// A ruleset that refuses any rule that this kernel cannot enforce.
fn strict_ruleset() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}
