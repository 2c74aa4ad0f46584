//! Plays a transcript against any server, waiting for each prompt and never for a guessed time.

use super::transcript::{Passage, Transcript};
use std::fmt;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout_at};

/// A server that sends this much without a match is taken never to send one.
const MAX_UNMATCHED: usize = 1024 * 1024;
const LONGEST_QUOTE: usize = 200;

#[derive(Debug)]
pub struct Mismatch {
    line: usize,
    expected: String,
    received: String,
    /// Why no more was waited for, if the text was right as far as it went.
    cut_off: Option<CutOff>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CutOff {
    Closed,
    Silence(Duration),
    Flood,
}

/// How far received text bears a passage out.
enum Verdict<'a> {
    Matches {
        length: usize,
    },
    /// At the passage's line `index`. If `may_yet`, more text could still make it right.
    Differs {
        index: usize,
        received: &'a [u8],
        may_yet: bool,
    },
}

struct Checker<S> {
    stream: S,
    /// Not yet matched, and without the CR and NUL of any line end.
    received: Vec<u8>,
    patience: Duration,
    is_closed: bool,
}

pub async fn check(
    transcript: &Transcript,
    stream: impl AsyncRead + AsyncWrite + Unpin,
    patience: Duration,
) -> Result<(), Mismatch> {
    let mut checker = Checker { stream, received: Vec::new(), patience, is_closed: false };
    let mut after_prompt = false;
    for (index, passage) in transcript.passages.iter().enumerate() {
        checker.expect(passage, after_prompt, index + 1 == transcript.passages.len()).await?;
        after_prompt = passage.typed.is_some();
        if let Some(typed) = &passage.typed {
            // If this fails, the next line expected shows it.
            let _ = tokio::time::timeout(
                patience,
                checker.stream.write_all(format!("{typed}\n").as_bytes()),
            )
            .await;
        }
    }
    Ok(())
}

impl<S: AsyncRead + Unpin> Checker<S> {
    async fn expect(
        &mut self,
        passage: &Passage,
        mut after_prompt: bool,
        is_last: bool,
    ) -> Result<(), Mismatch> {
        let deadline = Instant::now() + self.patience;
        // After `...`, the attempt that got furthest is the one worth showing.
        let mut nearest: Option<(usize, Vec<u8>)> = None;
        let cut_off = loop {
            // A server may end its prompts' lines, as with --prompt-newline.
            if !self.received.is_empty()
                && std::mem::take(&mut after_prompt)
                && self.received[0] == b'\n'
                && !passage.lines[0].text.is_empty()
            {
                self.received.remove(0);
            }
            let (index, received, may_yet) =
                match judge(passage, &self.received, self.is_closed, is_last) {
                    Verdict::Matches { length } => {
                        self.received.drain(..length);
                        return Ok(());
                    }
                    Verdict::Differs { index, received, may_yet } => (index, received, may_yet),
                };
            if nearest
                .as_ref()
                .is_none_or(|(best, _)| index > *best || index == *best && !received.is_empty())
            {
                nearest = Some((index, received.to_vec()));
            }
            let first_line_end = self.received.iter().position(|&byte| byte == b'\n');
            match first_line_end.filter(|_| !may_yet) {
                _ if !may_yet && !passage.after_skip => break None,
                Some(end) => drop(self.received.drain(..=end)),
                None => {
                    if let Err(cut_off) = self.read_more(deadline).await {
                        break Some(cut_off);
                    }
                }
            }
        };
        let (index, received) = nearest.unwrap_or_default();
        let (expected, received) =
            (&passage.lines[index], String::from_utf8_lossy(&received).into_owned());
        Err(Mismatch { line: expected.number, expected: expected.text.clone(), received, cut_off })
    }

    /// The close itself counts as more to judge, once: it ends the last line.
    async fn read_more(&mut self, deadline: Instant) -> Result<(), CutOff> {
        let mut chunk = [0; 4096];
        match () {
            () if self.is_closed => return Err(CutOff::Closed),
            () if self.received.len() > MAX_UNMATCHED || Instant::now() > deadline => {
                return Err(CutOff::Flood);
            }
            () => {}
        }
        let read = timeout_at(deadline, self.stream.read(&mut chunk)).await;
        let length = read.map_err(|_| CutOff::Silence(self.patience))?.unwrap_or(0);
        self.is_closed = length == 0;
        self.received.extend(chunk[..length].iter().filter(|&&byte| byte != b'\r' && byte != 0));
        Ok(())
    }
}

fn judge<'a>(passage: &Passage, all: &'a [u8], is_closed: bool, is_last: bool) -> Verdict<'a> {
    let mut length = 0;
    for (index, line) in passage.lines.iter().enumerate() {
        let (expected, rest) = (line.text.as_bytes(), &all[length..]);
        let end = rest.iter().position(|&byte| byte == b'\n');
        let received = &rest[..end.unwrap_or(rest.len())];
        let is_final = index + 1 == passage.lines.len();
        let is_prompt = is_final && passage.typed.is_some();
        if is_prompt && rest.starts_with(expected) {
            return Verdict::Matches { length: length + expected.len() };
        }
        let is_same = !is_prompt && received.trim_ascii_end() == expected;
        // A transcript may stop at a prompt that it does not answer.
        let is_whole =
            end.is_some() || is_final && is_last && (is_closed || received.ends_with(b" "));
        if !(is_same && is_whole) {
            let may_yet = end.is_none() && (is_same || expected.starts_with(received));
            return Verdict::Differs { index, received, may_yet };
        }
        length += received.len() + usize::from(end.is_some());
    }
    Verdict::Matches { length }
}

/// Begins with the line's number, to follow a file's name and a colon.
impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Quotes show a missing space, and escapes keep the server's bytes from the terminal.
        let quote = |text: &str| {
            let escaped = |c: char| {
                if crate::text::is_printable(c) {
                    c.to_string()
                } else {
                    c.escape_default().to_string()
                }
            };
            format!("\"{}\"", text.chars().take(LONGEST_QUOTE).map(escaped).collect::<String>())
        };
        write!(
            f,
            "{}: mismatch\n  expected: {}\n  received: {}",
            self.line,
            quote(&self.expected),
            quote(&self.received)
        )?;
        match self.cut_off {
            None if self.received.starts_with("This is nimd") => f.write_str(
                "\n  That is the banner: add --classic, or begin the transcript with a line of ...",
            ),
            None => Ok(()),
            Some(CutOff::Closed) => f.write_str(", and then the server closed the connection"),
            Some(CutOff::Silence(time)) => write!(
                f,
                ", and then nothing: timed out after {}",
                humantime::format_duration(time)
            ),
            Some(CutOff::Flood) => f.write_str(", and the server went on sending other text"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The server says all of `screen` at once, or a byte at a time, and then falls silent.
    async fn outcome(transcript: &str, screen: &'static str) -> Result<(), String> {
        let mut outcomes = Vec::new();
        for at_once in [true, false] {
            let (client, mut server) = tokio::io::duplex(4096);
            tokio::spawn(async move {
                for piece in screen.as_bytes().chunks(if at_once { screen.len() } else { 1 }) {
                    let _ = server.write_all(piece).await;
                    tokio::time::sleep(Duration::from_millis(1)).await;
                }
                std::future::pending::<()>().await;
            });
            outcomes
                .push(check(&transcript.parse().unwrap(), client, Duration::from_secs(1)).await);
        }
        let lines: Vec<_> =
            outcomes.iter().map(|outcome| outcome.as_ref().err().map(|wrong| wrong.line)).collect();
        assert_eq!(lines[0], lines[1], "the verdict depends on how the text arrives");
        outcomes.swap_remove(0).map_err(|mismatch| mismatch.to_string())
    }

    #[tokio::test(start_paused = true)]
    async fn matching_screens() {
        for (transcript, screen) in [
            ("Hi\n\nMove? [[1]]\nBye", "Hi \r\n\r\nMove? Bye\r\nignored"),
            ("Move? [[1]]\nBye", "Move? \nBye\n"),
            ("...\nPiles\nO\n...\nnimd>", "Hi\nPiles\nOO\nPiles\nO\nx\nnimd> "),
            ("Waiting\n[[cancel]]\nStopped.", "Waiting\nStopped.\n"),
        ] {
            assert_eq!(outcome(transcript, screen).await, Ok(()), "{transcript}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_mismatch_shows_expected_beside_received() {
        for (transcript, screen, report) in [
            (
                "# note\nHi\nBye",
                "Hi\nBy\u{1b}e\n",
                "3: mismatch\n  expected: \"Bye\"\n  received: \"By\\u{1b}e\"",
            ),
            ("I win", "I win!\n", "received: \"I win!\""),
            ("Move? [[1]]", "Move?", "\"Move?\", and then nothing: timed out after 1s"),
            (
                "...\nPiles\nO",
                "Piles\nOO\nBye\n",
                "3: mismatch\n  expected: \"O\"\n  received: \"OO\"",
            ),
        ] {
            let error = outcome(transcript, screen).await.unwrap_err();
            assert!(error.contains(report), "{error}");
        }
    }
}
