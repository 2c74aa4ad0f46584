//! One player's connection: it reads until a passage matches, and types the answer.

use super::comparison::{Comparison, compare};
use super::mismatch::{CutOff, Mismatch};
use super::pattern::{Captures, Pattern};
use super::transcript::Passage;
use encoding_rs::{Decoder, UTF_8};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout, timeout_at};

/// A server that sends this much without a match is taken never to send one.
const MAX_UNMATCHED: usize = 1024 * 1024;
/// After a mismatch, how long to listen for the rest of an error.
const LAST_WORDS: Duration = Duration::from_millis(300);
/// No more than about this much is kept to explain a mismatch.
const MAX_REPLY: usize = 64 * 1024;

pub struct Connection<S> {
    stream: S,
    decoder: Decoder,
    /// What has come and is not yet matched, without the CR and NUL of any line end.
    unmatched: String,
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
    /// The first line of the passage that did not match.
    index: usize,
    received: String,
}

impl NearestMiss {
    fn consider(&mut self, index: usize, received: &str) {
        let got_further = index > self.index;
        let is_as_good_and_later = index == self.index && !received.is_empty();
        if got_further || is_as_good_and_later {
            *self = Self { index, received: received.to_owned() };
        }
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> Connection<S> {
    pub fn new(stream: S, has_loose_prompts: bool, patience: Duration) -> Self {
        Self {
            stream,
            decoder: UTF_8.new_decoder_without_bom_handling(),
            unmatched: String::new(),
            reply: String::new(),
            typed: None,
            patience,
            has_loose_prompts,
            is_closed: false,
        }
    }

    /// A failure is not reported here, since the next line that is expected will show it.
    pub async fn send(&mut self, line: &str) {
        let line = format!("{line}\n");
        let _ = timeout(self.patience, self.stream.write_all(line.as_bytes())).await;
    }

    /// Types what the passage says to, if it ends at a prompt.
    pub async fn answer(&mut self, passage: &Passage, captures: &Captures) {
        self.typed = passage.typed.as_ref().map(|typed| Pattern::new(typed, captures).text());
        if let Some(typed) = self.typed.clone() {
            self.reply.clone_from(&self.unmatched);
            self.send(&typed).await;
        }
    }

    /// Reads until the passage has matched, or cannot. `ends_turn` is as for [`compare`].
    pub async fn expect(
        &mut self,
        passage: &Passage,
        captures: &mut Captures,
        ends_turn: bool,
    ) -> Result<(), Box<Mismatch>> {
        let deadline = Instant::now() + self.patience;
        let mut spare_lines = self.spare_empty_lines(passage);
        let mut nearest = NearestMiss::default();
        let cut_off = loop {
            if self.has_loose_prompts && self.typed.is_some() {
                self.unmatched = self.unmatched.trim_start_matches(' ').to_owned();
            }
            if spare_lines > 0 && self.has_more_empty_lines_than(passage) {
                self.drop_first_line();
                spare_lines -= 1;
                continue;
            }
            match compare(passage, captures, &self.unmatched, self.is_closed, ends_turn) {
                Comparison::Matches { length, captures: all } => {
                    *captures = all;
                    self.unmatched.drain(..length);
                    return Ok(());
                }
                Comparison::Differs { index, received, may_yet_match } => {
                    nearest.consider(index, received);
                    if !may_yet_match && !passage.after_skip {
                        break None;
                    }
                    // After `...`, the passage may begin at any later line.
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
        let expected = Pattern::new(&line.text, captures).text();
        let mut mismatch = Mismatch::new(line.number, expected, nearest.received, cut_off);
        self.read_last_words().await;
        mismatch.explain(self.typed.as_deref(), &self.reply);
        Err(Box::new(mismatch))
    }

    /// Returns how many more empty lines than the transcript has may come before the passage.
    fn spare_empty_lines(&self, passage: &Passage) -> usize {
        if passage.after_name {
            usize::MAX
        } else if self.typed.is_some() {
            // A server may end its prompts' lines, as with --prompt-newline.
            1
        } else {
            0
        }
    }

    fn has_more_empty_lines_than(&self, passage: &Passage) -> bool {
        let expected = passage.lines.iter().take_while(|line| line.text.is_empty()).count();
        let lines = self.unmatched.split_inclusive('\n');
        let mut empty = lines.take_while(|line| line.ends_with('\n') && line.trim().is_empty());
        empty.nth(expected).is_some()
    }

    /// Returns false if no line has been received whole.
    fn drop_first_line(&mut self) -> bool {
        let Some(end) = self.unmatched.find('\n') else { return false };
        self.unmatched.drain(..=end);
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
        if self.unmatched.len() > MAX_UNMATCHED || Instant::now() > deadline {
            return Err(CutOff::Flood);
        }
        let length = match timeout_at(deadline, self.stream.read(&mut chunk)).await {
            Ok(Ok(length)) => length,
            // A reset, or the end of a program's terminal, is one more way to close.
            Ok(Err(_)) => 0,
            Err(_elapsed) => return Err(CutOff::Silence(self.patience)),
        };
        self.is_closed = length == 0;
        // A byte becomes at most three, and a few may be left from the last read.
        let mut text = String::with_capacity(3 * length + 16);
        let _ = self.decoder.decode_to_string(&chunk[..length], &mut text, self.is_closed);
        text.retain(|c| c != '\r' && c != '\0');
        self.unmatched.push_str(&text);
        if self.reply.len() > MAX_REPLY {
            self.reply.clear();
        }
        self.reply.push_str(&text);
        Ok(())
    }
}
