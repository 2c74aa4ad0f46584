//! A program's printouts, as a person at its terminal would see them.

use crate::text::is_printable;
use crate::tools::program::{Crash, clip};
use std::time::Duration;

/// A printout of more bytes than this is a flood.
pub const MAX_PRINTOUT: usize = 32 * 1024;
const LINES_SHOWN_OF_A_FLOOD: usize = 8;
const ESCAPE: char = '\u{1b}';

/// All that a program printed between one answer and the next, and what it did then.
#[derive(Clone, Debug)]
pub struct Printout {
    pub output: String,
    pub then: Then,
}

/// What a program did after a printout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Then {
    Asks,
    Ends,
    Crashes(Crash),
    /// It printed more than any printout should.
    Floods,
    /// It used up its processor time.
    Spins,
    /// It neither asked nor ended in this time.
    Hangs(Duration),
}

impl Printout {
    /// What a game gets when its program could not be started, or its server not reached.
    pub(super) fn nothing() -> Self {
        Self { output: String::new(), then: Then::Ends }
    }

    /// Returns the output without a crash's report, and of a flood only enough to show what repeats.
    pub(super) fn shown(&self) -> String {
        let output = &self.output;
        match &self.then {
            Then::Crashes(crash) => as_shown(output.get(..crash.start).unwrap_or(output)),
            Then::Floods => {
                let shown = as_shown(output);
                shown.lines().take(LINES_SHOWN_OF_A_FLOOD).map(|line| clip(line) + "\n").collect()
            }
            _ => as_shown(output),
        }
    }
}

impl Then {
    /// What went wrong, written to follow the words "the program".
    pub(super) fn breakdown(&self) -> Option<String> {
        Some(match self {
            Self::Asks | Self::Ends => return None,
            Self::Crashes(crash) => crash.to_string(),
            Self::Floods => "printed without end, and was stopped.".into(),
            Self::Spins => {
                "computed without end, and was stopped. Look for an endless loop.".into()
            }
            Self::Hangs(time) => {
                let time = humantime::format_duration(*time);
                format!("neither asked a question nor ended in {time}, and was stopped.")
            }
        })
    }

    /// Whether the program ended with no report of an error. Its status may be anything, because a
    /// C program whose `main` is `void` leaves one by accident.
    pub(super) fn is_quiet_end(&self) -> bool {
        match self {
            Self::Ends => true,
            Self::Crashes(crash) => crash.is_only_a_status(),
            _ => false,
        }
    }

    /// Whether the program used up its time or memory.
    pub(super) fn is_costly(&self) -> bool {
        match self {
            Self::Spins | Self::Hangs(_) => true,
            Self::Crashes(crash) => crash.is_out_of_memory(),
            _ => false,
        }
    }
}

/// Returns output as a terminal shows it, without colours and other control codes.
pub fn as_shown(output: &str) -> String {
    let mut shown = String::new();
    let mut chars = output.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            // A control sequence, such as a colour, ends with a character from this range.
            ESCAPE if chars.next_if_eq(&'[').is_some() => {
                chars.find(|c| ('@'..='~').contains(c));
            }
            ESCAPE => {
                chars.next();
            }
            '\n' => shown.push(c),
            '\r' => {}
            c if c.is_whitespace() => shown.push(' '),
            c if c.is_ascii_graphic() || is_printable(c) => shown.push(c),
            _ => {}
        }
    }
    shown
}

/// Returns a line's letters in lower case, which stay the same if it comes with other numbers.
pub fn letters(line: &str) -> String {
    line.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_and_control_codes_are_not_shown() {
        assert_eq!(as_shown("\u{1b}[1;31mI\u{1b}[0m\twin\u{7}\u{202e}\r\n"), "I win\n");
    }
}
