//! A menu of the commands that a screen takes. With it, a gamepad reaches those that have no button.

use super::{Hint, Ui, grid, split_bottom, split_right, step_in_grid};
use crate::render::Style;
use crate::ui::input::{Keymap, Trigger};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event};

pub struct CommandMenu {
    entries: Vec<Entry>,
    selected: usize,
    /// How many entries were last drawn in a row.
    across: usize,
}

struct Entry {
    command: Command,
    label: String,
    /// The button that gives it without the menu.
    button: Option<Trigger>,
}

pub enum MenuOutcome {
    Open,
    Closed,
    Chosen(Command),
}

impl CommandMenu {
    /// Lists `commands`, with their buttons in `keymap`. Those in `hinted` get their hints' words
    /// and come first, and those that have a button come last. `preferred` starts out selected.
    pub fn new(
        commands: &ActiveCommands,
        keymap: &Keymap,
        hinted: &[(Command, String)],
        preferred: Option<Command>,
    ) -> Self {
        let hint_of = |command| hinted.iter().find(|hint| hint.0 == command);
        let mut entries = Vec::<Entry>::new();
        for command in commands.iter() {
            let button =
                if keymap.active.contains(command) { keymap.trigger_for(command) } else { None };
            if is_listed(command, button) && entries.iter().all(|it| it.command != command) {
                let label = hint_of(command).map_or_else(|| command.name(), |hint| hint.1.clone());
                entries.push(Entry { command, label, button });
            }
        }
        entries.sort_by_key(|entry| (entry.button.is_some(), hint_of(entry.command).is_none()));
        let selected = entries.iter().position(|it| Some(it.command) == preferred).unwrap_or(0);
        Self { entries, selected, across: 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn commands() -> ActiveCommands {
        ActiveCommands::new(Command::MOVES).with([Command::Confirm, Command::Back])
    }

    #[cfg(test)]
    pub fn listed(&self) -> impl Iterator<Item = Command> {
        self.entries.iter().map(|entry| entry.command)
    }

    pub fn selected_label(&self) -> &str {
        self.entries.get(self.selected).map_or("", |entry| &entry.label)
    }

    pub fn handle(&mut self, event: Event) -> MenuOutcome {
        let chosen = match event {
            Event::Command { command: Command::Move(dir), .. } => {
                self.selected = step_in_grid(self.selected, dir, self.entries.len(), self.across);
                return MenuOutcome::Open;
            }
            Event::Command { command: Command::Confirm, repeat: false } => self.selected,
            Event::Click(ClickTarget::Row(index)) => index,
            Event::Command { repeat: false, .. } | Event::PointerDown(_) => {
                return MenuOutcome::Closed;
            }
            _ => return MenuOutcome::Open,
        };
        self.entries.get(chosen).map_or(MenuOutcome::Open, |it| MenuOutcome::Chosen(it.command))
    }

    pub fn draw(&mut self, ui: &mut Ui) {
        const COLUMN_WIDTH: i32 = 250;
        const ROW_HEIGHT: i32 = 44;
        const FRAME_HEIGHT: i32 = 92;
        let hints = [Hint::new(Command::Confirm, "Choose"), Hint::new(Command::Back, "Close")];
        let room = ui.bounds().h - FRAME_HEIGHT - 16;
        let most_rows = (room / ROW_HEIGHT).clamp(1, 12) as usize;
        let most_across = if ui.is_narrow() { 2 } else { 4 };
        self.across = self.entries.len().div_ceil(most_rows).clamp(1, most_across);
        let rows = self.entries.len().div_ceil(self.across) as i32;
        let width = (COLUMN_WIDTH * self.across as i32).max(300) + 56;
        let inside = ui.dialogue(width, (rows * ROW_HEIGHT).min(room) + FRAME_HEIGHT);
        let (list, foot) = split_bottom(inside, 44);
        let places = grid(list, self.entries.len(), self.across, 4);
        for (index, (place, entry)) in places.zip(&self.entries).enumerate() {
            ui.clickable_exactly(place, ClickTarget::Row(index));
            if index == self.selected {
                ui.selection(place);
            } else {
                // Without this, a button's cap would seem to belong to the next column's label.
                ui.round(place, 10.0, ui.theme.raised.fade(0.5));
            }
            let cap_width = entry.button.map_or(0, |button| ui.cap_width(button));
            let (words, cap) = split_right(place.inset(10, 0), cap_width);
            let style = ui.fitted(&entry.label, Style { size: 19.0, ..ui.body() }, words.w);
            ui.text(words, &entry.label, style);
            if let Some(button) = entry.button {
                ui.key_cap(cap, button);
            }
        }
        ui.hints(foot.split_top(8).1, &hints);
    }
}

/// Leaves out the commands that play the game, and those whose buttons need no explaining.
fn is_listed(command: Command, button: Option<Trigger>) -> bool {
    use Command::*;
    match command {
        Turn(..) | Action(_) | Extra(..) | Answer(_) | AltConfirm | OpenCommandMenu => false,
        Move(_) | MoveFar(_) | Confirm | Back => button.is_none(),
        _ => true,
    }
}
