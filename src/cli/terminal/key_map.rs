//! What each key does in the editor.

use crossterm::event::{Event, KeyEvent};
use parking_lot::Mutex;
use reedline::{
    EditMode, Emacs, KeyCode, KeyModifiers, PromptEditMode, ReedlineEvent, ReedlineRawEvent,
    default_emacs_keybindings,
};
use std::sync::Arc;

pub const TAB_MENU: &str = "completions";
/// The names under which the editor hands these keys back to its caller.
const CTRL_C: &str = "interrupt";
pub const CTRL_Z: &str = "suspend";

/// The editor reads a burst of keys at once, and drops those that follow a key which it hands back.
/// The keys that follow Ctrl-C are therefore set aside here. It is `None` until Ctrl-C is pressed.
pub type KeysAfterCtrlC = Arc<Mutex<Option<Vec<KeyEvent>>>>;

pub struct KeyMap {
    emacs: Emacs,
    after_ctrl_c: KeysAfterCtrlC,
}

impl KeyMap {
    pub fn new(after_ctrl_c: KeysAfterCtrlC) -> Self {
        let mut bindings = default_emacs_keybindings();
        // The editor's own Ctrl-C would not tell whether the line was empty. Only it can end a
        // search of the history, though, in which the editor ignores the first choice.
        let ctrl_c = ReedlineEvent::UntilFound(vec![hand_back(CTRL_C), ReedlineEvent::CtrlC]);
        bindings.add_binding(KeyModifiers::CONTROL, KeyCode::Char('c'), ctrl_c);
        bindings.add_binding(KeyModifiers::CONTROL, KeyCode::Char('z'), hand_back(CTRL_Z));
        let open_menu = ReedlineEvent::Menu(TAB_MENU.to_owned());
        let open_or_advance = ReedlineEvent::UntilFound(vec![open_menu, ReedlineEvent::MenuNext]);
        bindings.add_binding(KeyModifiers::NONE, KeyCode::Tab, open_or_advance);
        Self { emacs: Emacs::new(bindings), after_ctrl_c }
    }
}

/// Closes any menu, and makes the editor return with this name.
fn hand_back(name: &str) -> ReedlineEvent {
    let exit = ReedlineEvent::ExecuteHostCommand(name.to_owned());
    ReedlineEvent::Multiple(vec![ReedlineEvent::Esc, exit])
}

impl EditMode for KeyMap {
    fn parse_event(&mut self, event: ReedlineRawEvent) -> ReedlineEvent {
        let event = Event::from(event);
        if let Some(key) = event.as_key_press_event() {
            let mut after_ctrl_c = self.after_ctrl_c.lock();
            if let Some(keys) = after_ctrl_c.as_mut() {
                keys.push(key);
                return ReedlineEvent::None;
            }
            if key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char('c') {
                *after_ctrl_c = Some(Vec::new());
            }
        }
        match ReedlineRawEvent::try_from(event) {
            Ok(event) => self.emacs.parse_event(event),
            Err(()) => ReedlineEvent::None,
        }
    }

    fn edit_mode(&self) -> PromptEditMode {
        self.emacs.edit_mode()
    }
}
