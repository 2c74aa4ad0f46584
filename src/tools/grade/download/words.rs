//! What the user is told about the files that were found.

use std::io::{self, Write};

const MAX_FILES_NAMED: usize = 10;

/// Tells the user how the files were read, before any is graded.
pub fn say(remark: &str) {
    let _ = writeln!(io::stderr(), "nimd: {remark}");
}

/// Joins the first few names with commas, and counts the rest.
pub fn listed(names: &[String]) -> String {
    let (named, rest) = names.split_at(names.len().min(MAX_FILES_NAMED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    named.join(", ") + &more
}
