//! Starts the program, and talks to it. Every wait is for something, and fails after [`PATIENCE`].

mod client;
mod http;
#[cfg(target_os = "linux")]
mod network;
mod process;
mod samples;
mod server;
mod teacher;

pub use client::{Bot, Client, Messages};
pub use http::{Browser, Response};
#[cfg(target_os = "linux")]
pub use network::{in_own_network, ip};
#[cfg(unix)]
pub use process::Capture;
pub use process::{Folder, Outcome, Process};
pub use samples::{
    Handout, folder_with_records, handouts, project_file, records_fixture, saved_forms,
};
pub use server::{ReservedPort, Server, TOKEN};
pub use teacher::Teacher;

use std::time::{Duration, Instant};

/// Long enough that only a hang reaches it, however busy the machine is.
pub const PATIENCE: Duration = Duration::from_secs(40);

pub const SIZE_PROMPT: &str = "How many chips to start with in each pile? ";
pub const PILE_PROMPT: &str = "Which pile would you like to take from? (1 or 2) ";
pub const THINKING: &str = "Now it is my turn. I'm thinking ...\r\n";
pub const CHIPS_ENDING: &str = "Thanks for playing. You wanna wager next time?\r\n";

/// Asks again and again, for a state that nothing announces.
#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

/// Every field of `expected` has that value in `actual`, which may have others.
#[track_caller]
pub fn assert_fields(actual: &serde_json::Value, expected: serde_json::Value) {
    for (field, value) in expected.as_object().expect("an object") {
        assert_eq!(actual.get(field), Some(value), "{field} of {actual}");
    }
}
