//! Closing a connection without a reset.

use super::Tasks;
use std::io;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// The most input that is read and thrown away while a connection to the text port closes.
pub const DRAIN_BYTES: usize = 64 * 1024;
const DRAIN_TIME: Duration = Duration::from_secs(2);

/// Ends the output, and discards input up to the client's own close or `most_bytes`. Closing with
/// input unread would send a reset, and the client could lose the last thing it was told.
pub async fn close_gently(stream: &mut TcpStream, most_bytes: usize, tasks: &Tasks) {
    tokio::select! {
        _ = drain(stream, most_bytes, tasks) => {}
        () = tokio::time::sleep(DRAIN_TIME) => {}
        () = tasks.cancelled() => {}
    }
}

async fn drain(stream: &mut TcpStream, mut most_bytes: usize, tasks: &Tasks) -> io::Result<()> {
    stream.shutdown().await?;
    let mut chunk = vec![0; 512];
    while most_bytes > 0 {
        tokio::select! {
            biased;
            read = stream.read(&mut chunk) => match read? {
                0 => break,
                length => most_bytes = most_bytes.saturating_sub(length),
            },
            // An idle client never closes, and a stop need not wait for one that has its goodbye.
            () = tasks.stopping_and_quiet() => if is_all_delivered(stream) {
                break;
            }
        }
    }
    Ok(())
}

/// Whether the other machine has acknowledged every byte.
#[cfg(target_os = "linux")]
fn is_all_delivered(socket: &TcpStream) -> bool {
    use std::os::fd::AsRawFd;
    let mut unacknowledged: libc::c_int = 0;
    // SAFETY: the descriptor is open while it is borrowed, and this request writes one int.
    #[expect(unsafe_code, reason = "no crate here has a safe way to ask")]
    let _ = unsafe { libc::ioctl(socket.as_raw_fd(), libc::TIOCOUTQ, &raw mut unacknowledged) };
    unacknowledged == 0
}

/// Only Linux is asked. Elsewhere, a client's silence has to do.
#[cfg(not(target_os = "linux"))]
fn is_all_delivered(_: &TcpStream) -> bool {
    true
}
