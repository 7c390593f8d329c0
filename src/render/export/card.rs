//! The card at the end of a GIF of a finished game, which shows the players and the result.

use crate::engine::SnakeId;
use crate::frame::Frame;
use crate::level::Measure;
use crate::render::{Canvas, Face, Rect, ResultText, Scene, Style, Theme};
use crate::replay::Header;

/// The lengths below are in pixels at a scale of 1.
const PADDING: f32 = 16.0;
const HEADING: f32 = 38.0;
const ROW: f32 = 25.0;
const MEDAL: f32 = 76.0;
const MAX_TEXT_WIDTH: f32 = 340.0;
/// The card is not scaled below this, unless it would not fit otherwise.
const SMALL: f32 = 0.75;
/// Below this scale the card would be unreadable, so it is left out.
const SMALLEST: f32 = 0.4;

pub struct ResultCard {
    result_text: ResultText,
    /// Each row's player, label and value. The players' names and scores come first, and the time
    /// is last.
    rows: Vec<(Option<SnakeId>, String, String)>,
}

impl ResultCard {
    /// Returns the card for the game in `frame`, or `None` if the game is not over.
    pub fn of(header: &Header, frame: &Frame) -> Option<Self> {
        let players = frame.player_snakes().iter().map(|snake| {
            (Some(snake.id), header.label(snake.id), Measure::Score.show(snake.state.score))
        });
        let time = if header.level.turn_based {
            (None, "Moves".into(), frame.tick.to_string())
        } else {
            let time = Measure::Time.show_in(header.trial(), frame.time_ms.cast_signed());
            (None, "Time".into(), time)
        };
        let rows = players.chain([time]).collect();
        frame.ending.is_over().then(|| Self { result_text: ResultText::of(header, frame), rows })
    }

    /// Draws the card on the canvas, on which `scene` must just have drawn `frame`.
    pub fn draw(&self, canvas: &mut Canvas, scene: &Scene, frame: &Frame, theme: &Theme) {
        let ResultText { heading, is_win, detail, medal } = &self.result_text;
        let bounds = canvas.bounds();
        let theme = theme.in_palette(frame.palette);
        let rows = self.rows.len() + usize::from(!detail.is_empty());
        let height = 2.0 * PADDING + HEADING + ROW * rows as f32;
        let scale = (bounds.w as f32 / 640.0).min(bounds.h as f32 * 0.42 / height).max(SMALL);
        let scale = scale.min(bounds.w as f32 / 400.0).min(bounds.h as f32 / height);
        if scale < SMALLEST {
            return;
        }
        let px = |length: f32| (length * scale).round() as i32;
        let strong = Style::new(Face::Bold, 18.0 * scale, theme.text);
        let muted = Style::new(Face::Regular, strong.size, theme.muted);
        let color = if *is_win { theme.success } else { theme.text };
        let large = Style::new(Face::Bold, 28.0 * scale, color);

        let widths = self
            .rows
            .iter()
            .map(|(_, label, value)| strong.width(label) + strong.width(value) + px(48.0));
        let words = widths.chain([large.width(heading), muted.width(detail)]).max().unwrap_or(0);
        let beside = if medal.is_some() { px(MEDAL) } else { 0 };
        let width = (words.min(px(MAX_TEXT_WIDTH)) + beside + 2 * px(PADDING + 4.0)).min(bounds.w);
        let card = place(scene, frame, bounds, (width, px(height)));
        canvas.round_rect(card, 14.0 * scale, theme.panel);
        canvas.outline(card, 14.0 * scale, 2.5 * scale, theme.muted);

        let (left, words) = card.inset(px(PADDING + 4.0), px(PADDING)).split_left(beside);
        if medal.is_some() {
            canvas.medal(left.offset(-px(8.0), 0).center(), MEDAL * 0.48 * scale, *medal, theme);
        }
        let (row, mut rest) = words.split_top(px(HEADING));
        let size = large.size * (row.w as f32 / (large.width(heading) + 1) as f32).clamp(0.6, 1.0);
        canvas.text(row, heading, Style { size, ..large });
        let mut next_row = || {
            let row;
            (row, rest) = rest.split_top(px(ROW));
            row
        };
        if !detail.is_empty() {
            canvas.text(next_row(), detail, muted);
        }
        for (player, label, value) in &self.rows {
            let mut row = next_row();
            row.w -= canvas.text(row, value, strong.right()).w + px(8.0);
            if let Some(snake) = player.and_then(|id| frame.snake(id)) {
                let dot;
                (dot, row) = row.split_left(px(20.0));
                let color = theme.snake_color(snake, frame.players);
                canvas.circle(dot.offset(-px(3.0), 0).center(), 6.5 * scale, color);
            }
            canvas.text(row, label, if player.is_some() { strong } else { muted });
        }
    }
}

/// Chooses where the card goes: the middle of the board, or else the side or corner that covers
/// least of the players' heads and what they hit.
fn place(scene: &Scene, frame: &Frame, bounds: Rect, (w, h): (i32, i32)) -> Rect {
    let board = scene.board_rect();
    let side = scene.cell_size();
    let mut keep_visible = Vec::new();
    for snake in frame.player_snakes() {
        let crash = frame.death_of(snake.id).and_then(|(_, crash)| crash?.obstacle);
        let hit = crash.and_then(|(x, y)| frame.cell(x, y));
        keep_visible
            .extend(hit.into_iter().chain([snake.body[0]]).map(|cell| scene.cell_rect(cell)));
    }
    let middle = board.centered(w, h);
    // On a small board, the card may stick out past the left or right edge.
    let (dx, dy) =
        (((board.w - w) / 2 - side / 2).max(w / 2), ((board.h - h) / 2 - side / 2).max(0));
    let ways = [0, 1, -1].into_iter().flat_map(|x| [0, 1, -1].map(|y| (x, y)));
    let places = ways.map(|(x, y)| middle.offset(x * dx, y * dy).kept_inside(bounds));
    let hidden = |place: &Rect| {
        let covered = |reach: i32| {
            let parts =
                keep_visible.iter().map(|rect| rect.inset(-reach, -reach).intersect(*place));
            parts.map(|part| part.w * part.h).sum::<i32>()
        };
        (covered(0), covered(side * 2))
    };
    places.min_by_key(hidden).unwrap_or(middle)
}
