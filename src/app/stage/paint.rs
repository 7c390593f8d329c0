//! Draws a show in the window.

use super::{Overlay, Show, Stage, banner, question, transport};
use crate::app::widgets::{Emphasis, columns, grid, split_bottom, split_right};
use crate::app::{Context, Spot, Ui, describe};
use crate::render::{Face, Hud, Rect, Scene, Style, View, sky};
use crate::text::{Problem, printable};

/// The least height of the action buttons, or their width on a phone that lies on its side.
const ACTION: i32 = 130;

/// The part of a stage that drawing changes, apart, since a show borrows from its screen.
#[derive(Default)]
pub struct Painter {
    scene: Scene,
    /// Where the timeline was last drawn.
    pub bar: transport::Bar,
}

impl Painter {
    pub fn draw(&mut self, ui: &mut Ui, show: &Show, stage: &Stage, ctx: &Context) {
        let margin = if ui.is_compact() { 12 } else { 20 };
        let (rest, edge) = split_edge(ui, show, margin);
        let height =
            show.transport.as_ref().map_or(0, |_| transport::height(ui, rest.w - 2 * margin));
        let (rest, timeline) = split_bottom(rest, height);
        let card = show.question.map(|asked| (question::split(ui, rest, &asked), asked));
        let board = match &card {
            Some(((board, _), _)) => *board,
            None => draw_actions(ui, rest, show),
        };
        [edge, timeline].into_iter().for_each(|part| ui.fill(part, ui.theme.panel));
        self.draw_board(ui, board, show, stage, ctx);
        if let Some(((_, card), asked)) = &card {
            question::draw(ui, card, asked);
        }
        if let Some(transport) = &show.transport {
            self.bar = transport::draw(ui, timeline.inset(margin, 0), transport, show.frame);
        }
        // Where the hints need all of their room, the status goes over the board.
        let is_crowded = ui.has_touch || ui.is_narrow();
        let (beside, over) = if is_crowded { ("", &*show.status) } else { (&*show.status, "") };
        draw_footer(ui, edge.inset(margin, 0), beside, show);
        ui.floor =
            if ui.has_rail() { board.bottom() - 8 } else { ui.floor.min(board.bottom() - 8) };
        if let Some(overlay) = &show.overlay {
            self.draw_overlay(ui, board.inset(12, 12).split_top(84).1, overlay);
        }
        let lower_edge = (self.scene.board_rect().bottom() as f32 / ui.scale) as i32;
        draw_caption(ui, board, lower_edge, if over.is_empty() { &show.caption } else { over });
        if let Some(count) = show.countdown {
            let disc = board.centered(132, 132);
            ui.round(disc, 66.0, ui.theme.panel.fade(0.8));
            ui.text(
                disc,
                &count.to_string(),
                Style::new(Face::Bold, 84.0, ui.theme.accent).centered(),
            );
        }
        match (show.problem, &show.banner) {
            (Some(problem), _) => draw_problem(ui, board, &ctx.placed(problem)),
            (None, Some(banner)) => banner::draw(ui, banner),
            (None, None) => {}
        }
    }

    fn draw_board(&mut self, ui: &mut Ui, board: Rect, show: &Show, stage: &Stage, ctx: &Context) {
        let area = ui.pixels(board);
        let Some(frame) = show.frame else { return sky(ui.canvas, area, ui.theme) };
        let view = View {
            glide: show.glide,
            reduced_motion: ctx.preferences.reduced_motion,
            steering: show.steering,
            followed: show.followed,
            ghost: show.ghost,
            effects: Some(&stage.effects),
            hud: Some(Hud { title: show.title, best: show.best }),
            coordinates: show.overlay.is_some(),
            density: ctx.device.density,
            is_compact: ui.is_compact(),
            ..View::new(ui.theme)
        };
        self.scene.draw(ui.canvas, area, frame, &view);
    }

    fn draw_overlay(&self, ui: &mut Ui, room: Rect, overlay: &Overlay) {
        let pointed = ui.pointer().and_then(|at| self.scene.cell_at(at.x, at.y));
        let pointed = pointed.map(|cell| format!("mouse at ({}, {})", cell.x, cell.y));
        let facts: Vec<&String> = overlay.facts.iter().chain(&pointed).collect();
        let prints: Vec<&String> = overlay.prints.iter().collect();
        let style = Style { size: 15.0, ..ui.mono() };
        for (lines, is_left) in [(facts, true), (prints, false)] {
            // One above the other, if they cannot be side by side.
            let (room, most) = match (ui.is_narrow(), is_left) {
                (true, true) => (room.split_top(room.h / 3).0, room.w),
                (true, false) => (room.split_top(room.h / 3).1, room.w),
                (false, _) => (room, room.w / 2),
            };
            let lines = &lines[..lines.len().min((room.h / 20).max(0) as usize)];
            let Some(widest) = lines.iter().map(|line| ui.width(line, style)).max() else {
                continue;
            };
            let (w, h) = ((widest + 20).min(most), lines.len() as i32 * 20 + 12);
            let y = if is_left && ui.is_narrow() { room.y + 16 } else { room.bottom() - h };
            let card = Rect::new(if is_left { room.x } else { room.right() - w }, y, w, h);
            ui.round(card, 8.0, ui.theme.panel.fade(0.85));
            for (row, line) in (0..).zip(lines) {
                ui.text(
                    Rect::new(card.x + 10, card.y + 6 + row * 20, w - 20, 20),
                    &printable(line),
                    style,
                );
            }
        }
    }
}

/// The rest of the screen, and the edge that holds the hints. A live game's edge is the same
/// whatever they are, so that the board stays put.
fn split_edge(ui: &Ui, show: &Show, margin: i32) -> (Rect, Rect) {
    match (ui.has_rail(), ui.has_touch, ui.is_narrow()) {
        _ if show.transport.is_some() => ui.split_hints(ui.bounds(), &show.hints, (margin, 5)),
        (true, ..) => split_right(ui.bounds(), 150 + 2 * margin),
        (_, true, _) => split_bottom(ui.bounds(), ui.tappable(0) + 16),
        (_, _, is_narrow) => split_bottom(ui.bounds(), if is_narrow { 82 } else { 46 }),
    }
}

/// Gives what is left of `room`.
fn draw_actions(ui: &mut Ui, room: Rect, show: &Show) -> Rect {
    const GAP: i32 = 8;
    let (people, actions) = (show.people.len(), show.action_buttons.len());
    if people * actions == 0 {
        return room;
    }
    let row = ui.tappable(0) + GAP;
    let (board, area, places): (_, _, Vec<Rect>) = if ui.has_rail() {
        let across = (people * actions).div_ceil(((room.h - 16) / row).max(1) as usize);
        let (area, board) = room.split_left((ACTION * across as i32).min(room.w / 2));
        (board, area, grid(area.inset(12, 12), people * actions, across, GAP).collect())
    } else {
        let rows = actions.div_ceil((4 / people).min(3));
        let (board, area) = split_bottom(room, ACTION.max(rows as i32 * row + 16));
        let own = |strip| grid(strip, actions, actions.div_ceil(rows), GAP);
        (board, area, columns(area.inset(12, 12), people, 12).flat_map(own).collect())
    };
    ui.fill(area, ui.theme.background);
    for (index, place) in places.into_iter().enumerate() {
        let (person, input) = (show.people[index / actions], show.action_buttons[index % actions]);
        let label = match (people, describe::label(input.name())) {
            (1, name) => name,
            (_, name) => format!("P{} {name}", person + 1),
        };
        ui.button(place, "", Spot::Action(person, input), Emphasis::Primary);
        let style = ui.strong().colored(ui.theme.on_accent).centered();
        ui.text(place.inset(4, 0), &label, ui.fitted(&label, style, place.w - 8));
    }
    board
}

fn draw_footer(ui: &mut Ui, footer: Rect, words: &str, show: &Show) {
    let style = Style { size: 18.0, ..ui.strong() }.colored(ui.theme.accent);
    let wanted = if words.is_empty() { 0 } else { ui.width(words, style) + 16 };
    let (status, hints) = footer.split_left(wanted.min(footer.w * 2 / 3));
    ui.text(status, words, style);
    ui.hints(hints, &show.hints);
}

/// On a phone it goes just under the map's `lower_edge`, clear of the mods' lines, if there is room.
fn draw_caption(ui: &mut Ui, board: Rect, lower_edge: i32, caption: &str) {
    if caption.is_empty() {
        return;
    }
    let style = ui.body().colored(ui.theme.accent).centered();
    let (style, margin, most_lines, rise) = match ui.is_compact() {
        true => (Style { size: 18.0, ..style }, 56, 6, if ui.is_short() { 14 } else { 60 }),
        false => (style, 80, 3, 44),
    };
    let (width, height) = ui.paragraph_size(caption, style, board.w - margin, most_lines);
    let lowest = board.bottom() - height - rise;
    let y =
        if ui.is_compact() && lower_edge > board.y { lowest.min(lower_edge + 22) } else { lowest };
    let text = Rect { y, ..board.centered(width, height) };
    ui.round(text.inset(-20, -8), 14.0, ui.theme.panel.fade(0.92));
    ui.paragraph(text, caption, style);
}

fn draw_problem(ui: &mut Ui, board: Rect, problem: &Problem) {
    const LINE: i32 = 22;
    let (style, width) = (ui.mono(), (board.w - if ui.is_compact() { 12 } else { 48 }).min(980));
    let letter = ui.width(&"m".repeat(100), style) as f32 / 100.0;
    let per_line = ((width - 44) as f32 / letter).max(1.0) as usize;
    let report = problem.report(false);
    let most = ((board.h - 80) / LINE).max(1) as usize;
    let lines: Vec<(bool, String)> = (report.lines().enumerate())
        .flat_map(|(row, line)| {
            wrap_columns(line, per_line).into_iter().map(move |part| (row == 0, part))
        })
        .take(most)
        .collect();
    let height = lines.len() as i32 * LINE + 36;
    let card = Rect { y: board.bottom() - height - 4, ..board.centered(width, height) };
    ui.round(card, 14.0, ui.theme.panel.fade(0.96));
    ui.outline(card, 14.0, 2.0, ui.theme.danger);
    for (row, (is_heading, line)) in (0..).zip(&lines) {
        let style = if *is_heading {
            Style { face: Face::MonoBold, ..style }.colored(ui.theme.danger)
        } else {
            style
        };
        ui.text(Rect::new(card.x + 20, card.y + 18 + row * LINE, width - 30, LINE), line, style);
    }
}

/// Breaks a line of a report at spaces and slashes where it can, and keeps its indentation.
pub fn wrap_columns(line: &str, columns: usize) -> Vec<String> {
    // A source line and the marks under it must stay aligned, so they are cut instead.
    if line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|') {
        return vec![line.chars().take(columns).collect()];
    }
    let mut rest: Vec<char> = line.chars().collect();
    let mut parts = Vec::new();
    while rest.len() > columns.max(8) {
        let before_break = |at: &usize| rest[*at] == ' ' || rest[*at - 1] == '/';
        let end = (columns / 2 + 5..=columns).rfind(before_break).unwrap_or(columns.max(8));
        parts.push(rest.splice(..end, [' '; 3]).collect());
    }
    parts.push(rest.into_iter().collect());
    parts
}
