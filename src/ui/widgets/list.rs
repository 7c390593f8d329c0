//! A list with one selected row. It scrolls to keep that row in view.

use super::{Ui, split_right};
use crate::engine::Dir;
use crate::render::Rect;
use crate::ui::sound::PlaySound;
use crate::ui::{ClickTarget, Command, Event};

/// The width of the scroll bar, which shows only when the rows do not all fit.
pub const SCROLL_BAR: i32 = 14;

pub struct List {
    selected: usize,
    len: usize,
    /// The index of the first visible row.
    top: usize,
    /// The selection that was last brought into view. A finger may have scrolled away from it.
    revealed: Option<usize>,
    /// How many rows fitted when it was last drawn.
    visible: usize,
    /// Whether it is a screen's second list, whose rows are each a [`ClickTarget::Detail`].
    is_second: bool,
    /// Whether it has the focus, and so highlights its selection.
    pub focused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListEvent {
    Moved,
    /// The selected row was confirmed, or clicked again.
    Chosen,
}

impl List {
    pub fn new(len: usize) -> Self {
        Self {
            selected: 0,
            len,
            top: 0,
            revealed: None,
            visible: 1,
            is_second: false,
            focused: true,
        }
    }

    /// Returns an empty second list for a screen. It starts without the focus.
    pub fn of_details() -> Self {
        Self { is_second: true, focused: false, ..Self::new(0) }
    }

    fn target(&self, row: usize) -> ClickTarget {
        if self.is_second { ClickTarget::Detail(row) } else { ClickTarget::Row(row) }
    }

    /// Returns the index of the selected row, or 0 if the list is empty.
    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.len.saturating_sub(1));
    }

    pub fn set_len(&mut self, len: usize) {
        self.len = len;
        self.select(self.selected);
    }

    pub fn handle(&mut self, event: Event, sound: &mut dyn PlaySound) -> Option<ListEvent> {
        let last = self.len.checked_sub(1)?;
        let step = |by: isize| self.selected.saturating_add_signed(by).min(last);
        let new_index = match event {
            Event::Command { command: Command::Confirm, repeat: false } => {
                return Some(ListEvent::Chosen);
            }
            Event::Command { command, repeat } => match command {
                // A held key stops at the end of the list, and a fresh press wraps around.
                Command::Move(Dir::Up) if self.selected == 0 && !repeat => last,
                Command::Move(Dir::Down) if self.selected == last && !repeat => 0,
                Command::Move(Dir::Up) => step(-1),
                Command::Move(Dir::Down) => step(1),
                Command::PageUp => step(-(self.visible as isize)),
                Command::PageDown => step(self.visible as isize),
                Command::First => 0,
                Command::Last => last,
                _ => return None,
            },
            Event::Wheel(notches) => {
                self.top = self.top.saturating_add_signed(notches as isize);
                self.revealed = None;
                step(notches as isize)
            }
            Event::Scroll(target @ (ClickTarget::Row(row) | ClickTarget::Detail(row)), rows)
                if target == self.target(row) =>
            {
                let lowest = self.len.saturating_sub(self.visible);
                self.top = self.top.saturating_add_signed(rows as isize).min(lowest);
                return None;
            }
            Event::Click(target @ (ClickTarget::Row(row) | ClickTarget::Detail(row)))
                if target == self.target(row) =>
            {
                if row == self.selected {
                    return Some(ListEvent::Chosen);
                }
                row.min(last)
            }
            _ => return None,
        };
        if new_index == self.selected {
            return None;
        }
        self.selected = new_index;
        sound.play("click");
        Some(ListEvent::Moved)
    }

    /// Like [`Self::handle`], but hovering over a row selects it, so one click chooses it. This
    /// suits a list that has no details beside it.
    pub fn handle_as_menu(&mut self, event: Event, sound: &mut dyn PlaySound) -> Option<ListEvent> {
        if let Event::Hover(ClickTarget::Row(row)) | Event::Click(ClickTarget::Row(row)) = event
            && !self.is_second
        {
            self.select(row);
        }
        self.handle(event, sound)
    }

    /// Draws the list. `draw_row` gets each visible row's index and area. Rows are at least
    /// `row_height` high, and stretch a little to fill `rect` if the list scrolls.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        row_height: i32,
        mut draw_row: impl FnMut(&mut Ui, usize, Rect),
    ) {
        let mut row_height = ui.tappable(row_height);
        let visible = (rect.h / row_height).max(1) as usize;
        let was_resized = std::mem::replace(&mut self.visible, visible) != visible;
        if self.revealed.replace(self.selected) != Some(self.selected) || was_resized {
            self.top = self.top.clamp((self.selected + 1).saturating_sub(visible), self.selected);
        }
        self.top = self.top.min(self.len.saturating_sub(visible));
        let mut rest = rect;
        if self.len > self.visible {
            let bar;
            (rest, bar) = split_right(rect, SCROLL_BAR);
            row_height = rect.h / self.visible as i32;
            self.draw_scroll_bar(ui, bar);
        }
        for index in (self.top..self.len).take(self.visible) {
            let row;
            (row, rest) = rest.split_top(row_height);
            let hovered = ui.clickable(row, self.target(index));
            let row = row.inset(0, 1);
            if index == self.selected && self.focused {
                ui.selection(row);
            } else if index == self.selected && !self.is_second {
                ui.round(row, 10.0, ui.theme.raised);
            } else if hovered {
                ui.round(row, 10.0, ui.theme.raised.fade(0.6));
            }
            draw_row(ui, index, row.inset(14, 0));
        }
    }

    fn draw_scroll_bar(&self, ui: &mut Ui, bar: Rect) {
        let height = (bar.h * self.visible as i32 / self.len as i32).max(28);
        let travelled = self.top as f32 / (self.len - self.visible) as f32;
        let (above, rest) = bar.split_top(((bar.h - height) as f32 * travelled) as i32);
        let (thumb, below) = rest.split_top(height);
        if self.focused && !ui.has_touch {
            ui.clickable(above, ClickTarget::Command(Command::PageUp));
            ui.clickable(below, ClickTarget::Command(Command::PageDown));
        }
        ui.round(split_right(bar, 6).1, 3.0, ui.theme.raised);
        ui.round(split_right(thumb, 6).1, 3.0, ui.theme.muted);
    }
}
