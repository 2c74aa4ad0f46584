//! A server as the thing that is graded. Each game is one connection.

use super::screen::{MAX_PRINTOUT, Printout, Then, as_shown, letters};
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

const MAX_KNOWN_QUESTIONS: usize = 1000;
/// How long a server must be silent after a whole line that has been a question before.
const SHORT_PAUSE: Duration = Duration::from_millis(3);
/// How long it must be silent after something that only looks like a question.
const LONG_PAUSE: Duration = Duration::from_millis(300);

pub struct RemoteServer {
    address: String,
    patience: Duration,
    /// The lines after which the server has been found to wait.
    questions: Mutex<HashSet<LastLine>>,
}

/// The last line of a printout, in a form that stays the same when its numbers change.
#[derive(PartialEq, Eq, Hash)]
struct LastLine {
    letters: String,
    has_line_end: bool,
}

struct Connection<'a> {
    server: &'a RemoteServer,
    /// An error says why the server could not be reached.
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

    /// Collects output until the printout is complete. A socket does not show that its server is
    /// waiting to read, so silence has to show it.
    async fn listen(&self, stream: &mut TcpStream, output: &mut Vec<u8>) -> Then {
        let deadline = Instant::now() + self.patience;
        loop {
            let shown = as_shown(&String::from_utf8_lossy(output));
            let pause = self.pause_that_shows_waiting(&shown);
            if pause.is_zero() {
                return Then::Asks;
            }
            match timeout_at(deadline.min(Instant::now() + pause), stream.read_buf(output)).await {
                Ok(Ok(0) | Err(_)) => return Then::Ends,
                Ok(Ok(_)) if output.len() > MAX_PRINTOUT => return Then::Floods,
                Ok(Ok(_)) => {}
                Err(_silence) => return self.after_silence(&shown),
            }
        }
    }

    /// Returns how long the server must be silent after `shown` to be taken for waiting.
    fn pause_that_shows_waiting(&self, shown: &str) -> Duration {
        let Some(text) = last_text(shown) else { return self.patience };
        let line = LastLine::new(text, shown);
        if self.questions.lock().contains(&line) {
            return if line.has_line_end { SHORT_PAUSE } else { Duration::ZERO };
        }
        let ends_as_a_question = text.trim_end().ends_with(['?', ':', '>', ')']);
        let leaves_room_to_type = shown.ends_with(' ') && !shows_thinking(text);
        if ends_as_a_question || leaves_room_to_type { LONG_PAUSE } else { self.patience }
    }

    /// Decides what a server that has gone silent is doing, and remembers its question.
    fn after_silence(&self, shown: &str) -> Then {
        match last_text(shown) {
            Some(text) if !shows_thinking(text) => {
                let mut questions = self.questions.lock();
                if questions.len() < MAX_KNOWN_QUESTIONS {
                    questions.insert(LastLine::new(text, shown));
                }
                Then::Asks
            }
            _ => Then::Hangs(self.patience),
        }
    }
}

impl LastLine {
    fn new(text: &str, shown: &str) -> Self {
        Self { letters: letters(text), has_line_end: shown.ends_with('\n') }
    }
}

/// Returns the last line that is not blank.
fn last_text(shown: &str) -> Option<&str> {
    shown.lines().rfind(|line| !line.trim().is_empty())
}

/// Whether a line has dots, as "Thinking..." has, and so is no question.
fn shows_thinking(line: &str) -> bool {
    line.contains("..")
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
                return Printout::nothing();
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
        let was_reached = self.stream.map(|_closed_here| ());
        Box::pin(std::future::ready(was_reached))
    }
}
