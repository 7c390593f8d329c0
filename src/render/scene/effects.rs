//! Tracks the short visual effects of eating and dying, and the bursts and shakes that mods ask for.
//! They run in real time, and never affect the game. `particles` draws them.

use super::{CONTACT, middle, vector};
use crate::engine::{Cell, Color, Dir, SnakeId};
use crate::frame::{Frame, GameEvent, ItemView};
use crate::render::Point;
use std::collections::VecDeque;
use std::f32::consts::TAU;

/// How long an effect lasts.
pub const LIFE_MS: f32 = 650.0;
/// The limit on simultaneous effects. Beyond it the oldest are dropped, which happens when a replay
/// is fast-forwarded.
const MAX_BURSTS: usize = 48;
/// At most this many bites and deaths of one tick get an effect.
const MAX_PER_TICK: usize = 24;
const SHAKE_MS: f32 = 400.0;
/// A dead body turns into smoke, with one puff for each of at most this many cells.
const MAX_PUFFS: usize = 256;

/// The effects that are running now.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    bursts: VecDeque<Burst>,
    shake: Option<Shake>,
}

#[derive(Clone, Copy, Debug)]
struct Shake {
    /// How far it moves the board at its start.
    cells: f32,
    age_ms: f32,
}

impl Shake {
    /// Returns how far it can move the board by now, in cells.
    fn strength(self) -> f32 {
        self.cells * (1.0 - self.age_ms / SHAKE_MS).powi(2)
    }
}

/// The effect of one bite, one death or one call of `game.burst`.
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
    /// Holds the colour and the number of the sparks that a mod asked for.
    Mod(Color, u8),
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
        for event in frame.events.iter().take(MAX_PER_TICK) {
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
                _ => continue,
            };
            self.add(Burst { place, cause, tick: frame.tick, age_ms: 0.0 });
        }
        frame.events.iter().for_each(|event| self.start_mod_effect(event, frame.tick));
    }

    /// Starts a mod's burst or shake, and ignores any other event. The tick varies the sparks.
    pub fn start_mod_effect(&mut self, event: &GameEvent, tick: u32) {
        match *event {
            GameEvent::Burst { at, color, sparks } if sparks > 0 => {
                self.add(Burst {
                    place: at.into(),
                    cause: Cause::Mod(color, sparks),
                    tick,
                    age_ms: 0.0,
                });
            }
            GameEvent::Shake(cells) if cells > self.shake.map_or(0.0, Shake::strength) => {
                self.shake = Some(Shake { cells, age_ms: 0.0 });
            }
            _ => {}
        }
    }

    fn add(&mut self, burst: Burst) {
        if self.bursts.len() == MAX_BURSTS {
            self.bursts.pop_front();
        }
        self.bursts.push_back(burst);
    }

    /// Returns how far a shake has moved the board right and down, in cells.
    pub(super) fn shake_offset(&self) -> Point {
        let Some(shake) = self.shake else { return (0.0, 0.0) };
        // The two axes swing at different rates, so that the board does not move along a line.
        let swing = |period_ms: f32| shake.strength() * (shake.age_ms / period_ms * TAU).cos();
        (swing(97.0), swing(131.0) * 0.6)
    }

    /// Returns the milliseconds since a snake died, or `None` once its death effect is over.
    pub(super) fn since_death(&self, id: SnakeId) -> Option<f32> {
        let is_its = |burst: &&Burst| matches!(burst.cause, Cause::Death(dead, _) if dead == id);
        self.bursts.iter().rfind(is_its).map(|burst| burst.age_ms)
    }

    pub fn advance(&mut self, ms: f32) {
        self.bursts.iter_mut().for_each(|burst| burst.age_ms += ms);
        self.bursts.retain(|burst| burst.age_ms < LIFE_MS);
        let shake = self.shake.map(|shake| Shake { age_ms: shake.age_ms + ms, ..shake });
        self.shake = shake.filter(|shake| shake.age_ms < SHAKE_MS);
    }

    /// Whether any effect is still running, so that the screen needs redrawing.
    pub fn is_busy(&self) -> bool {
        !self.bursts.is_empty() || self.shake.is_some()
    }

    pub(super) fn bursts(&self) -> impl Iterator<Item = &Burst> {
        self.bursts.iter()
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Ends the effects of bites and deaths.
    pub fn clear_built_in(&mut self) {
        self.bursts.retain(|burst| matches!(burst.cause, Cause::Mod(..)));
    }
}

/// Returns the point, in cells, at which a head on `cell` touches the obstacle in front of it.
pub fn impact(cell: Cell, dir: Dir) -> Point {
    let (dx, dy) = vector(dir);
    (f32::from(cell.x) + dx * 0.56, f32::from(cell.y) + dy * 0.56)
}
