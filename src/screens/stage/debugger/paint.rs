//! Draws the debugger's panel, its dialog, and the label of the cell that is pointed at.

use super::{Debugger, Row, RowKind};
use crate::frame::Frame;
use crate::render::{Face, Rect, Scene, Style};
use crate::text::printable;
use crate::ui::widgets::{List, split_bottom, split_right};
use crate::ui::{ClickTarget, Ui};

const ROW_HEIGHT: i32 = 28;
const INDENT: i32 = 14;
/// The room for a row's arrow or mark, before its name.
const GUTTER: i32 = 18;

/// Splits the panel's place off `room`: the right side or, in a narrow layout, the bottom. Returns
/// the rest, and then that place.
pub fn split_panel(ui: &Ui, room: Rect) -> (Rect, Rect) {
    if ui.is_narrow() {
        split_bottom(room, (room.h * 55 / 100).max(300).min(room.h * 2 / 3))
    } else {
        split_right(room, (room.w * 36 / 100).clamp(370, 460).min(room.w * 2 / 3))
    }
}

fn code_style(ui: &Ui) -> Style {
    Style { size: 16.0, ..ui.mono() }
}

impl Debugger {
    /// Draws the panel in `area`, and its dialog over the whole screen.
    pub fn draw(&mut self, ui: &mut Ui, area: Rect, has_keyboard: bool) {
        if !self.is_open || area.is_empty() {
            return;
        }
        self.area = ui.pixels(area);
        ui.fill(area, ui.theme.panel);
        ui.fill(Rect { h: 1, ..area }, ui.theme.border);
        ui.fill(Rect { w: 1, ..area }, ui.theme.border);
        let (header, rest) = area.inset(8, 4).split_top(ui.tappable(48));
        self.draw_header(ui, header);

        // The selected row is shown in full below the list, on as many lines as can be spared.
        let detail_style = code_style(ui).colored(ui.theme.muted);
        let line = ui.paragraph_size("m", detail_style, rest.w, 1).1;
        let (list, detail) = split_bottom(rest, line * (rest.h / 100).clamp(1, 3) + 8);
        self.draw_list(ui, list, has_keyboard);
        ui.fill(Rect { h: 1, ..detail }, ui.theme.border);
        ui.paragraph(detail.inset(6, 0).split_top(5).1, &printable(&self.detail()), detail_style);
        if let Some(open) = &self.prompt {
            open.prompt.draw(ui);
        }
    }

    fn draw_header(&self, ui: &mut Ui, header: Rect) {
        let (tabs, heading) = header.split_left(226.min(header.w * 2 / 3));
        ui.tabs(tabs, &["Variables", "Printed"], self.tab as usize);
        let text = self.heading();
        let style = ui.fitted(&text, ui.small().right(), heading.w - 12);
        ui.text(heading.inset(6, 0), &text, style);
    }

    fn draw_list(&mut self, ui: &mut Ui, area: Rect, has_keyboard: bool) {
        let mut list = std::mem::replace(self.list(), List::of_details());
        list.focused = has_keyboard;
        list.draw(ui, area, ROW_HEIGHT, |ui, index, rect| {
            if let Some(row) = self.row(index) {
                self.draw_row(ui, &row, rect.inset(-8, 0));
            }
        });
        *self.list() = list;
    }

    fn draw_row(&self, ui: &mut Ui, row: &Row, rect: Rect) {
        let theme = ui.theme;
        if row.has_changed {
            // The bar marks the change for those who cannot tell the colours apart.
            ui.round(rect.inset(-2, 2), 6.0, theme.accent.fade(0.16));
            ui.fill(Rect { w: 3, ..rect.inset(-2, 5) }, theme.accent);
        }
        let indent = (row.depth as i32 * INDENT).min(rect.w / 3);
        let (gutter, mut rest) = rect.split_left(indent).1.split_left(GUTTER);
        match row.is_open {
            Some(true) => ui.stroke(
                gutter.center(),
                &[(-4.0, -2.0), (0.0, 2.0), (4.0, -2.0)],
                2.0,
                theme.muted,
            ),
            Some(false) => ui.stroke(
                gutter.center(),
                &[(-2.0, -4.0), (2.0, 0.0), (-2.0, 4.0)],
                2.0,
                theme.muted,
            ),
            None => {}
        }
        if let RowKind::Watch { index, .. } = row.kind {
            rest = self.draw_watch_controls(ui, rest, index);
        }

        let plain = code_style(ui);
        let bold = Style { face: Face::MonoBold, ..plain };
        let muted = plain.colored(theme.muted);
        let (name_style, value_style) = match row.kind {
            RowKind::Heading => (bold, muted.right()),
            RowKind::Watch { has_failed: true, .. } => (bold, plain.colored(theme.danger)),
            RowKind::Watch { .. } => (bold, plain),
            RowKind::Variable | RowKind::Printed(_) | RowKind::Note => (muted, plain),
        };
        let separator = if row.kind == RowKind::Heading { " " } else { row.separator() };
        let name = printable(&format!("{}{separator}", row.name));
        let value = printable(&row.value);
        // A long name leaves the value what it needs, up to two fifths of the row.
        let for_value = ui.width(&value, value_style).min(rest.w * 2 / 5);
        let (left, right) = rest.split_left(ui.width(&name, name_style).min(rest.w - for_value));
        ui.text(left, &name, name_style);
        ui.text(right, &value, value_style);
    }

    /// Draws the button that removes a watch and, if it is the marked one, the timeline's mark.
    /// Returns the rest of `rect`.
    fn draw_watch_controls(&self, ui: &mut Ui, rect: Rect, watch: usize) -> Rect {
        let (rest, button) = split_right(rect, ui.tappable(26));
        let is_hovered = ui.clickable(button, ClickTarget::Check(watch));
        let color = if is_hovered { ui.theme.danger } else { ui.theme.muted };
        for side in [-4.5, 4.5] {
            ui.stroke(button.center(), &[(-side, -4.5), (side, 4.5)], 2.0, color);
        }
        let (rest, mark) = split_right(rest, 14);
        if self.is_marked(watch) {
            Self::draw_change_mark(ui, mark.center());
        }
        rest
    }

    /// Draws the small triangle that stands for a change of the marked watch.
    pub fn draw_change_mark(ui: &mut Ui, (x, y): (f32, f32)) {
        let corners = [(0.0, -4.0), (4.5, 4.0), (-4.5, 4.0)];
        let corners = corners.map(|(dx, dy)| ((x + dx) * ui.scale, (y + dy) * ui.scale));
        ui.canvas.polygon(&corners, ui.theme.accent);
    }

    /// Outlines the cell that is pointed at, and says what is on it. The label stays inside `area`.
    pub fn draw_pointed_cell(&self, ui: &mut Ui, scene: &Scene, frame: &Frame, area: Rect) {
        let pointed = self.pointed_cell(frame, |point| scene.cell_at(point.x, point.y));
        let Some((cell, text)) = pointed else { return };
        let pixels = scene.cell_rect(cell);
        if !pixels.intersect(scene.board_rect()).is_empty() {
            ui.canvas.outline(pixels, 3.0 * ui.scale, (2.0 * ui.scale).max(1.0), ui.theme.text);
        }
        let [x, y, w, h] =
            [pixels.x, pixels.y, pixels.w, pixels.h].map(|it| (it as f32 / ui.scale) as i32);
        let text = printable(&text);
        let style = code_style(ui).centered();
        let (width, height) = ui.paragraph_size(&text, style, area.w - 28, 3);
        let label = Rect::new(x, y, w, h).centered(width + 24, height + 10);
        // Above the cell, where a finger does not hide it, if there is room.
        let above = y - label.h - 8;
        let label = Rect { y: if above >= area.y { above } else { y + h + 8 }, ..label };
        let label = label.kept_inside(area);
        ui.round(label, 8.0, ui.theme.panel);
        ui.outline(label, 8.0, 1.0, ui.theme.border);
        ui.wrapped(label.inset(8, 2), &text, style);
    }
}
