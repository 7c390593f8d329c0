//! What lies over any screen: toasts, and the progress of a GIF.

use super::{Hint, Ui, split_right};
use crate::app::Key;
use crate::app::export::GifJob;
use crate::app::toasts::Toasts;
use crate::render::Rect;

impl Ui<'_> {
    pub fn toasts(&mut self, toasts: &Toasts) {
        let (bounds, style) = (self.bounds(), self.small().colored(self.theme.text).centered());
        // Clear of the viewer's timeline.
        let mut bottom = bounds.bottom() - 140;
        for toast in toasts.showing().iter().rev() {
            let (w, h) = self.paragraph_size(&toast.text, style, (bounds.w - 120).min(900), 4);
            let text = Rect::new((bounds.w - w) / 2, bottom - h - 9, w, h);
            let card = text.inset(-20, -9);
            let edge = if toast.is_warning { self.theme.danger } else { self.theme.border };
            self.round(card, 14.0, self.theme.raised);
            self.outline(card, 14.0, 2.0, edge);
            self.paragraph(text, &toast.text, style);
            bottom = card.y - 8;
        }
    }

    /// In a corner, below the scores and the menus' tabs.
    pub fn gif_progress(&mut self, job: &GifJob, cancel: Option<Key>) {
        let hint_width = cancel.map_or(0, |key| self.caps_width(&[key]) + 80);
        let width = 200 + hint_width;
        let card = Rect::new(self.bounds().right() - width - 12, 66, width, 42);
        self.round(card, 14.0, self.theme.raised.fade(0.92));
        self.outline(card, 14.0, 2.0, self.theme.accent);
        let (words, hint) = split_right(card.inset(14, 0), hint_width);
        self.text(words, &job.progress(), self.small().colored(self.theme.text));
        self.hints(hint, cancel.map(|key| Hint::new(key, "Cancel")).as_slice());
    }
}
