//! One line of text being typed.

use super::Ui;
use crate::render::Rect;
use crate::ui::{Event, Key};

pub struct TextField {
    text: String,
    /// In characters.
    limit: usize,
    /// The text it started with is shown selected, and the first key replaces it.
    untouched: bool,
}

impl TextField {
    pub fn new(text: &str, limit: usize) -> Self {
        Self { text: text.into(), limit, untouched: true }
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn is_untouched(&self) -> bool {
        self.untouched
    }

    pub fn handle(&mut self, event: Event) {
        if matches!(event, Event::Typed(c) if c.is_control()) {
            return;
        }
        let erases = matches!(event.key(), Some(Key::Backspace | Key::Delete));
        if (erases || matches!(event, Event::Typed(_))) && std::mem::take(&mut self.untouched) {
            self.text.clear();
        }
        match event {
            Event::Typed(c) if self.text.chars().count() < self.limit => self.text.push(c),
            _ if erases => drop(self.text.pop()),
            _ => {}
        }
    }

    pub fn draw(&self, ui: &mut Ui, rect: Rect) {
        let field = rect.centered(rect.w, rect.h.min(36));
        ui.round(field, 8.0, ui.theme.background);
        let (inside, style) = (field.inset(10, 5), ui.body());
        // The end is where the typing is, so the start gives way.
        let tails = self.text.char_indices().rev().map(|(at, _)| &self.text[at..]);
        let shown = tails.take_while(|tail| ui.width(tail, style) <= inside.w).last().unwrap_or("");
        let typed = Rect { w: ui.width(shown, style), ..inside };
        if self.untouched {
            ui.fill(typed, ui.theme.accent.fade(0.3));
        }
        ui.text(inside, shown, style);
        ui.fill(Rect { x: typed.right(), w: 2, ..inside }, ui.theme.accent);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_replaces_the_first_text_and_stops_at_the_limit() {
        let mut field = TextField::new("Player", 4);
        field.handle(Event::press(Key::LeftShift));
        assert_eq!(field.text(), "Player");
        "Z\toë 12".chars().for_each(|c| field.handle(Event::Typed(c)));
        assert_eq!(field.text(), "Zoë");
        (0..2).for_each(|_| field.handle(Event::press(Key::Backspace)));
        assert_eq!(field.text(), "Zo");
    }
}
