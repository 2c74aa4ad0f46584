//! Plays a transcript against any server, waiting for each prompt and never for a guessed time.
//!
//! `transcript` cuts the file into *passages*, each of which ends where something is typed or
//! skipped. A player's `connection` reads until `comparison` finds that the text matches the next
//! passage, by each line's `pattern`, or that it cannot. `mismatch` words the report.

mod comparison;
mod connection;
mod mismatch;
mod pattern;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod transcript;

pub use mismatch::Mismatch;
pub use transcript::Transcript;

use connection::Connection;
use pattern::Captures;
use std::convert::Infallible;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::either::Either;

/// Plays a transcript on one stream. Any player but the first finds their connection closed.
pub async fn check(
    transcript: &Transcript,
    stream: impl AsyncRead + AsyncWrite + Unpin,
    patience: Duration,
) -> Result<(), Box<Mismatch>> {
    let mut stream = Some(stream);
    let connect = async || match stream.take() {
        Some(stream) => Ok::<_, Infallible>(Either::Left(stream)),
        None => Ok(Either::Right(tokio::io::empty())),
    };
    let Ok(outcome) = check_players(transcript, connect, patience).await;
    outcome
}

/// Plays a transcript from top to bottom, connecting each player when their first line is due.
/// The outer error is from a player who could not connect.
pub async fn check_players<S: AsyncRead + AsyncWrite + Unpin, E>(
    transcript: &Transcript,
    mut connect: impl AsyncFnMut() -> Result<S, E>,
    patience: Duration,
) -> Result<Result<(), Box<Mismatch>>, E> {
    let mut connections: Vec<_> = transcript.players.iter().map(|_| None).collect();
    let mut captures = Captures::new();
    for (index, passage) in transcript.passages.iter().enumerate() {
        let connection = match &mut connections[passage.player] {
            Some(connection) => connection,
            unconnected => {
                let stream = connect().await?;
                unconnected.insert(Connection::new(stream, transcript.has_loose_prompts, patience))
            }
        };
        if let Some(line) = &passage.sign_in {
            connection.send(line).await;
        }
        let next = transcript.passages.get(index + 1);
        let ends_turn = next.is_none_or(|next| next.player != passage.player);
        if let Err(mut mismatch) = connection.expect(passage, &mut captures, ends_turn).await {
            mismatch.player.clone_from(&transcript.players[passage.player]);
            return Ok(Err(mismatch));
        }
        connection.answer(passage, &captures).await;
    }
    Ok(Ok(()))
}

#[cfg(test)]
mod tests;
