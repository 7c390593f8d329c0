//! Passes a front end's input to the screen on top, and carries out the commands that work on
//! every screen.

use super::Shell;
use crate::ui::input::{Bindings, DeviceEvent, Keymap, Layout, TextCommand};
use crate::ui::widgets::PadKeyboard;
use crate::ui::{ActiveCommands, ClickTarget, Command, Event};

impl Shell {
    pub fn handle(&mut self, input: DeviceEvent) {
        self.note_other_device(input);
        if input.is_fresh_press() {
            self.close_export_summary();
        }
        let hovered_before = self.input.hovered();
        for event in self.input.translate(input, &self.keymap()) {
            self.dispatch(event);
        }
        if self.input.hovered() != hovered_before {
            self.ctx.redraw();
        }
    }

    /// Returns the keymap of the screen on top, or of what a gamepad has opened over it.
    pub fn keymap(&self) -> Keymap {
        self.keymap_for(self.overlay_commands().unwrap_or_else(|| self.screen_commands()))
    }

    /// Returns the commands of the screen on top, and then the shell's. In that order, no key that
    /// is bound to one of the shell's can break the screen.
    pub(super) fn screen_commands(&self) -> ActiveCommands {
        let screen = self.screens.last();
        let mut active = screen.map(|screen| screen.commands(&self.ctx)).unwrap_or_default();
        if !active.is_exclusive {
            active = active.with([Command::Mute]);
            if self.jobs.gif.is_some() {
                active = active.with([Command::CancelGif]);
            }
        }
        active
    }

    /// Returns whether a text field has the focus, so that a phone should bring up its keyboard.
    pub fn wants_text(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.commands(&self.ctx).wants_text())
    }

    /// Lets each screen save its unfinished work, such as a half-typed field, when a page's tab is
    /// about to close. The screens stay open, since the user may yet call that off.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn save_before_closing(&mut self) {
        for screen in &mut self.screens {
            screen.may_close(&mut self.ctx);
        }
        self.ctx.redraw();
    }

    /// Returns whether the mouse is over something that a click would press.
    pub fn is_pointing(&self) -> bool {
        !matches!(self.input.hovered(), None | Some(ClickTarget::Caret(_)))
    }

    /// A front end that reports physical keys calls this first, and whenever the layout may have
    /// changed.
    pub fn set_layout(&mut self, layout: Layout) {
        if layout.put_in_use() {
            self.ctx.bindings = Bindings::load(&self.ctx.preferences.keys);
            self.ctx.redraw();
        }
    }

    pub(super) fn dispatch(&mut self, event: Event) {
        if self.handle_in_command_menu(event) {
            return;
        }
        if matches!(event, Event::Click(_) | Event::PointerDown(_)) || event.pressed().is_some() {
            self.close_export_summary();
        }
        let Some(command) = event.pressed() else {
            if event != Event::Click(ClickTarget::Notice) {
                self.deliver(event);
            }
            return;
        };
        if !self.finish_typing_before(command) {
            return;
        }
        match command {
            Command::Mute => self.ctx.toggle_sound(),
            Command::CancelGif => {
                self.jobs.gif = None;
                self.ctx.notify("The GIF was cancelled");
            }
            Command::Text(TextCommand::Paste) => self.type_clipboard(),
            _ => self.deliver(event),
        }
    }

    /// Commits the text being typed when a button outside the field is clicked, before that button
    /// acts. Returns whether `command` can now be carried out.
    fn finish_typing_before(&mut self, command: Command) -> bool {
        let active = self.screen_commands();
        if active.contains(command) || !active.contains(Command::FinishTyping) {
            return true;
        }
        let depth = self.screens.len();
        self.deliver(Event::press(Command::FinishTyping));
        self.screens.len() == depth && !self.wants_text()
    }

    /// Types the clipboard's first line into the text field.
    fn type_clipboard(&mut self) {
        /// No text field accepts more than this.
        const MAX_CHARACTERS: usize = 10_000;
        let text = self.ctx.clipboard.read();
        let text = self.ctx.or_warn(text).flatten().unwrap_or_default();
        let line = text.trim_start().lines().next().unwrap_or_default();
        for character in line.chars().take(MAX_CHARACTERS) {
            self.deliver(Event::Typed(character));
        }
    }

    pub(super) fn close_export_summary(&mut self) {
        if self.jobs.export_summary.take().is_some() {
            self.ctx.redraw();
        }
    }

    pub(super) fn deliver(&mut self, event: Event) {
        let wanted_text = self.wants_text();
        let Some(screen) = self.screens.last_mut() else { return };
        if !matches!(event, Event::PointerMove(_)) {
            self.ctx.redraw();
        }
        let transition = screen.handle(event, &mut self.ctx);
        // The key that opens a text field must not type into it.
        if !wanted_text && self.wants_text() {
            self.ignore_held_buttons();
            self.overlays.keyboard = PadKeyboard::default();
        }
        self.apply(transition);
    }

    /// Keeps the key or button that is down now from repeating.
    pub(super) fn ignore_held_buttons(&mut self) {
        self.input.ignore_held_key();
        self.ctx.pads.stop_repeating();
    }
}
