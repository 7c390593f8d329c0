//! A browser's keys, and what can be found out about its keyboard.

use crate::screens::Shell;
use crate::ui::input::{DeviceEvent, Key, Keystroke, Layout, layout};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct KeyPress {
    /// What the layout makes of it.
    key: String,
    /// Its place. A phone's keyboard, and text from an input method, have none.
    code: String,
    repeat: bool,
    shift: bool,
    command: bool,
}

impl KeyPress {
    pub fn send(self, shell: &mut Shell) {
        let Self { repeat, shift, command, .. } = self;
        let typed: Option<char> = self.key.parse().ok();
        if let (Some(place), Some(mark), false) = (layout::key_of_code(&self.code), typed, shift) {
            shell.set_layout(learn(Layout::in_use(Layout::clone), place, mark));
        }
        if let Some(key) = self.named() {
            shell.handle(DeviceEvent::Key(Keystroke { key, repeat, shift, ctrl: command }));
        }
        if let Some(typed) = typed.filter(|_| !command) {
            shell.handle(DeviceEvent::Typed(typed));
        }
    }

    fn named(&self) -> Option<Key> {
        let name = match (&*self.code, &*self.key) {
            ("ShiftLeft", _) => "LeftShift",
            ("ShiftRight", _) => "RightShift",
            ("ControlLeft", _) => "LeftCtrl",
            ("ControlRight", _) => "RightCtrl",
            ("NumpadDecimal", _) => ".",
            // These lie where a US keyboard has none, and what they type belongs to another place.
            (code, _) if code.starts_with("Intl") => return None,
            (_, "Escape") => "Esc",
            (_, " ") => "Space",
            (_, key) => key.trim_start_matches("Arrow"),
        };
        let on_pad = self.code.strip_prefix("Numpad").and_then(|digit| digit.parse().ok());
        let by_place = layout::key_of_code(&self.code).map(Key::Char);
        by_place.or(on_pad.map(Key::Numpad)).or_else(|| Key::from_name(name))
    }
}

/// `marks` are by code, and empty where the browser does not tell.
pub fn set_layout(shell: &mut Shell, marks: &[(String, String)], is_apple: bool) {
    let mut layout = Layout { is_apple, ..Layout::in_use(Layout::clone) };
    for (code, mark) in marks {
        if let (Some(place), Ok(mark)) = (layout::key_of_code(code), mark.parse()) {
            layout.labels.insert(place, mark);
        }
    }
    shell.set_layout(layout);
}

/// Most browsers do not tell the layout, so it is learnt from what each key types.
fn learn(mut layout: Layout, place: char, typed: char) -> Layout {
    // It is a capital while Caps Lock is on.
    let mark = typed.to_lowercase().next().unwrap_or(typed);
    if layout.labels.get(&place).is_some_and(|&known| known != mark) && mark.is_alphabetic() {
        // Another layout has been chosen.
        layout.labels.clear();
    }
    layout.labels.insert(place, mark);
    layout
}
