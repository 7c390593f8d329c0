//! The buttons around the board.

use super::brush::{Brush, Tool};
use super::commands::{BAR, Button, FOR_SELECTION, RAIL, is_on};
use super::icons;
use super::marks::Marks;
use crate::render::{Rect, Rgba, Style};
use crate::ui::widgets::{columns, grid, split_bottom, split_right};
use crate::ui::{ClickTarget, Command, Ui};

/// How many buttons of the side rail have labels. The rest share one row.
const LABELLED: usize = 13;
/// The rail's first buttons are the paints, and a gap follows them.
const PAINTS: usize = 6;

pub struct Toolbar<'a> {
    pub brush: Brush,
    pub marks: &'a Marks,
    pub name: &'a str,
    /// The file's name and its save state, such as "caves/01 · saved".
    pub state: &'a str,
    /// The commands that are currently disabled.
    pub disabled: Vec<Command>,
    /// The button under the mouse, which `draw` sets.
    pub hovered: Option<Button>,
}

impl Toolbar<'_> {
    /// Draws the toolbar, and returns the areas that are left for the board and for the status
    /// line.
    pub fn draw(&mut self, ui: &mut Ui) -> (Rect, Rect) {
        let side = ui.tappable(48);
        let (bar, rest) = ui.bounds().split_top(side + if ui.is_compact() { 2 } else { 12 });
        ui.fill(bar, ui.theme.panel);
        self.draw_bar(ui, bar.centered(bar.w - if ui.is_narrow() { 0 } else { 12 }, side));
        let rest = self.draw_rail(ui, rest, side);
        let (board, status) =
            split_bottom(rest, ui.tappable(if ui.is_compact() { 50 } else { 44 }));
        ui.floor = board.bottom() - 12;
        (board, self.draw_selection_buttons(ui, status))
    }

    /// Draws the Select tool's buttons at the right of `line`, and returns the rest of it. On a
    /// narrow screen they take all of it.
    fn draw_selection_buttons(&mut self, ui: &mut Ui, line: Rect) -> Rect {
        if self.brush.tool != Tool::Select {
            return line;
        }
        let (rest, buttons) = split_right(line, if line.w < 600 { line.w } else { 320 });
        ui.fill(buttons, ui.theme.background);
        let places = columns(buttons, FOR_SELECTION.len(), 0);
        for (button, rect) in FOR_SELECTION.into_iter().zip(places) {
            self.button(ui, rect, button, false);
        }
        rest
    }

    fn draw_bar(&mut self, ui: &mut Ui, bar: Rect) {
        if ui.is_narrow() {
            // There is no room for Save, but the Share form has a row for it.
            let buttons = BAR.into_iter().filter(|button| button.0 != Command::Save);
            for (button, rect) in buttons.zip(columns(bar, BAR.len() - 1, 0)) {
                self.button(ui, rect, button, false);
            }
            return;
        }
        let has_caps = !ui.has_touch && bar.w >= 1000;
        let (leave, mut rest) = bar.split_left(bar.h);
        self.button(ui, leave, BAR[0], false);
        for button @ (command, label) in BAR.into_iter().skip(1).rev() {
            let has_cap = has_caps
                && !label.is_empty()
                && ui.keymap.trigger_for(command).is_some_and(|it| !it.has_modifier());
            let width = ui.width(label, ui.strong())
                + 22
                + if has_cap { ui.caps_width(&[command]) + 4 } else { 0 };
            let rect;
            (rest, rect) = split_right(rest, width.max(bar.h));
            self.button(ui, rect, button, has_cap);
        }
        let (name, state) = rest.inset(10, 0).centered(rest.w - 20, 46).split_top(26);
        ui.text(name, self.name, ui.strong());
        ui.text(state, self.state, Style { size: 16.0, ..ui.small() });
    }

    /// Draws the side rail, and returns the rest of `area`.
    fn draw_rail(&mut self, ui: &mut Ui, area: Rect, side: i32) -> Rect {
        let row = ((area.h - 40) / (LABELLED as i32 + 1)).min(side);
        if !ui.is_narrow() && row >= ui.tappable(36) {
            let (rail, rest) = area.split_left(if ui.has_touch { 180 } else { 204 });
            ui.fill(rail, ui.theme.panel);
            let mut left = rail.inset(6, 2);
            for (index, &button) in RAIL[..LABELLED].iter().enumerate() {
                let rect;
                (rect, left) =
                    left.split_top(if index == PAINTS { 16 } else { 0 }).1.split_top(row);
                self.rail_row(ui, rect, button);
            }
            let zooms = columns(left.split_top(16).1.split_top(row).0, RAIL.len() - LABELLED, 0);
            for (&button, rect) in RAIL[LABELLED..].iter().zip(zooms) {
                self.icon_button(ui, rect, button);
            }
            return rest;
        }
        let (rail, rest, across) = if ui.is_narrow() {
            let (rest, rail) = split_bottom(area, 2 * side + 4);
            (rail, rest, RAIL.len().div_ceil(2))
        } else {
            let (rail, rest) = area.split_left(3 * side + 4);
            (rail, rest, 3)
        };
        ui.fill(rail, ui.theme.panel);
        let room =
            if ui.is_narrow() { rail.inset(0, 2) } else { rail.inset(2, 0).split_top(6 * side).0 };
        let mut buttons = RAIL.to_vec();
        if ui.is_narrow() {
            // The paints share their row with the mirror and the hand, and the tools with the zoom.
            buttons[PAINTS..LABELLED].rotate_right(2);
        }
        for (button, rect) in buttons.into_iter().zip(grid(room, RAIL.len(), across, 0)) {
            self.icon_button(ui, rect, button);
        }
        rest
    }

    /// Draws a button's background, and returns the style for its label or icon.
    fn face(&mut self, ui: &mut Ui, rect: Rect, button: Button, is_raised: bool) -> Style {
        let (command, _) = button;
        let theme = ui.theme;
        let is_hovered = ui.clickable(rect, ClickTarget::Command(command));
        let face = rect.inset(3, 3);
        if is_hovered && self.hovered.is_none() {
            self.hovered = Some(button);
        }
        let (fill, ink) = match command {
            Command::TestPlay => (theme.accent, theme.on_accent),
            _ if self.disabled.contains(&command) => {
                (theme.raised.fade(0.5), theme.muted.fade(0.6))
            }
            _ => (theme.raised, theme.text),
        };
        if is_on(command, self.brush) {
            ui.selection(face.inset(-1, -1));
        } else if is_raised || is_hovered {
            ui.round(face, 10.0, if is_hovered && is_raised { fill.mix(ink, 0.1) } else { fill });
        }
        Style { size: if ui.is_narrow() { 17.0 } else { 19.0 }, ..ui.strong().colored(ink) }
    }

    fn button(&mut self, ui: &mut Ui, rect: Rect, button: Button, has_cap: bool) {
        let (command, label) = button;
        let style = self.face(ui, rect, button, true);
        icons::draw(ui, rect, command, self.brush, style.color);
        let (words, cap) =
            split_right(rect, if has_cap { ui.caps_width(&[command]) + 8 } else { 0 });
        ui.text(words, label, style.centered());
        if has_cap {
            ui.key_caps(cap, &[command]);
        }
    }

    fn icon(&self, ui: &mut Ui, rect: Rect, command: Command, ink: Rgba) {
        let tile = ui.pixels(rect.centered(28, 28));
        if command != Command::PaintMark || !self.marks.draw_art(ui.canvas, tile, self.brush.letter)
        {
            icons::draw(ui, rect, command, self.brush, ink);
        }
    }

    fn icon_button(&mut self, ui: &mut Ui, rect: Rect, button: Button) {
        let ink = self.face(ui, rect, button, false).color;
        self.icon(ui, rect, button.0, ink);
    }

    fn rail_row(&mut self, ui: &mut Ui, rect: Rect, button @ (command, label): Button) {
        let style = self.face(ui, rect, button, false);
        let (icon, words) = rect.split_left(52);
        self.icon(ui, icon, command, style.color);
        match self.marks.name_of(self.brush.letter) {
            Some(name) if command == Command::PaintMark => {
                ui.text(split_right(words, 38).0, name, style)
            }
            _ => ui.text(words, label, style),
        }
        if !ui.has_touch {
            ui.key_caps(split_right(words, 38).1, &[command]);
        }
    }
}
