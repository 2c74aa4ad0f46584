//! A connection of any kind, read as messages and without waiting long.

use crate::harness::*;
use serde_json::{Value, json};
use std::io::{self, ErrorKind, Read};
use std::time::Duration;
use tungstenite::WebSocket;

const MOMENT: Duration = Duration::from_millis(4);
/// What each `echo` of the tests begins with.
pub const MARKER: &str = "marker-";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Person,
    Bot,
    Page,
}

pub enum Line {
    Socket { client: Client, unread: String, is_bot: bool },
    Page(Box<WebSocket<std::net::TcpStream>>),
}

impl Line {
    pub fn open(server: &Server, kind: Kind, resume: Option<&str>) -> Self {
        if kind == Kind::Page {
            let page =
                server.browser(&resume.map_or(String::new(), |code| format!("?resume={code}")));
            page.0.get_ref().set_read_timeout(Some(MOMENT)).unwrap();
            return Self::Page(Box::new(page.0));
        }
        let client = server.connect();
        let is_bot = kind == Kind::Bot;
        client.stream.set_read_timeout(Some(MOMENT)).unwrap();
        let mut line = Self::Socket { client, unread: String::new(), is_bot };
        if is_bot {
            line.say("bot");
        }
        resume.inspect(|code| line.say(&format!("resume {code}")));
        line
    }

    pub fn say(&mut self, line: &str) {
        match self {
            Self::Socket { client, .. } => drop(client.send(format!("{line}\n"))),
            Self::Page(page) => page.send(line.into()).unwrap(),
        }
    }

    /// `None` if nothing comes in a moment, and an error once the server has closed.
    pub fn hear(&mut self) -> io::Result<Option<Value>> {
        let heard = match self {
            Self::Socket { client, unread, is_bot } => read_message(client, unread, *is_bot),
            Self::Page(page) => match page.read() {
                Ok(tungstenite::Message::Text(text)) => Ok(serde_json::from_str(&text).unwrap()),
                Err(tungstenite::Error::Io(why)) => Err(why),
                ending => Err(io::Error::other(format!("{ending:?}"))),
            },
        };
        match heard {
            Err(why) if matches!(why.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}

fn read_message(client: &mut Client, unread: &mut String, is_bot: bool) -> io::Result<Value> {
    loop {
        let is_at_prompt =
            !is_bot && ["? ", ") ", "> ", ": "].iter().any(|end| unread.ends_with(end));
        let length = unread.find('\n').map(|at| at + 1).or(is_at_prompt.then_some(unread.len()));
        match length.map(|length| unread.drain(..length).collect::<String>()) {
            Some(line) if line.starts_with('{') => return Ok(serde_json::from_str(&line).unwrap()),
            Some(line) if !is_bot => return Ok(as_message(&line)),
            Some(_) => {}
            None => {
                let mut chunk = [0; 16 * 1024];
                match client.stream.read(&mut chunk)? {
                    0 => return Err(ErrorKind::UnexpectedEof.into()),
                    length => unread.push_str(&String::from_utf8_lossy(&chunk[..length])),
                }
            }
        }
    }
}

/// The few things that the test must understand of a person's screen.
fn as_message(line: &str) -> Value {
    let after = |words: &str| Some(line.split_once(words)?.1.split(['.', '\r']).next()?.to_owned());
    if !line.ends_with('\n') {
        let kind = match () {
            () if line.contains("first or second") => "order",
            () if line.contains(SIZE_PROMPT) => "size",
            () if line.contains("nimd>") => "menu",
            () => "move",
        };
        return json!({ "type": "prompt", "kind": kind, "text": line });
    }
    let name = after("and you are ");
    let back = after("Welcome back, ");
    let code = after("type: resume ");
    if name.is_some() || code.is_some() {
        return json!({ "type": "hello", "resumed": back.is_some(), "name": name.or(back), "resume": code });
    }
    json!({ "type": "info", "echo": after(MARKER).map(|rest| format!("{MARKER}{rest}")), "text": line })
}
