//! Writes messages into a buffer, as text or as JSON Lines.

use super::message::{Client, Farewell, Message};
use super::wording::Captions;
use super::wrap::wrap_from;
use memchr::memchr_iter;
use serde::Serialize;
use std::fmt;

/// Holds most replies, which are written a few words at a time and would otherwise grow six times.
const USUAL_REPLY: usize = 512;

/// A message, which is serialized for a program and worded for a person.
pub trait Wording: Serialize {
    /// Writes the text, with LF between its lines and none after the last.
    fn write_text(&self, f: &mut impl fmt::Write) -> fmt::Result;

    /// Whether it is for people alone, so that its long lines may be wrapped.
    fn is_prose(&self) -> bool;

    /// The words that the play page shows for it, besides its text.
    fn captions(&self) -> Option<Captions> {
        None
    }
}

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
    /// Lines end in LF here, whatever the client.
    out: String,
}

#[derive(Serialize)]
struct WithText<'a, M> {
    #[serde(flatten)]
    message: &'a M,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    captions: Option<Captions>,
}

impl MessageWriter {
    pub fn new(client: Client, prompt_newline: bool) -> Self {
        Self {
            client,
            bot: false,
            prompt_newline,
            mid_line: false,
            prompt_is_last: false,
            has_cut_in: false,
            out: String::new(),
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
        self.out.len()
    }

    /// What has been written, with CR LF for a socket. No buffer is kept, so an idle player has none.
    pub fn take(&mut self) -> String {
        with_line_ends_for(self.client, std::mem::take(&mut self.out))
    }

    /// Notes that the cursor is on a new line, because the terminal echoed the player's Enter.
    pub fn note_answer(&mut self) {
        self.mid_line = false;
    }

    /// Moves the cursor below a prompt whose answer was typed, and echoed, before it was asked.
    pub fn end_prompt_line(&mut self) {
        if self.mid_line {
            self.out.push('\n');
            self.mid_line = false;
        }
    }

    /// Ends the prompt's line first, because a script's Enter is not echoed and has not ended it.
    pub fn switch_to_json(&mut self) {
        if !self.is_json() && !self.prompt_newline {
            self.out.push('\n');
        }
        self.bot = true;
    }

    /// Writes a message and a line end, or nothing if the message has no text.
    pub fn say(&mut self, message: &impl Wording) {
        if self.write(message) {
            self.out.push('\n');
        }
    }

    pub fn ask(&mut self, prompt: &impl Wording) {
        self.write(prompt);
        self.mid_line = !self.prompt_newline && !self.is_json();
        self.prompt_is_last = true;
        if !self.mid_line {
            self.out.push('\n');
        }
    }

    /// Writes a frame of the board, which leaves the cursor in the middle of a line.
    pub fn paint(&mut self, frame: &str) {
        self.out.push_str(frame);
        self.mid_line = true;
        self.prompt_is_last = false;
    }

    pub fn say_goodbye(&mut self, goodbye: &Message<'_>, classic: bool) {
        self.say(goodbye);
        if self.client == Client::Socket && !self.bot && !classic {
            self.out.push_str("(If nc stays open, press Ctrl-C to leave it.)\n");
        }
    }

    /// Begins on a line of its own. Returns whether there was anything to write.
    fn write(&mut self, message: &impl Wording) -> bool {
        let before = self.len();
        if before == 0 {
            self.out = String::with_capacity(USUAL_REPLY);
        }
        if self.mid_line {
            self.out.push('\n');
        }
        let start = self.len();
        if self.is_json() {
            self.write_json(message);
        } else {
            write_text(message, &mut self.out, true);
        }
        if self.len() == start {
            self.out.truncate(before);
            return false;
        }
        self.has_cut_in |= self.mid_line;
        self.mid_line = false;
        self.prompt_is_last = false;
        true
    }

    fn write_json(&mut self, message: &impl Wording) {
        let mut text = String::new();
        // A page wraps text to its own width.
        write_text(message, &mut text, self.client != Client::Browser);
        let captions = if self.bot { None } else { message.captions() };
        let json = serde_json::to_string(&WithText { message, text: &text, captions });
        self.out.push_str(&json.expect("every message serializes as an object"));
    }
}

fn write_text(message: &impl Wording, out: &mut String, may_wrap: bool) {
    let start = out.len();
    message.write_text(out).expect("a string takes any write");
    if may_wrap && message.is_prose() {
        wrap_from(out, start);
    }
}

/// Turns each LF into CR LF for a socket, as telnet requires.
pub fn with_line_ends_for(client: Client, text: String) -> String {
    if client != Client::Socket {
        return text;
    }
    // `str::replace` would do, but on lines this short it takes an eighth of a move's work.
    let mut converted = String::with_capacity(2 * text.len());
    let mut copied = 0;
    for line_end in memchr_iter(b'\n', text.as_bytes()) {
        converted.push_str(&text[copied..line_end]);
        converted.push('\r');
        copied = line_end;
    }
    converted.push_str(&text[copied..]);
    converted
}

/// The one line for a client that is turned away before it has a dialogue.
pub fn parting_words(client: Client, reason: Farewell) -> String {
    let mut writer = MessageWriter::new(client, false);
    writer.say(&Message::goodbye(reason));
    writer.take()
}
