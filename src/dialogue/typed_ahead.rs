//! Lines that come before their turn: when each is kept, played or dropped.

use super::answer::looks_like_move;
use super::command::Command;
use super::message::{Info, Message};
use super::{Dialogue, Line, Wait};

/// With this many lines typed ahead, the connection is not read until one has been played.
const MAX_TYPED_AHEAD: usize = 64;
const GAME_CHANGED: &str = "the game has changed";

impl Dialogue {
    pub fn can_hear(&self) -> bool {
        self.typed_ahead.len() < MAX_TYPED_AHEAD
    }

    pub fn has_typed_ahead(&self) -> bool {
        !self.typed_ahead.is_empty()
    }

    /// Acts on a line now, or keeps it until its turn.
    pub fn hear(&mut self, line: Line) {
        if let Some(lines) = &mut self.stale_lines {
            *lines = lines.saturating_add(1);
            return;
        }
        let is_waiting = self.wait == Wait::Taker;
        if is_waiting && matches!(self.command_in(&line), Some(Command::Cancel | Command::Computer))
        {
            // Moves typed too early must not trap someone in a wait that may never end.
            let lines = std::mem::take(&mut self.typed_ahead).len();
            self.report_dropped(lines, "you have stopped waiting");
        }
        if self.typed_ahead.is_empty() && self.is_ready_for(&line) {
            return self.take(&line);
        }
        if is_waiting && !self.paused {
            self.say(&Message::Info(Info::Kept));
        }
        self.typed_ahead.push_back(line);
    }

    /// Nothing more has arrived for now, so what comes next was typed after the last news.
    pub fn hear_silence(&mut self) {
        if let Some(lines) = self.stale_lines.take() {
            self.report_dropped(lines as usize, GAME_CHANGED);
            self.catch_up();
        }
    }

    /// Acts on the oldest line typed ahead. False if there is none, or it must still wait.
    pub fn play_typed_ahead(&mut self) -> bool {
        let is_ready = self.typed_ahead.front().is_some_and(|line| self.is_ready_for(line));
        let Some(line) = self.typed_ahead.pop_front_if(|_| is_ready) else { return false };
        if self.typed_ahead.is_empty() {
            self.typed_ahead.shrink_to_fit();
        }
        self.take(&line);
        true
    }

    fn is_ready_for(&self, line: &Line) -> bool {
        match (self.wait, line) {
            (Wait::Closed, _) => false,
            (Wait::Door, _) => true,
            // The think delay holds back commands too, so a piped `quit` comes after the last move.
            (Wait::Think, _) if !self.paused => false,
            (_, Line::Text(text)) if self.paused => {
                text.trim().is_empty() && !self.is_classic()
                    || self.command_in(line).is_some_and(Command::runs_in_pause)
            }
            (Wait::Opponent | Wait::Taker, Line::Text(text)) => !looks_like_move(text),
            _ => true,
        }
    }

    /// Moves for a match that is over or off must not become answers to another question, such
    /// as the menu's. What follows a command that leads somewhere else is meant for there.
    pub(super) fn drop_match_moves(&mut self) {
        let (mut lines, mut is_for_match) = (std::mem::take(&mut self.typed_ahead), true);
        let before = lines.len();
        lines.retain(|line| {
            is_for_match &= self.command_in(line).is_none_or(Command::runs_in_pause);
            !(is_for_match && matches!(line, Line::Text(text) if looks_like_move(text)))
        });
        self.report_dropped(before - lines.len(), "there is no match to play");
        self.typed_ahead = lines;
    }

    /// A full queue has more lines behind it, still unread, and they go too.
    pub(super) fn drop_typed_ahead(&mut self) {
        let lines = std::mem::take(&mut self.typed_ahead).len();
        if lines == MAX_TYPED_AHEAD {
            self.stale_lines = Some(MAX_TYPED_AHEAD as u32);
        } else {
            self.report_dropped(lines, GAME_CHANGED);
        }
    }

    fn report_dropped(&mut self, lines: usize, because: &str) {
        if lines > 0 {
            self.say(&Message::Info(Info::Discarded { lines, because }));
        }
    }
}
