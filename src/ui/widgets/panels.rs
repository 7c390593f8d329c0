//! Pages, panels and dialogues.

use super::{Hint, Ui, split_right};
use crate::render::Rect;
use crate::ui::{ClickTarget, Command};

const WIDEST_PAGE: i32 = 1200;

impl Ui<'_> {
    /// Draws a menu's background, back arrow, heading and hints. Returns the area for its content.
    pub fn page(&mut self, heading: &str, hints: &[Hint]) -> Rect {
        self.frame_page(heading, hints).1
    }

    /// Like [`Self::page`], but first returns a bar for tabs or a remark. The bar is beside the
    /// heading or, in a narrow layout, below it.
    pub fn page_with_bar(&mut self, heading: &str, hints: &[Hint]) -> (Rect, Rect) {
        let (beside, content) = self.frame_page(heading, hints);
        if !self.is_narrow() {
            return (beside, content);
        }
        let (bar, content) = content.split_top(60);
        (Rect { h: 56, ..bar }, content)
    }

    fn frame_page(&mut self, heading: &str, hints: &[Hint]) -> (Rect, Rect) {
        let bounds = self.bounds();
        self.fill(bounds, self.theme.background);
        let (margin, top) = if self.is_compact() { (12, 66) } else { (20, 80) };
        let page = bounds.centered((bounds.w - 2 * margin).min(WIDEST_PAGE), bounds.h);
        let (header, below) = page.split_top(top);
        let (content, edge) =
            self.split_hints(below, hints, (0, if self.has_touch { 6 } else { 11 }));
        let content = if edge.x > content.x {
            Rect { w: content.w - 12, h: content.h - 12, ..content }
        } else {
            content
        };
        self.hints(edge, hints);
        let (back, header) = header.centered(header.w, 44).split_left(44);
        let hovered = self.clickable(back, ClickTarget::Command(Command::Back));
        self.round(back, 22.0, if hovered { self.theme.border } else { self.theme.raised });
        self.chevron(back, -1, self.theme.text);
        let header = header.split_left(16).1;
        self.text(header, heading, self.heading());
        (header.split_left(self.width(heading, self.heading()) + 28).1, content)
    }

    /// Splits `rect` into the areas of a list and of the details of its selection. The details are
    /// on the right or, in a narrow layout, on top, where a phone's keyboard does not hide them.
    /// `across` is the list's percentage of the width, and `down` of the height when they are
    /// stacked.
    pub fn panes(&self, rect: Rect, (across, down): (i32, i32)) -> (Rect, Rect) {
        if self.is_narrow() {
            let (details, list) = rect.split_top((rect.h * (100 - down) / 100).max(300));
            return (list.split_top(10).1, details);
        }
        let (list, details) = rect.split_left(rect.w * across / 100);
        (split_right(list, 16).0, details)
    }

    pub fn panel(&mut self, rect: Rect) {
        self.round(rect, 16.0, self.theme.panel);
        self.outline(rect, 16.0, 1.0, self.theme.border.fade(0.6));
    }

    /// Draws the highlight behind a selected row.
    pub fn selection(&mut self, rect: Rect) {
        self.round(rect, 10.0, self.theme.raised);
        self.outline(rect, 10.0, 2.0, self.theme.accent);
    }

    /// Dims the screen and draws a panel of this size over it. Returns the area inside the panel.
    pub fn dialogue(&mut self, width: i32, height: i32) -> Rect {
        self.cover();
        let rect = self.bounds().centered(width.min(self.bounds().w - 16), height);
        self.panel(rect);
        rect.inset(if self.is_narrow() { 16 } else { 28 }, 24)
    }

    /// Draws a heading that says why `rect` is empty, and advice on what would fill it.
    pub fn notice(&mut self, rect: Rect, heading: &str, advice: &str) {
        let (top, rest) = rect.centered((rect.w - 48).min(520), 150).split_top(40);
        self.text(top, heading, self.strong().centered());
        self.paragraph(rest, advice, self.small().centered());
    }
}
