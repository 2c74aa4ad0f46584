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
    /// Keys may have been pressed while the shell still had the terminal, or right after Ctrl-C.
    may_have_keys_waiting: bool,
}

impl Keyboard {
    pub fn new(hub: Arc<Hub>, logs: LogDetour, is_closing: Arc<AtomicBool>) -> Self {
        let editing =
            if io::stderr().is_terminal() { Editing::Untried } else { Editing::Impossible };
        Self {
            editor: Editor::new(hub, logs.printer(), is_closing.clone()),
            editing,
            plain_line: PlainLine::default(),
            logs,
            is_closing,
            is_held: false,
            may_have_keys_waiting: false,
        }
    }

    /// Returns `None` once the server is closing.
    pub fn read(&mut self) -> io::Result<Option<Typed>> {
        let typed = self.wait_for_line()?;
        if matches!(typed, Some(Typed::Cleared | Typed::Interrupt)) {
            self.may_have_keys_waiting = true;
        }
        Ok(typed)
    }

    /// Stops the process until the shell continues it, in the foreground or the background.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.give_terminal_back();
        control::suspend()
    }

    fn wait_for_line(&mut self) -> io::Result<Option<Typed>> {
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
            self.plain_line.unused_keys.extend(self.editor.take_unused_keys());
            match outcome {
                Ok(typed) => {
                    self.editing = Editing::Works;
                    if matches!(typed, Some(Typed::Cleared)) {
                        show("\n")?;
                    }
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

    fn is_closing(&self) -> bool {
        self.is_closing.load(Ordering::Relaxed)
    }

    fn take_terminal(&mut self) -> io::Result<()> {
        control::hold()?;
        self.is_held = true;
        self.may_have_keys_waiting = true;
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

    /// Takes the keys that were pressed before the prompt was shown. If they make no whole line,
    /// their text becomes the start of the next one.
    fn read_waiting_line(&mut self) -> io::Result<Option<Typed>> {
        while self.may_have_keys_waiting {
            match self.plain_line.read_pressed_keys()? {
                // Ctrl-C may stop the server only once the teacher has seen what the last one did.
                Some(Typed::Interrupt) => {}
                Some(Typed::Line(line)) => {
                    show(format!("{PROMPT}{}\n", printable(&line)))?;
                    return Ok(Some(Typed::Line(line)));
                }
                Some(other) => return Ok(Some(other)),
                None => {
                    self.may_have_keys_waiting = false;
                    if self.editing != Editing::Impossible {
                        self.editor.insert(std::mem::take(&mut self.plain_line.text));
                    }
                }
            }
        }
        Ok(None)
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
            if let Some(added) = text.strip_prefix(&shown) {
                show(added)?;
            } else {
                let blanks = " ".repeat(shown.len());
                show(format!("\r{PROMPT}{blanks}\r{PROMPT}{text}"))?;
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
