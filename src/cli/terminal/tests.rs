//! A panic must not leave the teacher's shell on a terminal that has no echo and no Ctrl-C.
//!
//! A terminal's modes belong to a whole process, so the test runs itself again on a terminal of its own.

use super::Terminal;
use super::keyboard::Keyboard;
use crate::cli::logging::Logs;
use crate::config::{LogFormat, Settings};
use crate::hub::Hub;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, tcgetattr};
use std::fs::File;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

const TEST: &str = "cli::terminal::tests::a_panic_leaves_the_terminal_as_it_was_found";
/// This variable is set for the second process.
const IS_ON_TERMINAL: &str = "NIMD_TEST_IS_ON_TERMINAL";
const PLANNED_PANIC: &str = "the planned panic";
const BOTH_PASSED: &str = "the terminal was given back after both panics";
const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn a_panic_leaves_the_terminal_as_it_was_found() {
    if std::env::var_os(IS_ON_TERMINAL).is_some() {
        return panic_on_each_thread();
    }
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&master).unwrap();
    unlockpt(&master).unwrap();
    let path = ptsname(&master, []).unwrap().into_string().unwrap();
    let terminal = File::options().read(true).write(true).open(path).unwrap();
    let mut keyboard = File::from(master);
    keyboard.write_all(b"status\n").unwrap();

    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([TEST, "--exact", "--nocapture"]).env(IS_ON_TERMINAL, "1");
    command.stdin(terminal.try_clone().unwrap()).stdout(terminal);
    // A process cannot end on every system until what it has shown is read.
    let mut screen = keyboard.try_clone().unwrap();
    std::thread::spawn(move || io::copy(&mut screen, &mut io::sink()));
    let stderr = command.output().unwrap().stderr;
    let stderr = String::from_utf8_lossy(&stderr);
    assert!(stderr.contains(BOTH_PASSED), "{stderr}");
}

fn panic_on_each_thread() {
    rustix::process::setsid().unwrap();
    rustix::process::ioctl_tiocsctty(io::stdin()).unwrap();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let _in_runtime = runtime.enter();
    let logs = Logs::start(LogFormat::Text).unwrap();
    let hub = Arc::new(Hub::new(Settings::default(), None));

    // The terminal's own thread has the keyboard.
    assert_given_back(|| {
        let mut keyboard = Keyboard::new(hub.clone(), logs.detour(), Arc::default());
        keyboard.read().unwrap();
        panic_once_held();
    });
    // The main thread has the terminal.
    assert_given_back(|| {
        let _terminal = Terminal::open(String::new(), hub.clone(), logs.detour()).unwrap();
        panic_once_held();
    });
    eprintln!("{BOTH_PASSED}");
}

fn assert_given_back(hold_and_panic: impl FnOnce()) {
    let modes = || format!("{:?}", tcgetattr(io::stdin()).unwrap());
    let found = modes();
    let panic = catch_unwind(AssertUnwindSafe(hold_and_panic)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&PLANNED_PANIC));
    assert_eq!(modes(), found);
}

fn panic_once_held() {
    let started = Instant::now();
    while tcgetattr(io::stdin()).unwrap().local_modes.contains(LocalModes::ECHO) {
        assert!(started.elapsed() < PATIENCE, "the terminal was never held");
        std::thread::sleep(Duration::from_millis(10));
    }
    std::panic::panic_any(PLANNED_PANIC);
}
