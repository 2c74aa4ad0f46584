//! The accept loop, and the task for each TCP connection, from its welcome or refusal to its close.

use super::close::DRAIN_BYTES;
use super::refusal::refuse;
use super::socket::transport;
use super::{Admission, Slot, Tasks, accept, close_gently};
use crate::assignment::Assignment;
use crate::dialogue::{AssignmentDialogue, Dialogue, Introduction};
use crate::driver::{Conversation, Inputs, Output, drive};
use crate::hub::Hub;
use crate::protocol::{Client, Farewell};
use crate::room::Name;
use crate::teacher::TeacherPrompt;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use tokio::net::{TcpListener, TcpStream};
use tracing::{Instrument, Span, info, info_span};

/// What every connection to the text port shares.
pub struct TextPort {
    pub hub: Arc<Hub>,
    /// An instructor's assignment. If it is set, connections play it and stay out of the room.
    pub assignment: Option<Arc<Assignment>>,
    pub admission: Arc<Admission>,
    pub tasks: Arc<Tasks>,
}

struct Accepted {
    socket: TcpStream,
    peer: SocketAddr,
}

impl TextPort {
    /// Spawns a task for each connection. It never returns.
    pub async fn listen(self: Arc<Self>, listener: TcpListener) {
        loop {
            let (socket, peer) = accept(&listener).await;
            match admit_player(&self.admission, &self.hub, peer) {
                Ok(slot) => {
                    let port = self.clone();
                    let mut client = Accepted { socket, peer };
                    // The hub ends this task when the server stops, after a goodbye.
                    let task = async move {
                        if port.converse(&mut client).await.is_ok() {
                            port.close(&mut client.socket, slot).await;
                        }
                    };
                    self.tasks.tracker.spawn(task.instrument(connection_span(peer, "tcp")));
                }
                Err(why) => {
                    let port = self.clone();
                    self.tasks.spawn(async move {
                        // A client that has gone needs no refusal.
                        let _ = refuse(socket, peer, why, &port.hub, &port.admission, &port.tasks)
                            .await;
                    });
                }
            }
        }
    }

    /// Runs one connection's conversation: an assignment, or else a player's dialogue, which the
    /// right token turns into the teacher's prompt.
    ///
    /// A task takes as much memory as its largest state, so the two rare conversations are boxed.
    async fn converse(&self, client: &mut Accepted) -> io::Result<()> {
        let (mut inputs, mut output) = transport(&mut client.socket);
        if let Some(assignment) = &self.assignment {
            let dialogue =
                AssignmentDialogue::new(assignment.clone(), self.hub.clone(), Client::Socket);
            return Box::pin(drive_to_end(dialogue, &mut inputs, &mut output)).await;
        }
        let mut dialogue = Dialogue::new(self.hub.clone(), Client::Socket, Introduction::default());
        // The dialogue also stops when the player types `teach TOKEN`, for the token to be checked.
        loop {
            let outcome = drive(&mut dialogue, &mut inputs, &mut output).await;
            let (Ok(()), Some(offered)) = (&outcome, dialogue.take_offered_token()) else {
                log_ending(dialogue.name(), &outcome);
                return outcome;
            };
            // Few connections offer a token, so this wait is boxed too.
            if Box::pin(self.hub.accepts_token(&offered, client.peer)).await {
                break;
            }
            dialogue.refuse_token();
        }
        info!("the teacher has signed in");
        let prompt = TeacherPrompt::on_socket(self.hub.clone(), dialogue.accept_token());
        Box::pin(drive_to_end(prompt, &mut inputs, &mut output)).await
    }

    async fn close(&self, socket: &mut TcpStream, slot: Slot) {
        // A closing socket still counts against a limit: it holds a drain permit, or else its slot.
        // With a permit the slot is freed before the FIN, so the client can come straight back.
        let permit = self.admission.drain_permit();
        let _slot = permit.is_none().then_some(slot);
        close_gently(socket, DRAIN_BYTES, &self.tasks).await;
    }
}

async fn drive_to_end(
    mut conversation: impl Conversation,
    inputs: &mut impl Inputs,
    output: &mut impl Output,
) -> io::Result<()> {
    let outcome = drive(&mut conversation, inputs, output).await;
    log_ending(None, &outcome);
    outcome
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
