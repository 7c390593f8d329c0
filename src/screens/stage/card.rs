//! Lays out and draws the card: the menu panel of a paused or finished game, which lies over the
//! board.

use super::Card;
use crate::engine::Dir;
use crate::render::{Face, Rect, Style};
use crate::ui::widgets::{Hint, columns, split_bottom, split_right};
use crate::ui::{ClickTarget, Command, Event, Ui};

const GAP: i32 = 6;
const MARGIN: i32 = 8;
const PADDING: i32 = 14;
/// The possible spacings between the card's parts. The first with which the card fits is used.
const SPACINGS: [i32; 3] = [12, 8, 4];
const CHOICE_WIDTH: i32 = 200;

pub struct CardLayout {
    /// The part of the room that the card leaves in view.
    pub uncovered: Rect,
    panel: Rect,
    /// How many choices share a row.
    pub across: usize,
    heights: Heights,
}

/// The heights of a card's parts, from the top.
struct Heights {
    heading: i32,
    detail: i32,
    figures: i32,
    medals: i32,
    news: i32,
    choices: i32,
    footnote: i32,
}

impl Heights {
    fn of(ui: &Ui, card: &Card, width: i32, across: usize, spacing: i32) -> Self {
        let lines = |text: &str, style| match text {
            "" => 0,
            text => ui.paragraph_size(text, style, width, 3).1 + 4,
        };
        let rows =
            card.choices.len().min(1) + card.choices.len().saturating_sub(1).div_ceil(across);
        Self {
            heading: 38 + spacing,
            detail: lines(&card.detail, detail_style(ui)),
            figures: if card.figures.is_empty() { 0 } else { 58 + spacing },
            medals: if card.medals.is_empty() { 0 } else { 34 + spacing },
            news: card.news.iter().map(|(text, _)| lines(text, news_style(ui))).sum::<i32>()
                + spacing,
            choices: rows as i32 * (ui.tappable(30 + spacing) + GAP),
            footnote: lines(&card.footnote, footnote_style(ui)),
        }
    }

    fn sum(&self) -> i32 {
        let Self { heading, detail, figures, medals, news, choices, footnote } = self;
        heading + detail + figures + medals + news + choices + footnote
    }
}

fn detail_style(ui: &Ui) -> Style {
    ui.small().centered()
}

fn news_style(ui: &Ui) -> Style {
    Style { size: 18.0, ..ui.strong() }.centered()
}

fn footnote_style(ui: &Ui) -> Style {
    Style { size: 16.0, ..ui.small() }.centered()
}

/// Returns the card's layout. The card is as narrow as the available height allows. It goes at the
/// right of `room`, or at the bottom if it would take most of the width. If it would hide `head`
/// there, and not at the opposite side, it goes to that side. With no board it is centred.
pub fn lay_out(ui: &Ui, room: Rect, card: &Card, head: Option<Rect>) -> CardLayout {
    let edge = 2 * (MARGIN + PADDING);
    let choice_width = if ui.has_touch { 130 } else { CHOICE_WIDTH };
    let heights = |(across, width), spacing| Heights::of(ui, card, width - edge, across, spacing);
    let height = |shape, spacing| heights(shape, spacing).sum() + edge;
    // A shape is a pair: the number of choices in a row, and the card's width.
    let shape_of = |across: usize| (across, (choice_width * across as i32).max(380) + edge);
    let beside = (2..5).map(shape_of).find(|&it| height(it, 0) <= room.h).unwrap_or(shape_of(5));
    let below = (((room.w - edge) / choice_width).max(2) as usize, room.w);
    let is_below = ui.is_narrow() || beside.1 > room.w / 2 && height(below, 0) <= room.h / 2;
    let (shape, max_height) = if is_below { (below, room.h * 3 / 5) } else { (beside, room.h) };
    let spacing = SPACINGS.into_iter().find(|&it| height(shape, it) <= max_height).unwrap_or(0);

    let (across, width) = shape;
    let height = height(shape, spacing);
    // Each side is a pair: the card's area, and what is left.
    let (usual, opposite) = if is_below {
        let (above, bottom) = split_bottom(room, height);
        ((bottom, above), room.split_top(height))
    } else {
        let (beside, right) = split_right(room, width);
        ((right, beside), room.split_left(width))
    };
    let panel_in = |area: Rect| area.centered(width.min(area.w), height).inset(MARGIN, MARGIN);
    let hides = |area: Rect, head: Rect| !panel_in(area).intersect(head).is_empty();
    let (area, uncovered) = match head {
        None => (room, Rect::default()),
        Some(head) if hides(usual.0, head) && !hides(opposite.0, head) => opposite,
        Some(_) => usual,
    };
    CardLayout { uncovered, panel: panel_in(area), across, heights: heights(shape, spacing) }
}

/// Returns the choice that an arrow key moves to. Of the `count` choices, the first has a row to
/// itself, and the rest are in rows of `across`.
pub fn neighbour(selected: usize, dir: Dir, count: usize, across: usize) -> usize {
    let last = count.saturating_sub(1);
    let across = across.max(1);
    let row = |index: usize| index.div_ceil(across);
    match dir {
        Dir::Down if row(selected) == row(last) => 0,
        Dir::Down | Dir::Right if selected == 0 => last.min(1),
        Dir::Down => (selected + across).min(last),
        Dir::Right => (selected + 1) % count,
        Dir::Up | Dir::Left if selected == 0 => last,
        Dir::Up => selected.saturating_sub(across),
        Dir::Left => selected - 1,
    }
}

/// Moves the selection of a card with a few choices, and returns the index of the one that the
/// event takes, by a click, Confirm or that choice's own command.
pub fn choose_on_card(event: Event, choices: &[Command], selected: &mut usize) -> Option<usize> {
    match (event, event.pressed()) {
        (Event::Hover(ClickTarget::Row(index)), _) if index < choices.len() => *selected = index,
        (_, Some(Command::Move(dir))) => *selected = neighbour(*selected, dir, choices.len(), 1),
        (Event::Click(ClickTarget::Row(index)), _) if index < choices.len() => return Some(index),
        (_, Some(Command::Confirm)) => return Some(*selected),
        (_, pressed) => return choices.iter().position(|&choice| pressed == Some(choice)),
    }
    None
}

pub fn draw(ui: &mut Ui, layout: &CardLayout, card: &Card) {
    let theme = ui.theme;
    let inside = layout.panel.inset(PADDING, PADDING);
    ui.round(layout.panel.inset(-4, -4), 20.0, theme.scrim);
    ui.panel(layout.panel);
    let heights = &layout.heights;
    let (row, rest) = inside.split_top(heights.heading);
    draw_line(ui, row, &card.heading, Style::new(Face::Bold, 34.0, card.tone.color(theme)));
    let (row, rest) = rest.split_top(heights.detail);
    ui.wrapped(row, &card.detail, detail_style(ui));

    let (row, rest) = rest.split_top(heights.figures);
    let places = columns(row.centered(row.w, 54), card.figures.len(), GAP);
    for ((place, (label, value)), id) in places.zip(&card.figures).zip(1..) {
        let (top, bottom) = place.split_top(34);
        let ink = if card.is_by_seat { theme.player(id) } else { theme.text };
        draw_line(ui, top, value, Style::new(Face::Bold, 30.0, ink));
        draw_line(ui, bottom, label, ui.small());
    }
    let (row, rest) = rest.split_top(heights.medals);
    for (place, (medal, target, is_reached)) in
        columns(row, card.medals.len(), GAP).zip(&card.medals)
    {
        let pill = place.centered(place.w, 32);
        if *is_reached {
            ui.round(pill, 16.0, theme.raised);
            ui.outline(pill, 16.0, 2.0, theme.success);
        }
        let style = if *is_reached { news_style(ui) } else { detail_style(ui) };
        let style = ui.fitted(target, style, pill.w - 42);
        let (icon, words) = pill.centered(ui.width(target, style) + 28, pill.h).split_left(28);
        ui.medal(icon.centered(24, 24), Some(*medal));
        ui.text(words, target, style);
    }
    let (mut news, rest) = rest.split_top(heights.news);
    for (text, tone) in &card.news {
        let style = news_style(ui).colored(tone.color(theme));
        let row;
        (row, news) = news.split_top(ui.paragraph_size(text, style, news.w, 3).1 + 4);
        ui.wrapped(row, text, style);
    }

    let (choices, footnote) = rest.split_top(heights.choices);
    let (first, others) = card.choices.split_at(card.choices.len().min(1));
    let rows = Vec::from_iter([first].into_iter().chain(others.chunks(layout.across)));
    let step = choices.h / rows.len() as i32;
    let mut index = 0;
    for (row, y) in rows.into_iter().zip((choices.y + GAP..).step_by(step.max(1) as usize)) {
        for (place, choice) in
            columns(Rect { y, h: step - GAP, ..choices }, row.len(), GAP).zip(row)
        {
            draw_choice(ui, place, choice, index, index == card.selected);
            index += 1;
        }
    }
    ui.wrapped(footnote.offset(0, 6), &card.footnote, footnote_style(ui));
}

fn draw_line(ui: &mut Ui, row: Rect, text: &str, style: Style) {
    ui.text(row, text, ui.fitted(text, style, row.w).centered());
}

fn draw_choice(ui: &mut Ui, place: Rect, choice: &Hint, index: usize, is_selected: bool) {
    let theme = ui.theme;
    let (fill, ink) =
        if is_selected { (theme.accent, theme.on_accent) } else { (theme.raised, theme.text) };
    ui.clickable(place, ClickTarget::Row(index));
    ui.round(place, 12.0, fill);
    let style = news_style(ui).colored(ink);
    if ui.has_touch || index == 0 {
        return ui.wrapped(place.inset(6, 0), &choice.label, style);
    }
    let room = ui.key_caps(place.inset(8, 0), &choice.commands).split_left(4).1;
    let style = Style { size: style.size, ..ui.strong() }.colored(ink);
    ui.text(room, &choice.label, ui.fitted(&choice.label, style, room.w));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_move_through_the_rows_and_go_round() {
        let walk = |dir| (0..6).map(move |from| neighbour(from, dir, 6, 2));
        assert!(walk(Dir::Down).eq([1, 3, 4, 5, 5, 0]));
        assert!(walk(Dir::Up).eq([5, 0, 0, 1, 2, 3]));
        assert!(walk(Dir::Right).eq([1, 2, 3, 4, 5, 0]));
    }
}
