//! Draws a mod's question on a panel beside or below the board.
//!
//! The panel grows until it covers the board, and only then does it scroll.

use super::QuestionView;
use super::question_scroll::QuestionScroll;
use crate::engine::Question;
use crate::render::{Rect, Style};
use crate::text::printable_lines;
use crate::ui::widgets::{Emphasis, columns, split_bottom, split_right};
use crate::ui::{ClickTarget, Command, Ui};
use std::sync::Arc;

const MARGIN: i32 = 8;
const PADDING: i32 = 12;
/// The margin and the padding of both sides together.
const BORDER: i32 = 2 * (MARGIN + PADDING);
const GAP: i32 = 4;
const PANEL_WIDTH: i32 = 360;
/// If a question leaves the board less than this, it hides the board.
const MIN_BOARD_HEIGHT: i32 = 150;
const MIN_COLUMN_WIDTH: i32 = 180;
/// The width that an option's number and margins take from its text.
const INDENT: i32 = 54;
/// A title with more lines than this is set as ordinary text, and not as a heading.
const MAX_HEADING_LINES: usize = 3;

pub struct QuestionLayout {
    /// All the space that the question takes from the board.
    area: Rect,
    panel: Rect,
    contents: Contents,
    is_scrolling: bool,
}

/// The title and the options, measured for a panel of some width. The styles are in pixels.
struct Contents {
    title_style: Style,
    option_style: Style,
    title_height: i32,
    columns: usize,
    row_heights: Vec<i32>,
}

impl Contents {
    fn measure(ui: &Ui, question: &Question, width: i32, columns: usize) -> Self {
        let sized = |style: Style, size: f32| ui.scaled(Style { size, ..style });
        let inner_width = width - BORDER;
        let option_style = sized(ui.body(), 19.0);
        let heading = sized(ui.strong().colored(ui.theme.accent), 23.0);
        let is_heading = line_count(ui, &question.title, heading, inner_width) <= MAX_HEADING_LINES;
        let title_style = if is_heading { heading } else { option_style };

        let height = |text: &str, style: Style, width: i32| {
            let pixels = line_count(ui, text, style, width) as i32 * style.line_height();
            (pixels as f32 / ui.scale).ceil() as i32 + 1
        };
        let text_width = (inner_width + GAP) / columns as i32 - GAP - INDENT;
        let row_height = |row: &[Arc<str>]| {
            let heights = row.iter().map(|text| height(text, option_style, text_width));
            ui.tappable(36).max(heights.max().unwrap_or(0) + 14)
        };
        Self {
            title_style,
            option_style,
            title_height: height(&question.title, title_style, inner_width) + 10,
            columns,
            row_heights: question.options.chunks(columns).map(row_height).collect(),
        }
    }

    /// Returns the place of each option, if the title's top left corner is that of `area`.
    fn places(&self, area: Rect) -> Vec<Rect> {
        let mut y = area.y + self.title_height;
        let mut places = Vec::new();
        for &h in &self.row_heights {
            places.extend(columns(Rect { y, h, ..area }, self.columns, GAP));
            y += h + GAP;
        }
        places
    }

    /// Returns the height of a panel that holds them, with its margins.
    fn height(&self) -> i32 {
        let options: i32 = self.row_heights.iter().map(|height| height + GAP).sum();
        self.title_height + options - GAP + BORDER
    }
}

/// Returns how many lines a text takes in a width in units. The style is in pixels.
fn line_count(ui: &Ui, text: &str, style: Style, width: i32) -> usize {
    // Leave a pixel for rounding, so that the text takes no more lines when it is drawn.
    style.wrap(&shown(text), (width as f32 * ui.scale) as i32 - 1).len()
}

fn shown(text: &str) -> String {
    printable_lines(&text.replace("\r\n", "\n"))
}

/// Returns the part of `room` that is left for the board, and the question's layout.
pub fn lay_out(ui: &Ui, room: Rect, asked: &QuestionView) -> (Rect, QuestionLayout) {
    let (width, contents) = fit(ui, room, asked.question);
    let is_scrolling = contents.height() > room.h;
    let height = contents.height().min(room.h);
    let (board, area) = if !ui.is_narrow() {
        split_right(room, width)
    } else if room.h - height >= MIN_BOARD_HEIGHT {
        split_bottom(room, height)
    } else {
        room.split_top(0)
    };
    let panel = area.centered(width, height).inset(MARGIN, MARGIN);
    (board, QuestionLayout { area, panel, contents, is_scrolling })
}

/// Returns the width and the contents of the smallest panel that fits in `room`. If none does, it
/// returns those of a panel that scrolls.
fn fit(ui: &Ui, room: Rect, question: &Question) -> (i32, Contents) {
    let mut sizes = Vec::new();
    if ui.is_narrow() {
        sizes.push((room.w, room.h * 3 / 4));
    } else {
        let widths = [PANEL_WIDTH, PANEL_WIDTH * 3 / 2, PANEL_WIDTH * 2];
        sizes.extend(widths.map(|width| (width.min(room.w * 2 / 3), room.h)));
    }
    sizes.push((room.w, room.h));
    for (width, max_height) in sizes {
        let max_columns = ((width - BORDER) / MIN_COLUMN_WIDTH).max(1) as usize;
        for columns in 1..=max_columns.min(question.options.len()) {
            let contents = Contents::measure(ui, question, width, columns);
            if contents.height() <= max_height {
                return (width, contents);
            }
        }
    }
    let width = room.w.min(PANEL_WIDTH * 2);
    (width, Contents::measure(ui, question, width, 1))
}

pub fn draw(
    ui: &mut Ui,
    layout: &QuestionLayout,
    asked: &QuestionView,
    scroll: &mut QuestionScroll,
) {
    let contents = &layout.contents;
    ui.fill(layout.area, ui.theme.background);
    ui.panel(layout.panel);
    let inside = layout.panel.inset(PADDING, PADDING);
    let buttons_height = if layout.is_scrolling { ui.tappable(36) + 2 * GAP } else { 0 };
    let (window, buttons) = split_bottom(inside, buttons_height);
    let mut places = contents.places(Rect { y: 0, ..window });
    places.truncate(asked.question.options.len());
    scroll.follow(&places, window.h, ui.scale, asked.marked);
    let top = window.y - scroll.offset();

    ui.clipped(window.inset(-GAP, 0), |ui| {
        let title = Rect { y: top, h: contents.title_height - 8, ..window };
        draw_text(ui, title, &asked.question.title, contents.title_style);
        for (index, place) in places.iter().enumerate() {
            let place = place.offset(0, top);
            if asked.is_open && !place.intersect(window).is_empty() {
                ui.clickable_exactly(place.intersect(window), ClickTarget::Row(index));
            }
            draw_option(ui, place, index, asked, contents.option_style);
        }
    });
    if layout.is_scrolling {
        let track = Rect { x: window.right() + GAP, w: 4, ..window };
        ui.round(track, 2.0, ui.theme.raised);
        ui.round(scroll.thumb(track), 2.0, ui.theme.muted);
        draw_scroll_buttons(ui, buttons.split_top(2 * GAP).1, scroll);
    }
}

fn draw_option(ui: &mut Ui, place: Rect, index: usize, asked: &QuestionView, style: Style) {
    let is_marked = asked.marked == Some(index);
    if is_marked {
        ui.selection(place);
    } else {
        ui.round(place, 10.0, ui.theme.raised.fade(0.5));
    }
    let (number, words) = place.inset(8, 0).split_left(INDENT - 16);
    if is_marked && !asked.is_open {
        ui.check_mark(Rect { w: 28, ..number }, ui.theme.success);
    } else {
        ui.key_caps(number, &[Command::Answer(index)]);
    }
    draw_text(ui, words, &asked.question.options[index], style);
}

fn draw_scroll_buttons(ui: &mut Ui, row: Rect, scroll: &QuestionScroll) {
    let buttons = [(-1, "↑ Earlier", Emphasis::Plain), (1, "↓ Read on", Emphasis::Primary)];
    for (place, (step, label, emphasis)) in columns(row, 2, 2 * GAP).zip(buttons) {
        if scroll.can_turn_page(step) {
            ui.button(place, label, ClickTarget::Adjust(0, step), emphasis);
        }
    }
}

/// Draws wrapped text, centred vertically in `rect`. The style is in pixels.
fn draw_text(ui: &mut Ui, rect: Rect, text: &str, style: Style) {
    let text = shown(text);
    let rect = ui.pixels(rect);
    let height = style.wrap(&text, rect.w).len() as i32 * style.line_height();
    ui.canvas.paragraph(rect.centered(rect.w, height.min(rect.h)), &text, style);
}
