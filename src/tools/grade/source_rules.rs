//! Runs the script that checks a Python program's source against the handout's own rules.

use super::result::{ReportItem, Status};
use crate::tools::program::{Running, clip};
use std::time::Duration;
use tokio::time::Instant;

const UNFINISHED: &str = "The check did not finish. Look for an endless loop.";

/// The handout's own rules about a Python program's source.
#[derive(Clone, Copy)]
pub struct SourceRules {
    pub names: &'static [&'static str],
    /// Python that is given the program's path. For each rule in turn it prints a line: `ok`,
    /// or `broken` or `unchecked` and then the reason.
    pub script: &'static str,
}

impl SourceRules {
    pub(super) fn unchecked(self, reason: &str) -> Vec<ReportItem> {
        self.names.iter().map(|name| item(name, Status::NotChecked, reason)).collect()
    }

    /// Reads the results from the script, which has been started.
    pub(super) async fn results(self, mut script: Running, patience: Duration) -> Vec<ReportItem> {
        let mut output = Vec::new();
        script.finish(&mut output, Instant::now() + patience).await;
        let output = String::from_utf8_lossy(&output);
        let mut results = output.lines().filter_map(read_result);
        let mut items = Vec::new();
        for name in self.names {
            let (status, reason) = results.next().unwrap_or((Status::NotChecked, UNFINISHED));
            items.push(item(name, status, reason));
        }
        items
    }
}

/// The status and the reason on one line of the script's output.
fn read_result(line: &str) -> Option<(Status, &str)> {
    let line = line.trim_end();
    match line.split_once(' ').unwrap_or((line, "")) {
        ("ok", "") => Some((Status::Passed, "")),
        ("broken", reason) => Some((Status::Failed, reason)),
        ("unchecked", reason) => Some((Status::NotChecked, reason)),
        _ => None,
    }
}

fn item(name: &str, status: Status, reason: &str) -> ReportItem {
    let message = if reason.is_empty() { None } else { Some(clip(reason)) };
    ReportItem { name: name.to_owned(), status, message }
}
