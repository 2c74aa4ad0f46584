//! The reading half of a TCP stream, made safe for telnet's urgent data.

use std::io::{self, ErrorKind::WouldBlock};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::tcp::ReadHalf;

/// Waits for more only once the socket itself has said that it is empty.
///
/// tokio's own reader takes a short read to mean that. But a read also stops short at the urgent
/// mark of telnet's `send synch`, and the bytes behind the mark would then wait for the next packet.
pub struct UrgentSafeReader<'a>(pub ReadHalf<'a>);

impl AsyncRead for UrgentSafeReader<'_> {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let socket = self.0.as_ref();
        loop {
            ready!(socket.poll_read_ready(cx))?;
            match socket.try_read_buf(buffer) {
                Err(error) if error.kind() == WouldBlock => {}
                read => return Poll::Ready(read.map(drop)),
            }
        }
    }
}
