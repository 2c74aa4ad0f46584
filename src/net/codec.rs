//! A byte stream as the driver's transport: telnet decoded on the way in, and plain bytes out.

use super::telnet::Telnet;
use crate::driver::{Input, Inputs};
use bytes::{Buf, BytesMut};
use futures::Sink;
use std::io;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio_util::codec::{Decoder, FramedRead};

/// Larger than nearly any line, so one read takes it, and small enough for 10,000 idle players.
const READ_BUFFER: usize = 64;

pub fn telnet_inputs(reader: impl AsyncRead + Unpin) -> impl Inputs {
    FramedRead::with_capacity(reader, Telnet::default(), READ_BUFFER)
}

/// Output is UTF-8, which never holds telnet's command byte `ff`, so it needs no encoder.
/// Unlike `FramedWrite`, this keeps no buffer between replies.
pub fn plain_outputs(writer: impl AsyncWrite + Unpin) -> impl Sink<BytesMut, Error = io::Error> {
    futures::sink::unfold(writer, |mut writer, bytes: BytesMut| async move {
        writer.write_all(&bytes).await?;
        writer.flush().await?;
        Ok(writer)
    })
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

#[cfg(test)]
mod tests {
    use super::*;
    use futures::SinkExt;
    use std::pin::pin;
    use tokio::io::{AsyncReadExt, BufWriter, duplex};

    #[tokio::test(start_paused = true)]
    async fn a_stream_that_holds_bytes_back_is_flushed_to_the_end() {
        let (near, mut far) = duplex(1);
        let send = async { pin!(plain_outputs(BufWriter::new(near))).send("Pile? ".into()).await };
        let mut shown = String::new();
        tokio::try_join!(send, far.read_to_string(&mut shown)).unwrap();
        assert_eq!(shown, "Pile? ");
    }
}
