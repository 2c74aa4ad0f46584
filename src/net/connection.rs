//! The task for each TCP connection, from its welcome or refusal to its clean close.

use super::listener::keep_trying;
use super::socket::{Entrance, Socket};
use super::{Admission, Slot, Tasks, TelnetLink, close_gently};
use crate::dialogue::{Dialogue, Introduction};
use crate::driver::drive;
use crate::hub::Hub;
use crate::protocol::{Client, Farewell, parting_words};
use futures::FutureExt;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use tokio::io::AsyncWriteExt;
use tracing::{Instrument, Span, info, info_span};

const LINGER_BYTES: usize = 64 * 1024;

/// What every player's task needs of the server, behind one pointer.
struct Shared {
    hub: Arc<Hub>,
    tasks: Arc<Tasks>,
}

/// Spawns a task for each connection, so a panic ends only that one. It never returns.
pub async fn serve_players(
    entrance: Entrance,
    hub: Arc<Hub>,
    admission: Arc<Admission>,
    tasks: &Arc<Tasks>,
) {
    let shared = Arc::new(Shared { hub, tasks: tasks.clone() });
    loop {
        let (socket, peer) = keep_trying(|| entrance.accept()).await;
        match admit_player(&admission, &shared.hub, peer) {
            Ok(slot) => {
                let playing = play(socket, slot, shared.clone());
                // A span that nobody logs would still take room in every idle player's task.
                match connection_span(peer, "tcp") {
                    span if span.is_disabled() => tasks.tracker.spawn(playing),
                    span => tasks.tracker.spawn(playing.instrument(span).boxed()),
                };
            }
            Err(why) => {
                tasks.spawn(Box::pin(refuse(socket, why, admission.clone(), tasks.clone())))
            }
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
fn play(socket: Socket, slot: Slot, shared: Arc<Shared>) -> impl Future<Output = ()> {
    let mut link = TelnetLink::new(socket);
    async move {
        {
            let mut dialogue =
                Dialogue::new(shared.hub.clone(), Client::Socket, Introduction::default());
            let outcome = drive(&mut link, &mut dialogue).await;
            log_ending(&dialogue, &outcome);
            if outcome.is_err() {
                return;
            }
        }
        // The slot goes before the FIN, so a client that sees the close can come straight back.
        let leave = slot.admission.leave_to_linger();
        let _slot = leave.is_none().then_some(slot);
        close_gently(link.stream(), LINGER_BYTES, &shared.tasks).await;
    }
}

async fn refuse(mut socket: Socket, why: Farewell, admission: Arc<Admission>, tasks: Arc<Tasks>) {
    // One line always fits a new socket's buffer, so this does not wait.
    let told = socket.write_all(&parting_words(Client::Socket, why)).await;
    if let (Ok(()), Some(_leave)) = (told, admission.leave_to_linger()) {
        close_gently(&mut socket, LINGER_BYTES, &tasks).await;
    }
}

#[cfg(all(test, target_os = "linux", target_pointer_width = "64"))]
mod tests {
    use super::*;

    /// Tokio adds 104 bytes and the tracker 8, and a task is then rounded up to a multiple of 128.
    #[test]
    fn an_idle_players_task_stays_within_768_bytes() {
        fn size_of_future<F>(_: impl Fn(Socket, Slot, Arc<Shared>) -> F) -> usize {
            size_of::<F>()
        }
        assert!(size_of_future(play) <= 768 - 112, "{}", size_of_future(play));
    }
}
