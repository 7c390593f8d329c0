//! Draws the part of the HUD below the board: the mods' lines and gauges, and the text of
//! `game.say`.

use super::{Hud, HudLayout, LINE_ROW, draw_gauge, pixels};
use crate::frame::Bar;
use crate::render::scene::DrawContext;
use crate::render::{Canvas, Face, Rect, Rgba, Style};

/// The lengths below are in pixels at a zoom of 1.
const GAUGE_WIDTH: f32 = 96.0;
const PADDING: f32 = 15.0;
const SPACE: f32 = 7.0;

struct Line<'a> {
    label: &'a str,
    value: Value<'a>,
}

enum Value<'a> {
    Text(&'a str, Rgba),
    Gauge(&'a Bar),
}

/// Draws the lines and the speech. Speech goes in the free space under the board. If that is too
/// small, it goes beside the first row of lines, or replaces that row.
pub(super) fn draw(canvas: &mut Canvas, ctx: &DrawContext, layout: &HudLayout, hud: &Hud) {
    let DrawContext { frame, theme, grid, zoom, .. } = *ctx;
    let px = |length| pixels(length, zoom);
    let text = |label, text, color| Line { label, value: Value::Text(text, color) };
    let mut lines = Vec::from_iter(hud.note.map(|(label, value, color)| text(label, value, color)));
    lines.extend(frame.drawing.hud.iter().map(|(label, value)| text(label, value, theme.text)));
    lines.extend(
        frame.drawing.bars.iter().map(|it| Line { label: &it.label, value: Value::Gauge(it) }),
    );
    let mut rows = lines.chunks(lines.len().div_ceil(layout.rows).max(1));
    let mut rest = layout.bottom.inset(px(8.0), 0);

    let speech = [hud.caption, frame.current_speech().unwrap_or_default()].join(" ");
    let speech = speech.trim();
    if !speech.is_empty() {
        let top = (grid.viewport.bottom() + grid.rail + px(2.0)).clamp(layout.between.y, rest.y);
        let spare = Rect { y: top, h: rest.y - top, ..rest };
        let is_said = frame.current_speech().is_some() && hud.caption.is_empty();
        let style = Style::new(Face::Bold, 17.0 * zoom, theme.accent).centered();
        let wrapped = style.wrap(speech, spare.w - 2 * px(PADDING)).len().min(4) as i32;
        let mut room = spare;
        let mut y = spare.y;
        if spare.h < wrapped * style.line_height() + px(8.0) {
            let first;
            (first, rest) = rest.split_top(px(LINE_ROW));
            room.h = room.h + first.h + px(4.0);
            y = first.y;
            let row = rows.next().unwrap_or_default();
            let width: i32 = row.iter().map(|line| line.width(ctx)).sum();
            let longest =
                speech.lines().map(|it| style.width(it)).max().unwrap_or(0) + 2 * px(PADDING);
            // A caption goes once the game starts, so it may hide the row rather than be cut short.
            let is_whole = || style.wrap(speech, first.w - width - 2 * px(PADDING)).len() <= 2;
            let can_share = width < first.w * 2 / 5 && (is_said || is_whole());
            if width > 0 && (first.w - width >= longest || can_share) {
                let both = first.centered((width + longest).min(first.w), first.h);
                let (beside, words) = both.split_left(width);
                draw_row(canvas, ctx, beside, row);
                (room.x, room.w) = (words.x, words.w);
            }
        }
        draw_speech(canvas, ctx, room, y, speech, style, is_said);
    }
    canvas.clipped(layout.bottom, |canvas| {
        for (row, index) in rows.zip(0..) {
            draw_row(
                canvas,
                ctx,
                Rect { h: px(LINE_ROW), ..rest }.offset(0, index * px(LINE_ROW)),
                row,
            );
        }
    });
}

/// Draws speech in a rounded box whose top is at `y`. It moves up or uses a smaller font if it
/// must, to fit in `room`. `is_bright` highlights the box, for a mod's own words.
fn draw_speech(
    canvas: &mut Canvas,
    ctx: &DrawContext,
    room: Rect,
    y: i32,
    text: &str,
    style: Style,
    is_bright: bool,
) {
    let theme = ctx.theme;
    let pad = pixels(PADDING, ctx.zoom);
    let widest = room.w - 2 * pad;
    let height = |style: Style| style.wrap(text, widest).len() as i32 * style.line_height();
    let smaller = Style { size: style.size * 0.85, ..style };
    let style = if height(style) <= room.h { style } else { smaller };
    let longest = style.wrap(text, widest).iter().map(|it| style.width(it)).max().unwrap_or(0);
    let height = height(style).min((room.h / style.line_height()).max(1) * style.line_height());
    let pill = Rect { y, h: (height + pad * 2 / 3).min(room.h), ..room }.kept_inside(room);
    let pill = pill.centered(longest + 2 * pad, pill.h);
    let (fill, ink) =
        if is_bright { (theme.accent, theme.on_accent) } else { (theme.panel, theme.accent) };
    canvas.round_rect(pill, 15.0 * ctx.zoom, fill);
    canvas.paragraph(pill.centered(widest, height), text, style.colored(ink));
}

fn draw_row(canvas: &mut Canvas, ctx: &DrawContext, row: Rect, lines: &[Line]) {
    let widths = shrink_to_fit(lines.iter().map(|line| line.width(ctx)).collect(), row.w);
    let mut rest = row.centered(widths.iter().sum(), row.h);
    for (line, width) in lines.iter().zip(widths) {
        let chip;
        (chip, rest) = rest.split_left(width);
        line.draw(canvas, ctx, chip);
    }
}

impl Line<'_> {
    fn style(ctx: &DrawContext, face: Face) -> Style {
        Style::new(face, 15.0 * ctx.zoom, ctx.theme.muted)
    }

    fn value_width(&self, ctx: &DrawContext) -> i32 {
        match self.value {
            Value::Text(text, _) => Self::style(ctx, Face::Bold).width(text),
            Value::Gauge(_) => pixels(GAUGE_WIDTH, ctx.zoom),
        }
    }

    fn width(&self, ctx: &DrawContext) -> i32 {
        let margins = pixels(SPACE, ctx.zoom) + 2 * pixels(PADDING, ctx.zoom);
        Self::style(ctx, Face::Regular).width(self.label) + self.value_width(ctx) + margins
    }

    fn draw(&self, canvas: &mut Canvas, ctx: &DrawContext, chip: Rect) {
        let theme = ctx.theme;
        let px = |length| pixels(length, ctx.zoom);
        canvas.round_rect(chip.inset(px(3.0), px(3.0)), chip.h as f32, theme.panel);
        let inside = chip.inset(px(PADDING), 0);
        let w = (inside.w - px(SPACE) - self.value_width(ctx)).max(inside.w / 2);
        let taken = canvas.text(Rect { w, ..inside }, self.label, Self::style(ctx, Face::Regular));
        let rest = inside.split_left(taken.w + px(SPACE)).1;
        match self.value {
            Value::Text(text, ink) => {
                _ = canvas.text(rest, text, Self::style(ctx, Face::Bold).colored(ink))
            }
            Value::Gauge(bar) => {
                let color = bar.color.map_or(theme.accent, |color| theme.solid(color));
                draw_gauge(canvas, ctx, rest.centered(rest.w, px(10.0)), bar.share, color);
            }
        }
    }
}

/// Returns the widths with the largest ones reduced, so that their sum fits in `room`.
fn shrink_to_fit(widths: Vec<i32>, mut room: i32) -> Vec<i32> {
    let mut sorted = widths.clone();
    sorted.sort_unstable();
    for (index, &width) in sorted.iter().enumerate() {
        let share = room / (sorted.len() - index) as i32;
        if width > share {
            return widths.into_iter().map(|width| width.min(share)).collect();
        }
        room -= width;
    }
    widths
}
