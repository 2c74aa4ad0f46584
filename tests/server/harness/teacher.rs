//! A connection at the teacher's prompt.

use super::{Client, Server, TOKEN};

pub struct Teacher(pub Client);

impl Server {
    /// The server's token must be [`TOKEN`].
    #[track_caller]
    pub fn teacher(&self) -> Teacher {
        let mut client = self.connect();
        client.send(format!("teach {TOKEN}\n")).expect("teach> ");
        Teacher(client)
    }
}

impl Teacher {
    /// The reply, with LF between its lines.
    #[track_caller]
    pub fn types(&mut self, command: &str) -> String {
        let reply = self.0.send(format!("{command}\n")).expect("teach> ");
        reply.trim_end_matches("\r\nteach> ").replace("\r\n", "\n")
    }

    /// The same, for a command that must not be refused.
    #[track_caller]
    pub fn does(&mut self, command: &str) -> String {
        let reply = self.types(command);
        assert!(!reply.starts_with("Refused: "), "{command}: {reply}");
        reply
    }
}
