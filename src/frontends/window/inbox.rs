//! The queue of events from the window system. It is thread-local, because the systems' callbacks
//! cannot be given a pointer to it.

use crate::ui::input::{DeviceEvent, Key, Keystroke};
use std::cell::RefCell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowEvent {
    Input(DeviceEvent),
    /// The wheel turned by this many notches, or a fraction of one. Positive is down the page.
    Wheel(f32),
    /// Part of the window has become visible, and must be drawn again.
    #[cfg_attr(any(windows, target_os = "macos"), expect(dead_code))]
    Uncovered,
    /// The player pressed Alt+Enter, which no screen can bind.
    ToggleFullScreen,
    #[cfg_attr(not(any(windows, target_os = "macos")), expect(dead_code))]
    Quit,
}

/// The modifier keys that are held. AltGr and a Mac's Option are left out, since they only change
/// what is typed.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub shift: bool,
    /// Ctrl, or Cmd on a Mac.
    pub ctrl: bool,
    /// Alt or the logo key, whose combinations are meant for the desktop.
    pub desktop: bool,
}

thread_local! {
    static QUEUE: RefCell<Vec<WindowEvent>> = RefCell::default();
    static HELD: RefCell<Vec<Key>> = RefCell::default();
}

pub fn add(event: WindowEvent) {
    QUEUE.with_borrow_mut(|all| all.push(event));
}

pub fn take() -> Vec<WindowEvent> {
    QUEUE.take()
}

pub fn press(key: Key, Modifiers { shift, ctrl, desktop }: Modifiers) {
    let repeat = HELD.with_borrow(|held| held.contains(&key));
    if !repeat {
        HELD.with_borrow_mut(|held| held.push(key));
    }
    if !desktop {
        add(WindowEvent::Input(DeviceEvent::Key(Keystroke { key, repeat, shift, ctrl })));
    } else if key == Key::Enter && !repeat {
        add(WindowEvent::ToggleFullScreen);
    }
}

pub fn release(key: Key) {
    HELD.with_borrow_mut(|held| held.retain(|&it| it != key));
}

/// Forgets the held keys. A key that is released in another window is never reported, and would
/// otherwise seem held for good.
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
    fn a_key_repeats_until_it_is_released_or_the_focus_is_lost() {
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
    fn holding_alt_and_enter_toggles_full_screen_once() {
        let alt = Modifiers { desktop: true, ..Modifiers::default() };
        press(Key::Enter, alt);
        press(Key::Enter, alt);
        assert_eq!(take(), [WindowEvent::ToggleFullScreen]);
    }

    #[test]
    fn only_plain_text_gets_past_the_modifiers() {
        let alt = Modifiers { desktop: true, ..Modifiers::default() };
        press(Key::Char('r'), alt);
        type_text("r", alt);
        type_text("z", Modifiers { ctrl: true, ..Modifiers::default() });
        type_text("\r\u{f700}ж", Modifiers::default());
        assert_eq!(take(), [WindowEvent::Input(DeviceEvent::Typed('ж'))]);
    }
}
