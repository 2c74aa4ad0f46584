//! A line that is typed without the editor: ahead of the prompt, unseen behind the live board, or
//! on a terminal that cannot move its cursor. Only Backspace edits it.

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use std::collections::VecDeque;
use std::io;
use std::time::Duration;

/// What ends the reading of a line.
pub enum Typed {
    Line(String),
    /// Ctrl-C on a line that had text on it, which is now gone.
    Cleared,
    /// Ctrl-C on an empty line.
    Interrupt,
    /// Ctrl-D on an empty line.
    EndOfInput,
    /// Ctrl-Z.
    Suspend,
}

#[derive(Default)]
pub struct PlainLine {
    pub text: String,
    /// Keys that the editor took from the terminal and did not use. They are read first.
    pub unused_keys: VecDeque<KeyEvent>,
}

impl PlainLine {
    /// Takes the keys that have been pressed, up to the end of one line. It never waits.
    pub fn read_pressed_keys(&mut self) -> io::Result<Option<Typed>> {
        while let Some(key) = self.unused_keys.pop_front() {
            if let Some(typed) = self.press(key) {
                return Ok(Some(typed));
            }
        }
        while event::poll(Duration::ZERO)? {
            if let Some(key) = event::read()?.as_key_press_event()
                && let Some(typed) = self.press(key)
            {
                return Ok(Some(typed));
            }
        }
        Ok(None)
    }

    fn press(&mut self, key: KeyEvent) -> Option<Typed> {
        match (key.modifiers, key.code) {
            // A line that was typed before the terminal was held ends in LF, which is Ctrl-J.
            (_, KeyCode::Enter) | (KeyModifiers::CONTROL, KeyCode::Char('j')) => {
                return Some(Typed::Line(std::mem::take(&mut self.text)));
            }
            (KeyModifiers::CONTROL, KeyCode::Char('c')) => {
                let was_empty = std::mem::take(&mut self.text).is_empty();
                return Some(if was_empty { Typed::Interrupt } else { Typed::Cleared });
            }
            (KeyModifiers::CONTROL, KeyCode::Char('d')) if self.text.is_empty() => {
                return Some(Typed::EndOfInput);
            }
            (KeyModifiers::CONTROL, KeyCode::Char('z')) => return Some(Typed::Suspend),
            (_, KeyCode::Backspace) | (KeyModifiers::CONTROL, KeyCode::Char('h')) => {
                self.text.pop();
            }
            (KeyModifiers::CONTROL, _) => {}
            (_, KeyCode::Char(character)) => self.text.push(character),
            _ => {}
        }
        None
    }
}
