//! Finds the command in a line, or the resume code that makes it one.

use super::command::Command;
use super::spoken::as_plain;
use crate::driver::Line;
use crate::hub::Hub;
use crate::protocol::Client;
use crate::room::{ResumeCode, code_candidates};

/// Reads lines as they are meant on one connection.
#[derive(Clone, Copy)]
pub struct LineReader<'a> {
    hub: &'a Hub,
    client: Client,
    is_person: bool,
}

impl<'a> LineReader<'a> {
    pub fn new(hub: &'a Hub, client: Client, is_person: bool) -> Self {
        Self { hub, client, is_person }
    }

    pub fn command_in(self, line: &Line) -> Option<Command<'_>> {
        let Line::Text(text) = line else { return None };
        if self.hub.settings.classic {
            return Command::read_classic(text);
        }
        let command = Command::read(text);
        match command {
            // A token or a program's marker may well look like a code.
            Some(Command::Teach(_)) => command,
            Some(Command::Echo(_)) if !self.is_person => command,
            // `nimd play` has no codes.
            _ if self.client == Client::Terminal => command,
            _ => self.code_in(text, command.is_some()).map(Command::Code).or(command),
        }
    }

    /// Whether a line is about the player or the connection, and so means the same in a new game.
    pub fn suits_any_game(self, line: &Line) -> bool {
        self.command_in(line).is_some_and(Command::is_about_connection)
    }

    /// A line with a working code anywhere in it signs the player in. A mistyped code counts as
    /// nobody's, so that the line is refused, and is neither kept as a name nor quoted back.
    fn code_in(self, text: &str, is_command: bool) -> Option<ResumeCode> {
        let text = as_plain(text);
        let candidates = code_candidates(&text);
        if candidates.is_empty() {
            return None;
        }
        let working = self.hub.read(|room| candidates.iter().find(|one| room.is_working_code(one)));
        if let Some(working) = working {
            return working.code();
        }
        let is_mistyped = candidates.iter().any(|candidate| {
            candidate.looks_like_code() || !is_command && candidate.is_plausible_alone(&text)
        });
        is_mistyped.then_some(ResumeCode::NOBODYS)
    }
}
