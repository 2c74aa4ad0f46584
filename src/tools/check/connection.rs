//! One player's connection: it reads until a passage matches, and types the answer.

use super::mismatch::{CutOff, Mismatch};
use super::pattern::{Names, Pattern};
use super::transcript::{Passage, Transcript};
use super::verdict::{Verdict, judge};
use encoding_rs::{Decoder, UTF_8};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout, timeout_at};

/// A server that sends this much without a match is taken never to send one.
const MAX_UNMATCHED: usize = 1024 * 1024;
/// After a mismatch, how long to listen for the rest of an error.
const LAST_WORDS: Duration = Duration::from_millis(300);
const MAX_LAST_WORDS: usize = 64 * 1024;

/// One player's connection.
pub struct Connection<S> {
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

/// Of the attempts to match a passage after `...`, the one that got furthest.
#[derive(Default)]
struct NearestMiss {
    index: usize,
    received: String,
}

impl<S: AsyncRead + AsyncWrite + Unpin> Connection<S> {
    pub fn new(stream: S, transcript: &Transcript, patience: Duration) -> Self {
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
    pub async fn send(&mut self, line: &str) {
        let line = format!("{line}\n");
        let _ = timeout(self.patience, self.stream.write_all(line.as_bytes())).await;
    }

    /// Types what the passage says to, if it ends at a prompt.
    pub async fn answer(&mut self, passage: &Passage, names: &Names) {
        self.typed = passage.typed.as_ref().map(|typed| Pattern::new(typed, names).text());
        if let Some(typed) = self.typed.clone() {
            self.reply.clone_from(&self.received);
            self.send(&typed).await;
        }
    }

    /// Reads until the passage has matched, or cannot. `ends_turn` is as for [`judge`].
    pub async fn expect(
        &mut self,
        passage: &Passage,
        names: &mut Names,
        ends_turn: bool,
    ) -> Result<(), Mismatch> {
        let deadline = Instant::now() + self.patience;
        // A server may end its prompts' lines, as with --prompt-newline, so one more empty line
        // than the transcript has may follow an answer.
        let mut spare_lines =
            if passage.after_name { usize::MAX } else { usize::from(self.typed.is_some()) };
        let mut nearest = NearestMiss::default();
        let cut_off = loop {
            if self.has_loose_prompts && self.typed.is_some() {
                self.received = self.received.trim_start_matches(' ').to_owned();
            }
            if spare_lines > 0 && self.has_more_empty_lines_than(passage) {
                self.drop_first_line();
                spare_lines -= 1;
                continue;
            }
            match judge(passage, names, &self.received, self.is_closed, ends_turn) {
                Verdict::Matches { length, names: all } => {
                    *names = all;
                    self.received.drain(..length);
                    return Ok(());
                }
                Verdict::Differs { index, received, may_yet_match } => {
                    if index > nearest.index || index == nearest.index && !received.is_empty() {
                        nearest = NearestMiss { index, received: received.to_owned() };
                    }
                    if !may_yet_match && !passage.after_skip {
                        break None;
                    }
                    if !may_yet_match && self.drop_first_line() {
                        continue;
                    }
                }
            }
            if let Err(cut_off) = self.read_more(deadline).await {
                break Some(cut_off);
            }
        };
        let line = &passage.lines[nearest.index];
        let expected = Pattern::new(&line.text, names).text();
        let mut mismatch = Mismatch::new(line.number, expected, nearest.received, cut_off);
        self.read_last_words().await;
        mismatch.explain(self.typed.as_deref(), &self.reply);
        Err(mismatch)
    }

    fn has_more_empty_lines_than(&self, passage: &Passage) -> bool {
        let expected = passage.lines.iter().take_while(|line| line.text.is_empty()).count();
        let lines = self.received.split_inclusive('\n');
        let mut empty = lines.take_while(|line| line.ends_with('\n') && line.trim().is_empty());
        empty.nth(expected).is_some()
    }

    /// Returns false if no line has been received whole.
    fn drop_first_line(&mut self) -> bool {
        let Some(end) = self.received.find('\n') else { return false };
        self.received.drain(..=end);
        true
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
