//! Pages, panels and dialogues.

use super::{Hint, Ui, split_bottom};
use crate::app::{Key, Spot};
use crate::render::Rect;

const WIDEST_PAGE: i32 = 1200;

impl Ui<'_> {
    /// Paints a whole menu but for its content: background, way back, heading and hints.
    /// Gives the room to the right of the heading, and the room for the content.
    pub fn page(&mut self, heading: &str, hints: &[Hint]) -> (Rect, Rect) {
        let bounds = self.bounds();
        self.fill(bounds, self.theme.background);
        let (page, footer) = split_bottom(bounds, 58);
        self.hints(footer, hints);
        let page = page.centered((page.w - 40).min(WIDEST_PAGE), page.h);
        let (header, content) = page.split_top(80);
        let (back, header) = header.inset(0, 18).split_left(44);
        let hovered = self.spot(back, Spot::Key(Key::Escape));
        self.round(back, 22.0, if hovered { self.theme.border } else { self.theme.raised });
        self.chevron(back, -1, self.theme.text);
        let header = header.split_left(16).1;
        self.text(header, heading, self.heading());
        (header.split_left(self.width(heading, self.heading()) + 28).1, content)
    }

    pub fn panel(&mut self, rect: Rect) {
        self.round(rect, 16.0, self.theme.panel);
        self.outline(rect, 16.0, 1.0, self.theme.border.fade(0.6));
    }

    /// What lies behind the row that the keys act on.
    pub fn selection(&mut self, rect: Rect) {
        self.round(rect, 10.0, self.theme.raised);
        self.outline(rect, 10.0, 2.0, self.theme.accent);
    }

    /// Covers the screen with a panel of this size, and gives the room inside it.
    pub fn dialogue(&mut self, width: i32, height: i32) -> Rect {
        self.cover();
        let rect = self.bounds().centered(width, height);
        self.panel(rect);
        rect.inset(28, 24)
    }

    /// Says why `rect` is empty, and what would fill it.
    pub fn notice(&mut self, rect: Rect, heading: &str, advice: &str) {
        let (top, rest) = rect.centered((rect.w - 48).min(520), 150).split_top(40);
        self.text(top, heading, self.strong().centered());
        self.paragraph(rest, advice, self.small().centered());
    }
}
