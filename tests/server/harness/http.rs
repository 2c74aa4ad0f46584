//! The web port, as curl and a page use it.

use super::{Client, Messages, Server, TOKEN, wait_until};
use serde_json::Value;
use std::net::{SocketAddr, TcpStream};
use tungstenite::{Message, WebSocket};

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Response {
    #[track_caller]
    pub fn read(client: &mut Client) -> Self {
        let head = client.expect("\r\n\r\n");
        let body = client.rest();
        Self { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(found, _)| found.eq_ignore_ascii_case(name)).expect(&self.head).1
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{self:#?}");
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Server {
    pub fn web_address(&self) -> SocketAddr {
        let greeting = self.greeting();
        let address = greeting.lines().find_map(|line| line.strip_prefix("web on http://"));
        let address: SocketAddr = address.expect(&greeting).parse().unwrap();
        let host = if address.ip().is_unspecified() { [127, 0, 0, 1].into() } else { address.ip() };
        SocketAddr::new(host, address.port())
    }

    /// `route` is a method and a path, such as `GET /healthz`.
    #[track_caller]
    pub fn request(&self, route: &str, headers: &[&str], body: &str) -> Response {
        let address = self.web_address();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        Response::read(Client::connect(address).send(format!(
            "{route} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\
             Content-Length: {}\r\n{headers}\r\n{body}",
            body.len()
        )))
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Response {
        self.request(&format!("GET {path}"), &[], "")
    }

    /// `route` is within the teacher's API, such as `POST pair`.
    #[track_caller]
    pub fn ask_as_teacher(&self, route: &str, body: &str) -> Response {
        let route = route.replacen(' ', " /api/teacher/", 1);
        self.request(&route, &[&format!("Authorization: Bearer {TOKEN}")], body)
    }

    /// As [`Self::ask_as_teacher`], for what must succeed.
    #[track_caller]
    pub fn teach(&self, route: &str, body: &str) -> Value {
        self.ask_as_teacher(route, body).json()
    }

    #[track_caller]
    pub fn metric(&self, name: &str) -> u64 {
        let text = self.get("/metrics").body;
        let start = format!("nimd_{name} ");
        text.lines().find_map(|line| line.strip_prefix(&start)).expect(&text).parse().unwrap()
    }

    #[track_caller]
    pub fn expect_metric(&self, name: &str, value: u64) {
        wait_until(&format!("{name} to be {value}"), || self.metric(name) == value);
    }

    /// Waits until this many connections have gone into bot mode.
    #[track_caller]
    pub fn expect_bots(&self, bots: usize) {
        wait_until("the bots", || {
            let players = self.teach("GET players", "");
            players.as_array().unwrap().iter().filter(|player| player["bot"] == true).count()
                == bots
        });
    }

    #[track_caller]
    pub fn browser(&self, query: &str) -> Browser {
        let address = self.web_address();
        let url = format!("ws://{address}/ws{query}");
        Browser(tungstenite::client(url, Client::connect(address).stream).unwrap().0)
    }
}

pub struct Browser(pub WebSocket<TcpStream>);

impl Browser {
    /// The next message that is not the server's ping. Reading that is what answers it.
    #[track_caller]
    pub fn read(&mut self) -> Message {
        loop {
            match self.0.read().unwrap() {
                Message::Ping(_) => {}
                message => return message,
            }
        }
    }

    #[track_caller]
    pub fn close_code(&mut self) -> u16 {
        match self.read() {
            Message::Close(Some(frame)) => frame.code.into(),
            other => panic!("{other:?} is not a close with a code"),
        }
    }

    /// Reads the server's close, and then the end of the stream, which must not be a reset.
    #[track_caller]
    pub fn expect_close(&mut self) -> u16 {
        let code = self.close_code();
        let ending = self.0.read();
        assert!(matches!(ending, Err(tungstenite::Error::ConnectionClosed)), "{ending:?}");
        assert!(self.0.get_ref().take_error().unwrap().is_none());
        code
    }
}

impl Messages for Browser {
    fn say(&mut self, line: &str) -> &mut Self {
        self.0.send(Message::text(line)).unwrap();
        self
    }

    #[track_caller]
    fn next(&mut self) -> Value {
        let message = self.read();
        serde_json::from_str(message.to_text().unwrap()).unwrap()
    }
}
