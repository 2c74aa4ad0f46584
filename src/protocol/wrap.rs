//! Wraps prose for a terminal.

use crate::game::english::WIDTH;
use crate::text::fill;

/// Wraps the long lines of `text` from byte `start` on, but not the rows of a table, which are
/// indented.
pub fn wrap_from(text: &mut String, start: usize) {
    if text[start..].lines().any(|line| line.len() > WIDTH) {
        let lines: Vec<_> = text[start..].split('\n').map(wrap).collect();
        text.replace_range(start.., &lines.join("\n"));
    }
}

/// Breaks between sentences where it can, and inside only those that are too long for a line.
fn wrap(line: &str) -> String {
    if line.starts_with(' ') || line.len() <= WIDTH {
        return line.to_owned();
    }
    let mut lines = vec![String::new()];
    for sentence in line.split_inclusive(". ") {
        match lines.last_mut().filter(|last| last.len() + sentence.trim_end().len() <= WIDTH) {
            Some(last) => last.push_str(sentence),
            None => lines.push(sentence.to_owned()),
        }
    }
    let filled =
        lines.iter().filter(|line| !line.is_empty()).map(|line| fill(line.trim_end(), WIDTH, 0));
    filled.collect::<Vec<_>>().join("\n")
}
