//! The telnet decoder as a tokio-util codec, and a `Framed` stream as the driver's link.

use super::telnet::Telnet;
use crate::driver::{Input, Link};
use bytes::{Buf, BytesMut};
use futures::{SinkExt, StreamExt};
use std::io;
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, AsyncWrite, Join};
use tokio_util::codec::{Decoder, Encoder, Framed};

/// Larger than nearly any line, so one read takes it, and small enough for 10,000 idle players.
const READ_BUFFER: usize = 64;

#[derive(Default)]
pub struct TelnetCodec {
    telnet: Telnet,
    /// Bytes since the last item.
    quiet: u8,
    /// An empty write buffer does not tell: the stream may hold bytes back, as stdout does.
    needs_flush: bool,
}

/// Bad input is an item and never an `Err`, which would end the stream.
impl Decoder for TelnetCodec {
    type Item = Input;
    type Error = io::Error;

    #[inline]
    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Input>> {
        let item = if buffer.is_empty() { None } else { self.take_item(buffer) };
        Ok(item.or_else(|| self.telnet.has_ended().then_some(Input::End)))
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Input>> {
        Ok(self.decode(buffer)?.or_else(|| self.telnet.finish()))
    }
}

impl TelnetCodec {
    fn take_item(&mut self, buffer: &mut BytesMut) -> Option<Input> {
        let bytes = &buffer[..buffer.len().min(READ_BUFFER - usize::from(self.quiet))];
        let (used, mut item) = self.telnet.read(bytes);
        self.quiet += used as u8;
        if item.is_none() && usize::from(self.quiet) == READ_BUFFER {
            item = Some(Input::Noise);
        }
        if item.is_some() {
            self.quiet = 0;
        }
        if used < buffer.len() {
            buffer.advance(used);
        } else {
            // A read that fills the buffer costs a second read, so keep all of it free.
            buffer.clear();
            buffer.reserve(READ_BUFFER);
        }
        item
    }
}

impl Encoder<BytesMut> for TelnetCodec {
    type Error = io::Error;

    /// Output is UTF-8, which never holds the byte `ff`, so nothing needs escaping.
    fn encode(&mut self, output: BytesMut, buffer: &mut BytesMut) -> io::Result<()> {
        // Into an empty buffer this moves, and does not copy.
        buffer.unsplit(output);
        self.needs_flush = true;
        Ok(())
    }
}

/// What a [`TelnetLink`] runs over.
pub trait Wire: AsyncRead + AsyncWrite + Unpin {
    /// See [`Link::expect_close`].
    fn expect_close(&mut self) {}
}

impl<R: AsyncRead + Unpin, W: AsyncWrite + Unpin> Wire for Join<R, W> {}

pub struct TelnetLink<T>(Framed<T, TelnetCodec>);

impl<T: Wire> TelnetLink<T> {
    pub fn new(stream: T) -> Self {
        Self(Framed::with_capacity(stream, TelnetCodec::default(), READ_BUFFER))
    }

    pub fn stream(&mut self) -> &mut T {
        self.0.get_mut()
    }
}

impl<T: Wire> Link for TelnetLink<T> {
    #[inline(always)]
    fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input>> {
        self.0.poll_next_unpin(cx).map(|item| item.unwrap_or(Ok(Input::End)))
    }

    fn send(&mut self, output: BytesMut) -> io::Result<()> {
        self.0.start_send_unpin(output)
    }

    fn expect_close(&mut self) {
        self.stream().expect_close();
    }

    #[inline(always)]
    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.0.codec().needs_flush {
            ready!(self.0.poll_flush_unpin(cx))?;
            // Letting go of the buffer is what keeps an idle player small.
            *self.0.write_buffer_mut() = BytesMut::new();
            self.0.codec_mut().needs_flush = false;
        }
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures::FutureExt;
    use std::future::poll_fn;
    use tokio::io::{AsyncReadExt, BufWriter, DuplexStream, duplex, empty, join};

    impl Wire for DuplexStream {}

    #[tokio::test]
    async fn a_stream_that_holds_bytes_back_is_flushed_to_the_end() {
        let (near, mut far) = duplex(1);
        let mut link = TelnetLink::new(join(empty(), BufWriter::new(near)));
        link.send("Which pile? ".into()).unwrap();
        let mut shown = Vec::new();
        while poll_fn(|cx| link.poll_flush(cx)).now_or_never().is_none() {
            shown.push(far.read_u8().await.unwrap());
        }
        drop(link);
        far.read_to_end(&mut shown).await.unwrap();
        assert_eq!(shown, b"Which pile? ");
    }
}
