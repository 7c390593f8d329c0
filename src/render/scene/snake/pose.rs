//! Works out where a head is drawn, and which way it faces and looks.

use super::death::DeathAnimation;
use super::head::{Eyes, Head};
use super::path::BodyPath;
use super::tube::BodyStyle;
use crate::engine::Cell;
use crate::frame::SnakeView;
use crate::render::Point;
use crate::render::scene::head_motion::HeadMotion;
use crate::render::scene::{DrawContext, smoothstep, vector};
use crate::render::shapes::length;

/// A snake's eyes follow food among only this many of the oldest items, as there may be thousands.
const WATCHED_ITEMS: usize = 32;
/// The fraction of a turn by which the head rotates as soon as the key is pressed.
const LEAN: f32 = 0.5;

/// Interpolates between two directions by the fraction `share`, and returns a unit vector.
fn turned(from: Point, to: Point, share: f32) -> Point {
    let (x, y) = (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
    let norm = length(x, y);
    if norm < 0.1 { to } else { (x / norm, y / norm) }
}

/// Returns the head's direction and expression, positioned on the first cell of its path. [`heads`]
/// then moves it.
pub fn pose(
    ctx: &DrawContext,
    path: &BodyPath,
    snake: &SnakeView,
    head_motion: &HeadMotion,
    style: BodyStyle,
    death: DeathAnimation,
) -> Head {
    let dir = head_motion.next.map_or(snake.motion.dir, |(way, _)| way);
    // Rotate the head quickly, so that it finishes turning early in the tick.
    let before = match path.joint(1) {
        Some(joint) if path.head > 0.0 => joint.dir,
        _ => dir,
    };
    let facing = turned(vector(before), vector(dir), (LEAN + path.share * 1.4).min(1.0));
    let at = ctx.grid.rect(path.cell(0).unwrap_or_default()).center();
    let mut head = Head { squash: death.squash, ..Head::new(at, ctx.grid.size(), facing, style) };
    if death.is_after_impact {
        head.eyes = Eyes::Crossed;
        head.tongue = if death.has_crashed { 0.0 } else { 0.6 };
        head.style.color = style.color.lighten(0.8 * death.flash);
        return head;
    }

    head.eyes = Eyes::Looking(vector(dir));
    let (x, y) = head_motion.place(snake);
    let offset = |cell: Cell| (f32::from(cell.x) - x, f32::from(cell.y) - y);
    let offsets = food(ctx, snake).into_iter().map(offset);
    if let Some(offset) = offsets.min_by(|a, b| length(a.0, a.1).total_cmp(&length(b.0, b.1))) {
        let toward = turned(facing, offset, 1.0);
        let distance = length(offset.0, offset.1);
        head.eyes = Eyes::Looking(turned(vector(dir), toward, 0.7));
        let ahead = toward.0 * facing.0 + toward.1 * facing.1;
        head.tongue = smoothstep(3.6 - distance)
            * smoothstep(ahead * 5.0 - 3.5)
            * smoothstep(distance * 2.0 - 1.4);
    }
    // Stick the tongue out in the direction of a pressed turn, since the rotation of a round head
    // is hard to see.
    match head_motion.steering {
        Some(next) if next == dir => {
            head.tongue = head.tongue.max(smoothstep(1.0 - path.share * 4.0))
        }
        Some(next) => {
            head.facing = turned(facing, vector(next), LEAN);
            head.eyes = Eyes::Looking(vector(next));
            head.tongue = 1.0;
        }
        None => {}
    }
    head
}

/// Returns the cells of the food that a snake's eyes may follow.
fn food(ctx: &DrawContext, snake: &SnakeView) -> Vec<Cell> {
    if ctx.is_before_bite(snake.id) {
        return vec![snake.body[0]];
    }
    let items = ctx.frame.items.values().take(WATCHED_ITEMS);
    items.filter(|item| item.is_food).map(|item| item.cell).collect()
}

/// Moves the head to its interpolated position, offset by `shift` cells. Returns two heads while it
/// crosses an edge or a portal.
pub fn heads(ctx: &DrawContext, path: &BodyPath, head: Head, shift: Point) -> [Option<Head>; 2] {
    let moved = |(x, y): Point, (dx, dy): Point, cells: f32| Head {
        at: (x + (dx * cells + shift.0) * head.size, y + (dy * cells + shift.1) * head.size),
        ..head
    };
    let (Some(joint), Some(neck), true) = (path.joint(0), path.cell(1), path.head > 0.0) else {
        return [Some(moved(head.at, shift, 0.0)), None];
    };
    let way = vector(joint.dir);
    let leaving = moved(ctx.grid.rect(neck).center(), way, path.share);
    if joint.through.is_some() {
        let scaled =
            |head: Head, by: f32| (by > 0.1).then_some(Head { size: head.size * by, ..head });
        return [
            scaled(leaving, smoothstep(path.head * 1.4)),
            scaled(head, smoothstep(path.share * 1.2)),
        ];
    }
    let arriving = moved(head.at, way, -path.head);
    let wraps = length(arriving.at.0 - leaving.at.0, arriving.at.1 - leaving.at.1) > 0.5;
    [Some(arriving), wraps.then_some(leaving)]
}
