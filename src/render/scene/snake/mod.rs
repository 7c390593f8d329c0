//! Draws snakes. A body is a tube through its cells, with the head drawn on top.

mod dressed;
mod dying;
mod head;
mod path;
mod pose;
mod tube;

use super::statues::Statue;
use super::stride::Stride;
use super::{Shot, vector};
use crate::engine::{Cell, Dir, Tile, limits};
use crate::frame::{Frame, Mark, SnakeView};
use crate::render::cache::Cache;
use crate::render::cutout::Cutout;
use crate::render::{Canvas, Rect};
use dressed::Dressed;
use dying::Dying;
use head::{Eyes, Head};
use path::BodyPath;
use tube::{Coat, FAR, MOONS, Markings, Piece, Tube};

/// In a body longer than this, a piece is skipped if an identical one was already drawn on its
/// cell. A mod may pile a million segments on a few cells.
const CROWDED: usize = 2048;
/// Only this many snakes are drawn, counted from the top. A mod may add and kill thousands in one
/// tick.
const MOST_SNAKES: usize = 2 * limits::LIVING_SNAKES;

#[derive(Default)]
pub struct SnakeArt {
    /// The cache of rendered body pieces. A long body repeats a few pieces, and shading each one
    /// anew would be too slow. The two numbers in the key are the piece's distances from the head
    /// and the tail, capped at [`FAR`].
    pieces: Cache<(Piece, Coat, [u8; 2]), Cutout>,
}

impl SnakeArt {
    /// Draws all snakes. Dead ones lie under living ones, and within each group the players are on
    /// top.
    pub fn draw(&mut self, canvas: &mut Canvas, shot: &Shot) {
        let frame = shot.frame;
        let standing = frame.visible_snakes().rev().map(|snake| (snake, shot.stride(snake)));
        let fallen = frame.fallen.iter().map(|snake| (snake, Stride::plain(1.0)));
        let mut snakes = Vec::from_iter(fallen.chain(standing));
        let is_long_dead = |it: &SnakeView| {
            !it.state.alive && frame.is_player(it.id) && frame.death_of(it.id).is_none()
        };
        snakes.sort_by_cached_key(|(snake, _)| (snake.state.alive, !is_long_dead(snake)));
        for &(snake, stride) in &snakes[snakes.len().saturating_sub(MOST_SNAKES)..] {
            let dying = Dying::of(shot, snake);
            let mut coat = coat(shot, snake, dying);
            if is_long_dead(snake) {
                // This player left the board in an earlier tick. Draw it faintly, so that it is not
                // mistaken for the cause of the final crash.
                let color = coat.color.mix(shot.theme.floor[0], 0.7);
                coat = Coat { color, markings: Markings::Trace };
            } else if is_labelled(shot, snake) {
                coat.markings = Markings::Labels;
            }
            self.draw_one(canvas, shot, snake, &stride, (coat, dying));
        }
    }

    pub fn draw_statue(&mut self, canvas: &mut Canvas, shot: &Shot, statue: Statue) {
        let Statue { cells, color, is_cracked } = statue;
        let coat = Coat { color, markings: Markings::Stone { is_cracked } };
        let snake = SnakeView::at_rest(0, cells, Dir::Right);
        let path = BodyPath::new(shot.frame, &snake, 1.0, &Stride::plain(1.0));
        let facing = vector(path.joint(0).map_or(Dir::Right, |joint| joint.dir));
        let at = shot.grid.rect(snake.body[0]).center();
        let head =
            Head { eyes: Eyes::Carved, ..Head::new(at, shot.grid.size() * 0.95, facing, coat) };
        head.draw_underside(canvas);
        self.draw_body(canvas, shot, &path, coat);
        head.draw(canvas);
    }

    /// Draws the players of the ghost's frame, except those that a mod has hidden in the `live`
    /// frame.
    pub fn draw_ghosts(&mut self, canvas: &mut Canvas, shot: &Shot, live: &Frame) {
        let coat =
            Coat { color: shot.theme.text.mix(shot.theme.wall, 0.2), markings: Markings::Plain };
        let is_hidden =
            |id| live.player_snakes().iter().any(|it| it.id == id && it.state.skin.hidden);
        for snake in shot.frame.player_snakes().iter().filter(|snake| !is_hidden(snake.id)) {
            let dying = if snake.state.alive { Dying::default() } else { Dying::dead() };
            self.draw_one(canvas, shot, snake, &Stride::plain(shot.glide), (coat, dying));
        }
    }

    fn draw_one(
        &mut self,
        canvas: &mut Canvas,
        shot: &Shot,
        snake: &SnakeView,
        stride: &Stride,
        (coat, dying): (Coat, Dying),
    ) {
        let skin = snake.state.skin;
        if skin.hidden {
            return;
        }
        let path = BodyPath::new(shot.frame, snake, shot.glide, stride);
        let dressed = Dressed { shot, snake, path: &path, is_faded: dying.is_out };
        let shift = (stride.skid.0 + dying.shift.0, stride.skid.1 + dying.shift.1);
        let heads = match skin.head {
            Some(_) => [None; 2],
            None => {
                let head = pose::pose(shot, &path, snake, stride, (coat, dying));
                pose::heads(shot, &path, head, shift)
            }
        };
        heads.iter().flatten().for_each(|head| head.draw_underside(canvas));
        match skin.body {
            Some(sprite) => dressed.draw_body(canvas, sprite),
            // A one-cell snake with a head sprite needs no body, which would only show through the
            // sprite.
            None if skin.head.is_some() && snake.body.len() == 1 => {}
            None => self.draw_body(canvas, shot, &path, coat),
        }
        heads.iter().flatten().for_each(|head| head.draw(canvas));
        if let Some(sprite) = skin.head {
            let dir = stride.steering.unwrap_or(snake.motion.dir);
            dressed.draw_segment(canvas, 0, (sprite, dir), shift);
        }
    }

    fn draw_body(&mut self, canvas: &mut Canvas, shot: &Shot, path: &BodyPath, coat: Coat) {
        let (visible, size) = (shot.grid.visible(), shot.grid.size());
        let mut drawn = vec![0u64; if path.count() > CROWDED { visible.count() } else { 0 }];
        let mut put = |index: usize, cell: Cell, piece: Piece| {
            let Some(slot) = visible.index(cell) else { return };
            let (to_head, to_tail) = (index as f32 - path.head, path.tail - index as f32);
            let rect = shot.grid.rect(cell);
            let tube = || Tube::new(piece, coat, size, to_head, to_tail);
            let bit = 1 << piece.number();
            let is_repeat = |drawn: &mut u64| std::mem::replace(drawn, *drawn | bit) & bit != 0;
            let is_middle = Tube::is_middle(coat, to_head, to_tail);
            if !is_middle && !matches!(coat.markings, Markings::Stone { .. }) {
                tube().paint(canvas, rect);
            } else if to_head < MOONS || !drawn.get_mut(slot).is_some_and(is_repeat) {
                // A statue never moves, so even the pieces at its ends are worth caching.
                let ends = if is_middle {
                    [FAR; 2]
                } else {
                    [to_head, to_tail].map(|far| FAR.min(far as u8))
                };
                let cutout = self.pieces.get((piece, coat, ends), || {
                    let tube = Tube::new(piece, coat, size, ends[0].into(), ends[1].into());
                    Cutout::from_fn(Rect { x: 0, y: 0, ..rect }, |x, y| tube.color(x, y))
                });
                canvas.paste(cutout, rect.x, rect.y);
            }
            if to_head < MOONS {
                tube().paint_moons(canvas, rect);
            }
        };

        for index in (0..path.count()).rev() {
            let Some(cell) = path.cell(index).filter(|&cell| visible.contains(cell)) else {
                continue;
            };
            let (ahead, behind) =
                (index.checked_sub(1).and_then(|at| path.joint(at)), path.joint(index));
            let on_portal = || matches!(shot.frame.tile(cell), Tile::Portal(_));
            let sinks = behind.map_or_else(on_portal, |joint| joint.through.is_some());
            let back = behind.filter(|_| !sinks).map(|joint| joint.dir.opposite());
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

fn coat(shot: &Shot, snake: &SnakeView, dying: Dying) -> Coat {
    let Shot { theme, frame, .. } = *shot;
    let markings = match snake.id {
        id if !frame.is_player(id) => Markings::Plain,
        1 | 3 => Markings::Moons,
        _ => Markings::Stripe,
    };
    Coat { color: dying.tint(theme.snake_color(snake, frame.players), theme), markings }
}

/// Whether a mod draws text along a player's whole body. The head, the middle and the tail are
/// checked, so that crossing a single label does not count.
fn is_labelled(shot: &Shot, snake: &SnakeView) -> bool {
    let has_text = |index: usize| {
        let is_on =
            |mark: &Mark| matches!(mark, Mark::Text { cell, .. } if *cell == snake.body[index]);
        shot.frame.drawing.marks.iter().any(is_on)
    };
    let last = snake.body.len() - 1;
    shot.frame.is_player(snake.id) && [0, last / 2, last].into_iter().all(has_text)
}

/// Draws a small snake as a player's badge in the HUD. `rect` must be twice as wide as it is tall.
pub fn draw_badge(canvas: &mut Canvas, shot: &Shot, snake: &SnakeView, rect: Rect) {
    let dying = Dying::of(shot, snake);
    let (coat, size) = (coat(shot, snake, dying), rect.h as f32);
    let (neck, face) = rect.split_left(rect.h);
    if let Some(head) = snake.state.skin.head {
        let parts = match snake.state.skin.body {
            Some(body) => &[(body, neck), (head, face)][..],
            None => &[(head, rect)],
        };
        for &(sprite, cell) in parts {
            shot.sprites.draw_on_cell(
                canvas,
                (sprite, Dir::Right, dying.is_out),
                cell.center(),
                size,
            );
        }
        return;
    }
    let mut head = Head::new(face.center(), size, vector(Dir::Right), coat);
    if dying.is_out {
        head.eyes = Eyes::Crossed;
    }
    head.draw_underside(canvas);
    let piece = Piece { front: Some(Dir::Right), back: Some(Dir::Left), sinks: false };
    for (cell, to_head) in [(neck, 1.0), (face, 0.0)] {
        let tube = Tube::new(piece, coat, size, to_head, 1.2 - to_head);
        tube.paint(canvas, cell);
        tube.paint_moons(canvas, cell);
    }
    head.draw(canvas);
}
