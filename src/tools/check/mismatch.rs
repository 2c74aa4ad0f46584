//! Where a screen differs from its transcript, and the likely cause.

use super::pattern::stands_for;
use crate::text::{is_printable, printable};
use crate::tools::program::Crash;
use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

const LONGEST_QUOTE: usize = 100;
/// How much of a long line is shown before the place where it differs.
const LEAD_IN: usize = 40;

#[derive(Debug)]
pub struct Mismatch {
    pub(super) line: usize,
    pub(super) player: String,
    expected: String,
    received: String,
    /// Why no more was waited for, if the text was right as far as it went.
    cut_off: Option<CutOff>,
    /// All that came after the last answer.
    reply: String,
    cause: Option<Cause>,
    /// The other side is a program on a terminal, and not a server.
    is_program: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CutOff {
    Closed,
    Silence(Duration),
    Flood,
}

#[derive(Debug)]
enum Cause {
    /// nimd's own greeting came, which the transcript lacks.
    Banner,
    Echo,
    Buffering,
    /// The prompt ends in more or fewer spaces than the transcript has.
    PromptSpace,
    Crash(Crash),
}

impl Mismatch {
    pub(super) fn new(
        line: usize,
        expected: String,
        received: String,
        cut_off: Option<CutOff>,
    ) -> Self {
        Self {
            line,
            player: String::new(),
            expected,
            received,
            cut_off,
            reply: String::new(),
            cause: None,
            is_program: false,
        }
    }

    /// Looks for the cause in all that came in reply to the last answer.
    pub(super) fn explain(&mut self, typed: Option<&str>, reply: &str) {
        self.reply = reply.to_owned();
        self.cause = match Crash::find(reply) {
            Some(crash) => Some(Cause::Crash(crash)),
            None => match self.cut_off {
                None => self.cause_of_other_text(typed),
                Some(CutOff::Silence(_)) => self.cause_of_silence(),
                Some(CutOff::Closed | CutOff::Flood) => None,
            },
        };
    }

    fn cause_of_other_text(&self, typed: Option<&str>) -> Option<Cause> {
        if self.received.starts_with("This is nimd") {
            return Some(Cause::Banner);
        }
        let typed = typed?;
        let first_line = self.reply.trim_start().lines().next().unwrap_or_default();
        if !typed.is_empty() && typed == first_line && typed.starts_with(&self.received) {
            return Some(Cause::Echo);
        }
        // A space that the transcript's prompt lacks is left over at the start of the reply.
        let has_extra_space = self.received.starts_with(' ') && !self.expected.starts_with(' ');
        let is_at_start_of_reply = self.reply.starts_with(&self.received);
        (has_extra_space && is_at_start_of_reply).then_some(Cause::PromptSpace)
    }

    fn cause_of_silence(&self) -> Option<Cause> {
        let lacks_last_space = self.expected.strip_suffix(' ') == Some(&self.received);
        if lacks_last_space {
            Some(Cause::PromptSpace)
        } else if self.reply.is_empty() {
            Some(Cause::Buffering)
        } else {
            None
        }
    }

    /// Notes that the other side was a program, and its status if it is known to have failed.
    pub fn blame_program(&mut self, failure: Option<ExitStatus>) {
        self.is_program = true;
        if let Some(status) = failure {
            self.cause = Some(Cause::Crash(Crash::of(status, &self.reply)));
        } else if matches!(self.cause, Some(Cause::Buffering)) {
            // A program on a terminal does not hold its output back.
            self.cause = None;
        }
    }

    fn other_side(&self) -> &'static str {
        if self.is_program { "program" } else { "server" }
    }

    /// Returns the index of the first character at which the lines differ.
    fn first_difference(&self) -> usize {
        let pairs = self.expected.chars().zip(self.received.chars());
        pairs.take_while(|&(expected, received)| stands_for(expected, received)).count()
    }

    fn write_cut_off(&self, f: &mut fmt::Formatter<'_>, cut_off: CutOff) -> fmt::Result {
        f.write_str(", and ")?;
        match cut_off {
            CutOff::Closed if self.is_program => f.write_str("then the program ended"),
            CutOff::Closed => f.write_str("then the server closed the connection"),
            CutOff::Silence(time) => {
                write!(f, "then nothing: timed out after {}", humantime::format_duration(time))
            }
            CutOff::Flood => write!(f, "the {} went on sending other text", self.other_side()),
        }
    }

    fn write_cause(&self, f: &mut fmt::Formatter<'_>, cause: &Cause) -> fmt::Result {
        let other = self.other_side();
        f.write_str("\n  ")?;
        match cause {
            Cause::Banner => f.write_str(
                "That is the banner: add --classic, or begin the transcript with a line of ...",
            ),
            Cause::Echo => {
                write!(f, "The {other} echoes what is typed: turn its echo off (socat: echo=0).")
            }
            Cause::Buffering => f.write_str(
                "Nothing came at all, so it may buffer its output: flush it (python3 -u), or use --run.",
            ),
            Cause::PromptSpace => f.write_str(
                "The space after the prompt differs: mend it before [[, or add --loose-prompts.",
            ),
            Cause::Crash(crash) => write!(f, "The {other} {crash}"),
        }
    }

    /// Says where the lines part, when the eye could miss it.
    fn write_difference(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = self.first_difference();
        let place = format!("\n  They differ at character {}", at + 1);
        match (self.expected.chars().nth(at), self.received.chars().nth(at)) {
            (Some(expected), Some(received)) if !(expected.is_ascii() && received.is_ascii()) => {
                let expected = u32::from(expected);
                let received = u32::from(received);
                write!(f, "{place}: U+{expected:04X} was expected, and U+{received:04X} came.")
            }
            _ if !self.is_long() => Ok(()),
            (None, _) => write!(f, "{place}, where the expected line ends."),
            (_, None) => write!(f, "{place}, where the received line ends."),
            _ => write!(f, "{place}."),
        }
    }

    fn is_long(&self) -> bool {
        [&self.expected, &self.received].iter().any(|line| line.chars().count() > LONGEST_QUOTE)
    }
}

/// Quotes show a missing space, and escapes show what cannot be seen or would steer the terminal.
fn quote(text: &str, from: usize) -> String {
    let escaped = |c: char| {
        let is_visible = is_printable(c) && !c.is_whitespace();
        if is_visible || c == ' ' { c.to_string() } else { c.escape_default().to_string() }
    };
    let shown: String = text.chars().skip(from).take(LONGEST_QUOTE).map(escaped).collect();
    let before = if from > 0 { "…" } else { "" };
    let after = if text.chars().count() > from + LONGEST_QUOTE { "…" } else { "" };
    format!("{before}\"{shown}\"{after}")
}

/// The text begins with the line's number, to follow a file's name and a colon.
impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: mismatch", self.line)?;
        if !self.player.is_empty() {
            write!(f, " for {}", printable(&self.player))?;
        }
        let from = if self.is_long() { self.first_difference().saturating_sub(LEAD_IN) } else { 0 };
        write!(f, "\n  expected: {}", quote(&self.expected, from))?;
        write!(f, "\n  received: {}", quote(&self.received, from))?;
        if let Some(cut_off) = self.cut_off {
            self.write_cut_off(f, cut_off)?;
        }
        match &self.cause {
            Some(cause) => self.write_cause(f, cause),
            // After a wildcard, the two lines' characters are no longer side by side.
            None if self.expected.contains("{{") => Ok(()),
            None => self.write_difference(f),
        }
    }
}
