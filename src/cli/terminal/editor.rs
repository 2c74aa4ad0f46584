//! Line editing at `teach> `: cursor keys, history and Tab. The history is never written to a file.

use super::key_map::{CTRL_Z, KeyMap, KeysAfterCtrlC, TAB_MENU};
use super::plain_line::Typed;
use crate::hub::Hub;
use crate::teacher::{PROMPT, completions};
use crossterm::event::KeyEvent;
use reedline::{
    ColumnarMenu, Completer, EditCommand, ExternalPrinter, MenuBuilder, Prompt, PromptEditMode,
    PromptHistorySearch, Reedline, ReedlineMenu, Signal, Span, Suggestion,
};
use std::borrow::Cow;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// How often the editor looks for a row of the logs to print.
const LOG_CHECK: Duration = Duration::from_millis(25);

pub struct Editor {
    reedline: Reedline,
    after_ctrl_c: KeysAfterCtrlC,
}

impl Editor {
    /// What is sent to `logs` is printed above the line.
    pub fn new(hub: Arc<Hub>, logs: ExternalPrinter<String>, is_closing: Arc<AtomicBool>) -> Self {
        let after_ctrl_c = KeysAfterCtrlC::default();
        let menu = ColumnarMenu::default().with_name(TAB_MENU).with_marker("");
        let reedline = Reedline::create()
            .with_ansi_colors(false)
            .with_edit_mode(Box::new(KeyMap::new(after_ctrl_c.clone())))
            .with_completer(Box::new(TabCompleter(hub)))
            .with_menu(ReedlineMenu::EngineCompleter(Box::new(menu)))
            .with_quick_completions(true)
            .with_partial_completions(true)
            .with_external_printer(logs)
            .with_poll_interval(LOG_CHECK)
            .with_break_signal(is_closing);
        Self { reedline, after_ctrl_c }
    }

    /// Adds text to the line, as if it had been typed.
    pub fn insert(&mut self, text: String) {
        self.reedline.run_edit_commands(&[EditCommand::InsertString(text)]);
    }

    /// Returns `None` if the server is closing. It fails if the terminal does not say, within two
    /// seconds, where its cursor is. Call [`Self::take_unused_keys`] after it.
    pub fn read(&mut self) -> io::Result<Option<Typed>> {
        let typed = match self.reedline.read_line(&TeachPrompt)? {
            Signal::Success(line) => Typed::Line(line),
            Signal::CtrlD => Typed::EndOfInput,
            Signal::HostCommand(key) if key == CTRL_Z => Typed::Suspend,
            Signal::HostCommand(_) if self.is_empty() => Typed::Interrupt,
            Signal::HostCommand(_) | Signal::CtrlC => {
                self.reedline.run_edit_commands(&[EditCommand::Clear]);
                Typed::Cleared
            }
            _ => return Ok(None),
        };
        Ok(Some(typed))
    }

    /// The keys that came in the same burst as Ctrl-C, after it.
    pub fn take_unused_keys(&mut self) -> Vec<KeyEvent> {
        self.after_ctrl_c.lock().take().unwrap_or_default()
    }

    fn is_empty(&self) -> bool {
        self.reedline.current_buffer_contents().is_empty()
    }
}

struct TabCompleter(Arc<Hub>);

impl Completer for TabCompleter {
    fn complete(&mut self, line: &str, cursor: usize) -> Vec<Suggestion> {
        let found = completions(&self.0, &line[..cursor]);
        if found.words.is_empty() {
            // An empty menu would say NO RECORDS FOUND. Completing to nothing leaves the line alone.
            return vec![Suggestion { span: Span::new(cursor, cursor), ..Suggestion::default() }];
        }
        let suggest = |value: String| Suggestion {
            append_whitespace: !value.ends_with('/'),
            value,
            span: Span::new(found.start, cursor),
            ..Suggestion::default()
        };
        found.words.into_iter().map(suggest).collect()
    }
}

struct TeachPrompt;

impl Prompt for TeachPrompt {
    fn render_prompt_left(&self) -> Cow<'_, str> {
        PROMPT.into()
    }

    fn render_prompt_right(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_indicator(&self, _: PromptEditMode) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_multiline_indicator(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_history_search_indicator(&self, search: PromptHistorySearch) -> Cow<'_, str> {
        format!("(search: {}) ", search.term).into()
    }
}
