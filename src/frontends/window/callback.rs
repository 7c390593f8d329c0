//! Receives keys and text from minifb, on Windows and macOS. There its keys are physical keys. This
//! is a callback because polling would lose quick taps and their order.

use super::inbox::{self, Modifiers};
use crate::engine::Dir;
use crate::ui::input::Key;
use minifb::Key as Raw;

pub struct Callback {
    modifiers: fn() -> Modifiers,
    /// Text arrives as UTF-16, one code unit at a time. This holds the first half of a pair.
    units: Vec<u16>,
}

impl Callback {
    /// `modifiers` must return the modifier keys of the event that is being handled.
    pub fn new(modifiers: fn() -> Modifiers) -> Box<Self> {
        Box::new(Self { modifiers, units: Vec::new() })
    }
}

impl minifb::InputCallback for Callback {
    fn add_char(&mut self, unit: u32) {
        self.units.push(unit as u16);
        if !(0xd800..0xdc00).contains(&unit) {
            let text = String::from_utf16(&std::mem::take(&mut self.units));
            inbox::type_text(&text.unwrap_or_default(), (self.modifiers)());
        }
    }

    fn set_key_state(&mut self, raw: Raw, down: bool) {
        match translate(raw) {
            Some(key) if down => inbox::press(key, (self.modifiers)()),
            Some(key) => inbox::release(key),
            None => {}
        }
    }
}

fn translate(raw: Raw) -> Option<Key> {
    let offset_in = |first: Raw, last: Raw| {
        (first as u8..=last as u8).contains(&(raw as u8)).then(|| raw as u8 - first as u8)
    };
    Some(match raw {
        Raw::Up => Key::Arrow(Dir::Up),
        Raw::Down => Key::Arrow(Dir::Down),
        Raw::Left => Key::Arrow(Dir::Left),
        Raw::Right => Key::Arrow(Dir::Right),
        Raw::Enter | Raw::NumPadEnter => Key::Enter,
        Raw::Escape => Key::Escape,
        Raw::Space => Key::Space,
        Raw::Tab => Key::Tab,
        Raw::Backspace => Key::Backspace,
        Raw::Delete => Key::Delete,
        Raw::Insert => Key::Insert,
        Raw::Home => Key::Home,
        Raw::End => Key::End,
        Raw::PageUp => Key::PageUp,
        Raw::PageDown => Key::PageDown,
        Raw::LeftShift => Key::LeftShift,
        Raw::RightShift => Key::RightShift,
        Raw::LeftCtrl => Key::LeftCtrl,
        Raw::RightCtrl => Key::RightCtrl,
        Raw::Apostrophe => Key::Char('\''),
        Raw::Backquote => Key::Char('`'),
        Raw::Backslash => Key::Char('\\'),
        Raw::Comma => Key::Char(','),
        Raw::Equal => Key::Char('='),
        Raw::LeftBracket => Key::Char('['),
        Raw::RightBracket => Key::Char(']'),
        Raw::Semicolon => Key::Char(';'),
        Raw::Minus | Raw::NumPadMinus => Key::Char('-'),
        Raw::Period | Raw::NumPadDot => Key::Char('.'),
        Raw::Slash | Raw::NumPadSlash => Key::Char('/'),
        Raw::NumPadPlus => Key::Char('+'),
        Raw::NumPadAsterisk => Key::Char('*'),
        _ => (offset_in(Raw::A, Raw::Z).map(|n| Key::Char((b'a' + n).into())))
            .or(offset_in(Raw::Key0, Raw::Key9).map(|n| Key::Char((b'0' + n).into())))
            .or(offset_in(Raw::F1, Raw::F12).map(|n| Key::Function(n + 1)))
            .or(offset_in(Raw::NumPad0, Raw::NumPad9).map(Key::Numpad))?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::input::DeviceEvent;
    use minifb::InputCallback;

    #[test]
    fn ranges_of_keys_are_translated_in_order() {
        let keys = [Raw::A, Raw::Z, Raw::Key7, Raw::F12, Raw::NumPad8, Raw::CapsLock];
        let names = keys.map(|raw| translate(raw).map(|key| key.to_string()).unwrap_or_default());
        assert_eq!(names, ["A", "Z", "7", "F12", "Pad8", ""]);
    }

    #[test]
    fn a_character_of_two_units_is_typed_whole() {
        let mut callback = Callback::new(Modifiers::default);
        "𠮷田".encode_utf16().for_each(|unit| callback.add_char(unit.into()));
        assert_eq!(
            inbox::take(),
            ['𠮷', '田'].map(|c| inbox::WindowEvent::Input(DeviceEvent::Typed(c)))
        );
    }
}
