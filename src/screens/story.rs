//! A pack's own picture and words, as its cover and its ending show them.

use super::stage::{Card, GameView, Tone};
use crate::engine::Dir;
use crate::level::{PackInfo, decode_cover};
use crate::render::{Face, FittedImage, Rect, Rgba, Style};
use crate::text::{printable, printable_lines};
use crate::ui::widgets::{Hint, split_bottom};
use crate::ui::{ActiveCommands, Command, Event, Ui};
use std::sync::Arc;

/// The size of a page of text in a terminal, which suits one of 80 by 24.
const TERMINAL_COLUMNS: i32 = 70;
const TERMINAL_LINES: usize = 12;
const WIDEST_TEXT: i32 = 720;

/// A pack's cover, which is decoded when it is first needed.
#[derive(Default)]
pub struct CoverImage {
    png: Option<Arc<[u8]>>,
    picture: Option<FittedImage>,
}

impl CoverImage {
    pub fn of(info: &PackInfo) -> Self {
        Self { png: info.cover_png.clone(), picture: None }
    }

    /// Returns `None` if the pack has no cover.
    pub fn picture(&mut self) -> Option<&mut FittedImage> {
        if let Some(png) = self.png.take() {
            self.picture = decode_cover(&png).ok().map(FittedImage::new);
        }
        self.picture.as_mut()
    }
}

/// A picture, a heading with a line below it, and a text that is split into pages to fit.
pub struct Story {
    cover: CoverImage,
    pub heading: String,
    subheading: String,
    text: String,
    /// The page on screen, counted from 0.
    page: usize,
    /// How many pages the text took when it was last drawn.
    pages: usize,
}

impl Story {
    pub fn cover(info: &PackInfo, title: &str) -> Self {
        let author =
            if info.author.is_empty() { String::new() } else { format!("by {}", info.author) };
        Self::new(info, title, &author, &info.introduction)
    }

    pub fn ending(info: &PackInfo, title: &str) -> Self {
        Self::new(info, "The end", title, &info.ending)
    }

    fn new(info: &PackInfo, heading: &str, subheading: &str, text: &str) -> Self {
        // A text of several lines is usually indented to suit its file.
        let text = text.replace('\r', "");
        let text = Vec::from_iter(text.trim().lines().map(str::trim)).join("\n");
        let mut story = Self {
            cover: CoverImage::of(info),
            heading: printable(heading),
            subheading: printable(subheading),
            text: printable_lines(&text),
            page: 0,
            pages: 1,
        };
        story.pages = story.terminal_lines().len().div_ceil(TERMINAL_LINES).max(1);
        story
    }

    pub fn rewind(&mut self) {
        self.page = 0;
    }

    fn has_next_page(&self) -> bool {
        self.page + 1 < self.pages
    }

    /// Returns all of its words, for a screen reader.
    pub fn status(&self) -> String {
        let parts = [&self.heading, &self.subheading, &self.text].map(String::as_str);
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(". ")
    }

    pub fn commands() -> ActiveCommands {
        ActiveCommands::new([Command::Confirm, Command::AltConfirm, Command::Back])
            .with(Command::MOVES)
    }

    /// Turns the pages. Returns true once the reader goes on past the last one, or skips the rest.
    pub fn handle(&mut self, event: Event) -> bool {
        match event.pressed() {
            Some(Command::Confirm | Command::Move(Dir::Right | Dir::Down))
                if self.has_next_page() =>
            {
                self.page += 1;
            }
            Some(Command::Move(Dir::Left | Dir::Up)) => self.page = self.page.saturating_sub(1),
            Some(Command::Confirm | Command::AltConfirm) => return true,
            _ => {}
        }
        false
    }

    /// `go_on` is the label of what follows the last page.
    pub fn hints(&self, go_on: &str) -> Vec<Hint> {
        if self.has_next_page() {
            vec![
                Hint::new(Command::Confirm, "Next page").primary(),
                Hint::new(Command::AltConfirm, "Skip"),
            ]
        } else {
            vec![Hint::new(Command::Confirm, go_on).primary()]
        }
    }

    /// Returns the page as a card, which is how a terminal shows it.
    pub fn terminal_view(&self, hints: Vec<Hint>) -> GameView<'static> {
        let lines = self.terminal_lines().into_iter().skip(self.page * TERMINAL_LINES);
        // A card leaves out lines that are empty.
        let line = |line: &str| (if line.is_empty() { " " } else { line }.into(), Tone::Plain);
        let card = Card {
            heading: self.heading.clone(),
            detail: self.subheading.clone(),
            news: [""].into_iter().chain(lines.take(TERMINAL_LINES)).map(line).collect(),
            choices: hints,
            ..Card::default()
        };
        GameView { card: Some(card), ..GameView::default() }
    }

    fn terminal_lines(&self) -> Vec<&str> {
        let mono = Style::new(Face::Mono, 20.0, Rgba::WHITE);
        mono.wrap(&self.text, TERMINAL_COLUMNS * mono.width("m"))
    }

    /// Draws the whole screen, and returns an area of `footer_height` that is left free below the
    /// text. `hints` is called once the number of pages is known.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        footer_height: i32,
        hints: impl Fn(&Self) -> Vec<Hint>,
    ) -> Rect {
        ui.fill(ui.bounds(), ui.theme.background);
        // Room is kept for the most hints that a page can have, so that all pages are equal.
        let widest = [
            Hint::new(Command::Confirm, "Next page"),
            Hint::new(Command::AltConfirm, "Skip"),
            Hint::new(Command::Back, "Levels"),
        ];
        let (room, edge) = ui.split_hints(ui.bounds(), &widest, (12, 11));
        let margin = if ui.is_compact() { 12 } else { 32 };
        let room = room.centered((room.w - 2 * margin).min(1400), room.h - 2 * margin);
        let footer = self.draw_in(ui, room, footer_height);
        ui.hints(edge.inset(12, 0), &hints(self));
        footer
    }

    /// Like [`Self::draw`], but only the picture and the words, within `room`.
    pub fn draw_in(&mut self, ui: &mut Ui, room: Rect, footer_height: i32) -> Rect {
        let words = self.draw_cover(ui, room, footer_height);
        self.draw_words(ui, words, footer_height)
    }

    /// Draws the cover above the words or beside them, and returns the room that is left for them.
    fn draw_cover(&mut self, ui: &mut Ui, room: Rect, footer_height: i32) -> Rect {
        let needed = self.words_height(ui, room.w.min(WIDEST_TEXT)) + footer_height;
        let Some(picture) = self.cover.picture() else { return room };
        let is_beside = room.w > room.h * 3 / 2 && needed > room.h * 2 / 5;
        let (place, words) = if is_beside {
            let (left, right) = room.split_left(picture.fitted(room.split_left(room.w / 2).0).w);
            (left, right.split_left(if ui.is_compact() { 16 } else { 40 }).1)
        } else {
            let most = (room.h - needed - 16).max(room.h / 3);
            let height = picture.fitted(room.split_top(most).0).h;
            let both = room.centered(room.w, (height + 16 + needed).min(room.h));
            let (top, below) = both.split_top(height);
            (top, below.split_top(16).1)
        };
        let place = ui.pixels(place);
        picture.draw(ui.canvas, place);
        words
    }

    fn heading_style(&self, ui: &Ui, width: i32) -> Style {
        let size = if ui.is_compact() { 34.0 } else { 46.0 };
        let style = Style::new(Face::Bold, size, ui.theme.accent).centered();
        if ui.width(&self.heading, style) <= width { style } else { Style { size: 30.0, ..style } }
    }

    /// Returns the heights of the heading and of the subheading.
    fn heading_heights(&self, ui: &Ui, width: i32) -> (i32, i32) {
        let heading = ui.paragraph_size(&self.heading, self.heading_style(ui, width), width, 2).1;
        (heading, ui.paragraph_size(&self.subheading, ui.small(), width, 2).1 + 14)
    }

    /// Returns the height that the words would take on one page.
    fn words_height(&self, ui: &Ui, width: i32) -> i32 {
        let (heading, subheading) = self.heading_heights(ui, width);
        heading + subheading + ui.paragraph_size(&self.text, ui.body(), width, i32::MAX).1
    }

    fn draw_words(&mut self, ui: &mut Ui, room: Rect, footer_height: i32) -> Rect {
        let width = room.w.min(WIDEST_TEXT);
        let room = room.centered(width, (self.words_height(ui, width) + footer_height).min(room.h));
        let (room, footer) = split_bottom(room, footer_height);
        let (heading, subheading) = self.heading_heights(ui, width);
        let (row, room) = room.split_top(heading);
        ui.paragraph(row, &self.heading, self.heading_style(ui, width));
        let (row, room) = room.split_top(subheading);
        ui.paragraph(row, &self.subheading, ui.small().centered());

        let lines = ui.lines(&self.text, ui.body(), width);
        let step = ui.paragraph_size("a", ui.body(), width, 1).1;
        let rows = (room.h / step).max(1) as usize;
        let has_number = lines.len() > rows && rows > 1;
        let per_page = rows - usize::from(has_number);
        self.pages = lines.len().div_ceil(per_page).max(1);
        self.page = self.page.min(self.pages - 1);
        // Centred lines are hard to read once there are many.
        let style = if lines.len() > 3 { ui.body() } else { ui.body().centered() };
        let mut rest = room;
        for line in lines.iter().skip(self.page * per_page).take(per_page) {
            let (row, below) = rest.split_top(step);
            ui.text(row, line, style);
            rest = below;
        }
        if has_number {
            let number = format!("{} / {}", self.page + 1, self.pages);
            ui.text(split_bottom(room, step).1, &number, ui.small().centered());
        }
        footer
    }
}
