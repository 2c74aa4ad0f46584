//! Turns keystrokes into lines: line ends, erasing, and the keys that mean nothing here.

use crate::driver::Line;
use crate::protocol::MAX_LINE;
use crate::text::printable;

const BELL: u8 = 0x07;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const ESC: u8 = 0x1b;
const DELETE: u8 = 0x7f;

#[derive(Default)]
pub struct LineEditor {
    line: Vec<u8>,
    escape: Escape,
    after_cr: bool,
    /// The line has been refused as too long, and the rest of it is being skipped.
    is_skipping: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Escape {
    #[default]
    None,
    Begun,
    /// `ESC [`: parameters, up to a final letter or sign.
    Sequence,
    /// `ESC O`, `ESC (`: one more byte.
    LastByte,
    /// `ESC ]`, `ESC P`: text, up to BEL or `ESC \`.
    Text,
}

impl LineEditor {
    pub fn is_empty(&self) -> bool {
        self.line.is_empty() && !self.is_skipping
    }

    pub fn typed(&self) -> &[u8] {
        &self.line
    }

    pub fn press(&mut self, byte: u8) -> Option<Line> {
        // Telnet may follow a CR with a NUL, with an LF, or with both.
        if byte == 0 {
            return None;
        }
        let follows_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        if follows_cr && byte == b'\n' {
            return None;
        }
        match byte {
            b'\r' | b'\n' => return self.end_line(),
            _ if self.is_escaped(byte) => {}
            BACKSPACE | DELETE => self.erase_character(),
            CTRL_U => self.erase_line(),
            b'\t' => return self.insert(b' '),
            ..b' ' => {}
            _ => return self.insert(byte),
        }
        None
    }

    /// `None` for a line that has been refused already.
    pub fn end_line(&mut self) -> Option<Line> {
        self.escape = Escape::None;
        let text = match String::from_utf8(std::mem::take(&mut self.line)) {
            // `press` lets no ASCII control into the line, so most lines are printable already.
            Ok(text) if text.is_ascii() => text,
            Ok(text) => printable(&text),
            Err(invalid) => printable(&String::from_utf8_lossy(invalid.as_bytes())),
        };
        let was_refused = std::mem::take(&mut self.is_skipping);
        if was_refused { None } else { Some(Line::Text(text)) }
    }

    pub fn erase_character(&mut self) {
        // Bytes that are no character show as one replacement mark, and go as one.
        let last = self.line.utf8_chunks().last().map(|chunk| match chunk.invalid() {
            [] => chunk.valid().chars().next_back().map_or(0, char::len_utf8),
            invalid => invalid.len(),
        });
        self.line.truncate(self.line.len() - last.unwrap_or(0));
    }

    pub fn erase_line(&mut self) {
        self.line.clear();
        self.is_skipping = false;
    }

    fn insert(&mut self, byte: u8) -> Option<Line> {
        if self.is_skipping {
            return None;
        }
        self.is_skipping = self.line.len() == MAX_LINE;
        if self.is_skipping {
            return Some(Line::TooLong);
        }
        self.line.push(byte);
        None
    }

    /// Whether the byte belongs to an escape sequence. A lone Esc swallows nothing after it.
    fn is_escaped(&mut self, byte: u8) -> bool {
        let (next, is_part) = match (self.escape, byte) {
            (_, ESC) => (Escape::Begun, true),
            (Escape::Begun, b'[') => (Escape::Sequence, true),
            (Escape::Begun, b'O' | b'(' | b')') => (Escape::LastByte, true),
            (Escape::Begun, b']' | b'P') => (Escape::Text, true),
            (Escape::Sequence, b' '..=b'?') => (Escape::Sequence, true),
            // The Linux console's function keys are `ESC [ [ A`.
            (Escape::Sequence, b'[') => (Escape::LastByte, true),
            (Escape::Begun, b'\\')
            | (Escape::Sequence | Escape::LastByte, b' '..=b'~')
            | (Escape::Text, BELL) => (Escape::None, true),
            (Escape::Text, _) => (Escape::Text, true),
            _ => (Escape::None, false),
        };
        self.escape = next;
        is_part
    }
}
