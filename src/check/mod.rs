//! Plays a transcript against any server, waiting for each prompt and never for a guessed time.

mod mismatch;
mod pattern;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod transcript;

pub use mismatch::Mismatch;
pub use transcript::Transcript;

use encoding_rs::{Decoder, UTF_8};
use mismatch::CutOff;
use pattern::{Names, Pattern};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout, timeout_at};
use transcript::Passage;

/// A server that sends this much without a match is taken never to send one.
const MAX_UNMATCHED: usize = 1024 * 1024;
/// After a mismatch, how long to listen for the rest of an error.
const LAST_WORDS: Duration = Duration::from_millis(300);
const MAX_LAST_WORDS: usize = 64 * 1024;

/// How much of a passage the received text matches.
enum Verdict<'a> {
    Matches {
        length: usize,
        names: Names,
    },
    /// At the passage's line `index`. If `may_yet`, more text could still make it right.
    Differs {
        index: usize,
        received: &'a str,
        may_yet: bool,
    },
}

/// One player's connection.
struct Checker<S> {
    stream: S,
    decoder: Decoder,
    /// Not yet matched, and without the CR and NUL of any line end.
    received: String,
    /// The end of all that came since the last answer, matched or not.
    reply: String,
    /// The answer to the last passage, if that was a prompt.
    typed: Option<String>,
    patience: Duration,
    has_loose_prompts: bool,
    is_closed: bool,
}

/// Plays a transcript on one stream. Any player but the first finds their connection closed.
pub async fn check(
    transcript: &Transcript,
    stream: impl AsyncRead + AsyncWrite + Unpin,
    patience: Duration,
) -> Result<(), Mismatch> {
    let mut stream = Some(stream);
    let connect = async || stream.take().ok_or(());
    check_players(transcript, connect, patience).await.unwrap_or_else(|()| {
        let passages = &transcript.passages;
        let other = passages.iter().find(|it| it.player != passages[0].player);
        let line = &other.unwrap_or(&passages[0]).lines[0];
        Err(Mismatch::new(line.number, line.text.clone(), String::new(), Some(CutOff::Closed)))
    })
}

/// Plays a transcript from top to bottom, connecting each player when their first line is due.
pub async fn check_players<S: AsyncRead + AsyncWrite + Unpin, E>(
    transcript: &Transcript,
    mut connect: impl AsyncFnMut() -> Result<S, E>,
    patience: Duration,
) -> Result<Result<(), Mismatch>, E> {
    let mut checkers: Vec<_> = transcript.players.iter().map(|_| None).collect();
    let mut names = Names::new();
    for (index, passage) in transcript.passages.iter().enumerate() {
        let checker = match &mut checkers[passage.player] {
            Some(checker) => checker,
            unconnected => unconnected.insert(Checker::new(connect().await?, transcript, patience)),
        };
        if let Some(line) = &passage.sign_in {
            checker.send(line).await;
        }
        let next = transcript.passages.get(index + 1);
        let is_last = next.is_none_or(|next| next.player != passage.player);
        if let Err(mut mismatch) = checker.expect(passage, &mut names, is_last).await {
            mismatch.player = transcript.players[passage.player].as_str().into();
            checker.read_last_words().await;
            mismatch.explain(checker.typed.as_deref(), &checker.reply);
            return Ok(Err(mismatch));
        }
        checker.typed = passage.typed.as_ref().map(|typed| Pattern::new(typed, &names).text());
        if let Some(typed) = checker.typed.clone() {
            checker.reply.clone_from(&checker.received);
            checker.send(&typed).await;
        }
    }
    Ok(Ok(()))
}

impl<S: AsyncRead + AsyncWrite + Unpin> Checker<S> {
    fn new(stream: S, transcript: &Transcript, patience: Duration) -> Self {
        Self {
            stream,
            decoder: UTF_8.new_decoder_without_bom_handling(),
            received: String::new(),
            reply: String::new(),
            typed: None,
            patience,
            has_loose_prompts: transcript.has_loose_prompts,
            is_closed: false,
        }
    }

    /// If this fails, the next line expected shows it.
    async fn send(&mut self, line: &str) {
        let line = format!("{line}\n");
        let _ = timeout(self.patience, self.stream.write_all(line.as_bytes())).await;
    }

    async fn expect(
        &mut self,
        passage: &Passage,
        names: &mut Names,
        is_last: bool,
    ) -> Result<(), Mismatch> {
        let deadline = Instant::now() + self.patience;
        // A server may end its prompts' lines, as with --prompt-newline, so one more empty line
        // than the transcript has may follow an answer.
        let empty_lines = passage.lines.iter().take_while(|line| line.text.is_empty()).count();
        let mut spare_line_ends = match passage.after_name {
            true => usize::MAX,
            false => usize::from(self.typed.is_some()),
        };
        // After `...`, the attempt that got furthest is the one worth showing.
        let mut nearest: Option<(usize, String)> = None;
        let cut_off = loop {
            if self.has_loose_prompts && self.typed.is_some() {
                self.received = self.received.trim_start_matches(' ').to_owned();
            }
            let is_empty = |line: &&str| line.ends_with('\n') && line.trim().is_empty();
            if spare_line_ends > 0
                && self
                    .received
                    .split_inclusive('\n')
                    .take_while(is_empty)
                    .nth(empty_lines)
                    .is_some()
                && let Some(end) = self.received.find('\n')
            {
                self.received.drain(..=end);
                spare_line_ends -= 1;
                continue;
            }
            let (index, received, may_yet) =
                match judge(passage, names, &self.received, self.is_closed, is_last) {
                    Verdict::Matches { length, names: all } => {
                        *names = all;
                        self.received.drain(..length);
                        return Ok(());
                    }
                    Verdict::Differs { index, received, may_yet } => (index, received, may_yet),
                };
            if nearest
                .as_ref()
                .is_none_or(|(best, _)| index > *best || index == *best && !received.is_empty())
            {
                nearest = Some((index, received.to_owned()));
            }
            match self.received.find('\n').filter(|_| !may_yet) {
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
        let line = &passage.lines[index];
        Err(Mismatch::new(line.number, Pattern::new(&line.text, names).text(), received, cut_off))
    }

    async fn read_last_words(&mut self) {
        let deadline = Instant::now() + LAST_WORDS;
        while self.read_more(deadline).await.is_ok() {}
    }

    /// The first read of a closed stream succeeds, because the close ends the last line.
    async fn read_more(&mut self, deadline: Instant) -> Result<(), CutOff> {
        let mut chunk = [0; 4096];
        if self.is_closed {
            return Err(CutOff::Closed);
        }
        if self.received.len() > MAX_UNMATCHED || Instant::now() > deadline {
            return Err(CutOff::Flood);
        }
        let read = timeout_at(deadline, self.stream.read(&mut chunk)).await;
        let length = read.map_err(|_| CutOff::Silence(self.patience))?.unwrap_or(0);
        self.is_closed = length == 0;
        // A byte becomes at most three, and a few may be left from the last read.
        let mut text = String::with_capacity(3 * length + 16);
        let _ = self.decoder.decode_to_string(&chunk[..length], &mut text, self.is_closed);
        text.retain(|c| c != '\r' && c != '\0');
        self.received.push_str(&text);
        if self.reply.len() > MAX_LAST_WORDS {
            self.reply.clear();
        }
        self.reply.push_str(&text);
        Ok(())
    }
}

fn judge<'a>(
    passage: &Passage,
    known: &Names,
    all: &'a str,
    is_closed: bool,
    is_last: bool,
) -> Verdict<'a> {
    let (mut length, mut names) = (0, known.clone());
    for (index, line) in passage.lines.iter().enumerate() {
        let (expected, rest) = (Pattern::new(&line.text, &names), &all[length..]);
        let end = rest.find('\n');
        let received = &rest[..end.unwrap_or(rest.len())];
        let is_final = index + 1 == passage.lines.len();
        let is_prompt = is_final && passage.typed.is_some();
        let found =
            expected.find(if is_prompt { received } else { received.trim_end() }, !is_prompt);
        // A player's part may stop at a prompt that it does not answer.
        let is_at_prompt = received.ends_with(' ') && !expected.ends_in_wildcard();
        let is_whole = end.is_some() || is_final && is_last && (is_closed || is_at_prompt);
        match found {
            Some(found) if is_prompt || is_whole => {
                names.extend(found.names);
                let whole_line = received.len() + usize::from(end.is_some());
                length += if is_prompt { found.length } else { whole_line };
            }
            found => {
                let may_yet = end.is_none() && (found.is_some() || expected.could_begin(received));
                return Verdict::Differs { index, received, may_yet };
            }
        }
    }
    Verdict::Matches { length, names }
}

#[cfg(test)]
mod tests;
