//! Works out where each player's head is drawn between ticks.
//!
//! A person's head is drawn slightly ahead of the simulation, so that a key which seems a little
//! late still turns at that cell. That takes a guess at the next move. If the guess turns out
//! wrong, the head eases back onto its real path.

use super::{View, vector};
use crate::engine::{Cell, Dir, Tile};
use crate::frame::{Frame, SnakeView};
use crate::render::Point;
use crate::render::shapes::length;

/// How fast a head recovers from a wrong guess, in cells per step.
const EASING: f32 = 0.5;

/// Where a head is on its way between cells, in one image.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeadMotion {
    /// How far the head is through its step. It is 1 at the centre of the head's cell, and more on
    /// the way to `next`.
    pub progress: f32,
    /// Once `progress` is past 1, the predicted direction and the cell that the head would enter.
    pub next: Option<(Dir, Cell)>,
    /// The turn that the player has pressed for the next tick, if it is allowed.
    pub steering: Option<Dir>,
    /// The offset from the real path that a wrong guess has left, in cells. It shrinks to zero.
    pub correction: Point,
    /// How far `progress` lags behind where it should be, in steps.
    behind: f32,
    head: Cell,
}

impl HeadMotion {
    /// Returns the motion of a snake that has no lead.
    pub fn plain(glide: f32) -> Self {
        Self { progress: glide, ..Self::default() }
    }

    /// Returns the head's position in cells. While it wraps around an edge, that is slightly off
    /// the board.
    pub fn place(&self, snake: &SnakeView) -> Point {
        let (dir, far) = match self.next {
            Some((way, _)) => (way, self.progress - 1.0),
            None => {
                (snake.motion.dir, if snake.motion.stepped { self.progress - 1.0 } else { 0.0 })
            }
        };
        let (dx, dy) = vector(dir);
        let Cell { x, y } = snake.body[0];
        (f32::from(x) + dx * far + self.correction.0, f32::from(y) + dy * far + self.correction.1)
    }
}

/// The players' head motions in the latest image.
#[derive(Default)]
pub struct HeadMotions {
    pub by_seat: Vec<HeadMotion>,
    tick: u32,
    glide: f32,
}

impl HeadMotions {
    /// Returns the motions for the next image, given that `self` holds those of the previous one.
    pub fn following(&self, frame: &Frame, glide: f32, view: &View) -> Self {
        let ticks = frame.tick.checked_sub(self.tick).filter(|&ticks| ticks <= 1);
        let motion_of = |(seat, snake): (usize, &SnakeView)| {
            let lead = view.lead_of(seat);
            let earlier = match (self.by_seat.get(seat), ticks) {
                (Some(&head_motion), Some(ticks)) if lead > 0.0 => Some(PreviousMotion {
                    head_motion,
                    is_same_tick: ticks == 0,
                    steps_ago: (ticks as f32 + glide - self.glide).max(0.0),
                }),
                _ => None,
            };
            head_motion(frame, snake, glide + lead, view.steering[seat], earlier)
        };
        let by_seat = frame.player_snakes().iter().enumerate().map(motion_of).collect();
        Self { by_seat, tick: frame.tick, glide }
    }
}

/// A head's motion in the previous image.
struct PreviousMotion {
    head_motion: HeadMotion,
    is_same_tick: bool,
    steps_ago: f32,
}

/// Works out one head's motion. `wanted` is the progress that it would have with nothing in its
/// way: the glide plus the lead.
fn head_motion(
    frame: &Frame,
    snake: &SnakeView,
    wanted: f32,
    steering: Option<Dir>,
    earlier: Option<PreviousMotion>,
) -> HeadMotion {
    let head = snake.body[0];
    let dir = snake.motion.dir;
    let stepped = snake.motion.stepped;
    let may_turn = |&to: &Dir| to != dir && (to != dir.opposite() || snake.body.len() == 1);
    let steering = steering.filter(|to| snake.state.alive && may_turn(to));
    let way = steering.unwrap_or(dir);
    // Predict no move for a snake that stood still. It may well stand again, and would then jerk
    // forward in every tick.
    let goes_on = snake.state.alive
        && (stepped || frame.tick == 0)
        && !frame.ending.is_over()
        && frame.question.is_none();
    let next = if goes_on && wanted > 1.0 { open_cell(frame, head, way) } else { None };

    let mut behind = 0.0;
    let mut correction = (0.0, 0.0);
    if let Some(PreviousMotion { head_motion: was, is_same_tick, steps_ago }) = earlier
        && (was.head == head || stepped && !is_same_tick)
    {
        behind = was.behind;
        correction = was.correction;
        let taken = if is_same_tick { next.map(|_| way) } else { stepped.then_some(dir) };
        if let Some((guess, _)) = was.next.filter(|&(guess, _)| taken != Some(guess)) {
            let far = was.progress - 1.0;
            let (dx, dy) = vector(guess);
            behind += far;
            correction = (correction.0 + dx * far, correction.1 + dy * far);
        }
        let eased = steps_ago * EASING;
        let left = (1.0 - eased / length(correction.0, correction.1).max(1e-6)).max(0.0);
        correction = (correction.0 * left, correction.1 * left);
        // Let the head catch up, unless that would make it overlap an item that it is pushing.
        if steering.is_some() || !frame.moved_items.values().any(|&from| from == head) {
            behind = (behind - eased).max(0.0);
        }
    }
    let progress = (wanted - behind).clamp(0.0, if next.is_some() { 2.0 } else { 1.0 });
    let next = if progress > 1.0 { next.map(|cell| (way, cell)) } else { None };
    HeadMotion { progress, next, steering, correction, behind: (wanted - progress).max(0.0), head }
}

/// Returns the cell that a step leads to, or `None` if a wall, an edge or a solid item blocks it.
fn open_cell(frame: &Frame, from: Cell, dir: Dir) -> Option<Cell> {
    let mut cell = frame.beside(from, dir);
    if !frame.wrap && from.toward(dir) != (cell.x.into(), cell.y.into()) {
        return None;
    }
    if let portal @ Tile::Portal(_) = frame.tile(cell) {
        let width = usize::from(frame.width);
        let ends = frame.tiles.iter().enumerate().filter(|&(_, &tile)| tile == portal);
        let mut ends = ends.map(|(at, _)| Cell::new((at % width) as u16, (at / width) as u16));
        cell = ends.find(|&end| end != cell)?;
    }
    let is_taken = frame.items.values().any(|item| item.solid && item.cell == cell);
    (frame.tile(cell) != Tile::Wall && !is_taken).then_some(cell)
}
