//! Draws the HUD: the title, scores and clock above the board, and lines of text below it. It never
//! covers a cell.

mod card;
mod lines;

use super::{DrawContext, Hud, MedalTarget, sky};
use crate::frame::Frame;
use crate::level::Measure;
use crate::render::{Canvas, Face, Rect, Rgba, Style};
use card::PlayerCard;

/// The lengths below are in pixels at a zoom of 1.
const TOP_BAR: f32 = 54.0;
const ROUNDS_ROW: f32 = 8.0;
const TITLE_ROW: f32 = 36.0;
const LINE_ROW: f32 = 32.0;
const LINE_WIDTH: f32 = 180.0;

fn pixels(length: f32, zoom: f32) -> i32 {
    (length * zoom).round() as i32
}

/// How the drawing area is divided between the HUD and the board.
pub struct HudLayout {
    /// A separate row for the title and the clock. It is empty unless they do not fit beside the
    /// players' cards.
    title: Rect,
    top: Rect,
    /// The space between the top and bottom of the HUD, which is left for the board.
    pub between: Rect,
    bottom: Rect,
    /// How many rows of lines fit in `bottom`.
    rows: usize,
}

impl HudLayout {
    /// Divides up `area`. One row is always reserved for mods' lines, so that the board does not
    /// move when they appear.
    pub fn new(area: Rect, zoom: f32, frame: &Frame, hud: Option<Hud>, is_compact: bool) -> Self {
        let is_upright = area.w < pixels(700.0, zoom) && area.h > pixels(400.0, zoom);
        let has_title_row = is_compact && is_upright && hud.is_some();
        let (title, area) = area.split_top(if has_title_row { pixels(TITLE_ROW, zoom) } else { 0 });
        let lines = (frame.drawing.hud.len() + frame.drawing.bars.len()).max(1);
        let rows = lines.div_ceil((area.w / pixels(LINE_WIDTH, zoom)).max(1) as usize);
        // On a small screen, lines share a row sooner than crowd out the board.
        let max_rows = (area.h / 4 / pixels(LINE_ROW, zoom).max(1)).max(1) as usize;
        let rows = if is_compact { rows.min(max_rows) } else { rows };
        let above = hud.map_or(0, |hud| pixels(TOP_BAR + hud.rounds_row(), zoom));
        let below = if hud.is_some() {
            rows as i32 * pixels(LINE_ROW, zoom) + pixels(6.0, zoom)
        } else {
            0
        };
        let (top, rest) = area.split_top(above.min(area.h / 3));
        let (between, bottom) = rest.split_top(rest.h - below.min(area.h / 3));
        Self { title, top, between, bottom, rows }
    }
}

impl Hud<'_> {
    /// Returns the height of the row of round dots under the cards, which is 0 outside a match.
    fn rounds_row(self) -> f32 {
        if self.rounds.is_some() { ROUNDS_ROW } else { 0.0 }
    }

    pub(super) fn draw(self, canvas: &mut Canvas, ctx: &DrawContext, layout: &HudLayout) {
        let above = Rect { h: layout.title.h + layout.top.h, ..layout.title };
        canvas.clipped(above, |canvas| self.draw_top(canvas, ctx, layout));
        lines::draw(canvas, ctx, layout, &self);
    }

    fn draw_top(self, canvas: &mut Canvas, ctx: &DrawContext, layout: &HudLayout) {
        let DrawContext { frame, theme, grid, zoom, .. } = *ctx;
        let px = |length| pixels(length, zoom);
        let cards =
            Vec::from_iter(frame.player_snakes().iter().map(|it| PlayerCard::new(ctx, &self, it)));
        let count = cards.len().max(1) as i32;
        let natural = cards.iter().map(PlayerCard::width).max().unwrap_or(0) + px(10.0);
        // Make the bar as wide as the board, or wider if its contents need that.
        let needed = px(860.0).max(natural * count + px(380.0));
        let width = (grid.viewport.w + 2 * grid.rail).max(needed).min(layout.top.w - px(20.0));
        let down = px(2.0 - self.rounds_row() / 2.0);
        let bar = layout.top.centered(width, px(40.0)).offset(0, down);
        let each = natural.min(bar.w / count);
        let middle = bar.centered(each * count, bar.h);
        for (card, index) in cards.iter().zip(0..) {
            card.draw(
                canvas,
                Rect { x: middle.x + index * each, w: each, ..bar }.inset(px(5.0), 0),
            );
        }

        let left = if layout.title.is_empty() {
            let (_, right) = bar.split_left(middle.right() - bar.x + px(6.0));
            self.draw_clock_and_target(canvas, ctx, right);
            bar.split_left(middle.x - bar.x - px(6.0)).0
        } else {
            let (_, row) = layout.title.inset(px(12.0), 0).split_top(px(6.0));
            self.draw_clock_and_target(canvas, ctx, row)
        };
        if left.w > px(120.0) {
            let (moon, title) = left.split_left(px(30.0));
            let moon = moon.offset(-px(3.0), 0).center();
            sky::crescent(canvas, moon, 10.0 * zoom, sky::UP_RIGHT, theme.item);
            canvas.text(title, self.title, Style::new(Face::Bold, 21.0 * zoom, theme.text));
        }
    }

    /// Draws the clock and the target from the right end of `room`, as far as they fit. Returns the
    /// space that is left.
    fn draw_clock_and_target(self, canvas: &mut Canvas, ctx: &DrawContext, mut room: Rect) -> Rect {
        let DrawContext { frame, theme, zoom, glide, .. } = *ctx;
        let px = |length| pixels(length, zoom);
        let is_roomy = room.w >= px(220.0);
        let mut take = |width: i32| {
            if width > room.w {
                return None;
            }
            let place = Rect { x: room.right() - width, w: width, ..room };
            room.w -= width + px(14.0);
            Some(place)
        };
        let style = |size: f32, color| Style::new(Face::Bold, size * zoom, color).right();
        // Interpolate the time, so that the clock runs smoothly between ticks.
        let ahead = (frame.interval_ms as f32 * (1.0 - glide)) as u64;
        let value = |it: Measure| it.pick(frame.time_ms.saturating_sub(ahead), frame.tick, 0);
        let is_missed =
            |it: MedalTarget| it.measure != Measure::Score && value(it.measure) > it.value;
        // Show a target of moves inside the clock, as "3 / 12 moves". Two separate counts would be
        // confusing.
        let allowed =
            self.target.filter(|&it| is_roomy && it.measure == Measure::Moves && !is_missed(it));
        if let Some(measure) = self.clock {
            let text = match allowed {
                Some(target) => format!("{} / {}", frame.tick, measure.show(target.value)),
                None => measure.show_in(self.trial, value(measure)),
            };
            let style = style(24.0, theme.text);
            let width =
                style.width(&text).max(style.width(&Measure::Time.show_in(self.trial, 20_000)));
            if let Some(place) = take(width) {
                canvas.text(place, &text, style);
            }
        }
        if let Some(target @ MedalTarget { medal, measure, value: wanted }) = self.target {
            let is_missed = is_missed(target);
            let style = style(19.0, if is_missed { theme.muted } else { theme.accent });
            let is_in_clock = allowed.is_some();
            let text = if is_in_clock { String::new() } else { measure.show_target(wanted) };
            let medal_width = px(if is_in_clock { 20.0 } else { 32.0 });
            if let Some(place) = take(medal_width + style.width(&text)) {
                let at = Rect { w: px(26.0), ..place }.center();
                canvas.medal(at, 13.0 * zoom, Some(medal), theme);
                let words = canvas.text(place, &text, style);
                if is_missed {
                    canvas.fill(words.centered(words.w, px(2.0)), theme.muted);
                }
            }
        } else if let Some(best) = self.best {
            let text = best.to_string();
            let style = style(19.0, theme.accent);
            let label = Style::new(Face::Regular, 16.0 * zoom, theme.muted);
            if let Some(place) = take(label.width("Best") + px(8.0) + style.width(&text)) {
                canvas.text(place, &text, style);
                canvas.text(place.offset(0, px(1.0)), "Best", label);
            }
        }
        room
    }
}

fn draw_gauge(canvas: &mut Canvas, ctx: &DrawContext, track: Rect, share: f32, color: Rgba) {
    canvas.round_rect(track, track.h as f32, ctx.theme.raised);
    let filled = Rect { w: (track.w as f32 * share.clamp(0.0, 1.0)).ceil() as i32, ..track };
    canvas.clipped(filled, |canvas| canvas.round_rect(track, track.h as f32, color));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::samples::board;
    use std::sync::Arc;

    #[test]
    fn on_a_small_screen_every_row_of_lines_is_whole() {
        let mut frame = board(16, 10);
        Arc::make_mut(&mut frame.drawing).hud = vec![("Lives".into(), "3".into()); 3];
        let layout =
            HudLayout::new(Rect::new(0, 0, 340, 276), 1.0, &frame, Some(Hud::titled("")), true);
        assert!(layout.rows as i32 * pixels(LINE_ROW, 1.0) <= layout.bottom.h);
    }
}
