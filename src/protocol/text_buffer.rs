//! The buffer that wording is written into.

use crate::text::fill;
use bytes::BytesMut;
use std::fmt::{self, Write};

/// One short of a terminal's 80 columns, at which some wrap by themselves.
const WIDTH: usize = 79;

/// The sentences of every move use [`TextBuffer::put`] and its like, which cost a fraction of `write!`.
/// All others use `write!`, and end their lines with LF.
pub struct TextBuffer {
    pub bytes: BytesMut,
    has_crlf: bool,
}

/// Text for a person. Its last line has no line end.
pub trait Wording {
    fn word(&self, out: &mut TextBuffer) -> fmt::Result;

    /// Whether it is for people alone, so that its long lines may be wrapped.
    fn is_prose(&self) -> bool;
}

impl TextBuffer {
    pub fn new(has_crlf: bool) -> Self {
        Self { bytes: BytesMut::new(), has_crlf }
    }

    /// Text with no line end in it.
    #[inline(always)]
    pub fn put(&mut self, text: &str) -> &mut Self {
        debug_assert!(!text.contains('\n'));
        self.bytes.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn number(&mut self, number: impl Into<u16>) -> &mut Self {
        match number.into() {
            digit @ 0..10 => self.bytes.extend_from_slice(&[b'0' + digit as u8]),
            number => self.digits(number),
        }
        self
    }

    #[inline(never)]
    fn digits(&mut self, number: u16) {
        self.number(number / 10).number(number % 10);
    }

    #[inline]
    pub fn end_line(&mut self) -> &mut Self {
        if self.has_crlf {
            self.bytes.extend_from_slice(b"\r\n");
        } else {
            self.bytes.extend_from_slice(b"\n");
        }
        self
    }

    /// Wraps the long lines from `start` on, but not the rows of a table, which are indented.
    pub fn wrap_from(&mut self, start: usize) -> fmt::Result {
        if self.bytes[start..].split(|&byte| byte == b'\n').all(|line| line.len() <= WIDTH) {
            return Ok(());
        }
        let text = String::from_utf8_lossy(&self.bytes[start..]).replace('\r', "");
        self.bytes.truncate(start);
        self.write_str(&text.split('\n').map(wrap).collect::<Vec<_>>().join("\n"))
    }
}

impl Write for TextBuffer {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let Some((line, rest)) = text.split_once('\n') {
            self.put(line).end_line();
            text = rest;
        }
        self.put(text);
        Ok(())
    }

    /// Padding comes a space at a time.
    fn write_char(&mut self, c: char) -> fmt::Result {
        match c {
            '\n' => self.end_line(),
            _ => self.put(c.encode_utf8(&mut [0; 4])),
        };
        Ok(())
    }
}

/// Breaks between sentences where it can, and inside only those that are too long for a line.
fn wrap(line: &str) -> String {
    if line.starts_with(' ') || line.len() <= WIDTH {
        return line.to_owned();
    }
    let mut lines = vec![String::new()];
    for sentence in line.split_inclusive(". ") {
        match lines.last_mut().filter(|last| last.len() + sentence.trim_end().len() <= WIDTH) {
            Some(last) => last.push_str(sentence),
            None => lines.push(sentence.to_owned()),
        }
    }
    let filled =
        lines.iter().filter(|line| !line.is_empty()).map(|line| fill(line.trim_end(), WIDTH, 0));
    filled.collect::<Vec<_>>().join("\n")
}
