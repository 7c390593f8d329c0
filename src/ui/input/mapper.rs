//! Turns the events of devices into the events that screens receive.

use super::event::{ClickTarget, Event, HitMap, Point};
use super::key::{Key, Keystroke};
use super::keymap::Keymap;
use super::touch::{Fingers, TouchPhase};

/// What a front end reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceEvent {
    Key(Keystroke),
    /// A character of text. It follows the key that typed it.
    Typed(char),
    /// The browser has text to paste, which [`crate::ui::clipboard::Clipboard::read`] now returns.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Paste,
    /// The left button went down.
    MouseDown(Point),
    MouseMove(Point),
    MouseUp(Point),
    /// The wheel turned by so many notches. Positive is down the page.
    Wheel(i32),
    /// `finger` tells apart the fingers that are down together.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Touch {
        finger: u32,
        phase: TouchPhase,
        at: Point,
    },
    FocusLost,
}

impl DeviceEvent {
    /// Returns a fresh press of `key` with no modifier.
    #[cfg(any(test, fuzzing))]
    pub fn press(key: Key) -> Self {
        Self::Key(Keystroke::plain(key))
    }

    /// Returns whether a key has just gone down.
    pub fn is_fresh_press(self) -> bool {
        matches!(self, Self::Key(stroke) if !stroke.repeat)
    }
}

/// Holds the state of the input devices between events.
#[derive(Default)]
pub struct InputMapper {
    /// The shell replaces it after each frame.
    pub hit_map: HitMap,
    mouse: Option<Point>,
    fingers: Fingers,
    /// Set until the next fresh key press. See [`Self::ignore_held_key`].
    ignores_repeats: bool,
    /// Set while the next typed character would be that of a key that is being ignored.
    ignores_typing: bool,
}

impl InputMapper {
    /// Returns the events that the screen is to receive for `input`, in order.
    pub fn translate(&mut self, input: DeviceEvent, keymap: &Keymap) -> Vec<Event> {
        match input {
            DeviceEvent::Key(stroke) => Vec::from_iter(self.translate_key(stroke, keymap)),
            DeviceEvent::Typed(_) if self.ignores_typing => Vec::new(),
            DeviceEvent::Typed(character) => vec![Event::Typed(character)],
            DeviceEvent::Paste => Vec::from_iter(keymap.paste_command().map(Event::press)),
            DeviceEvent::MouseDown(at) => {
                vec![self.hit_map.at(at).map_or(Event::PointerDown(at), ClickTarget::click)]
            }
            DeviceEvent::MouseMove(at) => {
                let hovered_before = self.hovered();
                self.mouse = Some(at);
                match self.hovered() {
                    Some(target) if hovered_before != Some(target) => {
                        vec![Event::Hover(target), Event::PointerMove(at)]
                    }
                    _ => vec![Event::PointerMove(at)],
                }
            }
            DeviceEvent::MouseUp(at) => vec![Event::PointerUp(at)],
            DeviceEvent::Wheel(notches) => vec![Event::Wheel(notches)],
            DeviceEvent::Touch { finger, phase, at } => {
                self.forget_mouse();
                let swipes = keymap.active.swipes.as_ref();
                self.fingers.translate(finger, phase, at, &self.hit_map, swipes)
            }
            DeviceEvent::FocusLost => vec![Event::FocusLost],
        }
    }

    fn translate_key(&mut self, stroke: Keystroke, keymap: &Keymap) -> Option<Event> {
        if stroke.repeat && self.ignores_repeats {
            self.ignores_typing = true;
            return None;
        }
        self.ignores_repeats = false;
        self.ignores_typing = false;
        let is_shortcut = stroke.ctrl && matches!(stroke.key, Key::Char(_));
        if let Some(command) = keymap.command_for(stroke) {
            // A shortcut that is held, such as Ctrl+Z, acts again each time.
            let repeat = stroke.repeat && (!is_shortcut || keymap.plays_with_ctrl());
            return Some(Event::Command { command, repeat });
        }
        let is_captured = keymap.active.captures_keys && !stroke.repeat && !is_shortcut;
        is_captured.then_some(Event::KeyCaptured(stroke.key))
    }

    /// Drops the repeats of the key that is down now, and the text that it types. Otherwise the key
    /// that opens a screen or a text field would also act in it.
    pub fn ignore_held_key(&mut self) {
        self.ignores_repeats = true;
        self.ignores_typing = true;
    }

    /// Must be called after each batch of events. A key's text is in the same batch as the key, so
    /// later text comes from elsewhere, such as an input method.
    pub fn end_batch(&mut self) {
        self.ignores_typing = false;
    }

    /// Forgets the targets, the touches and the held key of the screen that was on top.
    pub fn start_new_screen(&mut self) {
        self.hit_map.targets.clear();
        self.hit_map.hinted.clear();
        self.fingers = Fingers::default();
        self.ignore_held_key();
    }

    /// Ends the highlight on whatever the mouse was last over, because another device is in use.
    pub fn forget_mouse(&mut self) {
        self.mouse = None;
    }

    /// Returns where the mouse is, unless a finger or a pad was used since it last moved.
    pub fn mouse(&self) -> Option<Point> {
        self.mouse
    }

    /// Returns the target under the mouse.
    pub fn hovered(&self) -> Option<ClickTarget> {
        self.hit_map.at(self.mouse?)
    }
}
