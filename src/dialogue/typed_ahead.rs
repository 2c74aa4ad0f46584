//! Lines that come before their turn: when each is kept, played or dropped.

use super::input::{Command, looks_like_move, read_bare_code};
use super::{Dialogue, Typist, WaitingFor};
use crate::driver::Line;
use crate::protocol::sentences::{GAME_CHANGED, NO_MATCH, STOPPED_WAITING};
use crate::protocol::{Client, Info, Message};
use crate::room::PlayerAction;
use std::collections::VecDeque;

/// With this many lines typed ahead, the connection is not read until one has been played.
const MAX_TYPED_AHEAD: usize = 64;
/// The limit where something behind the lines must be found: a WebSocket's pings, or the `cancel`
/// that ends a wait for a match. That wait may never end by itself, so at this limit it is called off.
const MAX_READ_AHEAD: usize = 256;
/// A person is told of this many kept lines. More are a paste, whose sender is not reading.
const TOLD_OF: usize = 3;

#[derive(Default)]
pub struct TypedAhead {
    lines: VecDeque<Line>,
    /// When the game changes with the queue full, more old lines wait unread in the socket. They
    /// are dropped as they come, and counted here, until the input falls silent.
    discarding: Option<usize>,
    /// The client has sent all that it will.
    pub has_ended: bool,
}

impl TypedAhead {
    pub fn is_used_up(&self) -> bool {
        self.has_ended && self.lines.is_empty()
    }

    pub fn into_lines(self) -> VecDeque<Line> {
        self.lines
    }

    /// Makes a line the next to be played.
    pub fn put_back(&mut self, line: Line) {
        self.lines.push_front(line);
    }
}

impl Dialogue {
    pub(super) fn has_space_for_a_line(&self) -> bool {
        !self.typed_ahead.has_ended && self.typed_ahead.lines.len() < self.most_typed_ahead()
    }

    fn most_typed_ahead(&self) -> usize {
        if self.is_waiting_for(WaitingFor::Acceptance) || self.out.client == Client::Browser {
            MAX_READ_AHEAD
        } else {
            MAX_TYPED_AHEAD
        }
    }

    /// Acts on a line now, or keeps it until its turn.
    pub(super) fn on_line(&mut self, line: Line) {
        if self.typist == Typist::Silent {
            self.typist = Typist::HasTyped;
            self.act_regardless(PlayerAction::Typed);
        }
        if let Some(dropped) = self.typed_ahead.discarding
            && !self.suits_any_game(&line)
        {
            self.typed_ahead.discarding = Some(dropped + 1);
            return;
        }
        let until_match = self.is_waiting_for(WaitingFor::Acceptance);
        if until_match
            && matches!(self.command_in(&line), Some(Command::Cancel | Command::Computer))
        {
            // Moves typed too early must not trap someone in a wait that may never end.
            let dropped = self.keep_only(|_, _| false);
            self.report_dropped(dropped, STOPPED_WAITING);
        }
        if self.typed_ahead.lines.is_empty() && self.is_ready_for(&line) {
            return self.handle_line(line);
        }
        let is_told = until_match || self.is_waiting_for(WaitingFor::Opponent) && !self.out.bot;
        if is_told && !self.clock.is_paused() && self.typed_ahead.lines.len() < TOLD_OF {
            self.say(&Message::Info(Info::Kept { until_match }));
        }
        self.typed_ahead.lines.push_back(line);
        if until_match && self.typed_ahead.lines.len() >= MAX_READ_AHEAD {
            self.drop_typed_ahead();
            self.act_regardless(PlayerAction::Cancel);
        }
    }

    pub(super) fn on_end_of_input(&mut self) {
        self.typed_ahead.has_ended = true;
        self.player.mark_half_closed();
        self.finish_discarding();
    }

    pub(super) fn has_typed_ahead_work(&self) -> bool {
        self.can_play_typed_ahead() || self.typed_ahead.discarding.is_some()
    }

    pub(super) fn can_play_typed_ahead(&self) -> bool {
        self.typed_ahead.lines.front().is_some_and(|line| self.is_ready_for(line))
    }

    /// Plays the oldest line, if its turn has come. Otherwise the driver has found no input
    /// waiting, so whatever comes next was typed for the new game.
    pub(super) fn work_on_typed_ahead(&mut self) {
        if self.can_play_typed_ahead()
            && let Some(line) = self.typed_ahead.lines.pop_front()
        {
            self.handle_line(line);
        } else {
            self.finish_discarding();
        }
    }

    fn finish_discarding(&mut self) {
        if let Some(dropped) = self.typed_ahead.discarding.take() {
            self.report_dropped(dropped, GAME_CHANGED);
            self.sync();
        }
    }

    pub(super) fn is_ready_for(&self, line: &Line) -> bool {
        let is_paused = self.clock.is_paused();
        match (self.waiting.what, line) {
            (WaitingFor::Nothing, _) => false,
            _ if self.is_watching_class() => !self.awaits_first_frame(),
            (WaitingFor::Code, _) => true,
            // The think delay holds back commands too, so a piped `quit` comes after the last move.
            (WaitingFor::Computer, _) if !is_paused => false,
            (_, Line::Text(text)) if is_paused => match self.command_in(line) {
                Some(command) => command.runs_in_pause(),
                None if self.is_classic() => false,
                None => text.trim().is_empty() || is_surely_a_code(text),
            },
            (WaitingFor::Opponent | WaitingFor::Acceptance, Line::Text(text)) => {
                !looks_like_move(text)
            }
            _ => true,
        }
    }

    /// Moves for a match that is over or off must not become answers to another question, such
    /// as the menu's. What follows a command that leads somewhere else is meant for there.
    pub(super) fn drop_match_moves(&mut self) {
        let mut is_for_match = true;
        let dropped = self.keep_only(|dialogue, line| {
            is_for_match &= dialogue.command_in(line).is_none_or(Command::runs_in_pause);
            !(is_for_match && matches!(line, Line::Text(text) if looks_like_move(text)))
        });
        self.report_dropped(dropped, NO_MATCH);
    }

    /// Drops the lines that were typed for a game which someone else has ended.
    pub(super) fn drop_typed_ahead(&mut self) {
        let was_full = self.typed_ahead.lines.len() >= self.most_typed_ahead();
        let dropped = self.keep_only(Self::suits_any_game);
        if was_full && !self.typed_ahead.has_ended {
            self.typed_ahead.discarding = Some(dropped);
        } else {
            self.report_dropped(dropped, GAME_CHANGED);
        }
    }

    /// Returns how many lines were dropped.
    fn keep_only(&mut self, mut is_kept: impl FnMut(&Self, &Line) -> bool) -> usize {
        let mut lines = std::mem::take(&mut self.typed_ahead.lines);
        let before = lines.len();
        lines.retain(|line| is_kept(self, line));
        self.typed_ahead.lines = lines;
        before - self.typed_ahead.lines.len()
    }

    /// Whether a line is about the player or the connection, and so means the same in a new game.
    fn suits_any_game(&self, line: &Line) -> bool {
        use Command::{Bot, Echo, Name, Quit, Resume, Teach};
        match (self.command_in(line), line) {
            (Some(command), _) => {
                matches!(command, Bot | Echo(_) | Name(_) | Quit | Resume(_) | Teach(_))
            }
            (None, Line::Text(text)) => is_surely_a_code(text),
            (None, Line::TooLong) => false,
        }
    }

    fn report_dropped(&mut self, lines: usize, because: &str) {
        if lines > 0 {
            self.say(&Message::Info(Info::Discarded { lines, because }));
        }
    }
}

fn is_surely_a_code(text: &str) -> bool {
    matches!(read_bare_code(text), Some((_, true)))
}
