//! A field for one line of text, with a caret and a selection.

use super::ui::Ui;
use crate::render::{Cluster, Rect, is_right_to_left};
use crate::ui::input::TextCommand;
use crate::ui::{ClickTarget, Command, Event};
use std::cell::Cell;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// Every position in it is a byte offset into `text`.
pub struct TextField {
    text: String,
    /// The most characters that can be typed.
    limit: usize,
    caret: usize,
    /// The other end of the selection. It equals `caret` when nothing is selected.
    anchor: usize,
    is_edited: bool,
    /// Where the visible part of a long text begins. Drawing moves it to keep the caret in view.
    scroll: Cell<usize>,
}

impl TextField {
    /// Returns a field with all of `text` selected, so that typing replaces it.
    pub fn new(text: &str, limit: usize) -> Self {
        let caret = text.len();
        Self { text: text.into(), limit, caret, anchor: 0, is_edited: false, scroll: Cell::new(0) }
    }

    /// Returns the text without the spaces around it.
    pub fn text(&self) -> &str {
        self.text.trim()
    }

    /// Returns whether anything has been typed or deleted.
    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// Returns whether the event was for the field.
    pub fn handle(&mut self, event: Event) -> bool {
        match event {
            Event::Typed(character) => self.insert(character),
            Event::Command { command: Command::Text(command), .. } => self.execute(command),
            // The text may have changed since the frame that was clicked on.
            Event::Click(ClickTarget::Caret(at)) => self.move_to(self.stop_at_or_before(at)),
            _ => return false,
        }
        true
    }

    fn execute(&mut self, command: TextCommand) {
        let selection = self.selection();
        let before = self.stop_at_or_before(self.caret.saturating_sub(1));
        let after = self.stops().find(|&at| at > self.caret).unwrap_or(self.caret);
        // The arms below are written for text that reads from left to right.
        let command = if is_right_to_left(&self.text) { mirrored(command) } else { command };
        match command {
            TextCommand::Left if selection.is_empty() => self.move_to(before),
            TextCommand::Left => self.move_to(selection.start),
            TextCommand::Right if selection.is_empty() => self.move_to(after),
            TextCommand::Right => self.move_to(selection.end),
            TextCommand::Start => self.move_to(0),
            TextCommand::End => self.move_to(self.text.len()),
            TextCommand::SelectLeft => self.caret = before,
            TextCommand::SelectRight => self.caret = after,
            TextCommand::SelectToStart => self.caret = 0,
            TextCommand::SelectToEnd => self.caret = self.text.len(),
            TextCommand::SelectAll => {
                self.anchor = 0;
                self.caret = self.text.len();
            }
            TextCommand::DeleteBefore if selection.is_empty() => {
                // One character goes, even an accent, because that is what an input method expects.
                let start = self.text.floor_char_boundary(self.caret.saturating_sub(1));
                self.replace(start..self.caret, "");
            }
            TextCommand::DeleteAfter if selection.is_empty() => self.replace(self.caret..after, ""),
            TextCommand::DeleteBefore | TextCommand::DeleteAfter => self.replace(selection, ""),
            // The shell has the clipboard, and sends its text as typed characters.
            TextCommand::Paste => {}
        }
    }

    fn insert(&mut self, character: char) {
        let selection = self.selection();
        let kept = self.text.chars().count() - self.text[selection.clone()].chars().count();
        if !character.is_control() && kept < self.limit {
            self.replace(selection, &character.to_string());
        }
    }

    fn replace(&mut self, range: Range<usize>, new_text: &str) {
        self.is_edited |= !range.is_empty() || !new_text.is_empty();
        self.move_to(range.start + new_text.len());
        self.text.replace_range(range, new_text);
    }

    fn move_to(&mut self, at: usize) {
        self.caret = at;
        self.anchor = at;
    }

    fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    /// Returns the positions at which the caret can stop. None parts a letter from its accent.
    fn stops(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.text.grapheme_indices(true).map(|(at, _)| at).chain([self.text.len()])
    }

    fn stop_at_or_before(&self, position: usize) -> usize {
        self.stops().rfind(|&at| at <= position).unwrap_or(0)
    }

    pub fn draw(&self, ui: &mut Ui, rect: Rect) {
        let field = rect.centered(rect.w, rect.h.min(36));
        ui.text_field = Some(field);
        ui.round(field, 8.0, ui.theme.background);
        let inside = field.inset(10, 5);
        let style = ui.body();
        let visible = self.scroll_to_caret(|text| ui.width(text, style) <= inside.w);
        let shown = &self.text[visible.clone()];
        let clusters = ui.scaled(style).clusters(shown);
        let scale = ui.scale;
        let to_x = |pixels: f32| inside.x + (pixels / scale).round() as i32;
        let x_of = |at: usize| to_x(caret_position(&clusters, at.saturating_sub(visible.start)));
        let stops = self.stops().filter(|&at| visible.start <= at && at <= visible.end);
        let mut stops = Vec::from_iter(stops.map(|at| (at, x_of(at))));
        stops.sort_by_key(|&(_, x)| x);

        // In text of both directions, a selection may be in several parts.
        let selection = self.selection();
        for cluster in &clusters {
            if selection.contains(&(visible.start + cluster.bytes.start)) {
                let (start, end) = (to_x(cluster.start), to_x(cluster.end));
                let selected = Rect { x: start.min(end), w: (end - start).abs(), ..inside };
                ui.fill(selected, ui.theme.accent.fade(0.3));
            }
        }
        ui.text(inside, shown, style);
        ui.fill(Rect { x: x_of(self.caret), w: 2, ..inside }, ui.theme.accent);

        // A click puts the caret at the nearest stop.
        let area = field.centered(field.w, ui.tappable(field.h));
        let mut left = area.x;
        for (index, &(at, x)) in stops.iter().enumerate() {
            let right = stops.get(index + 1).map_or(area.right(), |&(_, next_x)| (x + next_x) / 2);
            ui.clickable_exactly(Rect { x: left, w: right - left, ..area }, ClickTarget::Caret(at));
            left = right;
        }
    }

    /// Scrolls as little as brings the caret into view, and returns the part of the text that shows.
    fn scroll_to_caret(&self, fits: impl Fn(&str) -> bool) -> Range<usize> {
        let earliest_start = |end: usize| {
            let starts = self.stops().rev().filter(|&at| at <= end);
            starts.take_while(|&at| fits(&self.text[at..end])).last().unwrap_or(end)
        };
        // No room is left empty at the right while text is hidden at the left.
        let start = self.stop_at_or_before(self.scroll.get()).min(earliest_start(self.text.len()));
        let start = start.clamp(earliest_start(self.caret), self.caret);
        self.scroll.set(start);
        let ends = self.stops().filter(|&at| at >= start);
        start..ends.take_while(|&at| fits(&self.text[start..at])).last().unwrap_or(start)
    }
}

/// Returns where the caret is drawn at a byte offset, in pixels: behind the cluster before it.
fn caret_position(clusters: &[Cluster], at: usize) -> f32 {
    match clusters.iter().rfind(|cluster| cluster.bytes.end <= at) {
        Some(before) => before.end,
        None => clusters.first().map_or(0.0, |first| first.start),
    }
}

fn mirrored(command: TextCommand) -> TextCommand {
    match command {
        TextCommand::Left => TextCommand::Right,
        TextCommand::Right => TextCommand::Left,
        TextCommand::SelectLeft => TextCommand::SelectRight,
        TextCommand::SelectRight => TextCommand::SelectLeft,
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use TextCommand::*;

    fn type_text(field: &mut TextField, text: &str) {
        for character in text.chars() {
            field.handle(Event::Typed(character));
        }
    }

    /// Returns `text` after these commands, with a `|` typed at the end.
    fn after(text: &str, commands: &[TextCommand]) -> String {
        let mut field = TextField::new(text, 20);
        commands.iter().for_each(|&command| field.execute(command));
        type_text(&mut field, "|");
        field.text
    }

    #[test]
    fn typing_stops_at_the_limit() {
        let mut field = TextField::new("Player", 4);
        type_text(&mut field, "Z\toë 12");
        assert_eq!(field.text, "Zoë ");
    }

    #[test]
    fn typing_replaces_the_selection() {
        assert_eq!(after("Luna", &[]), "|");
        assert_eq!(after("Luna", &[End, Left, SelectLeft, SelectLeft]), "L|a");
        assert_eq!(after("Luna", &[Start, Right, SelectToEnd]), "L|");
        assert_eq!(after("Luna", &[End, Left, SelectToStart, SelectRight]), "L|a");
        assert_eq!(after("Luna", &[Start, SelectAll]), "|");
    }

    #[test]
    fn the_caret_moves_without_changing_the_text() {
        assert_eq!(after("Luna", &[End]), "Luna|");
        assert_eq!(after("Luna", &[Left, Left]), "|Luna");
        assert_eq!(after("Luna", &[Right, Right, Left]), "Lun|a");
        assert_eq!(after("e\u{300}蛇", &[Start, Right]), "e\u{300}|蛇");
    }

    #[test]
    fn the_caret_steps_over_a_whole_syllable() {
        assert_eq!(after("दुनिया", &[End, Left]), "दुनि|या");
    }

    #[test]
    fn in_right_to_left_text_the_left_arrow_goes_forward() {
        assert_eq!(after("אבג", &[Start, Left]), "א|בג");
    }

    #[test]
    fn in_right_to_left_text_the_caret_starts_at_the_right() {
        use crate::render::{Face, Rgba, Style};
        let clusters = Style::new(Face::Regular, 20.0, Rgba::WHITE).clusters("אבג");
        let places = [0, 2, 4, 6].map(|at| caret_position(&clusters, at));
        assert!(places.is_sorted_by(|a, b| a > b) && places[3].abs() < 0.01, "{places:?}");
    }

    #[test]
    fn deleting_takes_the_selection_or_one_side_of_the_caret() {
        assert_eq!(after("Luna", &[DeleteAfter]), "|");
        assert_eq!(after("Lüna", &[Start, Right, Right, DeleteBefore]), "L|na");
        assert_eq!(after("Lüna", &[Start, DeleteBefore, Right, DeleteAfter]), "L|na");
        assert_eq!(after("", &[DeleteBefore, DeleteAfter]), "|");
    }

    #[test]
    fn a_long_text_scrolls_only_when_the_caret_leaves_the_view() {
        let mut field = TextField::new("abcdefgh", 20);
        let mut view_after = |command| {
            field.execute(command);
            field.scroll_to_caret(|text| text.len() <= 3)
        };
        let views =
            [End, Left, Left, Left, Left, Start, SelectAll, DeleteAfter].map(&mut view_after);
        assert_eq!(views, [5..8, 5..8, 5..8, 5..8, 4..7, 0..3, 5..8, 0..0]);
    }
}
