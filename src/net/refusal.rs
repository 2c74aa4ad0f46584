//! Turning a connection away from a full server, unless it is the teacher's.

use super::close::DRAIN_BYTES;
use super::socket::transport;
use super::{Admission, Tasks, close_gently};
use crate::dialogue::token_in;
use crate::driver::{Input, Inputs, Line, Output, drive};
use crate::hub::Hub;
use crate::protocol::{Client, Farewell, parting_words, sentences};
use crate::teacher::TeacherPrompt;
use futures::StreamExt;
use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tracing::info;

/// How long a teacher has to type the token.
const TOKEN_TIME: Duration = Duration::from_secs(20);
const INVITATION: &str = "(The teacher can still come in, by typing teach and the token now.)\r\n";

pub async fn refuse(
    mut socket: TcpStream,
    peer: SocketAddr,
    why: Farewell,
    hub: &Arc<Hub>,
    admission: &Admission,
    tasks: &Tasks,
) -> io::Result<()> {
    // One line always fits a new socket's buffer, so this does not wait.
    socket.send(parting_words(Client::Socket, why).as_bytes()).await?;
    // The permits bound the sockets that are open without a slot.
    let Some(_permit) = admission.drain_permit() else { return Ok(()) };
    if hub.teacher_token.is_some() && !hub.settings.classic {
        let (mut inputs, mut output) = transport(&mut socket);
        serve_if_teacher(hub, peer, &mut inputs, &mut output).await?;
    }
    close_gently(&mut socket, DRAIN_BYTES, tasks).await;
    Ok(())
}

async fn serve_if_teacher(
    hub: &Arc<Hub>,
    peer: SocketAddr,
    inputs: &mut impl Inputs,
    output: &mut impl Output,
) -> io::Result<()> {
    output.send(INVITATION.as_bytes()).await?;
    let line = tokio::select! {
        line = timeout(TOKEN_TIME, first_line(inputs, output)) => line.unwrap_or(Ok(None))?,
        () = hub.stopped() => None,
    };
    let Some(offered) = line.as_deref().and_then(token_in) else { return Ok(()) };
    if !hub.accepts_token(&offered, peer).await {
        return output.send(format!("{}\r\n", sentences::WRONG_TOKEN).as_bytes()).await;
    }
    info!(%peer, "the teacher has signed in to a full server");
    drive(&mut TeacherPrompt::on_socket(hub.clone(), VecDeque::new()), inputs, output).await
}

async fn first_line(
    inputs: &mut impl Inputs,
    output: &mut impl Output,
) -> io::Result<Option<String>> {
    loop {
        match inputs.next().await.transpose()? {
            Some(Input::Line(Line::Text(text))) => return Ok(Some(text)),
            Some(Input::Owed(bytes)) => output.send(&bytes).await?,
            Some(Input::Noise | Input::AreYouThere) => {}
            _ => return Ok(None),
        }
        tokio::task::yield_now().await;
    }
}
