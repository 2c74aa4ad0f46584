//! What a running program can be seen to do.

use std::time::Duration;

/// What the system says that a program and its children are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux tells"))]
pub enum Activity {
    Reading,
    /// Running or ready to run, with the processor time that it has used so far.
    Working {
        used: Duration,
    },
    Unknown,
}
