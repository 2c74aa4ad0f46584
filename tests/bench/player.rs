//! A client that types what a person would, and reads up to the next prompt.

use anyhow::{Context, Result, ensure};
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

pub struct Player {
    pub stream: TcpStream,
    screen: Vec<u8>,
}

impl Player {
    /// Returns at the first prompt.
    pub async fn connect(address: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        // Closing with a reset leaves no port in TIME_WAIT.
        socket2::SockRef::from(&stream).set_linger(Some(Duration::ZERO))?;
        let mut player = Self { stream, screen: Vec::with_capacity(2048) };
        player.prompt().await.context("the connection was refused")?;
        Ok(player)
    }

    /// This many players, each of whom has typed `line`.
    pub async fn crowd(address: SocketAddr, count: usize, line: &str) -> Result<Vec<Self>> {
        let mut players = Vec::new();
        for _ in 0..count {
            let mut player = Self::connect(address).await?;
            player.ask(line).await?;
            players.push(player);
        }
        Ok(players)
    }

    pub async fn send(&mut self, text: &str) -> Result<()> {
        Ok(self.stream.write_all(text.as_bytes()).await?)
    }

    /// The time from sending to the next prompt.
    pub async fn ask(&mut self, text: &str) -> Result<Duration> {
        let sent = Instant::now();
        self.send(text).await?;
        self.prompt().await.map(|()| sent.elapsed())
    }

    pub async fn prompt(&mut self) -> Result<()> {
        self.read_to(b" ").await
    }

    pub async fn read_to(&mut self, ending: &[u8]) -> Result<()> {
        self.screen.clear();
        while !self.screen.ends_with(ending) {
            ensure!(
                self.stream.read_buf(&mut self.screen).await? > 0,
                "the server closed the connection"
            );
        }
        Ok(())
    }

    /// What was read last.
    pub fn screen(&self) -> String {
        String::from_utf8_lossy(&self.screen).into_owned()
    }

    /// Types a last answer and `quit`, and waits for the server to close.
    pub async fn leave(mut self, last: &str) -> Result<()> {
        self.send(&format!("{last}quit\n")).await?;
        Ok(self.stream.read_to_end(&mut self.screen).await.map(drop)?)
    }
}

/// Runs the clients at once, and gathers what each returns.
pub async fn all<T: Send + 'static>(
    clients: impl IntoIterator<Item = impl Future<Output = Result<T>> + Send + 'static>,
) -> Result<Vec<T>> {
    clients.into_iter().collect::<JoinSet<_>>().join_all().await.into_iter().collect()
}
