//! Writes messages into a buffer, as text or as JSON Lines.

use super::message::{Farewell, Message};
use bytes::{BufMut, BytesMut};
use serde::Serialize;
use std::fmt::{self, Display, Write};

/// Holds most replies, and is small enough for the allocator's fastest path.
const REPLY_CAPACITY: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Socket,
    /// `nimd play`.
    Terminal,
    /// A person whose page reads JSON.
    Browser,
}

pub struct Screen {
    pub client: Client,
    pub bot: bool,
    prompt_newline: bool,
    /// A prompt has left the cursor in the middle of a line.
    mid_line: bool,
    /// Nothing has been written below the last prompt.
    prompt_is_last: bool,
    buffer: BytesMut,
}

#[derive(Serialize)]
struct WithText<'a, M> {
    #[serde(flatten)]
    message: &'a M,
    text: String,
}

impl Screen {
    pub fn new(client: Client, prompt_newline: bool) -> Self {
        let buffer = BytesMut::new();
        Self { client, bot: false, prompt_newline, mid_line: false, prompt_is_last: false, buffer }
    }

    pub fn is_json(&self) -> bool {
        self.bot || self.client == Client::Browser
    }

    /// Whether a person would have to look up the screen for the question.
    pub fn has_buried_prompt(&self) -> bool {
        !self.prompt_is_last && !self.is_json()
    }

    pub fn len(&self) -> usize {
        self.buffer.len()
    }

    /// Leaves no buffer behind, so an idle player has none.
    pub fn take(&mut self) -> BytesMut {
        std::mem::take(&mut self.buffer)
    }

    /// The player's own terminal has ended the line, on echoing their Enter.
    pub fn note_answer(&mut self) {
        self.mid_line = false;
    }

    /// A script's input is not echoed, so a line that a prompt began is still open.
    pub fn switch_to_json(&mut self) {
        if !self.is_json() && !self.prompt_newline {
            self.end_line();
        }
        self.bot = true;
    }

    /// A message with no text takes up no line.
    pub fn say(&mut self, message: &(impl Display + Serialize)) {
        if self.write(message) {
            self.end_line();
        }
    }

    pub fn ask(&mut self, prompt: &(impl Display + Serialize)) {
        self.write(prompt);
        if self.prompt_newline || self.is_json() {
            self.end_line();
        } else {
            self.mid_line = true;
        }
        self.prompt_is_last = true;
    }

    pub fn say_goodbye(&mut self, reason: Farewell, classic: bool) {
        self.say(&Message::Goodbye { reason });
        if self.client == Client::Socket && !self.bot && !classic {
            self.put("(If nc stays open, press Ctrl-C to leave it.)");
            self.end_line();
        }
    }

    /// Returns whether anything was written.
    fn write(&mut self, message: &(impl Display + Serialize)) -> bool {
        let before = self.buffer.len();
        if self.buffer.capacity() == 0 {
            self.buffer = BytesMut::with_capacity(REPLY_CAPACITY);
        }
        let is_written = if self.is_json() {
            let with_text = WithText { message, text: message.to_string() };
            serde_json::to_writer((&mut self.buffer).writer(), &with_text).is_ok()
        } else {
            write!(self, "{message}").is_ok()
        };
        debug_assert!(is_written, "every message is an object, and memory takes any write");
        self.buffer.len() > before
    }

    fn put(&mut self, text: &str) {
        if !text.is_empty() {
            if self.mid_line {
                self.end_line();
            }
            self.prompt_is_last = false;
            self.buffer.extend_from_slice(text.as_bytes());
        }
    }

    fn end_line(&mut self) {
        self.mid_line = false;
        self.buffer.extend_from_slice(if self.client == Client::Socket { b"\r\n" } else { b"\n" });
    }
}

/// Wording ends its lines with LF, and the screen gives each client the ending it needs.
impl Write for Screen {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let Some(end) = memchr::memchr(b'\n', text.as_bytes()) {
            self.put(&text[..end]);
            self.end_line();
            text = &text[end + 1..];
        }
        self.put(text);
        Ok(())
    }
}

/// The one line for a client that is turned away before it has a dialogue.
pub fn parting_words(client: Client, reason: Farewell) -> BytesMut {
    let mut screen = Screen::new(client, false);
    screen.say(&Message::Goodbye { reason });
    screen.take()
}
