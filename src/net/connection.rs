//! The task for each TCP connection, from its welcome or refusal to its clean close.

use super::socket::Socket;
use super::{Admission, Slot, Tasks, TelnetLink, accept, close_gently};
use crate::dialogue::{Dialogue, Introduction};
use crate::driver::drive;
use crate::hub::Hub;
use crate::protocol::{Client, Farewell, parting_words};
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;
use tracing::{Instrument, Span, info, info_span, warn};

const LINGER_BYTES: usize = 64 * 1024;

/// Spawns a task for each connection, so a panic ends only that one. It never returns.
pub async fn serve_players(
    listener: TcpListener,
    hub: Arc<Hub>,
    admission: Arc<Admission>,
    tasks: &Arc<Tasks>,
) {
    loop {
        let (stream, peer) = accept(&listener).await;
        match (Socket::new(stream), admit_player(&admission, &hub, peer)) {
            (Ok(socket), Ok(slot)) => {
                let span = connection_span(peer, "tcp");
                let playing = play(socket, hub.clone(), slot, tasks.clone());
                tasks.tracker.spawn(playing.instrument(span));
            }
            (Ok(socket), Err(why)) => {
                tasks.spawn(Box::pin(refuse(socket, why, admission.clone(), tasks.clone())));
            }
            (Err(error), _) => warn!("cannot serve a connection ({error})"),
        }
    }
}

/// Those who wait outside a closed room give way, so that they cannot keep out someone with a code.
pub fn admit_player(
    admission: &Arc<Admission>,
    hub: &Hub,
    peer: SocketAddr,
) -> Result<Slot, Farewell> {
    admission.admit_or_replace(peer.ip(), || hub.turn_one_away())
}

pub fn connection_span(peer: SocketAddr, via: &'static str) -> Span {
    let span = info_span!("connection", %peer, via);
    span.in_scope(|| info!("connected"));
    span
}

pub fn log_ending(dialogue: &Dialogue, outcome: &io::Result<()>) {
    let player = dialogue.name().map(tracing::field::display);
    match outcome {
        Ok(()) => info!(player, "disconnected"),
        Err(error) => info!(player, %error, "connection lost"),
    }
}

/// Not an `async fn`, whose arguments would stay in every idle player's task beside their copies.
fn play(socket: Socket, hub: Arc<Hub>, slot: Slot, tasks: Arc<Tasks>) -> impl Future<Output = ()> {
    let mut link = TelnetLink::new(socket);
    async move {
        {
            let mut dialogue = Dialogue::new(hub, Client::Socket, Introduction::default());
            let outcome = drive(&mut link, &mut dialogue).await;
            log_ending(&dialogue, &outcome);
            if outcome.is_err() {
                return;
            }
        }
        // The slot goes before the FIN, so a client that sees the close can come straight back.
        let leave = slot.admission.leave_to_linger();
        let _slot = leave.is_none().then_some(slot);
        close_gently(link.stream(), LINGER_BYTES, &tasks).await;
    }
}

async fn refuse(mut socket: Socket, why: Farewell, admission: Arc<Admission>, tasks: Arc<Tasks>) {
    // One line always fits a new socket's buffer, so this does not wait.
    let told = socket.write_all(&parting_words(Client::Socket, why)).await;
    if let (Ok(()), Some(_leave)) = (told, admission.leave_to_linger()) {
        close_gently(&mut socket, LINGER_BYTES, &tasks).await;
    }
}
