//! A player who comes over a WebSocket, from the upgrade to the close.

use super::http::Peer;
use super::{MAX_MESSAGE, Site, websocket};
use crate::dialogue::{Dialogue, Introduction};
use crate::driver::{Output, drive};
use crate::net::{admit_player, connection_span, log_ending};
use crate::protocol::{Client, MAX_LINE, parting_words};
use axum::Extension;
use axum::extract::ws::{WebSocket, close_code};
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::response::Response;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tracing::Instrument;

/// Far above any one message, and a bound on the pongs owed to a client that never reads.
const MAX_UNSENT: usize = 256 * 1024;
const CLOSE_TIME: Duration = Duration::from_secs(2);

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
        .on_upgrade(async move |socket| {
            let tasks = site.tasks.clone();
            let span = connection_span(peer, "websocket");
            tasks.spawn(play(socket, site, peer, options).instrument(span));
        })
}

async fn play(socket: WebSocket, site: Arc<Site>, peer: SocketAddr, options: Options) {
    let (mut reader, writer) = websocket::split(socket, options.person);
    let mut output = &writer;
    let refusal = match admit_player(&site.players, &site.hub, peer) {
        Ok(_slot) => {
            let resume = if site.hub.settings.classic { None } else { options.resume.as_deref() };
            let introduction = Introduction { resume, is_person: options.person };
            let mut dialogue = Dialogue::new(site.hub.clone(), Client::Browser, introduction);
            let mut inputs = pin!(reader.inputs());
            let outcome = tokio::select! {
                outcome = drive(&mut dialogue, &mut inputs, &mut output) => outcome,
                failure = writer.keep_pinging(), if options.person => failure,
            };
            log_ending(dialogue.name(), &outcome);
            None
        }
        Err(why) => Some(parting_words(Client::Browser, why)),
    };
    let usual_code = if site.tasks.is_stopping() { close_code::AWAY } else { close_code::NORMAL };
    let close = async {
        if let Some(refusal) = refusal {
            output.send(refusal.as_bytes()).await?;
        }
        writer.close(reader.fault.unwrap_or(usual_code)).await?;
        if let Some(_permit) = site.players.drain_permit() {
            tokio::select! {
                () = reader.drain() => {}
                () = site.tasks.stopping_and_quiet() => {}
            }
        }
        std::io::Result::Ok(())
    };
    let _ = tokio::time::timeout(CLOSE_TIME, close).await;
}
