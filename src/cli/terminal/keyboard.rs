//! Reads the teacher's next line, and holds the terminal between one line and the next.

use super::control::{self, show};
use super::editor::Editor;
use super::plain_line::{PlainLine, Typed};
use crate::cli::logging::LogDetour;
use crate::hub::Hub;
use crate::teacher::PROMPT;
use crate::text::printable;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How often a server in the background looks whether it has been brought back.
const BACKGROUND_CHECK: Duration = Duration::from_millis(250);
/// How long a terminal without the editor is waited on, before looking whether the server is closing.
const KEY_WAIT: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Editing {
    Untried,
    Works,
    /// The terminal has never said where its cursor is, as under a script. Or stderr, on which the
    /// editor draws, leads somewhere else.
    Impossible,
}

/// Dropping it gives the terminal back.
pub struct Keyboard {
    editor: Editor,
    editing: Editing,
    plain_line: PlainLine,
    logs: LogDetour,
    is_closing: Arc<AtomicBool>,
    is_held: bool,
    /// Lines may have been typed or pasted while the shell still had the terminal.
    may_have_lines_waiting: bool,
}

impl Keyboard {
    pub fn new(hub: Arc<Hub>, logs: LogDetour, is_closing: Arc<AtomicBool>) -> Self {
        Self {
            editor: Editor::new(hub, logs.printer(), is_closing.clone()),
            editing: if io::stderr().is_terminal() {
                Editing::Untried
            } else {
                Editing::Impossible
            },
            plain_line: PlainLine::default(),
            logs,
            is_closing,
            is_held: false,
            may_have_lines_waiting: false,
        }
    }

    /// Returns `None` once the server is closing.
    pub fn read(&mut self) -> io::Result<Option<Typed>> {
        while !self.is_closing() {
            if !control::is_in_foreground() {
                std::thread::park_timeout(BACKGROUND_CHECK);
                continue;
            }
            if !self.is_held {
                self.take_terminal()?;
            }
            if let Some(typed) = self.read_waiting_line()? {
                return Ok(Some(typed));
            }
            if self.editing == Editing::Impossible {
                return self.read_without_editor();
            }
            let outcome = self.editor.read();
            // The editor lets go of the terminal whenever it returns.
            control::hold()?;
            match outcome {
                Ok(typed) => {
                    self.editing = Editing::Works;
                    return Ok(typed);
                }
                // A terminal that has answered before is only slow, as over a bad network.
                Err(_) if self.editing == Editing::Works => {}
                Err(_) => {
                    self.editing = Editing::Impossible;
                    self.logs.end();
                }
            }
        }
        Ok(None)
    }

    /// Stops the process until the shell continues it, in the foreground or the background.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.give_terminal_back();
        control::suspend()
    }

    fn is_closing(&self) -> bool {
        self.is_closing.load(Ordering::Relaxed)
    }

    fn take_terminal(&mut self) -> io::Result<()> {
        control::hold()?;
        self.is_held = true;
        self.may_have_lines_waiting = true;
        if self.editing != Editing::Impossible {
            self.logs.begin();
        }
        Ok(())
    }

    fn give_terminal_back(&mut self) {
        if std::mem::take(&mut self.is_held) {
            control::release();
            // The cursor is still on the prompt's line.
            let _ = show("\n");
            self.logs.end();
        }
    }

    fn read_waiting_line(&mut self) -> io::Result<Option<Typed>> {
        if !self.may_have_lines_waiting {
            return Ok(None);
        }
        let typed = self.plain_line.read_pressed_keys()?;
        match &typed {
            Some(Typed::Line(line)) => show(format!("{PROMPT}{}\n", printable(line)))?,
            Some(_) => {}
            None => {
                self.may_have_lines_waiting = false;
                if self.editing != Editing::Impossible {
                    self.editor.insert(std::mem::take(&mut self.plain_line.text));
                }
            }
        }
        Ok(typed)
    }

    fn read_without_editor(&mut self) -> io::Result<Option<Typed>> {
        show(PROMPT)?;
        let mut shown = String::new();
        while !self.is_closing() {
            let typed = self.plain_line.read_pressed_keys()?;
            let text = match &typed {
                Some(Typed::Line(line)) => line,
                _ => &self.plain_line.text,
            };
            match text.strip_prefix(&shown) {
                Some(added) => show(added)?,
                None => show(format!("\r{PROMPT}{:1$}\r{PROMPT}{text}", "", shown.len()))?,
            }
            shown.clone_from(text);
            if matches!(typed, Some(Typed::Line(_) | Typed::EndOfInput | Typed::Cleared)) {
                show("\n")?;
            }
            if typed.is_some() {
                return Ok(typed);
            }
            crossterm::event::poll(KEY_WAIT)?;
        }
        Ok(None)
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.give_terminal_back();
    }
}
