//! A running server.

use super::{Bot, Client, Folder, Messages, Process, wait_until};
use socket2::{Domain, Socket, Type};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::Command;

pub const TOKEN: &str = "token-of-the-teacher";

pub struct Server {
    pub process: Process,
    pub address: SocketAddr,
    pub folder: Folder,
}

impl Server {
    /// A later flag beats an earlier one, so a test can override these. The seed fixes the names,
    /// whose length decides where a line wraps.
    pub const FLAGS: &str = "--listen 127.0.0.1:0 --think-delay 0 --seed 1";

    #[track_caller]
    pub fn start(flags: &str) -> Self {
        Self::start_in(&Folder::new(), flags)
    }

    /// With the pages on, and [`TOKEN`] as the teacher's.
    #[track_caller]
    pub fn with_pages(flags: &str) -> Self {
        Self::start(&format!("--web 127.0.0.1:0 --teacher-token {TOKEN} {flags}"))
    }

    #[track_caller]
    pub fn start_in(folder: &Folder, flags: &str) -> Self {
        Self::spawn(folder, &mut folder.nimd(&format!("{} {flags}", Self::FLAGS)))
    }

    #[track_caller]
    pub fn spawn(folder: &Folder, command: &mut Command) -> Self {
        let process = Process::spawn(command);
        let greeting = process.stdout.expect("\n");
        let first_line = greeting.lines().next().unwrap();
        let address = first_line.strip_prefix("listening on ").expect(first_line).parse().unwrap();
        Self { process, address, folder: folder.clone() }
    }

    /// All that it prints at start. The last line is about the records.
    pub fn greeting(&self) -> String {
        self.process.stdout.expect("recorded");
        wait_until("the greeting's end", || self.process.stdout.text().ends_with('\n'));
        self.process.stdout.text()
    }

    #[track_caller]
    pub fn expect_log(&self, part: &str) -> String {
        self.process.stderr.expect(part)
    }

    pub fn connect(&self) -> Client {
        Client::connect(self.address)
    }

    /// A client that has read up to `prompt`.
    #[track_caller]
    pub fn connect_at(&self, prompt: &str) -> Client {
        let mut client = self.connect();
        client.expect(prompt);
        client
    }

    /// Types everything, ends the input as a pipe does, and returns the whole screen.
    #[track_caller]
    pub fn pipe(&self, input: impl AsRef<[u8]>) -> String {
        self.connect().send(input).half_close().rest()
    }

    /// A bot that has read its first prompt.
    #[track_caller]
    pub fn bot(&self) -> Bot {
        let mut bot = Bot::greet(self.connect());
        bot.until("prompt");
        bot
    }

    /// Two bots in a match, each past its start. The first is to move.
    pub fn start_match(&self, game: &str) -> [Bot; 2] {
        let mut host = self.bot();
        let mut rival = self.bot();
        host.say(&format!("challenge {} {game}", rival.name));
        rival.until("challenge");
        rival.say("accept").until("start");
        assert_eq!(host.until("start")["first"], "you");
        [host, rival]
    }

    /// A person wins a game of squares and leaves. Returns their generated name.
    pub fn win_squares(&self, real_name: &str) -> String {
        let screen = self.pipe(format!("name {real_name}\nsquares\nxx\nxxx\nquit\n"));
        super::assert_has(&screen, "You win!");
        super::client::read_banner(&screen).0
    }

    /// Ends it with no warning, as `kill -9` does.
    pub fn kill(mut self) {
        self.process.child.kill().unwrap();
        self.process.wait();
    }

    /// Asks it to stop, and checks that it does so cleanly.
    #[cfg(unix)]
    #[track_caller]
    pub fn stop(mut self) -> super::Outcome {
        self.process.signal(rustix::process::Signal::TERM);
        let outcome = self.process.wait();
        assert_eq!(outcome.status, Some(0), "{outcome:#?}");
        outcome
    }
}

/// A port that nothing listens on and no other test is given. Linux still lets nimd take it.
pub struct ReservedPort {
    pub address: SocketAddr,
    _holder: Socket,
}

impl ReservedPort {
    pub fn new() -> Self {
        let holder = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        holder.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
        holder.set_reuse_address(true).unwrap();
        Self { address: holder.local_addr().unwrap().as_socket().unwrap(), _holder: holder }
    }
}
