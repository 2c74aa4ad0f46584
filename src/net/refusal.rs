//! Turning a connection away from a full server, unless it is the teacher's.

use super::close::DRAIN_BYTES;
use super::socket::UrgentSafeReader;
use super::{Admission, Tasks, close_gently, plain_outputs, telnet_inputs};
use crate::dialogue::token_in;
use crate::driver::{Input, Inputs, Line, Outputs, drive};
use crate::hub::Hub;
use crate::protocol::{Client, Farewell, parting_words, sentences};
use crate::teacher::TeacherPrompt;
use futures::{SinkExt, StreamExt};
use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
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
    socket.write_all(&parting_words(Client::Socket, why)).await?;
    // The permits bound the sockets that are open without a slot.
    let Some(_permit) = admission.drain_permit() else { return Ok(()) };
    if hub.teacher_token.is_some() && !hub.settings.classic {
        let (reader, writer) = socket.split();
        let mut inputs = telnet_inputs(UrgentSafeReader::new(reader));
        let mut outputs = pin!(plain_outputs(writer));
        serve_if_teacher(hub, peer, &mut inputs, &mut outputs).await?;
    }
    close_gently(&mut socket, DRAIN_BYTES, tasks).await;
    Ok(())
}

async fn serve_if_teacher(
    hub: &Arc<Hub>,
    peer: SocketAddr,
    inputs: &mut impl Inputs,
    outputs: &mut impl Outputs,
) -> io::Result<()> {
    outputs.send(INVITATION.into()).await?;
    let line = tokio::select! {
        line = timeout(TOKEN_TIME, first_line(inputs, outputs)) => line.unwrap_or(Ok(None))?,
        () = hub.stopped() => None,
    };
    let (Some(token), Some(offered)) = (&hub.teacher_token, line.as_deref().and_then(token_in))
    else {
        return Ok(());
    };
    if !token.check(&offered.0, peer, false).await {
        return outputs.send(format!("{}\r\n", sentences::WRONG_TOKEN).as_str().into()).await;
    }
    info!(%peer, "the teacher has signed in to a full server");
    drive(&mut TeacherPrompt::on_socket(hub.clone(), VecDeque::new()), inputs, outputs).await
}

async fn first_line(
    inputs: &mut impl Inputs,
    outputs: &mut impl Outputs,
) -> io::Result<Option<String>> {
    loop {
        match inputs.next().await.transpose()? {
            Some(Input::Line(Line::Text(text))) => return Ok(Some(text)),
            Some(Input::Reply(reply)) => outputs.send(reply).await?,
            Some(Input::Noise | Input::AreYouThere) => {}
            _ => return Ok(None),
        }
        tokio::task::yield_now().await;
    }
}
