//! The names and sprites that the level's mods give to marks, and the dialogue that picks a mark.

use crate::render::{Canvas, FittedImage, Rect, Style};
use crate::script::NamedMark;
use crate::ui::widgets::{Emphasis, Hint, grid, split_bottom, split_right, step_in_grid};
use crate::ui::{ClickTarget, Command, Event, Ui};
use std::cell::RefCell;

/// The letters of marks. `v` is left out, because in a map it is a start.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuwxyz";

#[derive(Default)]
pub struct Marks {
    named: Vec<NamedMark>,
    /// For each of `named`. Drawing one updates its scaled copy.
    pictures: Vec<Option<RefCell<FittedImage>>>,
    /// It goes up with each change, so that a cached image of the board can be dropped.
    pub revision: u32,
}

impl Marks {
    pub fn set(&mut self, named: Vec<NamedMark>) {
        if named != self.named {
            let picture = |mark: &NamedMark| Some(FittedImage::new(mark.art.clone()?).into());
            self.pictures = named.iter().map(picture).collect();
            self.named = named;
            self.revision += 1;
        }
    }

    pub fn name_of(&self, letter: u8) -> Option<&str> {
        self.named.iter().find(|mark| mark.letter == letter).map(|mark| mark.name.as_str())
    }

    /// Draws a mark's sprite, and returns false if it has none.
    pub fn draw_art(&self, canvas: &mut Canvas, rect: Rect, letter: u8) -> bool {
        let index = self.named.iter().position(|mark| mark.letter == letter);
        let Some(picture) = index.and_then(|index| self.pictures[index].as_ref()) else {
            return false;
        };
        picture.borrow_mut().draw(canvas, rect);
        true
    }
}

/// Asks for a mark: one that a mod has named, or any letter. Typing a letter always picks it.
#[derive(Default)]
pub struct MarkPicker {
    in_capitals: bool,
    /// Whether the user has asked for the letters in place of the named marks.
    shows_letters: bool,
    /// The index of the named mark that Enter picks.
    selected: usize,
    /// The index in [`LETTERS`] of the letter that Enter picks.
    selected_letter: usize,
    /// How many marks or letters shared a row, and how many marks a page, when they were last drawn.
    across: usize,
    per_page: usize,
}

impl MarkPicker {
    /// Starts on the mark that the brush has now.
    pub fn new(marks: &Marks, now: u8) -> Self {
        let selected = marks.named.iter().position(|mark| mark.letter == now).unwrap_or(0);
        let selected_letter =
            LETTERS.iter().position(|it| it.eq_ignore_ascii_case(&now)).unwrap_or(0);
        Self { selected, selected_letter, ..Self::default() }
    }

    fn shows_names(&self, marks: &Marks) -> bool {
        !self.shows_letters && !marks.named.is_empty()
    }

    pub fn handle(&mut self, event: Event, marks: &Marks) -> Option<u8> {
        let letter = match event {
            Event::Typed(c) => u8::try_from(c).ok()?,
            _ if self.shows_names(marks) => return self.handle_in_names(event, marks),
            Event::Click(ClickTarget::Check(index)) => *LETTERS.get(index)?,
            Event::Command { command: Command::Confirm, repeat: false } => {
                LETTERS[self.selected_letter]
            }
            Event::Command { command: Command::Move(dir), .. } => {
                let across = self.across.max(1);
                self.selected_letter =
                    step_in_grid(self.selected_letter, dir, LETTERS.len(), across);
                return None;
            }
            _ => {
                self.in_capitals ^= event.pressed() == Some(Command::ToggleCapitals);
                return None;
            }
        };
        let is_valid = LETTERS.contains(&letter.to_ascii_lowercase());
        if is_valid { Some(self.cased(letter)) } else { None }
    }

    fn handle_in_names(&mut self, event: Event, marks: &Marks) -> Option<u8> {
        let count = marks.named.len();
        match (event, event.command()) {
            (Event::Click(ClickTarget::Row(index)), _) => {
                return Some(marks.named.get(index)?.letter);
            }
            (_, Some(Command::Confirm)) => return Some(marks.named.get(self.selected)?.letter),
            (_, Some(Command::ToggleCapitals)) => self.shows_letters = true,
            (Event::Click(ClickTarget::Adjust(..)), _) => {
                let per_page = self.per_page.max(1);
                let next_page = (self.selected / per_page + 1) * per_page;
                self.selected = if next_page < count { next_page } else { 0 };
            }
            (_, Some(Command::Move(dir))) => {
                let (dx, dy) = dir.delta();
                let step = dx as isize + dy as isize * self.across.max(1) as isize;
                self.selected = self.selected.saturating_add_signed(step).min(count - 1);
            }
            _ => {}
        }
        None
    }

    fn cased(&self, letter: u8) -> u8 {
        if self.in_capitals { letter.to_ascii_uppercase() } else { letter }
    }

    pub fn draw(&mut self, ui: &mut Ui, marks: &Marks, now: u8) {
        let name = marks.name_of(now).filter(|name| name.chars().count() <= 12);
        let keep =
            format!("Keep {}", name.map_or(format!("\"{}\"", char::from(now)), String::from));
        let keep = Hint::new(Command::Back, keep);
        if self.shows_names(marks) {
            self.draw_names(ui, marks, keep);
        } else {
            self.draw_letters(ui, keep);
        }
    }

    fn draw_names(&mut self, ui: &mut Ui, marks: &Marks, keep: Hint) {
        let count = marks.named.len();
        let row = ui.tappable(52) + 4;
        let frame = 48 + 48 + row + 8;
        let most_rows = ((ui.bounds().h - 16 - frame) / row).max(2) as usize;
        let most_across = ((ui.bounds().w - 48) / 220).clamp(1, 4) as usize;
        self.across = count.div_ceil(most_rows.min(6)).min(most_across);
        let places = count.min(self.across * most_rows);
        // If they do not all fit, the last place is for the button that turns the page.
        self.per_page = if places < count { places - 1 } else { places };
        self.selected = self.selected.min(count - 1);
        let first = self.selected / self.per_page * self.per_page;

        let height = frame + places.div_ceil(self.across) as i32 * row;
        let inside = ui.dialogue((self.across as i32 * 250 + 56).max(420), height);
        let (heading, rest) = inside.split_top(48);
        ui.text(heading, "Which mark?", ui.strong().centered());
        let (list, choices) = split_bottom(rest, row + 8);
        let cells = Vec::from_iter(grid(list, places, self.across, 4));
        for (index, &cell) in (first..count).zip(&cells[..self.per_page]) {
            self.draw_name(ui, cell, marks, index);
        }
        if let Some(&cell) = cells.get(self.per_page) {
            ui.button(cell, "More", ClickTarget::Adjust(0, 1), Emphasis::Plain);
        }
        ui.hints(choices, &[Hint::new(Command::ToggleCapitals, "Letters"), keep]);
    }

    fn draw_name(&self, ui: &mut Ui, cell: Rect, marks: &Marks, index: usize) {
        let mark = &marks.named[index];
        let is_hovered = ui.clickable(cell, ClickTarget::Row(index));
        if index == self.selected {
            ui.selection(cell);
        } else {
            ui.round(cell, 10.0, if is_hovered { ui.theme.border } else { ui.theme.raised });
        }
        let (icon, rest) = cell.inset(8, 0).split_left(40);
        let icon = icon.centered(40, 40);
        let letter = char::from(mark.letter).to_string();
        let pixels = ui.pixels(icon);
        if !marks.draw_art(ui.canvas, pixels, mark.letter) {
            ui.round(icon.inset(4, 4), 7.0, ui.theme.accent);
            ui.text(icon, &letter, ui.mono().colored(ui.theme.on_accent).centered());
        }
        let (name, key) = split_right(rest.split_left(10).1, 22);
        ui.text(name, &mark.name, ui.body());
        ui.text(key, &letter, Style { color: ui.theme.muted, ..ui.mono() }.centered());
    }

    fn draw_letters(&mut self, ui: &mut Ui, keep: Hint) {
        let side = ui.tappable(52) + 2;
        let across = if ui.is_narrow() { 5 } else { 9 };
        self.across = across;
        let rows = LETTERS.len().div_ceil(across) as i32;
        let inside = ui.dialogue((side * across as i32 + 70).max(420), side * (rows + 1) + 110);
        let (heading, rest) = inside.split_top(48);
        ui.text(heading, "Which letter?", ui.strong().centered());
        let (keys, choices) = split_bottom(rest, side + 12);
        for (index, rect) in grid(keys, LETTERS.len(), across, 2).enumerate() {
            let shown = self.cased(LETTERS[index]);
            let emphasis =
                if index == self.selected_letter { Emphasis::Primary } else { Emphasis::Plain };
            ui.button(rect, &char::from(shown).to_string(), ClickTarget::Check(index), emphasis);
        }
        let case = if self.in_capitals { "Small letters" } else { "Capitals" };
        ui.hints(choices, &[Hint::new(Command::ToggleCapitals, case), keep]);
    }
}
