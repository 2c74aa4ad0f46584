//! The telnet layer (RFC 854), a byte at a time, so that how reads are split cannot matter.
//!
//! It never starts a negotiation, because nc would print the bytes, and it refuses every option.
//! That includes SUPPRESS-GO-AHEAD: granted it, telnet and PuTTY stop editing lines.

use super::line_editor::LineEditor;
use crate::driver::{Input, Line};
use crate::protocol::Farewell;

// The commands have the names that RFC 854 gives them. Each follows the byte `IAC`.
const EOF: u8 = 236;
const SE: u8 = 240;
const IP: u8 = 244;
const AYT: u8 = 246;
const EC: u8 = 247;
const EL: u8 = 248;
const SB: u8 = 250;
const WILL: u8 = 251;
const WONT: u8 = 252;
const DO: u8 = 253;
const DONT: u8 = 254;
const IAC: u8 = 255;
const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;
const TLS_HANDSHAKE: [u8; 2] = [0x16, 3];
const UTF16_BIG_ENDIAN: [u8; 2] = [0xfe, 0xff];
const UTF16_LITTLE_ENDIAN: [u8; 2] = [0xff, 0xfe];
const MAX_SUBNEGOTIATION: u16 = 1024;
const HTTP_METHODS: [&str; 10] =
    ["GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH", "PRI"];

#[derive(Default)]
pub struct Telnet {
    editor: LineEditor,
    state: State,
    first_bytes: [u8; 2],
    /// How many bytes have come, up to 255.
    seen: u8,
    has_had_line: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Subnegotiation {
        length: u16,
        after_iac: bool,
    },
    Ended,
}

impl Telnet {
    pub fn has_ended(&self) -> bool {
        self.state == State::Ended
    }

    /// Takes one byte, and gives the input that it completes, if any.
    pub fn feed(&mut self, byte: u8) -> Option<Input> {
        let position = self.seen;
        self.seen = position.saturating_add(1);
        if let Some(kept) = self.first_bytes.get_mut(usize::from(position)) {
            *kept = byte;
        }
        // The first bytes tell of a client that does not speak plain text. UTF-16 is served all
        // the same: its byte-order mark is dropped here, and its NULs like any other.
        match (position, self.first_bytes) {
            (1, TLS_HANDSHAKE) => return Some(Input::Fatal(Farewell::WrongProtocol)),
            (1, UTF16_BIG_ENDIAN) => {
                self.editor.erase_line();
                return None;
            }
            // This mark is also `IAC DONT`, so it counts only if text follows it.
            (2, UTF16_LITTLE_ENDIAN) if byte.is_ascii_alphanumeric() => self.state = State::Data,
            _ => {}
        }
        match std::mem::take(&mut self.state) {
            State::Data => self.data(byte),
            State::Command => self.command(byte),
            State::Option { verb: WILL } => Some(refusal(DONT, byte)),
            State::Option { verb: DO } => Some(refusal(WONT, byte)),
            State::Option { .. } => None,
            State::Subnegotiation { after_iac: true, .. } if byte == SE => None,
            State::Subnegotiation { length, after_iac }
                if length < MAX_SUBNEGOTIATION || byte == IAC && !after_iac =>
            {
                self.state = State::Subnegotiation {
                    length: length + 1,
                    after_iac: byte == IAC && !after_iac,
                };
                None
            }
            State::Subnegotiation { .. } => Some(Input::Fatal(Farewell::LongNegotiation)),
            State::Ended => self.enter(State::Ended),
        }
    }

    /// The input is over. Gives the last line, if it had no line end.
    pub fn finish(&mut self) -> Option<Input> {
        self.state = State::Ended;
        let line = if self.editor.is_empty() { None } else { self.editor.end_line() };
        self.deliver(line)
    }

    fn enter(&mut self, state: State) -> Option<Input> {
        self.state = state;
        None
    }

    fn data(&mut self, byte: u8) -> Option<Input> {
        match byte {
            IAC => self.enter(State::Command),
            CTRL_C => Some(Input::Interrupt),
            CTRL_D if self.editor.is_empty() => self.finish(),
            _ => self.press(byte),
        }
    }

    fn command(&mut self, byte: u8) -> Option<Input> {
        match byte {
            WILL..=DONT => return self.enter(State::Option { verb: byte }),
            SB => return self.enter(State::Subnegotiation { length: 0, after_iac: false }),
            IP => return Some(Input::Interrupt),
            AYT => return Some(Input::AreYouThere),
            EOF => return self.finish(),
            IAC => return self.press(IAC),
            // No command at all: a stray byte from a client that is not telnet must not eat the Enter.
            ..EOF => return self.data(byte),
            EC => self.editor.erase_character(),
            EL => self.editor.erase_line(),
            _ => {}
        }
        None
    }

    fn press(&mut self, byte: u8) -> Option<Input> {
        let line = self.editor.press(byte);
        self.deliver(line)
    }

    fn deliver(&mut self, line: Option<Line>) -> Option<Input> {
        let line = line?;
        let is_first = !std::mem::replace(&mut self.has_had_line, true);
        if is_first && self.is_another_protocol(&line) {
            return Some(Input::Fatal(Farewell::WrongProtocol));
        }
        Some(Input::Line(line))
    }

    /// Whether a first line is that of an SSH client or a browser.
    fn is_another_protocol(&self, line: &Line) -> bool {
        match line {
            Line::Text(text) => {
                let is_http = starts_request(text.as_bytes()) && text.contains(" HTTP/");
                is_http || text.starts_with("SSH-")
            }
            Line::TooLong => starts_request(self.editor.typed()),
        }
    }
}

fn refusal(verb: u8, option: u8) -> Input {
    Input::Owed(vec![IAC, verb, option])
}

fn starts_request(line: &[u8]) -> bool {
    HTTP_METHODS.iter().any(|method| {
        line.strip_prefix(method.as_bytes()).is_some_and(|rest| rest.starts_with(b" "))
    })
}
