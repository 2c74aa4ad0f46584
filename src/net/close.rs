//! Closing a connection without a reset.

use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

const LINGER_TIME: Duration = Duration::from_secs(2);

/// Ends the output, and discards input up to the client's own close or `most_bytes`. Closing with
/// input unread would send a reset, and the client could lose the last thing it was told.
pub async fn close_gently(stream: &mut (impl AsyncRead + AsyncWrite + Unpin), most_bytes: u64) {
    let drain = async {
        stream.shutdown().await?;
        tokio::io::copy(&mut stream.take(most_bytes), &mut tokio::io::sink()).await
    };
    // Boxed, or every idle player's task would keep room for it.
    let _ = Box::pin(tokio::time::timeout(LINGER_TIME, drain)).await;
}
