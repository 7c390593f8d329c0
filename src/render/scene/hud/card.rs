//! Draws one player's card in the HUD: a badge, the score, progress toward the goal, and the rounds
//! won.

use super::{Hud, draw_gauge, pixels};
use crate::engine::Goal;
use crate::frame::{GameEvent, SnakeView};
use crate::level::Measure;
use crate::render::scene::{DrawContext, snake};
use crate::render::{Canvas, Face, Rect, Style};

/// The lengths below are in pixels at a zoom of 1.
const BADGE: f32 = 66.0;
const GOAL: f32 = 170.0;
const WIDEST_CUSTOM_GOAL: f32 = 340.0;
const PADDING: f32 = 14.0;

pub struct PlayerCard<'a> {
    ctx: &'a DrawContext<'a>,
    hud: &'a Hud<'a>,
    player: &'a SnakeView,
    score: String,
    /// The player's current value, and the value that the goal asks for.
    progress: Option<(i64, i64)>,
    score_style: Style,
}

impl<'a> PlayerCard<'a> {
    pub(super) fn new(ctx: &'a DrawContext<'a>, hud: &'a Hud<'a>, player: &'a SnakeView) -> Self {
        let score_style = Style::new(Face::Bold, 24.0 * ctx.zoom, ctx.theme.text).centered();
        // Leave out this tick's bites until the head is drawn reaching the item.
        let mut points = 0i64;
        let mut bites = 0;
        if ctx.is_before_bite(player.id) {
            for event in &ctx.frame.events {
                if let GameEvent::Ate { snake, item, points: worth } = *event
                    && snake == player.id
                {
                    points = points.saturating_add(worth);
                    bites += i64::from(item.is_food);
                }
            }
        }
        let early = match ctx.frame.goal {
            Goal::Eat(_) => bites,
            Goal::Score(_) => points,
            _ => 0,
        };
        let progress =
            ctx.frame.progress(player).map(|(done, wanted)| (done.saturating_sub(early), wanted));
        let score = player.state.score.saturating_sub(points).to_string();
        Self { ctx, hud, player, score, progress, score_style }
    }

    /// Returns the width to reserve for the score. It depends only on the number of digits, so that
    /// the card does not jitter.
    fn score_width(&self) -> i32 {
        self.score_style.width("0") * self.score.len().max(3) as i32
    }

    fn goal_style(&self) -> Style {
        Style::new(Face::Regular, 17.0 * self.ctx.zoom, self.ctx.theme.text)
    }

    pub fn width(&self) -> i32 {
        let goal = match self.ctx.frame.goal {
            Goal::Endless => 0.0,
            Goal::Custom if self.ctx.frame.players > 1 => 0.0,
            Goal::Custom => {
                let words = self.goal_style().width(&self.ctx.frame.goal_text);
                (words as f32 / self.ctx.zoom + 18.0).min(WIDEST_CUSTOM_GOAL)
            }
            _ => GOAL,
        };
        pixels(BADGE + goal + PADDING, self.ctx.zoom) + self.score_width()
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let DrawContext { theme, zoom, .. } = *self.ctx;
        let px = |length| pixels(length, zoom);
        canvas.round_rect(rect, rect.h as f32, theme.panel);
        self.draw_rounds(canvas, rect);
        // If the card is narrow, as with four players on a phone, shrink the badge and not the
        // score.
        let spare = (rect.w - self.score_width()) as f32 / px(BADGE + PADDING) as f32;
        let squeezed = |length: f32| px(length * spare.clamp(0.4, 1.0));
        let (badge, rest) = rect.split_left(squeezed(BADGE));
        let place = badge.centered(squeezed(24.0) * 2, squeezed(24.0)).offset(px(2.0), 0);
        snake::draw_badge(canvas, self.ctx, self.player, place);
        let (score, goal) = rest.split_left(self.score_width());
        let goal = Rect { x: goal.x + px(10.0), w: goal.w - px(10.0 + PADDING + 4.0), ..goal };
        let Some((done, wanted)) = self.progress else {
            canvas.text(score, &self.score, self.score_style);
            if self.ctx.frame.players == 1 {
                canvas.text(goal, &self.ctx.frame.goal_text, self.goal_style());
            }
            return;
        };
        let track = if goal.w < px(70.0) {
            // The card is too narrow for the goal's text, so draw only its bar, under the score.
            let (top, below) = Rect { w: rest.w - squeezed(PADDING), ..rest }.split_top(px(28.0));
            canvas.text(top.offset(0, px(1.0)), &self.score, self.score_style);
            below
        } else {
            canvas.text(score, &self.score, self.score_style);
            let (words, below) = goal.inset(0, px(2.0)).split_top(px(25.0));
            let (name, count) = self.goal(done.min(wanted), wanted);
            let count =
                canvas.text(words, &count, Style::new(Face::Bold, 19.0 * zoom, theme.text).right());
            let label = self.goal_style();
            if label.width(name) + px(4.0) <= count.x - words.x {
                canvas.text(words, name, label);
            }
            below
        };

        let track = Rect { y: track.y + px(1.0), h: px(6.0), ..track };
        let share = if done >= wanted { 1.0 } else { done.max(0) as f32 / wanted.max(1) as f32 };
        let color = if done >= wanted { theme.success } else { theme.accent };
        draw_gauge(canvas, self.ctx, track, share, color);
    }

    /// Returns the goal's name, and the progress as text.
    fn goal(&self, done: i64, wanted: i64) -> (&'static str, String) {
        let name = match self.ctx.frame.goal {
            Goal::Survive(_) if self.hud.clock != Some(Measure::Moves) => {
                let ms = (wanted - done)
                    .unsigned_abs()
                    .saturating_mul(self.ctx.frame.interval_ms.into());
                return ("Survive", format!("{} s", ms.div_ceil(1000)));
            }
            Goal::Survive(_) | Goal::Endless | Goal::Custom => "Survive",
            Goal::Eat(_) => "Eat",
            Goal::Length(_) => "Length",
            Goal::Score(_) => "Score",
        };
        (name, format!("{done} / {wanted}"))
    }

    /// Draws a dot under the card for each round that is needed to win the match, and colours those
    /// already won.
    fn draw_rounds(&self, canvas: &mut Canvas, rect: Rect) {
        let Some((won, first_to)) = self.hud.rounds else { return };
        let DrawContext { theme, zoom, .. } = *self.ctx;
        let won = won.get(self.player.id as usize - 1).copied().unwrap_or(0);
        let step = (13.0 * zoom).min(rect.w as f32 / f32::from(first_to));
        for round in 0..first_to {
            let x = rect.center().0 + (f32::from(round) - f32::from(first_to - 1) / 2.0) * step;
            let color = if round < won { theme.player(self.player.id) } else { theme.border };
            canvas.circle((x, rect.bottom() as f32 + 6.5 * zoom), step * 0.33, color);
        }
    }
}
