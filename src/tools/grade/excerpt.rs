//! Cuts the screen of a game down to what a report can show.

use crate::text::{counted, cut_short};

/// A screen of more lines than this has the middle of each long page left out.
const MAX_LINES: usize = 60;
/// How many lines are kept at each end of such a page.
const KEPT_LINES: usize = 8;
const MAX_WIDTH: usize = 400;

/// The screen with every typed answer, and a mark wherever something is left out.
pub fn shorten(screen: &str) -> String {
    let lines: Vec<_> = screen.trim_end().lines().map(str::trim_end).collect();
    let mut short = String::new();
    for page in lines.split_inclusive(|line| line.ends_with("]]")) {
        let hidden = page.len().saturating_sub(2 * KEPT_LINES);
        if lines.len() > MAX_LINES && hidden > 1 {
            push_lines(&mut short, &page[..KEPT_LINES]);
            short += &format!("… ({})\n", counted(hidden as u64, "more line"));
            push_lines(&mut short, &page[KEPT_LINES + hidden..]);
        } else {
            push_lines(&mut short, page);
        }
    }
    short
}

/// A wide line is cut before the answer at its end, so that the answer still shows.
fn push_lines(short: &mut String, lines: &[&str]) {
    for line in lines {
        let (printed, typed) = line.split_at(line.rfind("[[").unwrap_or(line.len()));
        short.push_str(&cut_short(printed, MAX_WIDTH));
        short.push_str(&cut_short(typed, MAX_WIDTH));
        short.push('\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_screen_keeps_every_typed_answer() {
        let wide = "o".repeat(1000);
        let screen =
            shorten(&format!("Size? [[3]]\n{}{wide}? [[2]]\nEnd\n", "trace\n".repeat(300)));
        assert!(
            screen.starts_with("Size? [[3]]\n") && screen.ends_with("[[2]]\nEnd\n"),
            "{screen}"
        );
        assert!(screen.contains("… (285 more lines)") && screen.len() < 600, "{screen}");
    }
}
