//! What lies over any screen: toasts, and the progress of a GIF.

use super::{Hint, Ui, split_right};
use crate::app::Key;
use crate::app::export::GifJob;
use crate::app::toasts::Toasts;
use crate::render::Rect;

impl Ui<'_> {
    pub fn toasts(&mut self, toasts: &Toasts) {
        let (bounds, style) = (self.bounds(), self.small().colored(self.theme.text).centered());
        let (room, most_lines) = match self.is_narrow() {
            true => (bounds.w - 60, 7),
            false => ((bounds.w - 120).min(900), 4),
        };
        let mut bottom = self.floor;
        for toast in toasts.showing().iter().rev() {
            let (w, h) = self.paragraph_size(&toast.text, style, room, most_lines);
            let text = Rect::new((bounds.w - w) / 2, bottom - h - 9, w, h);
            let card = text.inset(-20, -9);
            let edge = if toast.is_warning { self.theme.danger } else { self.theme.border };
            self.round(card, 14.0, self.theme.raised);
            self.outline(card, 14.0, 2.0, edge);
            self.paragraph(text, &toast.text, style);
            bottom = card.y - 8;
        }
    }

    /// A narrow layout has no free corner, so it gives up a strip along its foot.
    pub fn make_room_for_gif(&mut self) {
        if self.is_narrow() {
            self.fill(self.bounds, self.theme.background);
            self.bounds.h -= self.tappable(30) + 20;
        }
    }

    /// In that strip, or in a corner below the scores and the menus' tabs.
    pub fn gif_progress(&mut self, job: &GifJob, cancel: Option<Key>) {
        let hint_width = cancel.map_or(0, |key| self.caps_width(&[key]) + 80);
        let (bounds, width, height) = (self.bounds(), 200 + hint_width, self.tappable(30) + 12);
        let card = match (self.is_narrow(), self.has_rail()) {
            (true, _) => Rect::new(12, bounds.bottom() + 4, bounds.w - 24, height),
            (_, true) => Rect::new(72, 2, width, height),
            _ => Rect::new(bounds.right() - width - 12, 66, width, height),
        };
        // A button would not show on the raised colour.
        self.round(
            card,
            14.0,
            if self.has_touch { self.theme.panel } else { self.theme.raised.fade(0.92) },
        );
        self.outline(card, 14.0, 2.0, self.theme.accent);
        let (words, hint) = split_right(card.inset(14, 0), hint_width);
        self.text(words, &job.progress(), self.small().colored(self.theme.text));
        self.hints(hint, cancel.map(|key| Hint::new(key, "Cancel")).as_slice());
    }
}
