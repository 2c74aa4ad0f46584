//! The accept loop, and the task for each TCP connection, from its welcome or refusal to its close.

use super::socket::UrgentSafeReader;
use super::{Admission, Slot, Tasks, accept, close_gently, plain_outputs, telnet_inputs};
use crate::assignment::{Handout, Session};
use crate::dialogue::{Dialogue, Introduction};
use crate::driver::drive;
use crate::hub::Hub;
use crate::protocol::{Client, Farewell, parting_words};
use crate::room::Name;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tracing::{Instrument, Span, info, info_span};

/// The most input that is read and thrown away while a connection closes.
const DRAIN_BYTES: usize = 64 * 1024;

/// Spawns a task for each connection, so a panic ends only that one. It never returns.
///
/// With an assignment, each connection plays that, and does not enter the room.
pub async fn serve_players(
    listener: TcpListener,
    hub: Arc<Hub>,
    assignment: Option<Arc<Handout>>,
    admission: Arc<Admission>,
    tasks: Arc<Tasks>,
) {
    loop {
        let (socket, peer) = accept(&listener).await;
        match admit_player(&admission, &hub, peer) {
            Ok(slot) => {
                // The hub ends this task when the server stops, after a goodbye.
                let task = serve(socket, slot, hub.clone(), assignment.clone(), tasks.clone());
                tasks.tracker.spawn(task.instrument(connection_span(peer, "tcp")));
            }
            Err(why) => tasks.spawn(refuse(socket, why, admission.clone(), tasks.clone())),
        }
    }
}

async fn serve(
    mut socket: TcpStream,
    slot: Slot,
    hub: Arc<Hub>,
    assignment: Option<Arc<Handout>>,
    tasks: Arc<Tasks>,
) {
    if converse(&mut socket, hub, assignment).await.is_ok() {
        // With a permit the slot is freed before the FIN, so the client can come straight back.
        let permit = slot.admission.drain_permit();
        let _slot = permit.is_none().then_some(slot);
        close_gently(&mut socket, DRAIN_BYTES, &tasks).await;
    }
}

async fn converse(
    socket: &mut TcpStream,
    hub: Arc<Hub>,
    assignment: Option<Arc<Handout>>,
) -> io::Result<()> {
    let (reader, writer) = socket.split();
    let mut inputs = telnet_inputs(UrgentSafeReader(reader));
    let mut outputs = pin!(plain_outputs(writer));
    if let Some(handout) = assignment {
        let mut session = Session::new(handout, hub, Client::Socket);
        let outcome = drive(&mut session, &mut inputs, &mut outputs).await;
        log_ending(None, &outcome);
        return outcome;
    }
    let mut dialogue = Dialogue::new(hub, Client::Socket, Introduction::default());
    let outcome = drive(&mut dialogue, &mut inputs, &mut outputs).await;
    log_ending(dialogue.name(), &outcome);
    outcome
}

async fn refuse(
    mut socket: TcpStream,
    why: Farewell,
    admission: Arc<Admission>,
    tasks: Arc<Tasks>,
) {
    // One line always fits a new socket's buffer, so this does not wait.
    let told = socket.write_all(&parting_words(Client::Socket, why)).await;
    if let (Ok(()), Some(_permit)) = (told, admission.drain_permit()) {
        close_gently(&mut socket, DRAIN_BYTES, &tasks).await;
    }
}

/// On a full server, a connection that cannot play gives way to the newcomer.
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

pub fn log_ending(player: Option<Name>, outcome: &io::Result<()>) {
    let player = player.map(tracing::field::display);
    match outcome {
        Ok(()) => info!(player, "disconnected"),
        Err(error) => info!(player, %error, "connection lost"),
    }
}
