//! Draws snakes. A body is a tube through its cells, with the head drawn on top.

mod death;
mod head;
mod path;
mod pose;
mod sprite_snake;
mod tube;

use super::head_motion::HeadMotion;
use super::items::Statue;
use super::sprites::Pose;
use super::{DrawContext, vector};
use crate::engine::{Cell, Dir, Tile, limits};
use crate::frame::{Frame, Mark, SnakeView};
use crate::render::alpha_image::AlphaImage;
use crate::render::cache::Cache;
use crate::render::{Canvas, Rect};
use death::DeathAnimation;
use head::{Eyes, Head};
use path::BodyPath;
use sprite_snake::SpriteSnake;
use tube::{BodyStyle, FAR, MOONS, Markings, Piece, Tube};

/// In a body longer than this, a piece is skipped if an identical one was already drawn on its
/// cell. A mod may pile a million segments on a few cells.
const CROWDED: usize = 2048;
/// Only this many snakes are drawn, counted from the top. A mod may add and kill thousands in one
/// tick.
const MAX_SNAKES: usize = 2 * limits::LIVING_SNAKES;

#[derive(Default)]
pub struct SnakeRenderer {
    /// The cache of rendered body pieces. A long body repeats a few pieces, and shading each one
    /// anew would be too slow. The two numbers in the key are the piece's distances from the head
    /// and the tail, capped at [`FAR`].
    pieces: Cache<(Piece, BodyStyle, [u8; 2]), AlphaImage>,
}

impl SnakeRenderer {
    /// Draws all snakes. Dead ones lie under living ones, and within each group the players are on
    /// top.
    pub fn draw(&mut self, canvas: &mut Canvas, ctx: &DrawContext) {
        let frame = ctx.frame;
        let standing = frame.visible_snakes().rev().map(|snake| (snake, ctx.head_motion(snake)));
        let fallen = frame.fallen.iter().map(|snake| (snake, HeadMotion::plain(1.0)));
        let mut snakes = Vec::from_iter(fallen.chain(standing));
        let is_long_dead = |it: &SnakeView| {
            !it.state.alive && frame.is_player(it.id) && frame.death_of(it.id).is_none()
        };
        snakes.sort_by_cached_key(|(snake, _)| (snake.state.alive, !is_long_dead(snake)));
        for &(snake, head_motion) in &snakes[snakes.len().saturating_sub(MAX_SNAKES)..] {
            let death = DeathAnimation::of(ctx, snake);
            let mut style = body_style(ctx, snake, death);
            if is_long_dead(snake) {
                // This player left the board in an earlier tick. Draw it faintly, so that it is not
                // mistaken for the cause of the final crash.
                let color = style.color.mix(ctx.theme.floor[0], 0.7);
                style = BodyStyle { color, markings: Markings::Faint };
            } else if is_labelled(ctx, snake) {
                style.markings = Markings::Labels;
            }
            self.draw_one(canvas, ctx, snake, &head_motion, style, death);
        }
    }

    pub fn draw_statue(&mut self, canvas: &mut Canvas, ctx: &DrawContext, statue: Statue) {
        let Statue { cells, color, is_cracked } = statue;
        let style = BodyStyle { color, markings: Markings::Stone { is_cracked } };
        let snake = SnakeView::at_rest(0, cells, Dir::Right);
        let path = BodyPath::new(ctx.frame, &snake, 1.0, &HeadMotion::plain(1.0));
        let facing = vector(path.joint(0).map_or(Dir::Right, |joint| joint.dir));
        let at = ctx.grid.rect(snake.body[0]).center();
        let head =
            Head { eyes: Eyes::Carved, ..Head::new(at, ctx.grid.size() * 0.95, facing, style) };
        head.draw_underside(canvas);
        self.draw_body(canvas, ctx, &path, style);
        head.draw(canvas);
    }

    /// Draws the players of the ghost's frame, except those that a mod has hidden in the `live`
    /// frame.
    pub fn draw_ghosts(&mut self, canvas: &mut Canvas, ctx: &DrawContext, live: &Frame) {
        let style =
            BodyStyle { color: ctx.theme.text.mix(ctx.theme.wall, 0.2), markings: Markings::Plain };
        let is_hidden =
            |id| live.player_snakes().iter().any(|it| it.id == id && it.state.skin.hidden);
        for snake in ctx.frame.player_snakes().iter().filter(|snake| !is_hidden(snake.id)) {
            let death =
                if snake.state.alive { DeathAnimation::default() } else { DeathAnimation::dead() };
            self.draw_one(canvas, ctx, snake, &HeadMotion::plain(ctx.glide), style, death);
        }
    }

    fn draw_one(
        &mut self,
        canvas: &mut Canvas,
        ctx: &DrawContext,
        snake: &SnakeView,
        head_motion: &HeadMotion,
        style: BodyStyle,
        death: DeathAnimation,
    ) {
        let skin = snake.state.skin;
        if skin.hidden {
            return;
        }
        let path = BodyPath::new(ctx.frame, snake, ctx.glide, head_motion);
        let sprite_snake = SpriteSnake { ctx, snake, path: &path, is_faded: death.is_after_impact };
        let shift =
            (head_motion.correction.0 + death.shift.0, head_motion.correction.1 + death.shift.1);
        let heads = match skin.head {
            Some(_) => [None; 2],
            None => {
                let head = pose::pose(ctx, &path, snake, head_motion, style, death);
                pose::heads(ctx, &path, head, shift)
            }
        };
        heads.iter().flatten().for_each(|head| head.draw_underside(canvas));
        match skin.body {
            Some(_) if sprite_snake.is_joined() => {}
            Some(sprite) => sprite_snake.draw_beads(canvas, sprite),
            // A one-cell snake with a head sprite needs no body, which would only show through the
            // sprite.
            None if skin.head.is_some() && snake.body.len() == 1 => {}
            None => self.draw_body(canvas, ctx, &path, style),
        }
        if sprite_snake.is_joined() {
            sprite_snake.draw_pipe(canvas);
        }
        heads.iter().flatten().for_each(|head| head.draw(canvas));
        if let Some(sprite) = skin.head {
            // A head that is joined to its neck cannot face a turn before it takes it.
            let turn = if sprite_snake.is_joined() {
                head_motion.next.map(|(dir, _)| dir)
            } else {
                head_motion.steering
            };
            sprite_snake.draw_head(canvas, sprite, turn.unwrap_or(snake.motion.dir), shift);
        }
    }

    fn draw_body(
        &mut self,
        canvas: &mut Canvas,
        ctx: &DrawContext,
        path: &BodyPath,
        style: BodyStyle,
    ) {
        let visible = ctx.grid.visible();
        let size = ctx.grid.size();
        let mut drawn = vec![0u64; if path.count() > CROWDED { visible.count() } else { 0 }];
        let mut put = |index: usize, cell: Cell, piece: Piece| {
            let Some(slot) = visible.index(cell) else { return };
            let to_head = index as f32 - path.head;
            let to_tail = path.tail - index as f32;
            let rect = ctx.grid.rect(cell);
            let tube = || Tube::new(piece, style, size, to_head, to_tail);
            let bit = 1 << piece.number();
            let is_repeat = |drawn: &mut u64| std::mem::replace(drawn, *drawn | bit) & bit != 0;
            let is_middle = Tube::is_middle(style, to_head, to_tail);
            if !is_middle && !matches!(style.markings, Markings::Stone { .. }) {
                tube().paint(canvas, rect);
            } else if to_head < MOONS || !drawn.get_mut(slot).is_some_and(is_repeat) {
                // A statue never moves, so even the pieces at its ends are worth caching.
                let ends = if is_middle {
                    [FAR; 2]
                } else {
                    [to_head, to_tail].map(|far| FAR.min(far as u8))
                };
                let image = self.pieces.get((piece, style, ends), || {
                    let tube = Tube::new(piece, style, size, ends[0].into(), ends[1].into());
                    AlphaImage::from_quads(Rect { x: 0, y: 0, ..rect }, |centers| {
                        let (color, opacity) = tube.color(centers);
                        color.colors(opacity)
                    })
                });
                canvas.paste(image, rect.x, rect.y);
            }
            if to_head < MOONS {
                tube().paint_moons(canvas, rect);
            }
        };

        for index in (0..path.count()).rev() {
            let Some(cell) = path.cell(index).filter(|&cell| visible.contains(cell)) else {
                continue;
            };
            let ahead = index.checked_sub(1).and_then(|at| path.joint(at));
            let behind = path.joint(index);
            let on_portal = || matches!(ctx.frame.tile(cell), Tile::Portal(_));
            let sinks = behind.map_or_else(on_portal, |joint| joint.through.is_some());
            let back = if sinks { None } else { behind.map(|joint| joint.dir.opposite()) };
            put(index, cell, Piece { front: ahead.map(|joint| joint.dir), back, sinks });
            // A segment that passes through a portal is drawn in two halves. This is the half at
            // the entrance.
            if let Some((dir, portal)) = ahead.and_then(|joint| Some((joint.dir, joint.through?))) {
                put(
                    index - 1,
                    portal,
                    Piece { front: None, back: Some(dir.opposite()), sinks: true },
                );
            }
        }
    }
}

fn body_style(ctx: &DrawContext, snake: &SnakeView, death: DeathAnimation) -> BodyStyle {
    let DrawContext { theme, frame, .. } = *ctx;
    let markings = match snake.id {
        id if !frame.is_player(id) => Markings::Plain,
        1 | 3 => Markings::Moons,
        _ => Markings::Stripe,
    };
    BodyStyle { color: death.tint(theme.snake_color(snake, frame.players), theme), markings }
}

/// Whether a mod draws text along a player's whole body. The head, the middle and the tail are
/// checked, so that crossing a single label does not count.
fn is_labelled(ctx: &DrawContext, snake: &SnakeView) -> bool {
    let has_text = |index: usize| {
        let is_on =
            |mark: &Mark| matches!(mark, Mark::Text { cell, .. } if *cell == snake.body[index]);
        ctx.frame.drawing.marks.iter().any(is_on)
    };
    let last = snake.body.len() - 1;
    ctx.frame.is_player(snake.id) && [0, last / 2, last].into_iter().all(has_text)
}

/// Draws a small snake as a player's badge in the HUD. `rect` must be twice as wide as it is tall.
pub fn draw_badge(canvas: &mut Canvas, ctx: &DrawContext, snake: &SnakeView, rect: Rect) {
    let death = DeathAnimation::of(ctx, snake);
    let style = body_style(ctx, snake, death);
    let size = rect.h as f32;
    let (neck, face) = rect.split_left(rect.h);
    if let Some(head) = snake.state.skin.head {
        let parts = match snake.state.skin.body {
            Some(body) => &[(body, neck), (head, face)][..],
            None => &[(head, rect)],
        };
        for &(sprite, cell) in parts {
            let pose = Pose { is_faded: death.is_after_impact, ..Pose::facing(sprite, Dir::Right) };
            ctx.sprites.draw_on_cell(canvas, pose, cell.center(), size);
        }
        return;
    }
    let mut head = Head::new(face.center(), size, vector(Dir::Right), style);
    if death.is_after_impact {
        head.eyes = Eyes::Crossed;
    }
    head.draw_underside(canvas);
    let piece = Piece { front: Some(Dir::Right), back: Some(Dir::Left), sinks: false };
    for (cell, to_head) in [(neck, 1.0), (face, 0.0)] {
        let tube = Tube::new(piece, style, size, to_head, 1.2 - to_head);
        tube.paint(canvas, cell);
        tube.paint_moons(canvas, cell);
    }
    head.draw(canvas);
}
