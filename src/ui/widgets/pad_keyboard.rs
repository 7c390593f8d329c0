//! The keyboard on screen, with which a gamepad types into any text field.

use super::{Hint, Ui, grid, split_bottom, step_in_grid};
use crate::render::Rect;
use crate::ui::input::TextCommand;
use crate::ui::{ActiveCommands, ClickTarget, Command};

const ACROSS: usize = 12;
const KEYS: usize = 4 * ACROSS;
const ROW_HEIGHT: i32 = 38;
/// Each page's name and keys. The first two have all of ASCII between them, for Lua expressions.
const PAGES: [(&str, &str); 3] = [
    ("Small letters", "abcdefghijklmnopqrstuvwxyz0123456789 .,-_'()[]=#"),
    ("Capitals", "ABCDEFGHIJKLMNOPQRSTUVWXYZ!?\"&+*/%<> :;@$^~`{}|\\"),
    ("Accents", "àáâãäåæçèéêëìíîïñòóôõöøœùúûüýÿßčłšžğ ÁÄÅÇÉÑÖØÜŁŠ"),
];

#[derive(Default)]
pub struct PadKeyboard {
    page: usize,
    selected: usize,
}

impl PadKeyboard {
    pub fn commands() -> ActiveCommands {
        use Command::{CancelTyping, Confirm, FinishTyping, ToggleCapitals};
        let editing = [TextCommand::DeleteBefore, TextCommand::Left, TextCommand::Right];
        ActiveCommands::new([FinishTyping, CancelTyping, Confirm, ToggleCapitals])
            .with(Command::MOVES)
            .with(editing.map(Command::Text))
    }

    /// Returns the character that is selected.
    pub fn character(&self) -> char {
        PAGES[self.page].1.chars().nth(self.selected).unwrap_or(' ')
    }

    /// Returns whether the command was one that moves the selection or turns the page.
    pub fn navigate(&mut self, command: Command) -> bool {
        match command {
            Command::Move(dir) => self.selected = step_in_grid(self.selected, dir, KEYS, ACROSS),
            Command::ToggleCapitals => self.page = (self.page + 1) % PAGES.len(),
            _ => return false,
        }
        true
    }

    /// Draws it along the bottom or, if it would hide the text field there, along the top.
    pub fn draw(&self, ui: &mut Ui) {
        let hints = [
            Hint::new(Command::Confirm, "Type"),
            Hint::new(Command::Text(TextCommand::DeleteBefore), "Delete"),
            Hint::new(Command::ToggleCapitals, PAGES[(self.page + 1) % PAGES.len()].0),
            Hint::new(Command::FinishTyping, "Done"),
            Hint::new(Command::CancelTyping, "Cancel"),
        ];
        let bounds = ui.bounds();
        let width = bounds.w.min(720);
        let hints_height = ui.hints_height(&hints, width - 20);
        let height = 4 * ROW_HEIGHT + hints_height + 20;
        let (_, bottom) = split_bottom(bounds, height);
        let hides_field = ui.text_field.is_some_and(|field| field.bottom() > bottom.y);
        let strip = if hides_field { Rect { h: height, ..bounds } } else { bottom };
        ui.fill(strip, ui.theme.panel);
        ui.outline(strip, 0.0, 1.0, ui.theme.border);
        let (keys, foot) = split_bottom(strip.centered(width, height).inset(10, 8), hints_height);
        let places = grid(split_bottom(keys, 4).0, KEYS, ACROSS, 3);
        for (index, (place, character)) in places.zip(PAGES[self.page].1.chars()).enumerate() {
            let is_selected = index == self.selected;
            let ink = if is_selected { ui.theme.on_accent } else { ui.theme.text };
            ui.round(place, 8.0, if is_selected { ui.theme.accent } else { ui.theme.raised });
            if character == ' ' {
                let bar = [(-8.0, 2.0), (-8.0, 7.0), (8.0, 7.0), (8.0, 2.0)];
                ui.stroke(place.center(), &bar, 2.0, ink);
            } else {
                ui.text(place, &character.to_string(), ui.body().colored(ink).centered());
            }
        }
        ui.hints(foot, &hints);
        // A click only puts the keyboard away.
        ui.clickable_exactly(strip, ClickTarget::Notice);
        if !hides_field {
            ui.floor = ui.floor.min(strip.y - 8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_is_full_and_all_of_ascii_can_be_typed() {
        assert_eq!(PAGES.map(|(_, keys)| keys.chars().count()), [KEYS; 3]);
        assert!((' '..='~').all(|c| PAGES.iter().any(|(_, keys)| keys.contains(c))));
    }
}
