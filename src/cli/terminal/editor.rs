//! Line editing at `teach> `: cursor keys, history and Tab. The history is never written to a file.

use super::plain_line::Typed;
use crate::hub::Hub;
use crate::teacher::{PROMPT, completions};
use reedline::{
    ColumnarMenu, Completer, EditCommand, Emacs, ExternalPrinter, KeyCode, KeyModifiers,
    Keybindings, MenuBuilder, Prompt, PromptEditMode, PromptHistorySearch, Reedline, ReedlineEvent,
    ReedlineMenu, Signal, Span, Suggestion, default_emacs_keybindings,
};
use std::borrow::Cow;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// How often the editor looks for a row of the logs to print.
const LOG_CHECK: Duration = Duration::from_millis(25);
const TAB_MENU: &str = "completions";
const CTRL_C: &str = "interrupt";
const CTRL_Z: &str = "suspend";

pub struct Editor(Reedline);

impl Editor {
    /// What is sent to `logs` is printed above the line.
    pub fn new(hub: Arc<Hub>, logs: ExternalPrinter<String>, is_closing: Arc<AtomicBool>) -> Self {
        let menu = ColumnarMenu::default().with_name(TAB_MENU).with_marker("");
        let editor = Reedline::create()
            .with_ansi_colors(false)
            .with_edit_mode(Box::new(Emacs::new(key_bindings())))
            .with_completer(Box::new(TabCompleter(hub)))
            .with_menu(ReedlineMenu::EngineCompleter(Box::new(menu)))
            .with_quick_completions(true)
            .with_partial_completions(true)
            .with_external_printer(logs)
            .with_poll_interval(LOG_CHECK)
            .with_break_signal(is_closing);
        Self(editor)
    }

    /// Adds text to the line, as if it had been typed.
    pub fn insert(&mut self, text: String) {
        self.0.run_edit_commands(&[EditCommand::InsertString(text)]);
    }

    /// Returns `None` if the server is closing. It fails if the terminal does not say, within two
    /// seconds, where its cursor is.
    pub fn read(&mut self) -> io::Result<Option<Typed>> {
        Ok(match self.0.read_line(&TeachPrompt)? {
            Signal::Success(line) => Some(Typed::Line(line)),
            Signal::CtrlD => Some(Typed::EndOfInput),
            Signal::HostCommand(key) if key == CTRL_Z => Some(Typed::Suspend),
            Signal::HostCommand(_) => Some(self.interrupt()),
            _ => None,
        })
    }

    fn interrupt(&mut self) -> Typed {
        if self.0.current_buffer_contents().is_empty() {
            return Typed::Interrupt;
        }
        self.0.run_edit_commands(&[EditCommand::Clear]);
        Typed::Cleared
    }
}

fn key_bindings() -> Keybindings {
    let mut bindings = default_emacs_keybindings();
    // The editor's own Ctrl-C would not tell whether the line was empty.
    for (letter, name) in [('c', CTRL_C), ('z', CTRL_Z)] {
        let hand_back = ReedlineEvent::ExecuteHostCommand(name.to_owned());
        let close_menu_and_hand_back = ReedlineEvent::Multiple(vec![ReedlineEvent::Esc, hand_back]);
        bindings.add_binding(
            KeyModifiers::CONTROL,
            KeyCode::Char(letter),
            close_menu_and_hand_back,
        );
    }
    let open_menu = ReedlineEvent::Menu(TAB_MENU.to_owned());
    let open_or_advance = ReedlineEvent::UntilFound(vec![open_menu, ReedlineEvent::MenuNext]);
    bindings.add_binding(KeyModifiers::NONE, KeyCode::Tab, open_or_advance);
    bindings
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
