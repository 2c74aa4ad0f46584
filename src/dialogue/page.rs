//! The buffer that wording is written into.

use bytes::{BufMut, BytesMut};
use std::fmt;

/// The sentences of every move use [`Page::put`] and its like, which cost a fraction of `write!`.
/// All others use `write!`, and end their lines with LF.
pub struct Page {
    pub bytes: BytesMut,
    has_crlf: bool,
}

/// Text for a person. Its last line has no line end.
pub trait Wording {
    fn word(&self, page: &mut Page) -> fmt::Result;
}

impl Page {
    pub fn new(has_crlf: bool) -> Self {
        Self { bytes: BytesMut::new(), has_crlf }
    }

    /// Text with no line end in it.
    #[inline]
    pub fn put(&mut self, text: &str) -> &mut Self {
        debug_assert!(!text.contains('\n'));
        self.bytes.extend_from_slice(text.as_bytes());
        self
    }

    pub fn number(&mut self, number: impl Into<u16>) -> &mut Self {
        let number = number.into();
        if number >= 10 {
            self.number(number / 10);
        }
        self.bytes.put_u8(b'0' + (number % 10) as u8);
        self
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
}

impl fmt::Write for Page {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let Some((line, rest)) = text.split_once('\n') {
            self.put(line).end_line();
            text = rest;
        }
        self.put(text);
        Ok(())
    }
}
