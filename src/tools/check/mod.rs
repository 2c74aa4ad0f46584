//! Plays a transcript against any server, waiting for each prompt and never for a guessed time.

mod connection;
mod mismatch;
mod pattern;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod transcript;
mod verdict;

pub use mismatch::Mismatch;
pub use transcript::Transcript;

use connection::Connection;
use mismatch::CutOff;
use pattern::Names;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite};

/// Plays a transcript on one stream. Any player but the first finds their connection closed.
pub async fn check(
    transcript: &Transcript,
    stream: impl AsyncRead + AsyncWrite + Unpin,
    patience: Duration,
) -> Result<(), Mismatch> {
    let mut stream = Some(stream);
    let connect = async || stream.take().ok_or(());
    check_players(transcript, connect, patience).await.unwrap_or_else(|()| {
        let passages = &transcript.passages;
        let other = passages.iter().find(|it| it.player != passages[0].player);
        let line = &other.unwrap_or(&passages[0]).lines[0];
        Err(Mismatch::new(line.number, line.text.clone(), String::new(), Some(CutOff::Closed)))
    })
}

/// Plays a transcript from top to bottom, connecting each player when their first line is due.
pub async fn check_players<S: AsyncRead + AsyncWrite + Unpin, E>(
    transcript: &Transcript,
    mut connect: impl AsyncFnMut() -> Result<S, E>,
    patience: Duration,
) -> Result<Result<(), Mismatch>, E> {
    let mut connections: Vec<_> = transcript.players.iter().map(|_| None).collect();
    let mut names = Names::new();
    for (index, passage) in transcript.passages.iter().enumerate() {
        let connection = match &mut connections[passage.player] {
            Some(connection) => connection,
            unconnected => {
                unconnected.insert(Connection::new(connect().await?, transcript, patience))
            }
        };
        if let Some(line) = &passage.sign_in {
            connection.send(line).await;
        }
        let next = transcript.passages.get(index + 1);
        let ends_turn = next.is_none_or(|next| next.player != passage.player);
        if let Err(mut mismatch) = connection.expect(passage, &mut names, ends_turn).await {
            mismatch.player = transcript.players[passage.player].as_str().into();
            return Ok(Err(mismatch));
        }
        connection.answer(passage, &names).await;
    }
    Ok(Ok(()))
}

#[cfg(test)]
mod tests;
