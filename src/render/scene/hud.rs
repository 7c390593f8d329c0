//! The title and scores above the board, and the mods' lines, gauges and speech below it.

use super::{Shot, sky, snake};
use crate::engine::Goal;
use crate::frame::{Bar, Frame, SnakeView};
use crate::render::{Canvas, Face, Rect, Rgba, Style};

/// Lengths at a zoom of 1.
const TOP_BAR: f32 = 54.0;
const TITLE_ROW: f32 = 36.0;
const LINE_ROW: f32 = 32.0;
const LINE_WIDTH: f32 = 180.0;
const GAUGE_WIDTH: f32 = 96.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Hud<'a> {
    pub title: &'a str,
    pub best: Option<i64>,
}

fn pixels(length: f32, zoom: f32) -> i32 {
    (length * zoom).round() as i32
}

pub struct Bars {
    /// Empty unless the title and the best score have no room beside the cards.
    title: Rect,
    top: Rect,
    /// What is left for the board.
    pub between: Rect,
    bottom: Rect,
    lines_in_a_row: usize,
}

impl Bars {
    /// A row for mods' lines is always kept, so that the board stays put as they come and go.
    pub fn new(area: Rect, zoom: f32, frame: Option<&Frame>, is_compact: bool) -> Self {
        let is_upright = area.w < pixels(700.0, zoom) && area.h > pixels(400.0, zoom);
        let has_title_row = is_compact && is_upright && frame.is_some();
        let (title, area) = area.split_top(if has_title_row { pixels(TITLE_ROW, zoom) } else { 0 });
        let lines =
            frame.map_or(0, |frame| frame.drawing.hud.len() + frame.drawing.bars.len()).max(1);
        let rows = lines.div_ceil((area.w / pixels(LINE_WIDTH, zoom)).max(1) as usize);
        let lines_in_a_row = lines.div_ceil(rows);
        let (above, below) = match frame {
            Some(_) => {
                (pixels(TOP_BAR, zoom), rows as i32 * pixels(LINE_ROW, zoom) + pixels(6.0, zoom))
            }
            None => (0, 0),
        };
        let (top, rest) = area.split_top(above.min(area.h / 3));
        let (between, bottom) = rest.split_top(rest.h - below.min(area.h / 3));
        Self { title, top, between, bottom, lines_in_a_row }
    }
}

impl<'a> Hud<'a> {
    pub fn titled(title: &'a str) -> Self {
        Self { title, ..Self::default() }
    }

    pub(super) fn draw(self, canvas: &mut Canvas, shot: &Shot, bars: &Bars) {
        let above = Rect { h: bars.title.h + bars.top.h, ..bars.title };
        canvas.clipped(above, |canvas| self.draw_top(canvas, shot, bars));
        canvas.clipped(bars.bottom, |canvas| draw_lines(canvas, shot, bars));
        if let Some(speech) = shot.frame.saying() {
            draw_speech(canvas, shot, bars.between, speech);
        }
    }

    fn draw_top(self, canvas: &mut Canvas, shot: &Shot, bars: &Bars) {
        let bar = bars.top;
        let Shot { frame, theme, grid, zoom, .. } = *shot;
        let px = |length| pixels(length, zoom);
        let players = frame.player_snakes();
        let count = players.len().max(1) as i32;
        let natural = players.iter().map(|player| Card::new(shot, player).width()).max();
        let natural = natural.unwrap_or(0) + px(10.0);
        // As wide as the board, unless that is too narrow to hold everything.
        let needed = px(860.0).max(natural * count + px(310.0));
        let width = (grid.window.w + 2 * grid.rail).max(needed).min(bar.w - px(20.0));
        let bar = bar.centered(width, px(40.0)).offset(0, px(2.0));
        let each = natural.min(bar.w / count);
        let cards = bar.centered(each * count, bar.h);
        for (player, index) in players.iter().zip(0..) {
            let rect = Rect { x: cards.x + index * each, w: each, ..cards }.inset(px(5.0), 0);
            Card::new(shot, player).draw(canvas, rect);
        }

        let (left, right) = if bars.title.is_empty() {
            let left = bar.split_left(cards.x - bar.x - px(6.0)).0;
            (left, bar.split_left(cards.right() - bar.x + px(6.0)).1)
        } else {
            let row = bars.title.inset(px(12.0), 0).split_top(px(6.0)).1;
            row.split_left(row.w - self.best.map_or(0, |_| px(120.0)))
        };
        if left.w > px(60.0) {
            let (moon, title) = left.split_left(px(30.0));
            sky::crescent(
                canvas,
                moon.offset(-px(3.0), 0).center(),
                10.0 * zoom,
                sky::UP_RIGHT,
                theme.item,
            );
            canvas.text(title, self.title, Style::new(Face::Bold, 21.0 * zoom, theme.text));
        }
        if let Some(best) = self.best {
            let style = Style::new(Face::Bold, 21.0 * zoom, theme.accent).right();
            let number = canvas.text(right, &best.to_string(), style);
            let label = Style::new(Face::Regular, 16.0 * zoom, theme.muted).right();
            canvas.text(
                Rect { w: number.x - right.x - px(8.0), ..right }.offset(0, px(1.0)),
                "Best",
                label,
            );
        }
    }
}

/// A player's likeness, score and progress.
struct Card<'a> {
    shot: &'a Shot<'a>,
    player: &'a SnakeView,
    score: String,
    score_style: Style,
}

impl<'a> Card<'a> {
    const BADGE: f32 = 66.0;
    const GOAL: f32 = 140.0;
    const PADDING: f32 = 14.0;

    fn new(shot: &'a Shot<'a>, player: &'a SnakeView) -> Self {
        let score_style = Style::new(Face::Bold, 24.0 * shot.zoom, shot.theme.text).centered();
        Self { shot, player, score: player.state.score.to_string(), score_style }
    }

    /// It grows by whole digits, so that it does not twitch with every point.
    fn score_width(&self) -> i32 {
        self.score_style.width("0") * self.score.len().max(3) as i32
    }

    fn width(&self) -> i32 {
        let goal = if self.shot.frame.goal == Goal::Endless { 0.0 } else { Self::GOAL };
        pixels(Self::BADGE + goal + Self::PADDING, self.shot.zoom) + self.score_width()
    }

    fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let Shot { frame, theme, zoom, .. } = *self.shot;
        let px = |length| pixels(length, zoom);
        canvas.round_rect(rect, rect.h as f32, theme.panel);
        // Four cards across a phone keep their scores whole, and the likeness shrinks.
        let spare = (rect.w - self.score_width()) as f32 / px(Self::BADGE + Self::PADDING) as f32;
        let squeezed = |length: f32| px(length * spare.clamp(0.4, 1.0));
        let (badge, rest) = rect.split_left(squeezed(Self::BADGE));
        let likeness = badge.centered(squeezed(24.0) * 2, squeezed(24.0)).offset(px(2.0), 0);
        snake::draw_badge(canvas, self.shot, self.player, likeness);
        let (score, goal) = rest.split_left(self.score_width());
        let goal =
            Rect { x: goal.x + px(10.0), w: goal.w - px(10.0 + Self::PADDING + 4.0), ..goal };
        let Some((done, wanted)) = frame.progress(self.player) else {
            canvas.text(score, &self.score, self.score_style);
            return;
        };
        let track = if goal.w < px(60.0) {
            // Several cards in a small window have room for the bar alone, under the score.
            let (top, below) =
                Rect { w: rest.w - squeezed(Self::PADDING), ..rest }.split_top(px(28.0));
            canvas.text(top.offset(0, px(1.0)), &self.score, self.score_style);
            below
        } else {
            canvas.text(score, &self.score, self.score_style);
            let (words, below) = goal.inset(0, px(5.0)).split_top(px(19.0));
            let style = Style::new(Face::Bold, (13.0 * zoom).max(10.0), theme.text).right();
            let count = canvas.text(words, &format!("{} / {wanted}", done.min(wanted)), style);
            let label = Style::new(Face::Regular, style.size, theme.muted);
            let room = Rect { w: count.x - words.x - px(4.0), ..words };
            canvas.text(room, goal_name(frame.goal), label);
            below
        };

        let track = Rect { y: track.y + px(1.0), h: px(6.0), ..track };
        let share = if done >= wanted { 1.0 } else { done.max(0) as f32 / wanted.max(1) as f32 };
        let color = if done >= wanted { theme.success } else { theme.accent };
        draw_gauge(canvas, self.shot, track, share, color);
    }
}

fn draw_gauge(canvas: &mut Canvas, shot: &Shot, track: Rect, share: f32, color: Rgba) {
    canvas.round_rect(track, track.h as f32, shot.theme.raised);
    let filled = Rect { w: (track.w as f32 * share.clamp(0.0, 1.0)).ceil() as i32, ..track };
    canvas.clipped(filled, |canvas| canvas.round_rect(track, track.h as f32, color));
}

fn goal_name(goal: Goal) -> &'static str {
    match goal {
        Goal::Endless => "",
        Goal::Eat(_) => "Eat",
        Goal::Length(_) => "Length",
        Goal::Score(_) => "Score",
        Goal::Survive(_) => "Survive",
    }
}

/// What follows the label of a mod's line.
enum Value<'a> {
    Text(&'a str),
    Gauge(&'a Bar),
}

fn draw_lines(canvas: &mut Canvas, shot: &Shot, bars: &Bars) {
    let Shot { frame, theme, zoom, .. } = *shot;
    let px = |length| pixels(length, zoom);
    let label_style = Style::new(Face::Regular, 15.0 * zoom, theme.muted);
    let value_style = Style::new(Face::Bold, 15.0 * zoom, theme.text);
    let (padding, space, gap) = (px(12.0), px(7.0), px(3.0));
    let mut rest = bars.bottom.inset(px(8.0), 0);
    let texts = frame.drawing.hud.iter().map(|(label, text)| (&**label, Value::Text(text)));
    let gauges = frame.drawing.bars.iter().map(|bar| (&*bar.label, Value::Gauge(bar)));
    let value_width = |value: &Value| match value {
        Value::Text(text) => value_style.width(text),
        Value::Gauge(_) => px(GAUGE_WIDTH),
    };
    for lines in texts.chain(gauges).collect::<Vec<_>>().chunks(bars.lines_in_a_row) {
        let row;
        (row, rest) = rest.split_top(px(LINE_ROW));
        let natural = |(label, value): &(&str, Value)| {
            label_style.width(label) + space + value_width(value) + 2 * (padding + gap)
        };
        let widths = shared_out(lines.iter().map(natural).collect(), row.w);
        let mut row = row.centered(widths.iter().sum(), row.h);
        for ((label, value), width) in lines.iter().zip(widths) {
            let chip;
            (chip, row) = row.split_left(width);
            canvas.round_rect(chip.inset(gap, gap), chip.h as f32, theme.panel);
            let inside = chip.inset(gap + padding, 0);
            let for_label = (inside.w - space - value_width(value)).max(inside.w / 2);
            let taken = canvas.text(Rect { w: for_label, ..inside }, label, label_style);
            let rest = inside.split_left(taken.w + space).1;
            match value {
                Value::Text(text) => _ = canvas.text(rest, text, value_style),
                Value::Gauge(bar) => {
                    let color = bar.color.map_or(theme.accent, |color| theme.solid(color));
                    draw_gauge(canvas, shot, rest.centered(rest.w, px(10.0)), bar.share, color);
                }
            }
        }
    }
}

/// Cuts down the widest until all fit in `room`.
fn shared_out(widths: Vec<i32>, mut room: i32) -> Vec<i32> {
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

/// A banner over the bottom of the board, which turns faint when a player comes near.
fn draw_speech(canvas: &mut Canvas, shot: &Shot, room: Rect, speech: &str) {
    const MOST_LINES: usize = 3;
    let Shot { frame, theme, grid, zoom, .. } = *shot;
    let (pad_x, pad_y) = (pixels(18.0, zoom), pixels(6.0, zoom));
    let style = Style::new(Face::Bold, 17.0 * zoom, theme.on_accent).centered();
    let widest = pixels(760.0, zoom).min(room.w - 3 * pad_x);
    let lines = style.wrap(speech, widest);
    let longest = lines.iter().map(|line| style.width(line)).max().unwrap_or(0);
    let height = lines.len().min(MOST_LINES) as i32 * style.line_height();
    let banner = room.centered(longest + 2 * pad_x, height + 2 * pad_y);
    let banner =
        Rect { y: grid.window.bottom() + grid.rail - banner.h, ..banner }.kept_inside(room);

    let near = banner.inset(-grid.cell * 2, -grid.cell * 2);
    let is_near = |player: &SnakeView| !grid.rect(player.body[0]).intersect(near).is_empty();
    let opacity = if frame.player_snakes().iter().any(is_near) { 0.55 } else { 1.0 };
    canvas.round_rect(banner, 17.0 * zoom, theme.accent.fade(opacity));
    canvas.paragraph(banner.centered(widest, height), speech, style);
}
