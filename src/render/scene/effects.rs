//! Tracks the short visual effects of eating and dying, which `particles` draws. They run in real
//! time, and never affect the game.

use super::{CONTACT, middle, vector};
use crate::engine::{Cell, Dir, SnakeId};
use crate::frame::{Frame, GameEvent, ItemView};
use crate::render::Point;
use std::collections::VecDeque;

/// How long an effect lasts.
pub const LIFE_MS: f32 = 650.0;
/// The limit on simultaneous effects. Beyond it the oldest are dropped, which happens when a replay
/// is fast-forwarded.
const MAX_BURSTS: usize = 24;
/// A dead body turns into smoke, with one puff for each of at most this many cells.
const MAX_PUFFS: usize = 256;

/// The effects that are running now.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    bursts: VecDeque<Burst>,
}

/// The effect of one bite or one death.
#[derive(Clone, Debug)]
pub struct Burst {
    /// The centre of the effect, in cells.
    pub place: Point,
    pub cause: Cause,
    pub tick: u32,
    pub age_ms: f32,
}

#[derive(Clone, Debug)]
pub enum Cause {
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
        for event in frame.events.iter().take(MAX_BURSTS) {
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
                    let place = crash.map_or(middle(cell), |it| impact(cell, it.dir));
                    (place, Cause::Death(snake, body.copied().take(MAX_PUFFS).collect()))
                }
                GameEvent::Sound(_) => continue,
            };
            if self.bursts.len() == MAX_BURSTS {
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

    pub(super) fn bursts(&self) -> impl Iterator<Item = &Burst> {
        self.bursts.iter()
    }

    pub fn clear(&mut self) {
        self.bursts.clear();
    }
}

/// Returns the point, in cells, at which a head on `cell` touches the obstacle in front of it.
pub fn impact(cell: Cell, dir: Dir) -> Point {
    let (dx, dy) = vector(dir);
    (f32::from(cell.x) + dx * 0.56, f32::from(cell.y) + dy * 0.56)
}
