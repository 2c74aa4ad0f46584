//! A network that a test can change: a namespace of its own, with loopback and nothing else.

use super::{Folder, Process, assert_has};
use std::process::Command;

const INSIDE: &str = "TEST_HAS_ITS_OWN_NETWORK";

/// Runs the calling test again, inside the namespace. That test must be an ignored one.
pub fn in_own_network(test: impl FnOnce()) {
    if std::env::var_os(INSIDE).is_some() {
        ip("link set lo up");
        return test();
    }
    let output = Command::new("unshare")
        .args(["--map-root-user", "--net"])
        .arg(std::env::current_exe().unwrap())
        .args(["--ignored", "--exact", std::thread::current().name().unwrap()])
        .env(INSIDE, "yes")
        .output()
        .expect("unshare is installed");
    assert_has(&String::from_utf8_lossy(&[output.stdout, output.stderr].concat()), "ok. 1 passed");
}

#[track_caller]
pub fn ip(arguments: &str) {
    assert!(std::env::var_os(INSIDE).is_some(), "this would change the machine's own network");
    Process::spawn(&mut Folder::new().program("ip", arguments)).finish().success();
}
