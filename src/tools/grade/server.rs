//! A server as the thing that is graded. Each game is one connection.

use super::screen::{Printout, Then, as_shown, letters};
use super::terminal::{Link, Subject};
use crate::tools::connect::connect;
use futures::future::BoxFuture;
use parking_lot::Mutex;
use std::collections::HashSet;
use std::io;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};

const MAX_PRINTOUT: usize = 32 * 1024;
const MAX_KNOWN_QUESTIONS: usize = 1000;
/// How long a server must be silent after a whole line that has been a question before.
const SHORT_PAUSE: Duration = Duration::from_millis(3);
/// How long it must be silent after something that only looks like a question.
const LONG_PAUSE: Duration = Duration::from_millis(300);

pub struct RemoteServer {
    address: String,
    patience: Duration,
    /// The last lines after which the server has waited. Each is its letters, and whether it ends.
    questions: Mutex<HashSet<(String, bool)>>,
}

struct Connection<'a> {
    server: &'a RemoteServer,
    stream: io::Result<TcpStream>,
    /// Where two games are played at once, they hold this in turn, an answer at a time.
    turn: Option<&'a tokio::sync::Mutex<()>>,
}

impl RemoteServer {
    pub fn new(address: String, patience: Duration) -> Self {
        Self { address, patience, questions: Mutex::default() }
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    /// A link that holds `turn` for each answer, so that two games are played by turns.
    pub fn link_taking_turns<'a>(&'a self, turn: &'a tokio::sync::Mutex<()>) -> Box<dyn Link + 'a> {
        self.connection(Some(turn))
    }

    fn connection<'a>(&'a self, turn: Option<&'a tokio::sync::Mutex<()>>) -> Box<Connection<'a>> {
        Box::new(Connection { server: self, stream: Err(io::ErrorKind::NotConnected.into()), turn })
    }

    /// A socket does not show that its server is waiting to read, so silence has to.
    async fn listen(&self, stream: &mut TcpStream, output: &mut Vec<u8>) -> Then {
        let deadline = Instant::now() + self.patience;
        loop {
            let shown = as_shown(&String::from_utf8_lossy(output));
            let last_line = shown.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
            let question = (letters(last_line), shown.ends_with('\n'));
            let pause = if last_line.is_empty() {
                self.patience
            } else if self.questions.lock().contains(&question) {
                if question.1 { SHORT_PAUSE } else { return Then::Asks }
            } else if last_line.trim_end().ends_with(['?', ':', '>', ')'])
                || shown.ends_with(' ') && !last_line.contains("..")
            {
                LONG_PAUSE
            } else {
                self.patience
            };
            match timeout_at(deadline.min(Instant::now() + pause), stream.read_buf(output)).await {
                Ok(Ok(1..)) if output.len() > MAX_PRINTOUT => return Then::Floods,
                Ok(Ok(1..)) => {}
                Ok(_) => return Then::Ends,
                // A server that is still talking at the deadline has not come to a question.
                Err(_) if last_line.is_empty() || last_line.contains("..") => {
                    return Then::Hangs(self.patience);
                }
                Err(_) => {
                    let mut questions = self.questions.lock();
                    if questions.len() < MAX_KNOWN_QUESTIONS {
                        questions.insert(question);
                    }
                    return Then::Asks;
                }
            }
        }
    }
}

impl Subject for RemoteServer {
    fn link(&self, _seed: usize) -> Box<dyn Link + '_> {
        self.connection(None)
    }
}

impl Link for Connection<'_> {
    fn type_line<'a>(&'a mut self, typed: Option<&'a str>) -> BoxFuture<'a, Printout> {
        Box::pin(async move {
            let _turn = match self.turn {
                Some(turn) => Some(turn.lock().await),
                None => None,
            };
            // The other game must get in line for its turn, even if this printout comes at once.
            tokio::task::yield_now().await;
            let RemoteServer { address, patience, .. } = self.server;
            if typed.is_none() {
                self.stream = connect(address, *patience).await.map_err(io::Error::other);
            }
            let Ok(stream) = &mut self.stream else {
                return Printout { output: String::new(), then: Then::Ends };
            };
            if let Some(typed) = typed {
                // If this fails, the server has closed the connection, and listening shows that.
                let line = format!("{typed}\n");
                let _ = tokio::time::timeout(*patience, stream.write_all(line.as_bytes())).await;
            }
            let mut output = Vec::with_capacity(4096);
            let then = self.server.listen(stream, &mut output).await;
            Printout { output: String::from_utf8_lossy(&output).into_owned(), then }
        })
    }

    fn leave<'a>(self: Box<Self>) -> BoxFuture<'a, io::Result<()>>
    where
        Self: 'a,
    {
        Box::pin(std::future::ready(self.stream.map(drop)))
    }
}
