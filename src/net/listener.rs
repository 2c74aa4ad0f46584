//! Listening sockets, and accepting from them.

use socket2::{Domain, Socket, TcpKeepalive, Type};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tracing::{info, warn};

/// The system lowers this to its own maximum. The usual 128 is too few for a class that connects at once.
const BACKLOG: i32 = 16_384;
/// Well inside the few minutes after which routers forget a quiet connection.
const PROBE_AFTER: Duration = Duration::from_secs(60);
const PROBE_EVERY: Duration = Duration::from_secs(10);
const PROBES: u32 = 3;
/// Bounds what the kernel holds for a client that has stopped reading.
const SEND_BUFFER: usize = 64 * 1024;
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

/// `[::]` serves IPv4 too, and IPv4 alone where there is no IPv6.
pub fn bind(address: SocketAddr, write_timeout: Duration) -> io::Result<TcpListener> {
    let listener = match bind_exactly(address) {
        Err(error)
            if address.ip() == Ipv6Addr::UNSPECIFIED
                && !matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied) =>
        {
            bind_exactly((Ipv4Addr::UNSPECIFIED, address.port()).into())
        }
        bound => bound,
    }?;
    limit_resending(&listener, write_timeout)?;
    Ok(listener)
}

/// Keep-alive probes are not sent while a reply is unacknowledged, and Linux would go on resending
/// that reply for 15 minutes. This gives up after as long as the probes would.
#[cfg(target_os = "linux")]
fn limit_resending(listener: &TcpListener, write_timeout: Duration) -> io::Result<()> {
    let silence = PROBE_AFTER + PROBE_EVERY * PROBES;
    // The limit also drops a client who has only stopped reading, so a longer setting must win.
    let is_wanted = !write_timeout.is_zero() && write_timeout <= silence;
    socket2::SockRef::from(listener).set_tcp_user_timeout(is_wanted.then_some(silence))
}

#[cfg(not(target_os = "linux"))]
fn limit_resending(_: &TcpListener, _: Duration) -> io::Result<()> {
    Ok(())
}

fn bind_exactly(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Windows this option would let two servers share the port.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    tune(&socket)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    socket.set_nonblocking(true)?;
    TcpListener::from_std(socket.into())
}

fn tune(socket: &Socket) -> io::Result<()> {
    socket.set_tcp_nodelay(true)?;
    let probing = TcpKeepalive::new().with_time(PROBE_AFTER).with_interval(PROBE_EVERY);
    socket.set_tcp_keepalive(&probing.with_retries(PROBES))?;
    // Otherwise telnet's `send synch` loses a byte, and leaves half a command in the line.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)
}

async fn accept_tuned(listener: &TcpListener) -> io::Result<(TcpStream, SocketAddr)> {
    let (stream, peer) = listener.accept().await?;
    // Linux hands the listener's options on; elsewhere not all of them carry over.
    if cfg!(not(target_os = "linux")) {
        tune(&socket2::SockRef::from(&stream)).map_err(|_| ErrorKind::ConnectionAborted)?;
    }
    Ok((stream, peer))
}

/// The next connection. An error, such as running out of files, is waited out.
pub async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    let mut is_failing = false;
    loop {
        match accept_tuned(listener).await {
            Ok((stream, peer)) => {
                if is_failing {
                    info!("accepting connections again");
                }
                return (stream, SocketAddr::new(peer.ip().to_canonical(), peer.port()));
            }
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset
                ) => {}
            Err(error) => {
                if !std::mem::replace(&mut is_failing, true) {
                    warn!("cannot accept a connection ({error}); newcomers wait, and play goes on");
                }
                tokio::time::sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_accepted_socket_gives_up_after_90_seconds_of_silence() {
        for (write_timeout, resends_for) in [(30, Some(90)), (0, None), (600, None)] {
            let address = (Ipv4Addr::LOCALHOST, 0).into();
            let listener = bind(address, Duration::from_secs(write_timeout)).unwrap();
            let _client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
            let (stream, _) = accept(&listener).await;
            let socket = socket2::SockRef::from(&stream);
            let probing =
                socket.tcp_keepalive_interval().unwrap() * socket.tcp_keepalive_retries().unwrap();
            assert!(socket.keepalive().unwrap());
            assert_eq!((socket.tcp_keepalive_time().unwrap() + probing).as_secs(), 90);
            assert_eq!(socket.tcp_user_timeout().unwrap(), resends_for.map(Duration::from_secs));
        }
    }
}
