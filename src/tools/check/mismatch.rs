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
    pub(super) player: Box<str>,
    expected: String,
    received: String,
    /// Why no more was waited for, if the text was right as far as it went.
    cut_off: Option<CutOff>,
    /// All that came after the last answer.
    reply: Box<str>,
    cause: Option<Box<Cause>>,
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
    Banner,
    Echo,
    Buffering,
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
            player: Box::default(),
            expected,
            received,
            cut_off,
            reply: Box::default(),
            cause: None,
            is_program: false,
        }
    }

    /// Looks for the cause in all that came in reply to the last answer.
    pub(super) fn explain(&mut self, typed: Option<&str>, reply: &str) {
        let first_line = reply.trim_start().lines().next().unwrap_or_default();
        let is_echo = typed.is_some_and(|typed| !typed.is_empty() && typed == first_line);
        let has_extra_space = self.received.starts_with(' ')
            && reply.starts_with(&self.received)
            && !self.expected.starts_with(' ');
        let lacks_last_space = self.expected.strip_suffix(' ') == Some(&self.received);
        let cause = match self.cut_off {
            None if self.received.starts_with("This is nimd") => Some(Cause::Banner),
            None if is_echo && typed.is_some_and(|typed| typed.starts_with(&self.received)) => {
                Some(Cause::Echo)
            }
            None if typed.is_some() && has_extra_space => Some(Cause::PromptSpace),
            Some(CutOff::Silence(_)) if lacks_last_space => Some(Cause::PromptSpace),
            Some(CutOff::Silence(_)) if reply.is_empty() => Some(Cause::Buffering),
            _ => None,
        };
        self.cause = Crash::find(reply).map(Cause::Crash).or(cause).map(Box::new);
        self.reply = reply.into();
    }

    /// The other side was a program on a terminal, which may be known to have failed.
    pub fn of_program(mut self, failure: Option<ExitStatus>) -> Self {
        self.cause.take_if(|cause| matches!(**cause, Cause::Buffering));
        let crash = failure.map(|status| Box::new(Cause::Crash(Crash::of(status, &self.reply))));
        Self { cause: crash.or(self.cause), is_program: true, ..self }
    }

    /// Says where the lines part, when the eye could miss it.
    fn write_difference(&self, f: &mut fmt::Formatter<'_>, at: usize) -> fmt::Result {
        let [expected, received] = [&self.expected, &self.received].map(|it| it.chars().nth(at));
        let place = format!("\n  They differ at character {}", at + 1);
        match (expected, received) {
            (Some(expected), Some(received)) if !(expected.is_ascii() && received.is_ascii()) => {
                let [expected, received] = [expected, received].map(u32::from);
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
    let cut = |is_cut| if is_cut { "…" } else { "" };
    format!("{}\"{shown}\"{}", cut(from > 0), cut(text.chars().count() > from + LONGEST_QUOTE))
}

/// Begins with the line's number, to follow a file's name and a colon.
impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.expected.chars().zip(self.received.chars());
        let at = pairs.take_while(|&(expected, received)| stands_for(expected, received)).count();
        let from = if self.is_long() { at.saturating_sub(LEAD_IN) } else { 0 };
        write!(f, "{}: mismatch", self.line)?;
        if !self.player.is_empty() {
            write!(f, " for {}", printable(&self.player))?;
        }
        write!(f, "\n  expected: {}", quote(&self.expected, from))?;
        write!(f, "\n  received: {}", quote(&self.received, from))?;
        let other = if self.is_program { "program" } else { "server" };
        match self.cut_off {
            None => Ok(()),
            Some(CutOff::Closed) if self.is_program => f.write_str(", and then the program ended"),
            Some(CutOff::Closed) => f.write_str(", and then the server closed the connection"),
            Some(CutOff::Silence(time)) => {
                write!(
                    f,
                    ", and then nothing: timed out after {}",
                    humantime::format_duration(time)
                )
            }
            Some(CutOff::Flood) => write!(f, ", and the {other} went on sending other text"),
        }?;
        match self.cause.as_deref() {
            None if self.expected.contains("{{") => Ok(()),
            None => self.write_difference(f, at),
            Some(Cause::Banner) => f.write_str(
                "\n  That is the banner: add --classic, or begin the transcript with a line of ...",
            ),
            Some(Cause::Echo) => {
                write!(f, "\n  The {other} echoes what is typed: turn its echo off (socat: echo=0).")
            }
            Some(Cause::Buffering) => f.write_str(
                "\n  Nothing came at all, so it may buffer its output: flush it (python3 -u), or use --run.",
            ),
            Some(Cause::PromptSpace) => f.write_str(
                "\n  The space after the prompt differs: mend it before [[, or add --loose-prompts.",
            ),
            Some(Cause::Crash(crash)) => write!(f, "\n  The {other} {crash}"),
        }
    }
}
