//! What the shell makes of a front end's events before the screen on top gets them.

use super::Shell;
use crate::ui::touch::TouchPhase;
use crate::ui::{Action, ClickTarget, Event, Key, Point};

impl Shell {
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key { repeat: true, .. } if self.awaiting_fresh_key => {
                self.typing_is_stale = true
            }
            Event::Typed(_) if self.typing_is_stale => {}
            Event::Key { .. } => {
                (self.awaiting_fresh_key, self.typing_is_stale) = (false, false);
                self.deliver(event);
            }
            Event::Shortcut { letter: 'v', .. } if self.wants_text() => self.type_clipboard(),
            Event::MouseMove(at) => {
                let before = self.hovered();
                self.pointer = Some(at);
                if self.hovered() != before {
                    self.ctx.redraw();
                    self.hovered()
                        .into_iter()
                        .for_each(|target| self.deliver(Event::Hover(target)));
                }
                self.deliver(event);
            }
            Event::MouseDown(at) => {
                self.deliver(self.target_at(at).map_or(event, ClickTarget::click))
            }
            _ => self.deliver(event),
        }
    }

    /// Pastes the first line.
    fn type_clipboard(&mut self) {
        /// More than any field takes.
        const MOST: usize = 1000;
        let text = self.ctx.clipboard.read();
        let text = self.ctx.or_warn(text).flatten().unwrap_or_default();
        let letters = text.trim_start().lines().take(1).flat_map(str::chars).take(MOST);
        letters.filter(|c| !c.is_control()).for_each(|c| self.deliver(Event::Typed(c)));
    }

    /// Keeps what is being typed, and then goes back.
    fn go_back_from_typing(&mut self) {
        let depth = self.screens.len();
        if self.wants_text() {
            self.deliver(Event::press(Key::Enter));
        }
        if self.screens.len() == depth && !self.wants_text() {
            self.deliver(Event::press(Key::Escape));
        }
    }

    fn deliver(&mut self, event: Event) {
        if event == Event::Click(ClickTarget::BackFromTyping) {
            return self.go_back_from_typing();
        }
        let Some(screen) = self.screens.last_mut() else { return };
        if !matches!(event, Event::MouseMove(_)) {
            self.ctx.redraw();
        }
        let is_pointer =
            matches!(event, Event::Click(_) | Event::MouseDown(_) | Event::Swipe { .. });
        if is_pointer || event.pressed().is_some() {
            self.jobs.receipt = None;
        }
        if matches!(event, Event::Click(ClickTarget::Receipt)) {
            return;
        }
        let action = event.pressed().and_then(|key| self.ctx.bindings.action(key, 1));
        if action == Some(Action::Mute) && !screen.captures_keys() {
            return self.ctx.toggle_sound();
        }
        if self.jobs.gif.is_some()
            && event.pressed() == Some(self.ctx.cancel_key())
            && !screen.captures_keys()
        {
            self.jobs.gif = None;
            return self.ctx.notify("The GIF was cancelled");
        }
        let wanted_text = screen.wants_text();
        let transition = screen.handle(event, &mut self.ctx);
        // The key that opens a text field must not type into it.
        if !wanted_text && screen.wants_text() {
            (self.awaiting_fresh_key, self.typing_is_stale) = (true, true);
        }
        self.apply(transition);
    }

    /// `finger` tells apart those that are down together.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    pub fn touch(&mut self, finger: u32, phase: TouchPhase, at: Point) {
        // Whatever the mouse was last over must not stay lit.
        self.pointer = None;
        for event in self.fingers.follow(finger, phase, at, &self.hit_map, self.ctx.device.density)
        {
            self.deliver(event);
        }
    }

    /// Whether a click now would press something.
    pub fn is_pointing(&self) -> bool {
        self.hovered().is_some()
    }

    pub fn target_at(&self, point: Point) -> Option<ClickTarget> {
        self.hit_map.at(point)
    }

    fn hovered(&self) -> Option<ClickTarget> {
        self.target_at(self.pointer?)
    }
}
