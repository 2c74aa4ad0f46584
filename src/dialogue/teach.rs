//! `teach TOKEN`, which ends the player's dialogue and hands the connection to the teacher's prompt.
//!
//! Checking a token may take a while, and the dialogue does not wait. So it stops, and whoever
//! drives it checks the token and then calls one of the two methods below.

use super::Dialogue;
use super::input::Command;
use crate::config::Secret;
use crate::driver::Line;
use crate::protocol::{Client, Problem, sentences};
use crate::room::PlayerAction;
use std::collections::VecDeque;

/// The token in a line that reads `teach TOKEN`.
pub fn token_in(line: &str) -> Option<Secret> {
    let Command::Teach(typed) = Command::read(line)? else { return None };
    read_token(typed)
}

/// The teacher's link may be pasted whole. No token has a `#` in it.
fn read_token(typed: &str) -> Option<Secret> {
    let token = typed.rsplit('#').next().filter(|token| !token.is_empty())?;
    Some(Secret(token.to_owned()))
}

impl Dialogue {
    pub(super) fn offer_token(&mut self, typed: &str) -> Result<(), Problem> {
        if self.out.client == Client::Browser {
            return Err(Problem::NotNow(sentences::TEACH_NEEDS_TERMINAL));
        }
        if self.player.hub.teacher_token.is_none() {
            return Err(Problem::NotNow(sentences::NO_TOKEN));
        }
        self.offered_token =
            Some(read_token(typed).ok_or(Problem::MissingArgument("teach TOKEN"))?);
        Ok(())
    }

    pub fn take_offered_token(&mut self) -> Option<Secret> {
        self.offered_token.take()
    }

    /// The dialogue can then be driven again.
    pub fn refuse_token(&mut self) {
        self.complain(&Problem::NotNow(sentences::WRONG_TOKEN), "");
        self.sync();
    }

    /// The player leaves the room. Returns the lines that were typed after the token.
    pub fn accept_token(self) -> VecDeque<Line> {
        self.act_regardless(PlayerAction::Quit);
        self.typed_ahead.into_lines()
    }
}
