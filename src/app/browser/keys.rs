//! A browser's names for keys.

use crate::app::Key;

/// `key` is what the layout makes of it, and `code` its place on the keyboard.
pub fn named(key: &str, code: &str) -> Option<Key> {
    let name = match code {
        "ShiftLeft" => "LeftShift",
        "ShiftRight" => "RightShift",
        "ControlLeft" => "LeftCtrl",
        "ControlRight" => "RightCtrl",
        _ if key == "Escape" => "Esc",
        _ if key == " " => "Space",
        _ => key.trim_start_matches("Arrow"),
    };
    let on_pad = code.strip_prefix("Numpad").and_then(|digit| digit.parse().ok()).map(Key::Pad);
    // A letter of another script counts as the Latin one in its place.
    let by_place = code.strip_prefix("Key").filter(|_| !key.is_ascii());
    on_pad.or_else(|| Key::from_name(by_place.unwrap_or(name)))
}

/// The letter that it types, if any.
pub fn typed(key: &str) -> Option<char> {
    key.parse().ok()
}
