//! A WebSocket as the driver's transport: a line in each text message in, and a JSON object in
//! each text message out.

use crate::driver::{Input, Line, Output};
use crate::protocol::{Farewell, MAX_LINE};
use crate::text::printable;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use bytes::Bytes;
use futures::stream::{SplitSink, SplitStream};
use futures::{SinkExt, Stream, StreamExt};
use std::io::{self, ErrorKind};
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};

/// Browsers answer a ping by themselves, in a hidden tab too, and a proxy sees a connection in use.
const PING_EVERY: Duration = Duration::from_secs(6);
/// Silence is counted in short waits and not by the clock, so a server that slept counts only one.
const SILENT_WAIT: Duration = Duration::from_secs(2);
const MAX_SILENT_WAITS: u8 = 7;
/// A page cannot send a real ping, so it sends a binary message, and gets this in reply.
const PONG: &str = "{\"type\":\"pong\",\"text\":\"\"}\n";

pub struct Reader {
    messages: SplitStream<WebSocket>,
    /// Only a page must answer pings. A script may stop reading while it thinks.
    is_page: bool,
    /// The close code for a message that could not be read.
    pub fault: Option<u16>,
}

/// Shared by the driver and the pings.
pub struct Writer(Mutex<SplitSink<WebSocket, Message>>);

pub fn split(socket: WebSocket, is_page: bool) -> (Reader, Writer) {
    let (sink, messages) = socket.split();
    (Reader { messages, is_page, fault: None }, Writer(Mutex::new(sink)))
}

impl Reader {
    pub fn inputs(&mut self) -> impl Stream<Item = io::Result<Input>> {
        futures::stream::unfold(self, |reader| async { Some((reader.read().await, reader)) })
    }

    async fn read(&mut self) -> io::Result<Input> {
        Ok(match self.next_message().await? {
            Some(Ok(Message::Text(text))) if text.len() > MAX_LINE => Input::Line(Line::TooLong),
            Some(Ok(Message::Text(text))) => Input::Line(Line::Text(printable(&text))),
            Some(Ok(Message::Binary(_))) => Input::Owed(PONG.into()),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => Input::Noise,
            Some(Err(error)) => {
                self.fault = Some(close_code_for(error)?);
                Input::Fatal(Farewell::BadMessage)
            }
            // Unlike TCP, a WebSocket cannot be half closed: nobody is left to read a reply.
            Some(Ok(Message::Close(_))) | None => return Err(ErrorKind::ConnectionAborted.into()),
        })
    }

    async fn next_message(&mut self) -> io::Result<Option<Result<Message, axum::Error>>> {
        if !self.is_page {
            return Ok(self.messages.next().await);
        }
        next_unless_silent(&mut self.messages).await
    }

    /// Reads up to the browser's own close, so that a proxy's reset cannot wipe out the goodbye.
    pub async fn drain(&mut self) {
        while let Some(Ok(_)) = self.messages.next().await {}
    }
}

async fn next_unless_silent<S: Stream + Unpin>(messages: &mut S) -> io::Result<Option<S::Item>> {
    for _ in 0..MAX_SILENT_WAITS {
        if let Ok(message) = timeout(SILENT_WAIT, messages.next()).await {
            return Ok(message);
        }
    }
    Err(io::Error::new(ErrorKind::TimedOut, "the network has gone silent"))
}

impl Output for &Writer {
    async fn send(&mut self, json_lines: &[u8]) -> io::Result<()> {
        let mut sink = self.0.lock().await;
        for line in String::from_utf8_lossy(json_lines).lines() {
            sink.feed(Message::text(line)).await.map_err(io::Error::other)?;
        }
        sink.flush().await.map_err(io::Error::other)
    }
}

impl Writer {
    /// Returns only when a ping cannot be sent.
    pub async fn keep_pinging(&self) -> io::Result<()> {
        loop {
            sleep(PING_EVERY).await;
            self.send_message(Message::Ping(Bytes::new())).await?;
        }
    }

    pub async fn close(&self, code: u16) -> io::Result<()> {
        // This is refused if the browser has closed first. The flush then answers its close.
        let _ =
            self.send_message(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await;
        self.0.lock().await.flush().await.map_err(io::Error::other)
    }

    async fn send_message(&self, message: Message) -> io::Result<()> {
        self.0.lock().await.send(message).await.map_err(io::Error::other)
    }
}

/// An error if the fault is the network's, and not the message's.
fn close_code_for(error: axum::Error) -> io::Result<u16> {
    use tungstenite::error::{Error, ProtocolError};
    let error = error.into_inner();
    match error.downcast_ref() {
        Some(Error::Capacity(_)) => Ok(close_code::SIZE),
        Some(Error::Utf8(_)) => Ok(close_code::INVALID),
        Some(Error::Io(_) | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => {
            Err(io::Error::other(error))
        }
        _ => Ok(close_code::PROTOCOL),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn an_hour_that_the_server_slept_through_counts_as_one_short_silence() {
        let reading =
            tokio::spawn(async { next_unless_silent(&mut futures::stream::pending::<()>()).await });
        tokio::task::yield_now().await;
        tokio::time::advance(Duration::from_secs(3600)).await;
        let woke_at = tokio::time::Instant::now();
        assert_eq!(reading.await.unwrap().unwrap_err().kind(), ErrorKind::TimedOut);
        assert_eq!(woke_at.elapsed(), SILENT_WAIT * u32::from(MAX_SILENT_WAITS - 1));
    }
}
