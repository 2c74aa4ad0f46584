//! A TCP stream as the driver's transport, with its reading made safe for telnet's urgent data.

use super::codec::telnet_inputs;
use crate::driver::{Inputs, Output};
use socket2::SockRef;
use std::io::{self, ErrorKind, Read};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::ReadHalf;

pub fn transport(socket: &mut TcpStream) -> (impl Inputs, impl Output) {
    let (half, writer) = socket.split();
    let reader = UrgentSafeReader { half, may_be_at_mark: false };
    (telnet_inputs(reader), writer)
}

/// tokio's reader, with one more look at the socket wherever tokio may be wrong that it is empty.
///
/// tokio takes a short read to mean that nothing is left. But a read also stops short at the urgent
/// mark of telnet's `send synch`, and the bytes behind the mark would then wait for the next packet.
struct UrgentSafeReader<'a> {
    half: ReadHalf<'a>,
    may_be_at_mark: bool,
}

impl UrgentSafeReader<'_> {
    /// Reads whatever tokio believes. Returns false if the socket is indeed empty.
    fn read_behind_mark(&self, buffer: &mut ReadBuf<'_>) -> io::Result<bool> {
        match (&*SockRef::from(self.half.as_ref())).read(buffer.initialize_unfilled()) {
            Ok(length) => {
                buffer.advance(length);
                Ok(true)
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(false),
            Err(error) => Err(error),
        }
    }
}

impl AsyncRead for UrgentSafeReader<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let has_read = std::mem::take(&mut self.may_be_at_mark) && self.read_behind_mark(buffer)?;
        if !has_read {
            ready!(Pin::new(&mut self.half).poll_read(context, buffer))?;
        }
        // A client that marks the first byte of its synch ends its lines with CR LF or CR NUL, and
        // one that marks the second leaves the first at the end of this read.
        let ends_in_bare_lf =
            buffer.filled().ends_with(b"\n") && !buffer.filled().ends_with(b"\r\n");
        self.may_be_at_mark = !ends_in_bare_lf;
        Poll::Ready(Ok(()))
    }
}
