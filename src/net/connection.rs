//! The task for each TCP connection, from its welcome or refusal to its clean close.

use super::socket::Socket;
use super::{Admission, Slot, TelnetLink, accept, close_gently};
use crate::dialogue::{Client, Dialogue, Farewell, parting_words};
use crate::driver::drive;
use crate::room::Room;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;
use tokio_util::task::TaskTracker;
use tracing::{Instrument, Span, info, info_span, warn};

const LINGER_BYTES: u64 = 64 * 1024;

/// Spawns a task for each connection, so a panic ends only that one. It never returns.
pub async fn serve_players(
    listener: TcpListener,
    room: Arc<Room>,
    admission: Arc<Admission>,
    tasks: &TaskTracker,
) {
    loop {
        let (stream, peer) = accept(&listener).await;
        match (Socket::new(stream), admission.admit(peer.ip())) {
            (Ok(socket), Ok(slot)) => {
                let span = connection_span(peer, "tcp");
                tasks.spawn(play(socket, room.clone(), slot).instrument(span));
            }
            (Ok(socket), Err(why)) => drop(tasks.spawn(refuse(socket, why, admission.clone()))),
            (Err(error), _) => warn!("cannot serve a connection ({error})"),
        }
    }
}

pub fn connection_span(peer: SocketAddr, via: &'static str) -> Span {
    let span = info_span!("connection", %peer, via);
    span.in_scope(|| info!("connected"));
    span
}

pub fn log_ending(dialogue: &Dialogue, outcome: &io::Result<()>) {
    match outcome {
        Ok(()) => info!(player = %dialogue.name(), "disconnected"),
        Err(error) => info!(player = %dialogue.name(), %error, "connection lost"),
    }
}

/// Not an `async fn`, whose arguments would stay in every idle player's task beside their copies.
fn play(socket: Socket, room: Arc<Room>, slot: Slot) -> impl Future<Output = ()> {
    let mut link = TelnetLink::new(socket);
    async move {
        {
            let mut dialogue = Dialogue::new(room, Client::Socket, None);
            let outcome = drive(&mut link, &mut dialogue).await;
            log_ending(&dialogue, &outcome);
            if outcome.is_err() {
                return;
            }
        }
        // The slot goes before the FIN, so a client that sees the close can come straight back.
        let leave = slot.admission.leave_to_linger();
        let _slot = leave.is_none().then_some(slot);
        close_gently(link.stream(), LINGER_BYTES).await;
    }
}

async fn refuse(mut socket: Socket, why: Farewell, admission: Arc<Admission>) {
    // One line always fits a new socket's buffer, so this does not wait.
    let told = socket.write_all(&parting_words(Client::Socket, why)).await;
    if let (Ok(()), Some(_leave)) = (told, admission.leave_to_linger()) {
        close_gently(&mut socket, LINGER_BYTES).await;
    }
}
