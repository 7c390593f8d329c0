//! Draws a show in the window.

use super::{Banner, Overlay, Show, Stage, transport};
use crate::app::widgets::{Hint, columns, split_bottom};
use crate::app::{Context, Spot, Ui};
use crate::render::{Face, Hud, Rect, Scene, Style, View, sky};
use crate::text::{Problem, printable};

const FOOTER: i32 = 46;
const CHOICE: i32 = 46;

/// The part of a stage that drawing changes, apart, since a show borrows from its screen.
#[derive(Default)]
pub struct Painter {
    scene: Scene,
    /// Where the timeline was last drawn.
    pub bar: transport::Bar,
}

impl Painter {
    pub fn draw(&mut self, ui: &mut Ui, show: &Show, stage: &Stage, ctx: &Context) {
        let below = FOOTER + show.transport.as_ref().map_or(0, |_| transport::HEIGHT);
        let (board, controls) = split_bottom(ui.bounds(), below);
        ui.fill(controls, ui.theme.panel);
        let (above_footer, footer) = split_bottom(controls, FOOTER);
        self.draw_board(ui, board, show, stage, ctx);
        if let Some(transport) = &show.transport {
            self.bar = transport::draw(ui, above_footer.inset(20, 0), transport, show.frame);
        }
        draw_footer(ui, footer.inset(20, 0), show);
        if let Some(overlay) = &show.overlay {
            self.draw_overlay(ui, board.inset(12, 12).split_top(84).1, overlay);
        }
        draw_caption(ui, board, &show.caption);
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
            (Some(problem), _) => draw_problem(ui, board, problem),
            (None, Some(banner)) => draw_banner(ui, banner),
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
            let lines = &lines[..lines.len().min((room.h / 20).max(0) as usize)];
            let Some(widest) = lines.iter().map(|line| ui.width(line, style)).max() else {
                continue;
            };
            let (w, h) = ((widest + 20).min(room.w / 2), lines.len() as i32 * 20 + 12);
            let card =
                Rect::new(if is_left { room.x } else { room.right() - w }, room.bottom() - h, w, h);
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

fn draw_footer(ui: &mut Ui, footer: Rect, show: &Show) {
    let style = Style { size: 18.0, ..ui.strong() }.colored(ui.theme.accent);
    let wanted = if show.status.is_empty() { 0 } else { ui.width(&show.status, style) + 16 };
    let (status, hints) = footer.split_left(wanted.min(footer.w * 2 / 3));
    ui.text(status, &show.status, style);
    ui.hints(hints, &show.hints);
}

fn draw_caption(ui: &mut Ui, board: Rect, caption: &str) {
    if caption.is_empty() {
        return;
    }
    let style = ui.body().colored(ui.theme.accent).centered();
    let (width, height) = ui.paragraph_size(caption, style, board.w - 80, 3);
    let text = Rect { y: board.bottom() - height - 44, ..board.centered(width, height) };
    ui.round(text.inset(-20, -8), 14.0, ui.theme.panel.fade(0.92));
    ui.paragraph(text, caption, style);
}

fn draw_problem(ui: &mut Ui, board: Rect, problem: &Problem) {
    const LINE: i32 = 22;
    let (style, width) = (ui.mono(), (board.w - 48).min(980));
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

fn draw_banner(ui: &mut Ui, banner: &Banner) {
    let height_if = |is_there: bool, height: i32| if is_there { height } else { 0 };
    let detail = height_if(!banner.detail.is_empty(), 30);
    let figures = height_if(!banner.figures.is_empty(), 92);
    let news = height_if(!banner.news.is_empty(), 34);
    let footnote = height_if(!banner.footnote.is_empty(), 22);
    // The end of a path says the most.
    let mut file = if banner.file.is_empty() { Vec::new() } else { wrap_columns(&banner.file, 58) };
    file.drain(..file.len().saturating_sub(3));
    let notes = height_if(!file.is_empty(), 4 + footnote + 18 * file.len() as i32);
    let choices = (1 + banner.choices.len() as i32 / 2) * (CHOICE + 8) - 8;
    let width = (140 * banner.figures.len() as i32).max(560);
    let inside = ui.dialogue(width, 48 + 50 + detail + figures + news + 16 + choices + notes);

    let (row, rest) = inside.split_top(50);
    ui.text(
        row,
        &banner.heading,
        Style::new(Face::Bold, 40.0, banner.tone.color(ui.theme)).centered(),
    );
    let (row, rest) = rest.split_top(detail);
    ui.text(row, &banner.detail, ui.body().colored(ui.theme.muted).centered());
    let (row, rest) = rest.split_top(figures);
    for (column, (label, value)) in
        columns(row.inset(0, 10), banner.figures.len(), 8).zip(&banner.figures)
    {
        let (top, bottom) = column.split_top(48);
        ui.text(top, value, Style::new(Face::Bold, 38.0, ui.theme.text).centered());
        ui.text(bottom, label, ui.small().centered());
    }
    let (row, rest) = rest.split_top(news);
    ui.text(row, &banner.news, ui.strong().colored(ui.theme.accent).centered());
    let (mut rest, note) = rest.split_top(16).1.split_top(choices);
    let (first, others) = banner.choices.split_at(banner.choices.len().min(1));
    for (index, pair) in std::iter::once(first).chain(others.chunks(2)).enumerate() {
        let row;
        (row, rest) = rest.split_top(CHOICE + 8);
        for (place, choice) in columns(Rect { h: CHOICE, ..row }, pair.len(), 8).zip(pair) {
            draw_choice(ui, place, choice, index == 0);
        }
    }
    let (row, mut rest) = note.split_top(10).1.split_top(footnote);
    ui.text(row, &banner.footnote, Style { size: 16.0, ..ui.small() }.centered());
    let style = Style { size: 14.0, ..ui.mono() }.colored(ui.theme.muted).centered();
    for line in &file {
        let row;
        (row, rest) = rest.split_top(18);
        ui.text(row.inset(-20, 0), line.trim_start(), style);
    }
}

fn draw_choice(ui: &mut Ui, place: Rect, choice: &Hint, is_first: bool) {
    let theme = ui.theme;
    let (fill, ink) =
        if is_first { (theme.accent, theme.on_accent) } else { (theme.raised, theme.text) };
    let hovered = choice.keys.first().is_some_and(|&key| ui.spot(place, Spot::Key(key)));
    ui.round(place, 12.0, if hovered { fill.mix(ink, 0.1) } else { fill });
    let beside_keys = ui.key_caps(place.inset(12, 0), &choice.keys).split_left(8).1;
    let style = Style { size: 19.0, ..ui.strong() }.colored(ink);
    if is_first {
        ui.text(place, &choice.label, style.centered())
    } else {
        ui.text(beside_keys, &choice.label, style)
    }
}
