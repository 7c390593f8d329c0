//! The commands that a screen lists along its edge: with their keys, or as buttons on a touch screen.

use super::{Emphasis, Ui, split_bottom, split_right};
use crate::engine::Dir;
use crate::render::{Rect, Style};
use crate::ui::{ClickTarget, Command};

/// A label for one or more commands. Clicking a key cap gives that key's command, and clicking the
/// label gives the last one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// On a touch screen, one command is a button, and two are the ends of a stepper.
    pub commands: Vec<Command>,
    pub label: String,
    is_button: bool,
    is_primary: bool,
    /// Room is kept for this text too.
    other_label: &'static str,
}

impl Hint {
    pub fn new(command: Command, label: impl Into<String>) -> Self {
        Self::several(&[command], label)
    }

    pub fn several(commands: &[Command], label: impl Into<String>) -> Self {
        Self {
            commands: commands.into(),
            label: label.into(),
            is_button: true,
            is_primary: false,
            other_label: "",
        }
    }

    /// Makes it stand out from the other hints.
    pub fn primary(self) -> Self {
        Self { is_primary: true, ..self }
    }

    /// Keeps room for a label that it takes at other times, so that the hints do not move then.
    pub fn with_room_for(self, other_label: &'static str) -> Self {
        Self { other_label, ..self }
    }

    /// Returns the hint for going back. On a touch screen, the arrow beside the heading replaces
    /// it.
    pub fn back() -> Self {
        Self::new(Command::Back, "Back").keys_only()
    }

    pub fn sideways(label: &str) -> Self {
        Self::several(&[Dir::Left, Dir::Right].map(Command::Move), label).keys_only()
    }

    pub fn up_and_down() -> Self {
        Self::several(&[Dir::Up, Dir::Down].map(Command::Move), "Choose").keys_only()
    }

    /// Hides it on a touch screen, where there is another way to do the same.
    pub fn keys_only(self) -> Self {
        Self { is_button: false, ..self }
    }
}

const CAPS_ROW: i32 = 36;
const BUTTON_GAP: i32 = 6;

/// A row of hints, each with the width that it needs.
type Row<'a> = Vec<(&'a Hint, i32)>;

/// Fills each row with as many of these hints as fit in `room`.
fn wrap<'a>(hints: &Row<'a>, room: i32, gap: i32) -> Vec<Row<'a>> {
    let mut rows = Vec::<Row>::new();
    let mut width_left = 0;
    for &(hint, width) in hints {
        if let Some(row) = rows.last_mut()
            && width <= width_left
        {
            row.push((hint, width));
        } else {
            rows.push(vec![(hint, width)]);
            width_left = room;
        }
        width_left -= width + gap;
    }
    rows
}

impl Ui<'_> {
    fn button_style(&self) -> Style {
        Style { size: 18.0, ..self.strong() }.centered()
    }

    /// Returns the height of a row of hints, and the smallest gap between two hints.
    fn hint_spacing(&self) -> (i32, i32) {
        if self.has_touch { (self.tappable(0) + BUTTON_GAP, BUTTON_GAP) } else { (CAPS_ROW, 12) }
    }

    fn hint_width(&self, hint: &Hint) -> i32 {
        if !self.has_touch {
            let width = |label| self.width(label, self.small());
            return self.caps_width(&hint.commands)
                + 4
                + width(&hint.label).max(width(hint.other_label));
        }
        let ends = if hint.commands.len() > 1 { 2 * self.tappable(0) } else { 22 };
        self.tappable(self.width(&hint.label, self.button_style()) + ends)
    }

    fn hint_rows<'h>(&self, hints: impl IntoIterator<Item = &'h Hint>, room: i32) -> Vec<Row<'h>> {
        let hints = hints.into_iter().filter(|hint| hint.is_button || !self.has_touch);
        let hints = Vec::from_iter(hints.map(|hint| (hint, self.hint_width(hint).min(room))));
        let wrapped = |room| wrap(&hints, room, self.hint_spacing().1);
        let rows = wrapped(room);
        if self.has_touch || rows.len() < 2 {
            return rows;
        }
        // The least width that needs no more rows makes them even, and leaves no hint stranded.
        let mut narrower = (room / 2..room).step_by(10).map(wrapped);
        narrower.find(|even| even.len() == rows.len()).unwrap_or(rows)
    }

    /// Returns the hints for the device in use. On a gamepad, one hint for the menu of commands
    /// replaces all those that have no button.
    fn usable_hints(&self, hints: &[Hint]) -> Vec<Hint> {
        let mut usable = hints.to_vec();
        if self.shows_pad() {
            usable.retain(|hint| self.caps_width(&hint.commands) > 0);
            if usable.len() < hints.len() {
                let before_last = usable.len().saturating_sub(1);
                usable.insert(before_last, Hint::new(Command::OpenCommandMenu, "More"));
            }
        }
        usable
    }

    /// Returns the height that all of these hints take at this width.
    pub fn hints_height(&self, hints: &[Hint], room: i32) -> i32 {
        self.hint_rows(&self.usable_hints(hints), room).len() as i32 * self.hint_spacing().0
    }

    /// Returns whether hints go in a rail down the right side, as on a phone in landscape.
    pub fn has_rail(&self) -> bool {
        self.has_touch && self.is_short()
    }

    /// Splits off an edge of `area` in which all the hints fit, with a horizontal and a vertical
    /// `margin`. Returns the rest and that edge.
    pub fn split_hints(&self, area: Rect, hints: &[Hint], margin: (i32, i32)) -> (Rect, Rect) {
        let height = |width| self.hints_height(hints, width - 2 * margin.0);
        match height(area.w) {
            0 => split_bottom(area, 12),
            _ if self.has_rail() => {
                let mut widths = (160 + 2 * margin.0..area.w / 2).step_by(10);
                let fits = |&width: &i32| height(width) + 2 * margin.1 <= area.h;
                split_right(area, widths.find(fits).unwrap_or(area.w / 2))
            }
            height => split_bottom(area, height + 2 * margin.1),
        }
    }

    /// Draws hints in centred rows. If they do not all fit, some are dropped from the end, but
    /// never the last, which is the way out.
    pub fn hints(&mut self, rect: Rect, hints: &[Hint]) {
        let height = self.hint_spacing().0;
        for hint in hints {
            if let [command] = hint.commands[..] {
                self.hit_map.hinted.push((command, hint.label.clone()));
            }
        }
        let hints = self.usable_hints(hints);
        let mut shown = Vec::from_iter(&hints);
        let max_rows = (rect.h / height).max(1) as usize;
        while self.hint_rows(shown.iter().copied(), rect.w).len() > max_rows {
            shown.remove(shown.len() - 2);
        }
        let rows = self.hint_rows(shown, rect.w);
        let mut rest = rect.centered(rect.w, rows.len() as i32 * height);
        for row in rows {
            let place;
            (place, rest) = rest.split_top(height);
            let spare = place.w - row.iter().map(|it| it.1).sum::<i32>();
            if self.has_touch {
                self.buttons(place.inset(0, BUTTON_GAP / 2), &row, spare);
            } else {
                self.caps_and_labels(place, &row, spare);
            }
        }
    }

    /// Draws hints as a touch screen's buttons. If they do not all fit, they are split into pages,
    /// and the bottom row holds a More button and the last hint, which is the way out. Returns the
    /// number of pages.
    pub fn paged_buttons(&mut self, rect: Rect, hints: &[Hint], page: usize) -> usize {
        let height = self.hint_spacing().0;
        let rows_per_page = (rect.h / height - 1).max(0) as usize;
        let fits = self.hints_height(hints, rect.w) <= rect.h;
        if fits || rows_per_page == 0 {
            self.hints(rect, hints);
            return 1;
        }
        let (paged, way_out) = hints.split_at(hints.len() - 1);
        let rows = self.hint_rows(paged, rect.w);
        let pages = Vec::from_iter(rows.chunks(rows_per_page));
        let shown =
            Vec::from_iter(pages[page % pages.len()].concat().iter().map(|it| it.0.clone()));
        let (top, bottom) = split_bottom(rect, height);
        self.hints(split_bottom(top, rows_per_page as i32 * height).1, &shown);
        let (left, right) = bottom.split_left((bottom.w + BUTTON_GAP) / 2);
        let more = split_right(left, BUTTON_GAP).0.inset(0, BUTTON_GAP / 2);
        self.button(more, "", ClickTarget::MoreButtons, Emphasis::Plain);
        self.text(more, "More…", self.button_style());
        self.hints(right, way_out);
        pages.len()
    }

    fn caps_and_labels(&mut self, place: Rect, row: &Row, spare: i32) {
        let style = self.small();
        let count = row.len() as i32;
        let gap = (spare / count).min(28);
        let mut x = place.x + (spare - gap * (count - 1)) / 2;
        for &(hint, w) in row {
            let mut rest = Rect { x, w, ..place };
            let hovered = hint
                .commands
                .last()
                .is_some_and(|&last| self.clickable(rest, ClickTarget::Command(last)));
            if hint.is_primary {
                self.round(rest.centered(w + 14, CAPS_ROW).offset(3, 0), 10.0, self.theme.accent);
            }
            // The directions of a d-pad share one cap.
            let commands_per_cap = if self.shows_pad() { usize::MAX } else { 1 };
            for commands in hint.commands.chunks(commands_per_cap) {
                let cap = Rect { w: self.caps_width(commands), ..rest };
                if cap.w > 0 {
                    self.clickable(cap, ClickTarget::Command(commands[0]));
                }
                rest = self.key_caps(rest, commands);
            }
            let ink = match (hint.is_primary, hovered) {
                (true, _) => self.theme.on_accent,
                (_, true) => self.theme.accent,
                _ => style.color,
            };
            self.text(rest.split_left(3).1, &hint.label, style.colored(ink));
            x += w + gap;
        }
    }

    fn buttons(&mut self, place: Rect, row: &Row, spare: i32) {
        let count = row.len() as i32;
        let spare = spare - BUTTON_GAP * (count - 1);
        let more = (spare / count).min(200);
        let mut x = place.x + (spare - more * count) / 2;
        for &(hint, width) in row {
            let rect = Rect { x, w: width + more, ..place };
            x = rect.right() + BUTTON_GAP;
            let (emphasis, ink) = if hint.is_primary {
                (Emphasis::Primary, self.theme.on_accent)
            } else {
                (Emphasis::Plain, self.theme.text)
            };
            match hint.commands[..] {
                [back, on] => {
                    self.round(rect, 12.0, self.theme.raised);
                    let (left, right) = rect.split_left(rect.w / 2);
                    self.clickable(left, ClickTarget::Command(back));
                    self.clickable(right, ClickTarget::Command(on));
                    self.chevron(left.split_left(50).0, -1, self.theme.accent);
                    self.chevron(split_right(right, 50).1, 1, self.theme.accent);
                }
                [command, ..] => self.button(rect, "", ClickTarget::Command(command), emphasis),
                [] => {}
            }
            self.text(rect, &hint.label, self.button_style().colored(ink));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::{Canvas, Theme};
    use crate::ui::Device;

    #[test]
    fn buttons_that_do_not_fit_are_paged_above_the_way_out() {
        let commands = [Command::Race, Command::Rewind, Command::TakeOver, Command::Back];
        let hints = commands.map(|it| Hint::new(it, "A label that fills a row"));
        let targets_on = |page| {
            let mut canvas = Canvas::new(844, 346);
            let device = Device { has_touch: true, ..Device::default() };
            let mut ui = Ui::new(&mut canvas, Theme::ALL[0], device, None);
            let three_rows = Rect::new(0, 0, 300, 3 * ui.hint_spacing().0);
            assert_eq!(ui.paged_buttons(three_rows, &hints, page), 2);
            Vec::from_iter(ui.into_hit_map().targets.into_iter().map(|(_, target)| target))
        };
        let [race, rewind, take_over, back] = commands.map(ClickTarget::Command);
        assert_eq!(targets_on(0), [race, rewind, ClickTarget::MoreButtons, back]);
        assert_eq!(targets_on(1), [take_over, ClickTarget::MoreButtons, back]);
    }
}
