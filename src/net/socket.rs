//! A TCP stream that does not stall at urgent data.
//!
//! tokio takes a short read to mean that the socket is drained, which saves a system call for
//! each line. But a read also stops short at the urgent mark of telnet's `send synch`, and the
//! bytes behind the mark would then wait for the next packet.

pub use platform::{Entrance, Socket};

#[cfg(target_os = "linux")]
mod platform {
    // Not through libc, whose calls each do bookkeeping for thread cancellation.
    use rustix::net::{RecvFlags, SendFlags, recv, send};
    use std::future::poll_fn;
    use std::io::{self, ErrorKind::WouldBlock};
    use std::net::{Shutdown, SocketAddr, TcpStream};
    use std::pin::Pin;
    use std::task::{Context, Poll, ready};
    use tokio::io::unix::AsyncFd;
    use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};

    /// Keeps the saving for every client that has never sent urgent data.
    pub struct Socket(AsyncFd<TcpStream>);

    /// Accepts by itself, because tokio would register each stream, only for that to be undone.
    pub struct Entrance(AsyncFd<socket2::Socket>);

    impl Entrance {
        pub fn new(listener: tokio::net::TcpListener) -> io::Result<Self> {
            register(listener.into_std()?.into(), Interest::READABLE).map(Self)
        }

        pub async fn accept(&self) -> io::Result<(Socket, SocketAddr)> {
            let flags = libc::SOCK_NONBLOCK | libc::SOCK_CLOEXEC;
            loop {
                let mut readiness = poll_fn(|cx| self.0.poll_read_ready(cx)).await?;
                if let Ok(accepted) = readiness.try_io(|listener| listener.get_ref().accept4(flags))
                {
                    let (stream, peer) = accepted?;
                    let peer = peer.as_socket().ok_or(io::ErrorKind::ConnectionAborted)?;
                    let interest = Interest::READABLE | Interest::WRITABLE | Interest::PRIORITY;
                    return Ok((Socket(register(stream.into(), interest)?), peer));
                }
            }
        }
    }

    fn register<S: std::os::fd::AsRawFd>(socket: S, interest: Interest) -> io::Result<AsyncFd<S>> {
        // SAFETY: both sockets own their descriptors, and are never replaced inside the `AsyncFd`.
        #[expect(unsafe_code, reason = "tokio has no safe way to ask for priority events")]
        let registered = unsafe { AsyncFd::register_with_interest(socket, interest) };
        Ok(registered?)
    }

    impl Socket {
        fn has_seen_urgent_data(&self) -> bool {
            self.0.try_io(Interest::PRIORITY, |_| Ok(())).is_ok()
        }
    }

    impl crate::net::close::Stream for Socket {
        fn socket(&self) -> socket2::SockRef<'_> {
            self.0.get_ref().into()
        }
    }

    impl crate::net::codec::Wire for Socket {
        /// The goodbye then waits for the FIN, and one packet carries both.
        fn expect_close(&mut self) {
            // If this fails they go apart, which only costs more.
            let _ = socket2::SockRef::from(self.0.get_ref()).set_tcp_cork(true);
        }
    }

    impl AsyncRead for Socket {
        #[inline(always)]
        fn poll_read(
            self: Pin<&mut Self>,
            cx: &mut Context<'_>,
            buffer: &mut ReadBuf<'_>,
        ) -> Poll<io::Result<()>> {
            loop {
                let mut readiness = ready!(self.0.poll_read_ready(cx))?;
                let Ok(read) = readiness
                    .try_io(|fd| Ok(recv(fd, buffer.initialize_unfilled(), RecvFlags::empty())?.0))
                else {
                    continue;
                };
                buffer.advance(read?);
                if buffer.remaining() > 0 && !self.has_seen_urgent_data() {
                    readiness.clear_ready();
                }
                return Poll::Ready(Ok(()));
            }
        }
    }

    impl AsyncWrite for Socket {
        #[inline(always)]
        fn poll_write(
            self: Pin<&mut Self>,
            cx: &mut Context<'_>,
            bytes: &[u8],
        ) -> Poll<io::Result<usize>> {
            loop {
                match send(&self.0, bytes, SendFlags::NOSIGNAL).map_err(io::Error::from) {
                    Err(error) if error.kind() == WouldBlock => {
                        ready!(self.0.poll_write_ready(cx))?.clear_ready()
                    }
                    written => return Poll::Ready(written),
                }
            }
        }

        fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
            Poll::Ready(Ok(()))
        }

        fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
            Poll::Ready(self.0.get_ref().shutdown(Shutdown::Write))
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use std::io::{self, ErrorKind::WouldBlock};
    use std::pin::Pin;
    use std::task::{Context, Poll, ready};
    use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
    use tokio::net::{TcpListener, TcpStream};

    /// Always reads until the socket says that it would block.
    pub struct Socket(TcpStream);

    pub struct Entrance(TcpListener);

    impl Entrance {
        pub fn new(listener: TcpListener) -> io::Result<Self> {
            Ok(Self(listener))
        }

        pub async fn accept(&self) -> io::Result<(Socket, std::net::SocketAddr)> {
            let (stream, peer) = crate::net::listener::accept_tuned(&self.0).await?;
            Ok((Socket(stream), peer))
        }
    }

    impl crate::net::close::Stream for Socket {
        fn socket(&self) -> socket2::SockRef<'_> {
            (&self.0).into()
        }
    }

    impl crate::net::codec::Wire for Socket {}

    impl AsyncRead for Socket {
        fn poll_read(
            self: Pin<&mut Self>,
            cx: &mut Context<'_>,
            buffer: &mut ReadBuf<'_>,
        ) -> Poll<io::Result<()>> {
            loop {
                ready!(self.0.poll_read_ready(cx))?;
                match self.0.try_read_buf(buffer) {
                    Err(error) if error.kind() == WouldBlock => {}
                    read => return Poll::Ready(read.map(drop)),
                }
            }
        }
    }

    impl AsyncWrite for Socket {
        fn poll_write(
            mut self: Pin<&mut Self>,
            cx: &mut Context<'_>,
            bytes: &[u8],
        ) -> Poll<io::Result<usize>> {
            Pin::new(&mut self.0).poll_write(cx, bytes)
        }

        fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
            Pin::new(&mut self.0).poll_flush(cx)
        }

        fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
            Pin::new(&mut self.0).poll_shutdown(cx)
        }
    }
}
