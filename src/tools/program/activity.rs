//! What a running program can be seen to do.

use std::time::Duration;

/// What the system says that a program and its children are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux tells"))]
pub enum Activity {
    /// A thread waits for input from the terminal, and no thread is running.
    Reading,
    /// A thread is running or ready to run. `used` is all of the processor time so far.
    Working { used: Duration },
    /// The program sleeps or waits for something else, or the system does not tell.
    Unknown,
}
