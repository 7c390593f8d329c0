//! Draws a mod's question on a panel beside or below the board.
//!
//! Every word is shown. The panel grows until it covers the board, and only then does the text
//! shrink.

use super::QuestionView;
use crate::engine::Question;
use crate::render::{Rect, Style};
use crate::text::printable_lines;
use crate::ui::widgets::{columns, split_bottom, split_right};
use crate::ui::{ClickTarget, Command, Ui};
use std::sync::Arc;

const MARGIN: i32 = 8;
const PADDING: i32 = 12;
/// The margin and the padding of both sides together.
const BORDER: i32 = 2 * (MARGIN + PADDING);
const GAP: i32 = 4;
const PANEL_WIDTH: i32 = 380;
/// If a question leaves the board less than this, it hides the board.
const MIN_BOARD_HEIGHT: i32 = 150;
const MIN_COLUMN_WIDTH: i32 = 180;
/// The width that an option's number and margins take from its text.
const INDENT: i32 = 54;
/// A title with more lines than this is set as ordinary text, and not as a heading.
const MAX_HEADING_LINES: usize = 3;
/// The factors by which the text may shrink, in the order in which they are tried.
const TEXT_SCALES: [f32; 11] = [1.0, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5, 0.42, 0.35, 0.28, 0.2];

pub struct QuestionLayout {
    /// All the space that the question takes from the board.
    area: Rect,
    panel: Rect,
    contents: Contents,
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
    fn measure(ui: &Ui, question: &Question, width: i32, columns: usize, scale: f32) -> Self {
        let sized = |style: Style, size: f32| {
            let style = ui.scaled(Style { size, ..style });
            Style { size: style.size * scale, ..style }
        };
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
        let min_row_height = ((ui.tappable(36) as f32 * scale) as i32).max(30);
        let row_height = |row: &[Arc<str>]| {
            let heights = row.iter().map(|text| height(text, option_style, text_width));
            min_row_height.max(heights.max().unwrap_or(0) + (14.0 * scale) as i32)
        };
        Self {
            title_style,
            option_style,
            title_height: height(&question.title, title_style, inner_width) + 10,
            columns,
            row_heights: question.options.chunks(columns).map(row_height).collect(),
        }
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
    let height = contents.height();
    let (board, area) = if !ui.is_narrow() {
        split_right(room, width)
    } else if room.h - height >= MIN_BOARD_HEIGHT {
        split_bottom(room, height)
    } else {
        room.split_top(0)
    };
    let panel = area.centered(width, height).inset(MARGIN, MARGIN);
    (board, QuestionLayout { area, panel, contents })
}

/// Returns the width and the contents of the smallest panel that fits in `room` with the largest
/// text.
fn fit(ui: &Ui, room: Rect, question: &Question) -> (i32, Contents) {
    let mut sizes = Vec::new();
    if ui.is_narrow() {
        sizes.push((room.w, room.h * 3 / 4));
    } else {
        let widths = [PANEL_WIDTH, PANEL_WIDTH * 3 / 2, PANEL_WIDTH * 2];
        sizes.extend(widths.map(|width| (width.min(room.w * 2 / 3), room.h)));
    }
    sizes.push((room.w, room.h));
    for scale in TEXT_SCALES {
        for &(width, max_height) in &sizes {
            let max_columns = ((width - BORDER) / MIN_COLUMN_WIDTH).max(1) as usize;
            for columns in 1..=max_columns.min(question.options.len()) {
                let contents = Contents::measure(ui, question, width, columns, scale);
                if contents.height() <= max_height {
                    return (width, contents);
                }
            }
        }
    }
    // Only hundreds of line breaks get here. The options must still be in reach.
    let mut contents =
        Contents::measure(ui, question, room.w, 2, TEXT_SCALES[TEXT_SCALES.len() - 1]);
    let share = (room.h - BORDER) / (contents.row_heights.len() as i32 + 1) - GAP;
    contents.row_heights.iter_mut().for_each(|height| *height = share.min(*height));
    contents.title_height -= contents.height() - room.h;
    (room.w, contents)
}

pub fn draw(ui: &mut Ui, layout: &QuestionLayout, asked: &QuestionView) {
    let contents = &layout.contents;
    ui.fill(layout.area, ui.theme.background);
    ui.panel(layout.panel);
    let (title, mut rest) = layout.panel.inset(PADDING, PADDING).split_top(contents.title_height);
    draw_text(ui, title.offset(0, -4), &asked.question.title, contents.title_style);
    let mut places = Vec::new();
    for &height in &contents.row_heights {
        places.extend(columns(Rect { h: height, ..rest }, contents.columns, GAP));
        rest = rest.split_top(height + GAP).1;
    }
    for (index, (place, text)) in places.into_iter().zip(&asked.question.options).enumerate() {
        let is_marked = asked.marked == Some(index);
        if asked.is_open {
            ui.clickable_exactly(place, ClickTarget::Row(index));
        }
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
        draw_text(ui, words, text, contents.option_style);
    }
}

/// Draws wrapped text, centred vertically in `rect`. The style is in pixels.
fn draw_text(ui: &mut Ui, rect: Rect, text: &str, style: Style) {
    let text = shown(text);
    let rect = ui.pixels(rect);
    let height = style.wrap(&text, rect.w).len() as i32 * style.line_height();
    ui.canvas.paragraph(rect.centered(rect.w, height.min(rect.h)), &text, style);
}
