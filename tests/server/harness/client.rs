//! Players over TCP: one who reads text, and one who reads JSON.

use super::{PATIENCE, wait_for};
use serde_json::Value;
use socket2::{Domain, SockRef, Socket, Type};
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

pub struct Client {
    pub stream: TcpStream,
    unread: Vec<u8>,
}

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        Self::over(TcpStream::connect(address).unwrap())
    }

    /// With a small receive buffer, so that the server soon notices when it stops reading.
    pub fn with_small_window(address: SocketAddr) -> Self {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.set_recv_buffer_size(16 * 1024).unwrap();
        socket.connect(&address.into()).unwrap();
        Self::over(socket.into())
    }

    /// The other end, for a test that plays the server.
    pub fn accept(listener: &TcpListener) -> Self {
        listener.set_nonblocking(true).unwrap();
        let (stream, _) = wait_for("a connection", || listener.accept().ok());
        stream.set_nonblocking(false).unwrap();
        Self::over(stream)
    }

    fn over(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        Self { stream, unread: Vec::new() }
    }

    #[track_caller]
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.stream.write_all(bytes.as_ref()).unwrap();
        self
    }

    pub fn half_close(&mut self) -> &mut Self {
        // This fails if the server has closed already, which the next read shows.
        let _ = self.stream.shutdown(Shutdown::Write);
        self
    }

    pub fn reset(self) {
        SockRef::from(&self.stream).set_linger(Some(Duration::ZERO)).unwrap();
    }

    /// Reads up to the end of `part`, and returns all of that.
    #[track_caller]
    pub fn expect_bytes(&mut self, part: &[u8]) -> Vec<u8> {
        let mut searched = 0;
        loop {
            let found = self.unread[searched..].windows(part.len()).position(|at| at == part);
            if let Some(start) = found {
                return self.unread.drain(..searched + start + part.len()).collect();
            }
            searched = self.unread.len().saturating_sub(part.len());
            let mut chunk = [0; 16 * 1024];
            match self.stream.read(&mut chunk) {
                Ok(length @ 1..) => self.unread.extend(&chunk[..length]),
                ending => panic!(
                    "{ending:?} while waiting for \"{}\", after:\n{}",
                    part.escape_ascii(),
                    String::from_utf8_lossy(&self.unread)
                ),
            }
        }
    }

    #[track_caller]
    pub fn expect(&mut self, part: &str) -> String {
        String::from_utf8(self.expect_bytes(part.as_bytes())).unwrap()
    }

    /// Reads up to a close, which must not be a reset.
    #[track_caller]
    pub fn rest_bytes(&mut self) -> Vec<u8> {
        if let Err(why) = self.stream.read_to_end(&mut self.unread) {
            panic!("no clean close ({why}), after:\n{}", String::from_utf8_lossy(&self.unread));
        }
        std::mem::take(&mut self.unread)
    }

    #[track_caller]
    pub fn rest(&mut self) -> String {
        String::from_utf8(self.rest_bytes()).unwrap()
    }

    /// The name and the resume code.
    #[track_caller]
    pub fn banner(&mut self) -> (String, String) {
        read_banner(&self.expect("Type help"))
    }
}

pub(super) fn read_banner(screen: &str) -> (String, String) {
    let between = |before: &str, after: char| {
        screen.split_once(before).expect(screen).1.split(after).next().unwrap().to_owned()
    };
    (between("you are ", '.'), between("type: resume ", '\r'))
}

/// A player who is sent JSON.
pub trait Messages {
    fn say(&mut self, line: &str) -> &mut Self;
    fn next(&mut self) -> Value;

    /// Skips to a message whose type, or whose event if it is news, is `wanted`.
    #[track_caller]
    fn until(&mut self, wanted: &str) -> Value {
        loop {
            let message = self.next();
            if message["type"] == wanted || message["event"] == wanted {
                return message;
            }
            assert_ne!(message["type"], "error", "{message} came before {wanted}");
        }
    }

    /// Waits for a prompt, and answers it.
    #[track_caller]
    fn answer(&mut self, line: &str) -> &mut Self {
        self.until("prompt");
        self.say(line)
    }
}

pub struct Bot {
    pub client: Client,
    pub name: String,
    pub code: String,
}

impl Bot {
    #[track_caller]
    pub fn greet(mut client: Client) -> Self {
        let opening = r#"{"type":"hello""#;
        client.send("bot\n").expect(opening);
        let hello: Value =
            serde_json::from_str(&format!("{opening}{}", client.expect("\n"))).unwrap();
        let [name, code] = ["name", "resume"].map(|field| hello[field].as_str().unwrap().into());
        Self { client, name, code }
    }
}

impl Messages for Bot {
    fn say(&mut self, line: &str) -> &mut Self {
        self.client.send(format!("{line}\n"));
        self
    }

    #[track_caller]
    fn next(&mut self) -> Value {
        let line = self.client.expect("\n");
        serde_json::from_str(&line).expect(&line)
    }
}
