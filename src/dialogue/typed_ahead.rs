//! Lines that come before their turn: when each is kept, played or dropped.

use super::input::{Command, looks_like_move, read_bare_code};
use super::{Dialogue, Line, Wait};
use crate::protocol::{Info, Message};
use crate::room::PlayerAction;
use std::collections::VecDeque;

/// With this many lines typed ahead, the connection is not read until one has been played.
const MAX_TYPED_AHEAD: usize = 64;
/// A wait for a match may never end, so there reading goes on, to find a `cancel` or the end of
/// the input. Past this many lines, the wait is called off.
const MAX_WHILE_WAITING: usize = 256;
/// A person is told of this many kept lines. More are a paste, whose sender is not reading.
const TOLD_OF: usize = 3;
const GAME_CHANGED: &str = "the game has changed";

#[derive(Default)]
pub struct TypedAhead {
    lines: VecDeque<Line>,
    /// While set, lines are being dropped as typed for an earlier game, and this counts them.
    stale: Option<usize>,
}

impl Dialogue {
    fn lines_ahead(&self) -> usize {
        self.typed_ahead.as_ref().map_or(0, |ahead| ahead.lines.len())
    }

    fn take_lines_ahead(&mut self) -> VecDeque<Line> {
        self.typed_ahead.as_mut().map(|ahead| std::mem::take(&mut ahead.lines)).unwrap_or_default()
    }

    pub fn can_hear(&self) -> bool {
        self.lines_ahead() < MAX_TYPED_AHEAD || self.wait == Wait::Acceptance
    }

    pub fn has_typed_ahead(&self) -> bool {
        self.lines_ahead() > 0
    }

    /// Acts on a line now, or keeps it until its turn.
    pub fn on_line(&mut self, line: Line) {
        if !std::mem::replace(&mut self.has_typed, true) {
            self.act_regardless(PlayerAction::Typed);
        }
        if let Some(stale) = self.typed_ahead.as_mut().and_then(|ahead| ahead.stale.as_mut()) {
            *stale = stale.saturating_add(1);
            return;
        }
        let is_waiting = self.wait == Wait::Acceptance;
        if is_waiting && matches!(self.command_in(&line), Some(Command::Cancel | Command::Computer))
        {
            // Moves typed too early must not trap someone in a wait that may never end.
            let lines = self.take_lines_ahead().len();
            self.report_dropped(lines, "you have stopped waiting");
        }
        if !self.has_typed_ahead() && self.is_ready_for(&line) {
            return self.handle_line(line);
        }
        let is_told = is_waiting || self.wait == Wait::Opponent && !self.out.bot;
        if is_told && !self.knows_pause && self.lines_ahead() < TOLD_OF {
            self.say(&Message::Info(Info::Kept { until_match: is_waiting }));
        }
        self.typed_ahead.get_or_insert_default().lines.push_back(line);
        if self.lines_ahead() >= MAX_WHILE_WAITING {
            self.drop_typed_ahead();
            self.act_regardless(PlayerAction::Cancel);
        }
    }

    pub(super) fn put_back(&mut self, line: Line) {
        self.typed_ahead.get_or_insert_default().lines.push_front(line);
    }

    /// Nothing more has arrived for now, so what comes next was typed after the last news.
    pub fn on_silence(&mut self) {
        let done = self.typed_ahead.take_if(|ahead| ahead.lines.is_empty());
        if let Some(lines) = done.and_then(|ahead| ahead.stale) {
            self.report_dropped(lines, GAME_CHANGED);
            self.sync();
        }
    }

    /// Acts on the oldest line typed ahead. False if there is none, or it must still wait.
    pub fn play_typed_ahead(&mut self) -> bool {
        let oldest = self.typed_ahead.as_ref().and_then(|ahead| ahead.lines.front());
        let is_ready = oldest.is_some_and(|line| self.is_ready_for(line));
        let line = self
            .typed_ahead
            .as_mut()
            .filter(|_| is_ready)
            .and_then(|ahead| ahead.lines.pop_front());
        line.map(|line| self.handle_line(line)).is_some()
    }

    fn is_ready_for(&self, line: &Line) -> bool {
        match (self.wait, line) {
            (Wait::Closed, _) => false,
            (Wait::Door, _) => true,
            // The think delay holds back commands too, so a piped `quit` comes after the last move.
            (Wait::Think, _) if !self.knows_pause => false,
            (_, Line::Text(text)) if self.knows_pause => match self.command_in(line) {
                Some(command) => command.runs_in_pause(),
                None if self.is_classic() => false,
                None => text.trim().is_empty() || matches!(read_bare_code(text), Some((_, true))),
            },
            (Wait::Opponent | Wait::Acceptance, Line::Text(text)) => !looks_like_move(text),
            _ => true,
        }
    }

    /// Moves for a match that is over or off must not become answers to another question, such
    /// as the menu's. What follows a command that leads somewhere else is meant for there.
    pub(super) fn drop_match_moves(&mut self) {
        let (mut lines, mut is_for_match) = (self.take_lines_ahead(), true);
        let before = lines.len();
        lines.retain(|line| {
            is_for_match &= self.command_in(line).is_none_or(Command::runs_in_pause);
            !(is_for_match && matches!(line, Line::Text(text) if looks_like_move(text)))
        });
        self.report_dropped(before - lines.len(), "there is no match to play");
        if let Some(ahead) = &mut self.typed_ahead {
            ahead.lines = lines;
        }
    }

    /// A full queue has more lines behind it, still unread, and they go too.
    pub(super) fn drop_typed_ahead(&mut self) {
        let mut lines = self.take_lines_ahead();
        let before = lines.len();
        if before >= MAX_TYPED_AHEAD {
            self.typed_ahead.get_or_insert_default().stale = Some(before);
            return;
        }
        lines.retain(|line| self.suits_any_game(line));
        self.report_dropped(before - lines.len(), GAME_CHANGED);
        if let Some(ahead) = &mut self.typed_ahead {
            ahead.lines = lines;
        }
    }

    /// Whether a line is about the player or the connection, and so means the same in a new game.
    fn suits_any_game(&self, line: &Line) -> bool {
        use Command::{Bot, Echo, Name, Resume};
        match (self.command_in(line), line) {
            (Some(command), _) => matches!(command, Bot | Echo(_) | Name(_) | Resume(_)),
            (None, Line::Text(text)) => matches!(read_bare_code(text), Some((_, true))),
            (None, Line::TooLong) => false,
        }
    }

    fn report_dropped(&mut self, lines: usize, because: &str) {
        if lines > 0 {
            self.say(&Message::Info(Info::Discarded { lines, because }));
        }
    }
}
