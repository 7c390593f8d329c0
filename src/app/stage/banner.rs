//! Draws the card that lies over a paused or finished game.

use super::{Banner, wrap_columns};
use crate::app::widgets::{Hint, columns, split_right};
use crate::app::{Spot, Ui};
use crate::render::{Face, Rect, Style};

const GAP: i32 = 8;
/// Of the choices, when they stand beside the rest.
const CHOICES_WIDTH: i32 = 420;

pub fn draw(ui: &mut Ui, banner: &Banner) {
    let height_if = |is_there: bool, height: i32| if is_there { height } else { 0 };
    let detail_style = ui.body().colored(ui.theme.muted).centered();
    let room = (ui.bounds().w - 48).min(if ui.is_short() { 300 } else { 440 });
    let detail = ui.paragraph_size(&banner.detail, detail_style, room, 3).1;
    let detail = height_if(!banner.detail.is_empty(), detail.max(30));
    let figures = height_if(!banner.figures.is_empty(), 92);
    let news = height_if(!banner.news.is_empty(), 34);
    let story = 50 + detail + figures + news;
    let choices = (1 + banner.choices.len() as i32 / 2) * (ui.tappable(46) + GAP) - GAP;
    let extras = height_if(!banner.extras.is_empty(), ui.tappable(36) + GAP);
    let footnote = height_if(!banner.footnote.is_empty(), 22);
    // The end of a path says the most.
    let per_line = if ui.is_compact() { 40 } else { 58 };
    let mut file = wrap_columns(&banner.file, per_line);
    file.retain(|line| !line.is_empty());
    file.drain(..file.len().saturating_sub(3));
    let notes = height_if(footnote > 0 || !file.is_empty(), 4 + footnote + 18 * file.len() as i32);

    let stacked = 48 + story + 16 + choices + extras + notes;
    let (story, choices, below) = if stacked <= ui.bounds().h || ui.is_narrow() {
        let inside = ui.dialogue((140 * banner.figures.len() as i32).max(560), stacked);
        let (story, rest) = inside.split_top(story + 16);
        let (choices, below) = rest.split_top(choices);
        (story, choices, below)
    } else {
        let left = story + extras + notes;
        let inside = ui.dialogue(940, 48 + choices.max(left));
        let (words, right) = split_right(inside, CHOICES_WIDTH);
        let (story, below) = split_right(words, 16).0.centered(words.w - 16, left).split_top(story);
        (story, right.centered(right.w, choices), below)
    };

    let (row, rest) = story.split_top(50);
    draw_line(ui, row, &banner.heading, Style::new(Face::Bold, 40.0, banner.tone.color(ui.theme)));
    let (row, rest) = rest.split_top(detail);
    ui.wrapped(row, &banner.detail, detail_style);
    let (row, rest) = rest.split_top(figures);
    for (column, (label, value)) in
        columns(row.inset(0, 10), banner.figures.len(), GAP).zip(&banner.figures)
    {
        let (top, bottom) = column.split_top(48);
        draw_line(ui, top, value, Style::new(Face::Bold, 38.0, ui.theme.text));
        draw_line(ui, bottom, label, ui.small());
    }
    draw_line(ui, rest.split_top(news).0, &banner.news, ui.strong().colored(ui.theme.accent));
    draw_choices(ui, choices, &banner.choices);

    let (row, rest) = below.split_top(extras);
    ui.hints(row.offset(0, GAP / 2), &banner.extras);
    let row = Rect { y: rest.y + 10, h: footnote, ..rest };
    draw_line(ui, row, &banner.footnote, Style { size: 16.0, ..ui.small() });
    let style = Style { size: 14.0, ..ui.mono() }.colored(ui.theme.muted).centered();
    for (line, y) in file.iter().zip((row.bottom()..).step_by(18)) {
        ui.text(Rect { y, h: 18, ..row }.inset(-20, 0), line.trim_start(), style);
    }
}

fn draw_line(ui: &mut Ui, row: Rect, text: &str, style: Style) {
    ui.text(row, text, ui.fitted(text, style, row.w).centered());
}

/// The first has a row to itself, and the others go in pairs.
fn draw_choices(ui: &mut Ui, rect: Rect, choices: &[Hint]) {
    let (first, others) = choices.split_at(choices.len().min(1));
    let mut row = Rect { h: ui.tappable(46), ..rect };
    for (index, pair) in std::iter::once(first).chain(others.chunks(2)).enumerate() {
        for (place, choice) in columns(row, pair.len(), GAP).zip(pair) {
            draw_choice(ui, place, choice, index == 0);
        }
        row.y += row.h + GAP;
    }
}

fn draw_choice(ui: &mut Ui, place: Rect, choice: &Hint, is_first: bool) {
    let theme = ui.theme;
    let (fill, ink) =
        if is_first { (theme.accent, theme.on_accent) } else { (theme.raised, theme.text) };
    let hovered = choice.keys.first().is_some_and(|&key| ui.spot(place, Spot::Key(key)));
    ui.round(place, 12.0, if hovered { fill.mix(ink, 0.1) } else { fill });
    let keys = if ui.has_touch { &[][..] } else { &choice.keys };
    let beside_keys = ui.key_caps(place.inset(12, 0), keys).split_left(8).1;
    let style = Style { size: 19.0, ..ui.strong() }.colored(ink);
    if is_first || ui.has_touch {
        ui.text(place, &choice.label, style.centered())
    } else {
        let room = Rect { w: beside_keys.w + 8, ..beside_keys };
        ui.text(room, &choice.label, ui.fitted(&choice.label, style, room.w))
    }
}
