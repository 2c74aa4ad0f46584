//! Writes messages into a buffer, as text or as JSON Lines.

use super::message::{Client, Farewell, Message};
use super::text_buffer::{TextBuffer, Wording};
use crate::room::ResumeCode;
use bytes::{BufMut, BytesMut};
use serde::Serialize;
use std::fmt;

/// Holds most replies, and is small enough for the allocator's fast path.
const USUAL_REPLY: usize = 1000;

pub struct MessageWriter {
    pub client: Client,
    pub bot: bool,
    prompt_newline: bool,
    /// A prompt has left the cursor in the middle of a line.
    mid_line: bool,
    /// Nothing has been written below the last prompt.
    prompt_is_last: bool,
    /// Something was written while the player may have been typing at a prompt.
    has_cut_in: bool,
    out: TextBuffer,
}

#[derive(Serialize)]
struct WithText<'a, M> {
    #[serde(flatten)]
    message: &'a M,
    text: &'a str,
}

impl MessageWriter {
    pub fn new(client: Client, prompt_newline: bool) -> Self {
        let out = TextBuffer::new(client == Client::Socket);
        Self {
            client,
            bot: false,
            prompt_newline,
            mid_line: false,
            prompt_is_last: false,
            has_cut_in: false,
            out,
        }
    }

    pub fn is_json(&self) -> bool {
        self.bot || self.client == Client::Browser
    }

    /// Whether a person would have to look up the screen for the question.
    pub fn has_buried_prompt(&self) -> bool {
        !self.prompt_is_last && !self.is_json()
    }

    pub fn take_cut_in(&mut self) -> bool {
        std::mem::take(&mut self.has_cut_in)
    }

    pub fn len(&self) -> usize {
        self.out.bytes.len()
    }

    /// Leaves no buffer behind, so an idle player has none.
    pub fn take(&mut self) -> BytesMut {
        std::mem::take(&mut self.out.bytes)
    }

    /// The player's own terminal has ended the line, on echoing their Enter.
    pub fn note_answer(&mut self) {
        self.mid_line = false;
    }

    /// A script's input is not echoed, so a line that a prompt began is still open.
    pub fn switch_to_json(&mut self) {
        if !self.is_json() && !self.prompt_newline {
            self.out.end_line();
        }
        self.bot = true;
    }

    /// A message with no text takes up no line.
    #[inline(always)]
    pub fn say(&mut self, message: &(impl Wording + Serialize)) {
        if self.write(message) {
            self.out.end_line();
        }
    }

    #[inline(always)]
    pub fn ask(&mut self, prompt: &(impl Wording + Serialize)) {
        self.write(prompt);
        self.mid_line = !self.prompt_newline && !self.is_json();
        self.prompt_is_last = true;
        if !self.mid_line {
            self.out.end_line();
        }
    }

    pub fn say_goodbye(&mut self, reason: Farewell, resume: Option<ResumeCode>, classic: bool) {
        self.say(&Message::Goodbye { reason, resume });
        if self.client == Client::Socket && !self.bot && !classic {
            self.out.put("(If nc stays open, press Ctrl-C to leave it.)").end_line();
        }
    }

    /// Begins on a line of its own. Returns whether there was anything to write.
    #[inline(always)]
    fn write(&mut self, message: &(impl Wording + Serialize)) -> bool {
        if self.out.bytes.capacity() == 0 {
            self.out.bytes = BytesMut::with_capacity(USUAL_REPLY);
        }
        let before = self.len();
        if self.mid_line {
            self.out.end_line();
        }
        let start = self.len();
        let outcome = if self.is_json() {
            self.write_json(message)
        } else {
            write_text(message, &mut self.out, true)
        };
        debug_assert!(outcome.is_ok(), "every message is an object, and memory takes any write");
        if self.len() == start {
            self.out.bytes.truncate(before);
            return false;
        }
        self.has_cut_in |= self.mid_line;
        (self.mid_line, self.prompt_is_last) = (false, false);
        true
    }

    /// Kept out of line, so that the path of plain text stays short.
    #[inline(never)]
    fn write_json(&mut self, message: &(impl Wording + Serialize)) -> fmt::Result {
        let mut text = TextBuffer::new(false);
        // A page wraps text to its own width.
        write_text(message, &mut text, self.client != Client::Browser)?;
        let with_text = WithText { message, text: &String::from_utf8_lossy(&text.bytes) };
        serde_json::to_writer((&mut self.out.bytes).writer(), &with_text).map_err(|_| fmt::Error)
    }
}

#[inline(always)]
fn write_text(message: &impl Wording, out: &mut TextBuffer, may_wrap: bool) -> fmt::Result {
    let start = out.bytes.len();
    message.word(out)?;
    if may_wrap && message.is_prose() { out.wrap_from(start) } else { Ok(()) }
}

/// The one line for a client that is turned away before it has a dialogue.
pub fn parting_words(client: Client, reason: Farewell) -> BytesMut {
    let mut writer = MessageWriter::new(client, false);
    writer.say(&Message::Goodbye { reason, resume: None });
    writer.take()
}
