//! Draws a mod's question, on a panel beside or below the board.

use super::QuestionView;
use crate::render::{Rect, Style};
use crate::text::printable;
use crate::ui::widgets::{grid, split_bottom, split_right};
use crate::ui::{ClickTarget, Command, Ui};

const MARGIN: i32 = 8;
const PADDING: i32 = 12;
const GAP: i32 = 4;
const COLUMN_WIDTH: i32 = 380;
/// The width that an option's number and margins take from its text.
const INDENT: i32 = 54;

pub struct QuestionLayout {
    /// The space that the panel takes from the board, including its margin.
    area: Rect,
    panel: Rect,
    title_height: i32,
    columns: usize,
}

fn title_style(ui: &Ui) -> Style {
    Style { size: 23.0, ..ui.strong() }.colored(ui.theme.accent)
}

fn option_style(ui: &Ui) -> Style {
    Style { size: 19.0, ..ui.body() }
}

/// Returns the part of `room` that is left for the board, and the panel's layout.
pub fn lay_out(
    ui: &Ui,
    room: Rect,
    QuestionView { question, .. }: &QuestionView,
) -> (Rect, QuestionLayout) {
    let edge = 2 * (MARGIN + PADDING);
    let count = question.options.len().max(1);
    let (min_width, max_height) = if ui.is_narrow() {
        (room.w, room.h * 3 / 4 - edge)
    } else {
        (COLUMN_WIDTH, room.h - edge)
    };
    let title = printable(&question.title);
    let lines = if ui.is_short() { 2 } else { 3 };
    let title_height = ui.paragraph_size(&title, title_style(ui), min_width - edge, lines).1 + 10;

    let min_row_height = ui.tappable(36) + GAP;
    let columns = count.div_ceil(((max_height - title_height) / min_row_height).max(1) as usize);
    let width = min_width.max((COLUMN_WIDTH * columns as i32).min(room.w * 2 / 3));
    let text_width = ((width - edge) / columns as i32 - INDENT - GAP).max(20);
    let needed = |text| ui.paragraph_size(&printable(text), option_style(ui), text_width, 3).1;
    let tallest = question.options.iter().map(|text| needed(text)).max().unwrap_or(0);
    let rows = count.div_ceil(columns) as i32;
    let options = (rows * (tallest + 14 + GAP).max(min_row_height)).min(max_height - title_height);

    let height = title_height + options - GAP + edge;
    let (board, area) =
        if ui.is_narrow() { split_bottom(room, height) } else { split_right(room, width) };
    let panel = area.centered(width, height).inset(MARGIN, MARGIN);
    (board, QuestionLayout { area, panel, title_height, columns })
}

pub fn draw(ui: &mut Ui, layout: &QuestionLayout, asked: &QuestionView) {
    let QuestionView { question, marked, is_open } = *asked;
    ui.fill(layout.area, ui.theme.background);
    ui.panel(layout.panel);
    let (title, rest) = layout.panel.inset(PADDING, PADDING).split_top(layout.title_height);
    ui.wrapped(title.offset(0, -4), &printable(&question.title), title_style(ui));
    let places = grid(rest, question.options.len(), layout.columns, GAP);
    for (index, (place, text)) in places.zip(&question.options).enumerate() {
        if is_open {
            ui.clickable(place, ClickTarget::Row(index));
        }
        if marked == Some(index) {
            ui.selection(place)
        } else {
            ui.round(place, 10.0, ui.theme.raised.fade(0.5))
        }
        let (number, words) = place.inset(8, 0).split_left(INDENT - 16);
        if marked == Some(index) && !is_open {
            ui.check_mark(Rect { w: 28, ..number }, ui.theme.success);
        } else {
            ui.key_caps(number, &[Command::Answer(index)]);
        }
        ui.wrapped(words, &printable(text), option_style(ui));
    }
}
