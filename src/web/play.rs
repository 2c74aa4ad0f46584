//! The dialogue over a WebSocket: a line in each text message in, a JSON object in each one out.

use super::http::Peer;
use super::{MAX_MESSAGE, Site};
use crate::dialogue::{Dialogue, Introduction, Line};
use crate::driver::{Input, Link, drive};
use crate::net::{admit_player, connection_span, log_ending};
use crate::protocol::{Client, Farewell, MAX_LINE, parting_words};
use crate::text::printable;
use axum::Extension;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::response::Response;
use bytes::BytesMut;
use futures::{SinkExt, StreamExt};
use std::future::poll_fn;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tracing::Instrument;

/// Far above any one message, and a bound on the pongs owed to a client that never reads.
const MAX_UNSENT: usize = 256 * 1024;
const CLOSE_TIME: Duration = Duration::from_secs(2);
/// A page cannot send a real ping, so it sends a binary message to learn that the network is up.
const PONG: &str = "{\"type\":\"pong\",\"text\":\"\"}\n";

#[derive(serde::Deserialize)]
pub struct Options {
    resume: Option<String>,
    #[serde(default)]
    person: bool,
}

pub async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(peer): Peer,
    Query(options): Query<Options>,
    request: WebSocketUpgrade,
) -> Response {
    request
        .max_message_size(MAX_MESSAGE)
        .max_frame_size(MAX_MESSAGE)
        .read_buffer_size(2 * MAX_LINE)
        .write_buffer_size(MAX_MESSAGE)
        .max_write_buffer_size(MAX_UNSENT)
        .on_upgrade(move |socket| {
            let tasks = site.tasks.clone();
            tasks.track_future(
                play(socket, site, peer, options).instrument(connection_span(peer, "websocket")),
            )
        })
}

async fn play(socket: WebSocket, site: Arc<Site>, peer: SocketAddr, options: Options) {
    let mut link = SocketLink { socket, unsent: BytesMut::new() };
    match admit_player(&site.players, &site.hub, peer) {
        Ok(_slot) => {
            let resume = options.resume.as_deref().filter(|_| !site.hub.settings.classic);
            let introduction = Introduction { resume, is_person: options.person };
            let mut dialogue = Dialogue::new(site.hub.clone(), Client::Browser, introduction);
            let outcome = drive(&mut link, &mut dialogue).await;
            log_ending(&dialogue, &outcome);
        }
        Err(why) => link.unsent = parting_words(Client::Browser, why),
    }
    let may_linger = site.players.leave_to_linger();
    let close = async {
        poll_fn(|cx| link.poll_flush(cx)).await.ok()?;
        link.socket.close().await.ok()?;
        // Waiting for the browser's own close keeps a reset from wiping out the goodbye.
        while may_linger.is_some() && link.socket.next().await?.is_ok() {}
        Some(())
    };
    let _ = tokio::time::timeout(CLOSE_TIME, close).await;
}

struct SocketLink {
    socket: WebSocket,
    /// Whole lines of JSON.
    unsent: BytesMut,
}

impl Link for SocketLink {
    fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input>> {
        Poll::Ready(Ok(match ready!(self.socket.poll_next_unpin(cx)) {
            Some(Ok(Message::Text(text))) if text.len() > MAX_LINE => Input::Line(Line::TooLong),
            Some(Ok(Message::Text(text))) => Input::Line(Line::Text(printable(&text))),
            Some(Ok(Message::Binary(_))) => Input::Reply(PONG.into()),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => Input::Noise,
            // If the cause was the network instead, the goodbye cannot be written and is not seen.
            Some(Err(_)) => Input::Fatal(Farewell::BadMessage),
            // Unlike TCP, a WebSocket cannot be half closed: nobody is left to read a reply.
            Some(Ok(Message::Close(_))) | None => {
                return Poll::Ready(Err(io::ErrorKind::ConnectionAborted.into()));
            }
        }))
    }

    fn send(&mut self, output: BytesMut) -> io::Result<()> {
        self.unsent.unsplit(output);
        Ok(())
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        while let Some(end) = self.unsent.iter().position(|&byte| byte == b'\n') {
            ready!(self.socket.poll_ready_unpin(cx)).map_err(io::Error::other)?;
            let text = self
                .unsent
                .split_to(end + 1)
                .freeze()
                .slice(..end)
                .try_into()
                .map_err(io::Error::other)?;
            self.socket.start_send_unpin(Message::Text(text)).map_err(io::Error::other)?;
        }
        self.unsent = BytesMut::new();
        self.socket.poll_flush_unpin(cx).map_err(io::Error::other)
    }
}
