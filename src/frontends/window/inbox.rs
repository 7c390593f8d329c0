//! What the platform has heard, in order, until the window takes it. The systems' callbacks carry
//! no pointer of ours, so it is kept in thread-locals.

use crate::ui::input::{DeviceEvent, Key, Keystroke};
use std::cell::RefCell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowEvent {
    Input(DeviceEvent),
    /// Notches or a part of one, positive down the page.
    Wheel(f32),
    #[cfg_attr(any(windows, target_os = "macos"), expect(dead_code))]
    Uncovered,
    #[cfg_attr(not(any(windows, target_os = "macos")), expect(dead_code))]
    Quit,
}

/// AltGr, and a Mac's Option, are none of these: they only choose what is typed.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub shift: bool,
    /// Ctrl, or Cmd on a Mac.
    pub ctrl: bool,
    /// Alt or the logo key, whose combinations are meant for the desktop.
    pub desktop: bool,
}

thread_local! {
    static HEARD: RefCell<Vec<WindowEvent>> = RefCell::default();
    static HELD: RefCell<Vec<Key>> = RefCell::default();
}

pub fn add(heard: WindowEvent) {
    HEARD.with_borrow_mut(|all| all.push(heard));
}

pub fn take() -> Vec<WindowEvent> {
    HEARD.take()
}

pub fn press(key: Key, Modifiers { shift, ctrl, desktop }: Modifiers) {
    let repeat = HELD.with_borrow(|held| held.contains(&key));
    if !repeat {
        HELD.with_borrow_mut(|held| held.push(key));
    }
    if !desktop {
        add(WindowEvent::Input(DeviceEvent::Key(Keystroke { key, repeat, shift, ctrl })));
    }
}

pub fn release(key: Key) {
    HELD.with_borrow_mut(|held| held.retain(|&it| it != key));
}

/// A key let go in another window is never reported, and would look held for good.
pub fn release_all() {
    HELD.take();
}

pub fn type_text(text: &str, Modifiers { ctrl, desktop, .. }: Modifiers) {
    // macOS types its arrow and function keys as private-use characters.
    let is_text = |c: &char| !c.is_control() && !('\u{f700}'..='\u{f8ff}').contains(c);
    if !ctrl && !desktop {
        text.chars().filter(is_text).for_each(|c| add(WindowEvent::Input(DeviceEvent::Typed(c))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_key_repeats_until_it_or_the_focus_is_let_go() {
        let press = || press(Key::Space, Modifiers::default());
        for between in [|| (), || release(Key::Space), release_all, || ()] {
            press();
            between();
        }
        let repeats = take()
            .into_iter()
            .map(|it| matches!(it, WindowEvent::Input(DeviceEvent::Key(it)) if it.repeat));
        assert!(repeats.eq([false, true, false, false]));
    }

    #[test]
    fn the_desktop_s_combinations_are_not_heard_and_a_shortcut_types_nothing() {
        let alt = Modifiers { desktop: true, ..Modifiers::default() };
        press(Key::Char('r'), alt);
        type_text("r", alt);
        type_text("z", Modifiers { ctrl: true, ..Modifiers::default() });
        type_text("\r\u{f700}ж", Modifiers::default());
        assert_eq!(take(), [WindowEvent::Input(DeviceEvent::Typed('ж'))]);
    }
}
