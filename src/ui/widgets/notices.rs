//! Draws what shows over any screen: toasts, and the progress of a GIF.

use super::{Hint, Ui, split_right};
use crate::render::{Rect, Style};
use crate::ui::Command;
use crate::ui::toasts::{Toast, Toasts};

impl Ui<'_> {
    pub fn toasts(&mut self, toasts: &Toasts) {
        let bounds = self.bounds();
        let style = self.small().colored(self.theme.text).centered();
        if let Some(strip) = self.toast_strip {
            // The strip has room for one toast: the latest warning, or else the latest message.
            if let Some(toast) = toasts.showing().iter().max_by_key(|toast| toast.is_warning) {
                let beside_hints = self.room_beside_hints(strip, self.width(&toast.text, style));
                if !self.has_touch && beside_hints.is_none() {
                    self.fill(strip, self.theme.panel);
                }
                let strip = beside_hints.unwrap_or(strip);
                let room = strip.inset(18, 2);
                let fits = self.width(&toast.text, style) <= room.w;
                let style = if fits { style } else { Style { size: 15.0, ..style } };
                let (w, h) = self.paragraph_size(&toast.text, style, room.w, (room.h / 20).max(1));
                self.toast(strip.centered(w, h), toast, style, ((strip.h - h) / 2).clamp(0, 7));
            }
            return;
        }
        let (room, most_lines) =
            if self.is_narrow() { (bounds.w - 60, 7) } else { ((bounds.w - 120).min(900), 4) };
        let mut bottom = self.floor;
        for toast in toasts.showing().iter().rev() {
            let (w, h) = self.paragraph_size(&toast.text, style, room, most_lines);
            self.toast(Rect::new((bounds.w - w) / 2, bottom - h - 9, w, h), toast, style, 9);
            bottom -= h + 26;
        }
    }

    /// Returns the right end of `strip`, if its hints leave room there for a text of this width.
    fn room_beside_hints(&self, strip: Rect, text_width: i32) -> Option<Rect> {
        let (rest, end) = split_right(strip, text_width + 56);
        let has_hint = |area: Rect| {
            self.hit_map
                .targets
                .iter()
                .any(|(rect, _)| !rect.intersect(self.pixels(area)).is_empty())
        };
        (!self.has_touch && has_hint(rest) && !has_hint(end)).then_some(end)
    }

    fn toast(&mut self, text: Rect, toast: &Toast, style: Style, padding: i32) {
        let card = text.inset(-16, -padding);
        let edge = if toast.is_warning { self.theme.danger } else { self.theme.border };
        self.round(card, 14.0, self.theme.raised);
        self.outline(card, 14.0, 2.0, edge);
        self.paragraph(text, &toast.text, style);
    }

    /// Reserves a strip along the bottom for a GIF's progress, in a narrow layout. Other layouts
    /// have a free corner.
    pub fn make_room_for_gif(&mut self) {
        if self.is_narrow() {
            self.fill(self.bounds, self.theme.background);
            self.bounds.h -= self.tappable(30) + 20;
        }
    }

    /// Draws a GIF's progress, in the strip from [`Self::make_room_for_gif`] or in a corner below
    /// the scores and the tabs.
    pub fn gif_progress(&mut self, progress: &str, cancel: Option<Command>) {
        // A gamepad has no button for it, so the hint is the one for the menu of commands.
        let caps = |command| self.caps_width(&[command, Command::OpenCommandMenu]);
        let hint_width = cancel.map_or(0, |command| caps(command) + 80);
        let bounds = self.bounds();
        let width = 200 + hint_width;
        let height = self.tappable(30) + 12;
        let card = match (self.is_narrow(), self.has_rail()) {
            (true, _) => Rect::new(12, bounds.bottom() + 4, bounds.w - 24, height),
            (_, true) => Rect::new(72, 2, width, height),
            _ => Rect::new(bounds.right() - width - 12, 66, width, height),
        };
        // A touch screen's button has the raised colour, and would not show on it.
        let fill = if self.has_touch { self.theme.panel } else { self.theme.raised.fade(0.92) };
        self.round(card, 14.0, fill);
        self.outline(card, 14.0, 2.0, self.theme.accent);
        let (words, hint) = split_right(card.inset(14, 0), hint_width);
        self.text(words, progress, self.small().colored(self.theme.text));
        self.hints(hint, cancel.map(|command| Hint::new(command, "Cancel")).as_slice());
        // In the menu of commands, "Cancel" would not say what it cancels.
        self.hit_map.hinted.retain(|&(command, _)| Some(command) != cancel);
    }
}
