//! A stream that closes gently, wherever it is dropped.
//!
//! hyper and the WebSocket both let go of a stream that has an oversized message unread in it.
//! Closing it then would send a reset, and the client could lose the refusal.

use crate::net::{Admission, Tasks, close_gently};
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::runtime::Handle;

const LINGER_BYTES: usize = 1024 * 1024;

pub struct Lingering {
    stream: Option<TcpStream>,
    admission: Arc<Admission>,
    tasks: Arc<Tasks>,
}

impl Lingering {
    /// If too many are lingering when it is dropped, it closes at once.
    pub fn new(stream: TcpStream, admission: Arc<Admission>, tasks: Arc<Tasks>) -> Self {
        Self { stream: Some(stream), admission, tasks }
    }

    fn stream(&mut self) -> Pin<&mut TcpStream> {
        Pin::new(self.stream.as_mut().expect("only dropping takes the stream"))
    }
}

impl Drop for Lingering {
    fn drop(&mut self) {
        // Once the runtime has gone, no task can be spawned.
        if Handle::try_current().is_err() {
            return;
        }
        let Some(mut stream) = self.stream.take() else { return };
        let Some(permit) = self.admission.drain_permit() else { return };
        let tasks = self.tasks.clone();
        self.tasks.spawn(async move {
            close_gently(&mut stream, LINGER_BYTES, &tasks).await;
            drop(permit);
        });
    }
}

impl AsyncRead for Lingering {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.stream().poll_read(cx, buffer)
    }
}

impl AsyncWrite for Lingering {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.stream().poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream().poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream().poll_shutdown(cx)
    }
}
