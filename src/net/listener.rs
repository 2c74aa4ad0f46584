//! Listening sockets, and accepting from them.

use socket2::{Domain, Socket, TcpKeepalive, Type};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tracing::{info, warn};

/// The system lowers this to its own most. The usual 128 is too few for a class that connects at once.
const BACKLOG: i32 = 16_384;
/// Well inside the few minutes after which routers forget a quiet connection.
const KEEP_ALIVE: Duration = Duration::from_secs(60);
/// Bounds what the kernel holds for a client that has stopped reading.
const SEND_BUFFER: usize = 64 * 1024;
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

/// `[::]` serves IPv4 too, and IPv4 alone where there is no IPv6.
pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    match bind_exactly(address) {
        Err(error)
            if address.ip() == Ipv6Addr::UNSPECIFIED
                && !matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied) =>
        {
            bind_exactly((Ipv4Addr::UNSPECIFIED, address.port()).into())
        }
        bound => bound,
    }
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
    socket.set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEP_ALIVE))?;
    // Otherwise telnet's `send synch` loses a byte, and leaves half a command in the line.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)
}

/// The next connection. An error, such as running out of files, is waited out.
pub async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    let mut is_failing = false;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                if is_failing {
                    info!("accepting connections again");
                }
                // Linux hands the listener's options on; elsewhere not all of them carry over.
                if cfg!(not(target_os = "linux")) && tune(&socket2::SockRef::from(&stream)).is_err()
                {
                    continue;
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
