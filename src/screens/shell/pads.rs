//! Passes a gamepad's presses to the screen on top. It also runs the two things that let a pad use
//! any screen: the menu of commands, and the keyboard on screen.

use super::Shell;
use crate::ui::input::{
    ActiveCommands, DeviceEvent, Key, Keymap, Keystroke, PadButton, PadId, PadInUse, PadReport,
    TouchPhase,
};
use crate::ui::widgets::{CommandMenu, MenuOutcome, PadKeyboard};
use crate::ui::{Command, Event, Ui};
use std::time::Duration;

/// What the shell shows over a screen for a gamepad.
#[derive(Default)]
pub(super) struct PadOverlays {
    pub menu: Option<CommandMenu>,
    /// The menu opens on this command, so that it is quick to give again.
    last_chosen: Option<Command>,
    pub keyboard: PadKeyboard,
    /// Whether a pad's hints have taken the place of a touch screen's buttons.
    has_replaced_touch: bool,
}

impl Shell {
    pub fn handle_pad(&mut self, PadReport { id, state }: PadReport) {
        let Some(state) = state else { return self.remove_pad(id) };
        let is_new = !self.ctx.pads.is_connected(id);
        let pressed = self.ctx.pads.update(id, state);
        let people = self.screen_commands().players_by_person.len();
        if is_new {
            self.ctx.redraw();
            if people > 1
                && let Some(person) = self.ctx.pads.person(id, people)
            {
                // A browser shows a pad only once it is pressed. That press must not resume the game.
                self.ctx.pads.stop_repeating();
                return self.ctx.notify(format!("Player {}'s gamepad is back", person + 1));
            }
        }
        if pressed.is_empty() {
            return;
        }
        self.input.forget_mouse();
        self.overlays.has_replaced_touch |= std::mem::take(&mut self.ctx.device.has_touch);
        self.close_export_summary();
        self.ctx.redraw();
        if people > 1
            && self.ctx.pads.person(id, people).is_none()
            && let Some(person) = self.ctx.pads.take_free_seat(id, people)
        {
            self.ctx.pads.stop_repeating();
            return self.ctx.notify(format!("This gamepad is player {}'s", person + 1));
        }
        for button in pressed {
            self.press_pad_button(button, false);
        }
    }

    fn remove_pad(&mut self, id: PadId) {
        let people = self.screen_commands().players_by_person.len();
        let whose = match people {
            0 => None,
            1 => (self.ctx.pads.in_use() == Some(id)).then(|| "Your".to_owned()),
            _ => self.ctx.pads.person(id, people).map(|it| format!("Player {}'s", it + 1)),
        };
        self.ctx.pads.remove(id);
        self.ctx.redraw();
        if let Some(whose) = whose {
            self.deliver(Event::FocusLost);
            self.ctx.notify(format!("{whose} gamepad was disconnected"));
        }
    }

    pub(super) fn repeat_pad_button(&mut self, elapsed: Duration) {
        if let Some(button) = self.ctx.pads.advance(elapsed) {
            self.press_pad_button(button, true);
        }
    }

    fn press_pad_button(&mut self, button: PadButton, repeat: bool) {
        let Some(command) = self.keymap().command_for_button(button) else { return };
        let event = Event::Command { command, repeat };
        if self.overlays.menu.is_some() {
            self.dispatch(event);
        } else if event.pressed() == Some(Command::OpenCommandMenu) {
            self.open_command_menu();
        } else if self.shows_pad_keyboard() {
            self.handle_in_pad_keyboard(command, repeat);
        } else {
            self.dispatch(event);
        }
    }

    /// Goes back to the hints for keys or for touch, if `input` shows that those are being used.
    pub(super) fn note_other_device(&mut self, input: DeviceEvent) {
        match input {
            DeviceEvent::FocusLost => self.ctx.pads.release_all(),
            DeviceEvent::MouseMove(_) | DeviceEvent::MouseUp(_) => {}
            // The layout changes once the finger has lifted, and not under it.
            DeviceEvent::Touch { phase: TouchPhase::Up, .. }
                if self.overlays.has_replaced_touch =>
            {
                self.overlays.has_replaced_touch = false;
                self.ctx.device.has_touch = true;
                self.ctx.redraw();
            }
            _ if self.ctx.pads.in_use().is_some() => {
                self.ctx.pads.put_down();
                self.ctx.redraw();
            }
            _ => {}
        }
    }

    /// Returns the keymap of the device that was used last.
    pub(super) fn keymap_for(&self, active: ActiveCommands) -> Keymap {
        let Some(id) = self.ctx.pads.in_use() else {
            return Keymap::new(&self.ctx.bindings, active);
        };
        let player = match &active.players_by_person[..] {
            // Someone who plays alone can pick up any pad.
            [] | [_] => Some(0),
            players => self.ctx.pads.person(id, players.len()).map(|person| players[person]),
        };
        let mut keymap = Keymap::new(&self.ctx.bindings, active.with([Command::OpenCommandMenu]));
        keymap.pad = Some(PadInUse { kind: self.ctx.pads.kind(id), player });
        keymap
    }

    /// Returns the commands of the menu or the keyboard, if one of them is over the screen.
    pub(super) fn overlay_commands(&self) -> Option<ActiveCommands> {
        if self.overlays.menu.is_some() {
            Some(CommandMenu::commands())
        } else {
            self.shows_pad_keyboard().then(PadKeyboard::commands)
        }
    }

    pub(super) fn draw_overlay(&mut self, ui: &mut Ui) {
        let Some(active) = self.overlay_commands() else { return };
        ui.keymap = self.keymap_for(active);
        match &mut self.overlays.menu {
            Some(menu) => menu.draw(ui),
            None => self.overlays.keyboard.draw(ui),
        }
    }

    fn open_command_menu(&mut self) {
        if !self.screen_commands().players_by_person.is_empty() {
            // This pauses the game.
            self.deliver(Event::FocusLost);
        }
        let hinted = &self.input.hit_map.hinted;
        let last_chosen = self.overlays.last_chosen;
        let menu = CommandMenu::new(&self.screen_commands(), &self.keymap(), hinted, last_chosen);
        if !menu.is_empty() {
            self.overlays.menu = Some(menu);
        }
    }

    /// Returns the commands in the menu, which are none while it is closed.
    #[cfg(test)]
    pub fn menu_commands(&self) -> Vec<Command> {
        self.overlays.menu.iter().flat_map(CommandMenu::listed).collect()
    }

    /// Returns whether the event was for the menu of commands.
    pub(super) fn handle_in_command_menu(&mut self, event: Event) -> bool {
        let Some(menu) = &mut self.overlays.menu else { return false };
        if event == Event::FocusLost {
            return false;
        }
        let outcome = menu.handle(event);
        self.ctx.redraw();
        if !matches!(outcome, MenuOutcome::Open) {
            self.overlays.menu = None;
            self.ignore_held_buttons();
        }
        // The screen has been running meanwhile, and may no longer take the command.
        if let MenuOutcome::Chosen(command) = outcome
            && self.screen_commands().contains(command)
        {
            self.overlays.last_chosen = Some(command);
            self.dispatch(Event::press(command));
        }
        true
    }

    fn shows_pad_keyboard(&self) -> bool {
        self.ctx.pads.in_use().is_some() && self.wants_text()
    }

    fn handle_in_pad_keyboard(&mut self, command: Command, repeat: bool) {
        self.ctx.redraw();
        match command {
            Command::Text(_) => self.dispatch(Event::Command { command, repeat }),
            _ if repeat && !matches!(command, Command::Move(_)) => {}
            _ if self.overlays.keyboard.navigate(command) => self.ctx.play("click"),
            Command::Confirm => self.dispatch(Event::Typed(self.overlays.keyboard.character())),
            // Screens have different commands for leaving a field, but the keys are the same.
            _ => {
                let key = if command == Command::FinishTyping { Key::Enter } else { Key::Escape };
                let keymap = Keymap::new(&self.ctx.bindings, self.screen_commands());
                if let Some(command) = keymap.command_for(Keystroke::plain(key)) {
                    self.ctx.pads.stop_repeating();
                    self.dispatch(Event::press(command));
                }
            }
        }
    }
}
