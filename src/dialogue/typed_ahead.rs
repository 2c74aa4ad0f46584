//! The queue of lines that came before their turn, and which of them a change of game spoils.

use super::input::{Command, LineReader, looks_like_move};
use crate::driver::Line;
use std::collections::VecDeque;

#[derive(Default)]
pub struct TypedAhead {
    lines: VecDeque<Line>,
    /// When the game changes with the queue full, more old lines wait unread in the socket. They
    /// are dropped as they come, and counted here, until the input falls silent.
    pub discarding: Option<usize>,
    /// The client has sent all that it will.
    pub has_ended: bool,
    /// A pause has held back the lines in the queue.
    was_paused: bool,
}

impl TypedAhead {
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn is_used_up(&self) -> bool {
        self.has_ended && self.lines.is_empty()
    }

    pub fn oldest(&self) -> Option<&Line> {
        self.lines.front()
    }

    /// Whether the oldest line had to wait for the end of a pause.
    pub fn was_held_by_pause(&self) -> bool {
        self.was_paused
    }

    pub fn into_lines(self) -> VecDeque<Line> {
        self.lines
    }

    pub fn keep(&mut self, line: Line, is_paused: bool) {
        self.note_pause(is_paused);
        self.lines.push_back(line);
    }

    /// Makes a line the next to be played.
    pub fn put_back(&mut self, line: Line, is_paused: bool) {
        self.note_pause(is_paused);
        self.lines.push_front(line);
    }

    fn note_pause(&mut self, is_paused: bool) {
        self.was_paused = is_paused || self.was_paused && !self.lines.is_empty();
    }

    pub fn take_oldest(&mut self) -> Option<Line> {
        self.lines.pop_front()
    }

    /// Returns how many lines were dropped, as the other two ways of dropping do.
    pub fn drop_all(&mut self) -> usize {
        self.keep_only(|_| false)
    }

    /// Moves for a match that is over or off must not become answers to another question, such
    /// as the menu's. What follows a command that leads somewhere else is meant for there.
    pub fn drop_match_moves(&mut self, reader: LineReader<'_>) -> usize {
        let mut is_for_match = true;
        self.keep_only(|line| {
            is_for_match &= reader.command_in(line).is_none_or(Command::runs_in_pause);
            let is_move = matches!(line, Line::Text(text) if looks_like_move(text));
            !(is_for_match && is_move)
        })
    }

    pub fn drop_lines_for_old_game(&mut self, reader: LineReader<'_>) -> usize {
        self.keep_only(|line| reader.suits_any_game(line))
    }

    fn keep_only(&mut self, is_kept: impl FnMut(&Line) -> bool) -> usize {
        let before = self.lines.len();
        self.lines.retain(is_kept);
        before - self.lines.len()
    }
}
