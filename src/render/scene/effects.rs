//! Short particle effects for eating and dying. They run in real time, and never affect the game.

use super::{CONTACT, Shot, crash, items, middle, scatter, sky, smooth};
use crate::engine::{Cell, SnakeId};
use crate::frame::{Frame, GameEvent, ItemView};
use crate::render::{Canvas, Face, Point, Rect, Style};
use std::collections::VecDeque;
use std::f32::consts::TAU;

const LIFE_MS: f32 = 650.0;
/// The limit on simultaneous effects. Beyond it the oldest are dropped, which happens when a replay
/// is fast-forwarded.
const MOST_BURSTS: usize = 24;
/// A dead body turns into smoke, with one puff for each of at most this many cells.
const MOST_PUFFS: usize = 256;

/// The effects that are running now.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    bursts: VecDeque<Burst>,
}

/// The effect of one bite or one death.
#[derive(Clone, Debug)]
struct Burst {
    /// The centre of the effect, in cells.
    place: Point,
    cause: Cause,
    tick: u32,
    age_ms: f32,
}

#[derive(Clone, Debug)]
enum Cause {
    /// Holds the item that was eaten, and the points that it gave.
    Bite(ItemView, i64),
    /// Holds the snake that died, and the first cells of its body.
    Death(SnakeId, Vec<Cell>),
}

impl Effects {
    /// Returns the fraction of a step at which a frame's effects and sounds should start. For a
    /// bite it is when the head reaches the item. For a crash it is at once, since the head already
    /// touches the obstacle.
    pub fn due_at(frame: &Frame) -> f32 {
        let has_bite = frame.events.iter().any(|it| matches!(it, GameEvent::Ate { .. }));
        if has_bite { CONTACT } else { 0.0 }
    }

    /// Starts the effects of a frame's events. Call it once for each new frame, at the time that
    /// [`Self::due_at`] gives.
    pub fn start(&mut self, frame: &Frame) {
        let is_hidden = |id| frame.snake(id).is_some_and(|it| it.state.skin.hidden);
        for event in frame.events.iter().take(MOST_BURSTS) {
            let (place, cause) = match *event {
                GameEvent::Ate { snake, .. } | GameEvent::Died { snake, .. }
                    if is_hidden(snake) =>
                {
                    continue;
                }
                GameEvent::Ate { item, points, .. } => {
                    (middle(item.cell), Cause::Bite(item, points))
                }
                GameEvent::Died { snake, cell, crash, .. } => {
                    let fallen = frame.fallen.iter().find(|it| it.id == snake);
                    let body = fallen.or(frame.snake(snake)).into_iter().flat_map(|it| &it.body);
                    let place = crash.map_or(middle(cell), |it| crash::impact(cell, it.dir));
                    (place, Cause::Death(snake, body.copied().take(MOST_PUFFS).collect()))
                }
                GameEvent::Sound(_) => continue,
            };
            if self.bursts.len() == MOST_BURSTS {
                self.bursts.pop_front();
            }
            self.bursts.push_back(Burst { place, cause, tick: frame.tick, age_ms: 0.0 });
        }
    }

    /// Returns the milliseconds since a snake died, or `None` once its death effect is over.
    pub(super) fn since_death(&self, id: SnakeId) -> Option<f32> {
        let is_its = |burst: &&Burst| matches!(burst.cause, Cause::Death(dead, _) if dead == id);
        self.bursts.iter().rfind(is_its).map(|burst| burst.age_ms)
    }

    pub fn advance(&mut self, ms: f32) {
        self.bursts.iter_mut().for_each(|burst| burst.age_ms += ms);
        self.bursts.retain(|burst| burst.age_ms < LIFE_MS);
    }

    /// Whether any effect is still running, so that the screen needs redrawing.
    pub fn is_busy(&self) -> bool {
        !self.bursts.is_empty()
    }

    pub fn clear(&mut self) {
        self.bursts.clear();
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, shot: &Shot) {
        let near = shot.grid.window.inset(-shot.grid.cell, -shot.grid.cell);
        for burst in &self.bursts {
            let (x, y) = shot.grid.rolled_point(burst.place);
            if near.contains(x as i32, y as i32) {
                burst.draw(canvas, shot);
            }
        }
    }
}

impl Burst {
    fn draw(&self, canvas: &mut Canvas, shot: &Shot) {
        let Shot { grid, theme, zoom, .. } = *shot;
        // Delay a death's particles until the impact, so that they do not hide the lunge.
        let wait = if let Cause::Death(..) = self.cause { crash::BLOW_MS } else { 0.0 };
        if self.age_ms < wait {
            return;
        }
        let (age, at) = ((self.age_ms - wait) / (LIFE_MS - wait), grid.rolled_point(self.place));
        let size = grid.size().max(14.0 * zoom);
        let (color, glint, sparks, reach) = match self.cause {
            Cause::Bite(item, _) => (items::color(&item, shot), theme.item, 8u32, 1.4 * size),
            Cause::Death(..) => (theme.danger, theme.danger.lighten(0.45), 12, 2.4 * size),
        };
        // Start the smoke only in a later tick, when the body has been taken off the board.
        if let Cause::Death(_, body) = &self.cause
            && shot.frame.tick > self.tick
        {
            for (index, &cell) in (0..).zip(body) {
                let (x, y) = grid.rolled_point(middle(cell));
                let left = smooth(1.3 - age * (1.3 + scatter(index, 0)));
                let puff = (x, y - age * grid.size() * 0.4 * scatter(index, 1));
                canvas.circle(puff, grid.size() * 0.4 * left, theme.muted.fade(0.55 * left));
            }
        }
        let rush = |age: f32| 1.0 - (1.0 - age.min(1.0)).powi(3);
        if age < 0.5 {
            let (radius, left) = (reach * (0.25 + 0.5 * rush(age * 2.0)), 1.0 - age * 2.0);
            canvas.ring(at, radius, size * 0.14 * left, color.fade(0.8 * left));
        }
        for spark in 0..sparks {
            let random = |index| scatter(self.tick, spark * 3 + index);
            let (sin, cos) = ((spark as f32 + random(0)) / sparks as f32 * TAU).sin_cos();
            let out = reach * (0.55 + 0.45 * random(1)) * (0.25 + 0.75 * rush(age));
            let place = (at.0 + cos * out, at.1 + sin * out);
            let radius =
                size * (0.07 + 0.06 * random(2)) * smooth(1.6 - age * 1.8).min(0.4 + age * 6.0);
            match spark % 2 {
                0 => canvas.circle(place, radius, color),
                _ => sky::sparkle(canvas, place, radius * 2.6, glint),
            }
        }
        if let Cause::Bite(_, points) = self.cause
            && points != 0
        {
            // The points float up. Near the top of the board they float down instead, so that they
            // do not cover the head.
            let way = if at.1 - size * 1.4 < grid.window.y as f32 { 1.0 } else { -1.0 };
            let place = (at.0, at.1 + way * size * (0.7 + 0.7 * rush(age)));
            draw_points(canvas, shot, place, points, smooth(3.0 - age * 3.0));
        }
    }
}

fn draw_points(canvas: &mut Canvas, shot: &Shot, (x, y): Point, points: i64, opacity: f32) {
    let Shot { grid, theme, zoom, .. } = *shot;
    let color = if points > 0 { theme.text } else { theme.danger };
    let style = Style::new(Face::Bold, (grid.size() * 0.66).max(16.0 * zoom), color.fade(opacity));
    let text = format!("{points:+}");
    let rect =
        Rect::new(x as i32, y as i32, 0, 0).centered(style.width(&text), style.line_height());
    let rect = rect.kept_inside(grid.window);
    let outline = style.colored(theme.background.fade(opacity * opacity * 0.8));
    for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 2)] {
        canvas.text(rect.offset(dx, dy), &text, outline);
    }
    canvas.text(rect, &text, style);
}
