//! Translates the browser's key events, and works out the keyboard layout.

use crate::screens::Shell;
use crate::ui::input::{DeviceEvent, Key, Keystroke, Layout, layout};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct KeyPress {
    /// The event's `key`: what the key means in the current layout.
    key: String,
    /// The event's `code`: the physical key. It is empty for a phone's keyboard and for an input
    /// method.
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
        if !command && let Some(typed) = typed {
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
            // A US keyboard lacks these keys, and the characters that they type would be mistaken
            // for other keys.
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

/// Sets the layout. `marks` pairs each key's code with its label, and is empty if the browser does
/// not report the layout.
pub fn set_layout(shell: &mut Shell, marks: &[(String, String)], is_apple: bool) {
    let mut layout = Layout { is_apple, ..Layout::in_use(Layout::clone) };
    for (code, mark) in marks {
        if let (Some(place), Ok(mark)) = (layout::key_of_code(code), mark.parse()) {
            layout.labels.insert(place, mark);
        }
    }
    shell.set_layout(layout);
}

/// Adds a key to the layout. Most browsers do not report the layout, so it is learnt from what each
/// key types.
fn learn(mut layout: Layout, place: char, typed: char) -> Layout {
    // The letter is a capital while Caps Lock is on.
    let mark = typed.to_lowercase().next().unwrap_or(typed);
    if layout.labels.get(&place).is_some_and(|&known| known != mark) && mark.is_alphabetic() {
        // The key now types another letter, so the user has switched layouts.
        layout.labels.clear();
    }
    layout.labels.insert(place, mark);
    layout
}
