//! Frames a byte stream into the driver's inputs, with the telnet decoder.

use super::telnet::Telnet;
use crate::driver::{Input, Inputs};
use bytes::{Buf, BytesMut};
use std::io;
use tokio::io::AsyncRead;
use tokio_util::codec::{Decoder, FramedRead};

/// Larger than nearly any line, so one read takes it, and small enough for 10,000 idle players.
const READ_BUFFER: usize = 64;

pub fn telnet_inputs(reader: impl AsyncRead + Unpin) -> impl Inputs {
    FramedRead::with_capacity(reader, Telnet::default(), READ_BUFFER)
}

/// Bad input is an item and never an `Err`, which would end the stream.
impl Decoder for Telnet {
    type Item = Input;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Input>> {
        if self.has_ended() {
            return Ok(Some(Input::End));
        }
        if buffer.is_empty() {
            buffer.reserve(READ_BUFFER);
            return Ok(None);
        }
        while buffer.has_remaining() {
            if let Some(input) = self.feed(buffer.get_u8()) {
                return Ok(Some(input));
            }
        }
        Ok(Some(Input::Noise))
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Input>> {
        Ok(self.decode(buffer)?.or_else(|| self.finish()))
    }
}
