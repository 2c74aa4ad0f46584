//! Connects `nimd check` and `nimd load` to a server.

use crate::text::printable;
use std::io;
use std::time::Duration;
use tokio::net::TcpStream;

pub async fn connect(address: &str, patience: Duration) -> anyhow::Result<TcpStream> {
    let connected = tokio::time::timeout(patience, TcpStream::connect(address)).await;
    let stream = connected.unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()));
    stream.and_then(|stream| stream.set_nodelay(true).map(|()| stream)).map_err(|why| {
        anyhow::anyhow!(
            "cannot connect to {} ({why}); start the server, or name its HOST:PORT with --connect",
            printable(address)
        )
    })
}
