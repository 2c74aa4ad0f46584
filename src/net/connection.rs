//! The accept loop, and the task for each TCP connection, from its welcome or refusal to its close.

use super::close::DRAIN_BYTES;
use super::refusal::refuse;
use super::socket::UrgentSafeReader;
use super::{Admission, Slot, Tasks, accept, close_gently, plain_outputs, telnet_inputs};
use crate::assignment::Assignment;
use crate::dialogue::{AssignmentDialogue, Dialogue, Introduction};
use crate::driver::{Inputs, Line, Outputs, drive};
use crate::hub::Hub;
use crate::protocol::{Client, Farewell};
use crate::room::Name;
use crate::teacher::TeacherPrompt;
use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use tokio::net::{TcpListener, TcpStream};
use tracing::{Instrument, Span, info, info_span};

/// What every connection to the text port shares.
pub struct TextPort {
    pub hub: Arc<Hub>,
    /// If there is one, each connection plays that, and does not enter the room.
    pub assignment: Option<Arc<Assignment>>,
    pub admission: Arc<Admission>,
    pub tasks: Arc<Tasks>,
}

impl TextPort {
    /// Spawns a task for each connection. It never returns.
    pub async fn listen(self: Arc<Self>, listener: TcpListener) {
        loop {
            let (mut socket, peer) = accept(&listener).await;
            match admit_player(&self.admission, &self.hub, peer) {
                Ok(slot) => {
                    let port = self.clone();
                    // The hub ends this task when the server stops, after a goodbye.
                    let task = async move {
                        if port.converse(&mut socket, &peer).await.is_ok() {
                            port.close(&mut socket, slot).await;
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

    async fn converse(&self, socket: &mut TcpStream, peer: &SocketAddr) -> io::Result<()> {
        let (reader, writer) = socket.split();
        let mut inputs = telnet_inputs(UrgentSafeReader::new(reader));
        let mut outputs = pin!(plain_outputs(writer));
        if let Some(assignment) = &self.assignment {
            let mut dialogue =
                AssignmentDialogue::new(assignment.clone(), self.hub.clone(), Client::Socket);
            let outcome = drive(&mut dialogue, &mut inputs, &mut outputs).await;
            log_ending(None, &outcome);
            return outcome;
        }
        let Some(typed_ahead) = self.play(&mut inputs, &mut outputs, peer).await? else {
            return Ok(());
        };
        info!("the teacher has signed in");
        let mut prompt = TeacherPrompt::on_socket(self.hub.clone(), typed_ahead);
        let outcome = drive(&mut prompt, &mut inputs, &mut outputs).await;
        log_ending(None, &outcome);
        outcome
    }

    /// Runs a player's dialogue. If it ends with the teacher's token, this returns the lines that
    /// were typed after that.
    async fn play(
        &self,
        inputs: &mut impl Inputs,
        outputs: &mut impl Outputs,
        peer: &SocketAddr,
    ) -> io::Result<Option<VecDeque<Line>>> {
        let mut dialogue = Dialogue::new(self.hub.clone(), Client::Socket, Introduction::default());
        loop {
            let outcome = drive(&mut dialogue, inputs, outputs).await;
            let offered = dialogue.take_offered_token();
            let Some((token, offered)) = self.hub.teacher_token.as_ref().zip(offered) else {
                log_ending(dialogue.name(), &outcome);
                return outcome.map(|()| None);
            };
            if token.check(&offered.0, *peer, false).await {
                return Ok(Some(dialogue.accept_token()));
            }
            dialogue.refuse_token();
        }
    }

    async fn close(&self, socket: &mut TcpStream, slot: Slot) {
        // With a permit the slot is freed before the FIN, so the client can come straight back.
        let permit = self.admission.drain_permit();
        let _slot = permit.is_none().then_some(slot);
        close_gently(socket, DRAIN_BYTES, &self.tasks).await;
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
