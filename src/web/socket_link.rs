//! A WebSocket as the driver's link: a line in each text message in, a JSON object in each one out.

use crate::dialogue::Line;
use crate::driver::{Input, Link};
use crate::net::Tasks;
use crate::protocol::{Farewell, MAX_LINE};
use crate::text::printable;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use bytes::{Bytes, BytesMut};
use futures::{SinkExt, StreamExt};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::time::{Instant, Interval, MissedTickBehavior};

/// Silence is counted in beats and not in seconds, so a server that slept blames nobody for it.
const BEAT: Duration = Duration::from_secs(2);
/// Browsers answer by themselves, in a hidden tab too, and a proxy sees a connection in use.
const PING_AT_BEAT: u8 = 3;
/// So a silent network is noticed after 12 to 14 s.
const DROP_AT_BEAT: u8 = 7;
/// Lines read while the dialogue wants none, to get at the pings and pongs behind them.
const MAX_READ_AHEAD: usize = 256;
const READS_PER_TURN: usize = 16;
/// A page cannot send a real ping, so it sends a binary message to learn that the network is up.
const PONG: &str = "{\"type\":\"pong\",\"text\":\"\"}\n";

pub struct SocketLink {
    socket: WebSocket,
    /// Whole lines of JSON.
    unsent: BytesMut,
    read_ahead: VecDeque<Input>,
    reading: Reading,
    /// Only for a page. A script may stop reading while it thinks, and then answers no ping.
    beats: Option<Interval>,
    silent_beats: u8,
    owes_ping: bool,
    /// The close code for a message that could not be read.
    fault: Option<u16>,
}

/// What the driver has done since the last flush.
#[derive(Clone, Copy)]
enum Reading {
    Nothing,
    TookInput,
    WaitsForInput,
}

impl SocketLink {
    pub fn new(socket: WebSocket, is_page: bool) -> Self {
        let mut beats = tokio::time::interval_at(Instant::now() + BEAT, BEAT);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self {
            socket,
            unsent: BytesMut::new(),
            read_ahead: VecDeque::new(),
            reading: Reading::Nothing,
            beats: is_page.then_some(beats),
            silent_beats: 0,
            owes_ping: false,
            fault: None,
        }
    }

    /// Sends what is left, and then the close with its reason.
    pub async fn close(&mut self, tasks: &Tasks) -> io::Result<()> {
        poll_fn(|cx| self.poll_write(cx)).await?;
        let usual = if tasks.is_stopping() { close_code::AWAY } else { close_code::NORMAL };
        let frame = CloseFrame { code: self.fault.unwrap_or(usual), reason: "".into() };
        self.socket.send(Message::Close(Some(frame))).await.map_err(io::Error::other)
    }

    /// Waits for the browser's own close, which keeps a proxy's reset from wiping out the goodbye.
    pub async fn drain(&mut self, tasks: &Tasks) {
        let drain = async { while let Some(Ok(_)) = self.socket.next().await {} };
        tokio::select! {
            () = drain => {}
            () = tasks.quiet_in_a_stop() => {}
        }
    }

    fn poll_read(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input>> {
        let message = ready!(self.socket.poll_next_unpin(cx));
        self.silent_beats = 0;
        Poll::Ready(Ok(match message {
            Some(Ok(Message::Text(text))) if text.len() > MAX_LINE => Input::Line(Line::TooLong),
            Some(Ok(Message::Text(text))) => Input::Line(Line::Text(printable(&text).into())),
            Some(Ok(Message::Binary(_))) => Input::Reply(PONG.into()),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => Input::Noise,
            Some(Err(error)) => {
                self.fault = Some(close_code_for(error)?);
                Input::Fatal(Farewell::BadMessage)
            }
            // Unlike TCP, a WebSocket cannot be half closed: nobody is left to read a reply.
            Some(Ok(Message::Close(_))) | None => {
                return Poll::Ready(Err(ErrorKind::ConnectionAborted.into()));
            }
        }))
    }

    fn can_read_ahead(&self) -> bool {
        self.read_ahead.len() < MAX_READ_AHEAD && self.fault.is_none()
    }

    fn read_ahead(&mut self, cx: &mut Context<'_>) -> io::Result<()> {
        for _ in 0..READS_PER_TURN {
            match self.can_read_ahead().then(|| self.poll_read(cx)) {
                Some(Poll::Ready(input)) => match input? {
                    Input::Noise => {}
                    // Whatever is waiting to be sent is as good an answer.
                    Input::Reply(_) if !self.unsent.is_empty() => {}
                    Input::Reply(pong) => self.unsent = pong,
                    input => self.read_ahead.push_back(input),
                },
                _ => return Ok(()),
            }
        }
        cx.waker().wake_by_ref();
        Ok(())
    }

    fn count_beats(&mut self, cx: &mut Context<'_>) -> io::Result<()> {
        while self.beats.as_mut().is_some_and(|beats| beats.poll_tick(cx).is_ready()) {
            self.silent_beats += 1;
            self.owes_ping |= self.silent_beats == PING_AT_BEAT;
            if self.silent_beats >= PING_AT_BEAT && !self.can_read_ahead() {
                // The answer could not be seen, so none is expected.
                self.silent_beats = 0;
            } else if self.silent_beats >= DROP_AT_BEAT {
                return Err(io::Error::new(ErrorKind::TimedOut, "the network has gone silent"));
            }
        }
        Ok(())
    }

    fn poll_write(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.owes_ping {
            ready!(self.socket.poll_ready_unpin(cx)).map_err(io::Error::other)?;
            self.socket.start_send_unpin(Message::Ping(Bytes::new())).map_err(io::Error::other)?;
            self.owes_ping = false;
        }
        while let Some(end) = self.unsent.iter().position(|&byte| byte == b'\n') {
            ready!(self.socket.poll_ready_unpin(cx)).map_err(io::Error::other)?;
            let line = self.unsent.split_to(end + 1).freeze().slice(..end);
            let text = line.try_into().map_err(io::Error::other)?;
            self.socket.start_send_unpin(Message::Text(text)).map_err(io::Error::other)?;
        }
        self.unsent = BytesMut::new();
        self.socket.poll_flush_unpin(cx).map_err(io::Error::other)
    }
}

impl Link for SocketLink {
    fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input>> {
        let input = match self.read_ahead.pop_front() {
            Some(input) => Poll::Ready(Ok(input)),
            None => self.poll_read(cx),
        };
        self.reading = if input.is_ready() { Reading::TookInput } else { Reading::WaitsForInput };
        input
    }

    fn send(&mut self, output: BytesMut) -> io::Result<()> {
        self.unsent.unsplit(output);
        Ok(())
    }

    /// The driver flushes whenever it is woken, so this is also where the connection is tended.
    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        match std::mem::replace(&mut self.reading, Reading::Nothing) {
            Reading::Nothing => self.read_ahead(cx)?,
            // One more turn shows whether it has stopped reading.
            Reading::TookInput => cx.waker().wake_by_ref(),
            Reading::WaitsForInput => {}
        }
        self.count_beats(cx)?;
        self.poll_write(cx)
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
