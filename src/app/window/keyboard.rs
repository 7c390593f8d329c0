//! minifb's key callbacks as events. Polling for keys would lose quick taps and their order.

use crate::app::{Event, Key};
use crate::engine::Dir;
use minifb::Key as Raw;
use std::cell::RefCell;
use std::rc::Rc;

/// Clones share their state: minifb keeps one and the front end another.
#[derive(Clone, Default)]
pub struct Keyboard(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    events: Vec<Event>,
    held: Vec<Raw>,
}

impl Keyboard {
    pub fn take_events(&self) -> Vec<Event> {
        std::mem::take(&mut self.0.borrow_mut().events)
    }

    /// A key let go in another window is never reported, and would look held for good.
    pub fn release_all(&self) {
        self.0.borrow_mut().held.clear();
    }
}

impl State {
    fn holds(&self, keys: &[Raw]) -> bool {
        self.held.iter().any(|key| keys.contains(key))
    }
}

impl minifb::InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        // macOS types its arrow and function keys as private-use characters.
        let is_text = |c: &char| !c.is_control() && !('\u{f700}'..='\u{f8ff}').contains(c);
        self.0.borrow_mut().events.extend(char::from_u32(code).filter(is_text).map(Event::Typed));
    }

    fn set_key_state(&mut self, raw: Raw, down: bool) {
        let mut state = self.0.borrow_mut();
        let repeat = state.holds(&[raw]);
        state.held.retain(|&held| held != raw);
        if !down {
            return;
        }
        state.held.push(raw);
        // Alt+Tab and its kin are meant for the desktop.
        if !state.holds(&[Raw::LeftAlt, Raw::LeftSuper, Raw::RightSuper]) {
            let shift = state.holds(&[Raw::LeftShift, Raw::RightShift]);
            let command = state.holds(&[Raw::LeftCtrl, Raw::RightCtrl]);
            state.events.extend(translate(raw).map(|key| match key {
                Key::Char(letter @ 'a'..='z') if command => Event::Shortcut { letter, shift },
                key => Event::Key { key, repeat, shift },
            }));
        }
    }
}

fn translate(raw: Raw) -> Option<Key> {
    let within = |first: Raw, last: Raw| {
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
        _ => (within(Raw::A, Raw::Z).map(|n| Key::Char((b'a' + n).into())))
            .or(within(Raw::Key0, Raw::Key9).map(|n| Key::Char((b'0' + n).into())))
            .or(within(Raw::F1, Raw::F12).map(|n| Key::Function(n + 1)))
            .or(within(Raw::NumPad0, Raw::NumPad9).map(Key::Pad))?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use minifb::InputCallback;

    #[test]
    fn runs_of_keys_keep_their_places() {
        let keys = [Raw::A, Raw::Z, Raw::Key7, Raw::F12, Raw::NumPad8, Raw::CapsLock];
        let names = keys.map(|raw| translate(raw).map(|key| key.to_string()).unwrap_or_default());
        assert_eq!(names, ["A", "Z", "7", "F12", "Pad8", ""]);
    }

    #[test]
    fn a_held_key_repeats_until_it_or_the_focus_is_let_go() {
        let mut keyboard = Keyboard::default();
        for down in [true, true, false, true] {
            keyboard.set_key_state(Raw::W, down);
        }
        keyboard.release_all();
        keyboard.set_key_state(Raw::W, true);
        let events = keyboard.take_events();
        let fresh: Vec<bool> = events.iter().map(|event| event.pressed().is_some()).collect();
        assert_eq!(fresh, [true, false, true, true]);
    }
}
