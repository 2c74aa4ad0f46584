//! Closing a connection without a reset.

use super::Tasks;
use futures::future::BoxFuture;
use socket2::SockRef;
use std::io;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;

const LINGER_TIME: Duration = Duration::from_secs(2);

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send {
    fn socket(&self) -> SockRef<'_>;
}

impl Stream for TcpStream {
    fn socket(&self) -> SockRef<'_> {
        self.into()
    }
}

/// Ends the output, and discards input up to the client's own close or `most_bytes`. Closing with
/// input unread would send a reset, and the client could lose the last thing it was told.
///
/// It is boxed, or every idle player's task would keep room for it.
pub fn close_gently<'a>(
    stream: &'a mut dyn Stream,
    most_bytes: usize,
    tasks: &'a Tasks,
) -> BoxFuture<'a, ()> {
    Box::pin(async move {
        let closing = tokio::time::timeout(LINGER_TIME, drain(stream, most_bytes, tasks));
        tasks.unless_ended(closing).await;
    })
}

async fn drain(stream: &mut dyn Stream, mut most_bytes: usize, tasks: &Tasks) -> io::Result<()> {
    stream.shutdown().await?;
    let mut chunk = [0; 512];
    while most_bytes > 0 {
        tokio::select! {
            biased;
            read = stream.read(&mut chunk) => match read? {
                0 => break,
                length => most_bytes = most_bytes.saturating_sub(length),
            },
            // An idle client never closes, and a stop need not wait for one that has its goodbye.
            () = tasks.quiet_in_a_stop() => if is_all_delivered(&stream.socket()) {
                break;
            }
        }
    }
    Ok(())
}

/// Whether the other machine has acknowledged every byte.
#[cfg(target_os = "linux")]
fn is_all_delivered(socket: &SockRef<'_>) -> bool {
    use std::os::fd::AsRawFd;
    let mut unacknowledged: libc::c_int = 0;
    // SAFETY: the descriptor is open while it is borrowed, and this request writes one int.
    #[expect(unsafe_code, reason = "no crate here has a safe way to ask")]
    let _ = unsafe { libc::ioctl(socket.as_raw_fd(), libc::TIOCOUTQ, &raw mut unacknowledged) };
    unacknowledged == 0
}

/// Only Linux is asked. Elsewhere, a client's silence has to do.
#[cfg(not(target_os = "linux"))]
fn is_all_delivered(_: &SockRef<'_>) -> bool {
    true
}
