//! Snakes: a tube through the cells of the body, and a head on top.

mod dressed;
mod dying;
mod head;
mod path;
mod pose;
mod tube;

use super::statues::Statue;
use super::stride::Stride;
use super::{Shot, vector};
use crate::engine::{Cell, Dir, Tile};
use crate::frame::{Frame, Mark, SnakeView};
use crate::render::sprite::{Sprite, Sprites};
use crate::render::{Canvas, Rect};
use dressed::Dressed;
use dying::Dying;
use head::{Eyes, Head};
use path::Path;
use tube::{FAR, MOONS, Markings, Piece, Skin, Tube};

/// A body longer than this is checked for pieces that lie on top of their like.
const CROWDED: usize = 2048;

#[derive(Default)]
pub struct Snakes {
    /// Also by how many cells they are from the two ends, as far as that shows.
    pieces: Sprites<(Piece, Skin, [u8; 2])>,
}

impl Snakes {
    /// The dead lie under the living, and players on top of the rest.
    pub fn draw(&mut self, canvas: &mut Canvas, shot: &Shot) {
        let frame = shot.frame;
        let standing = frame.visible_snakes().rev().map(|snake| (snake, shot.stride(snake)));
        let fallen = frame.fallen.iter().map(|snake| (snake, Stride::plain(1.0)));
        let mut snakes = Vec::from_iter(fallen.chain(standing));
        let is_long_dead = |it: &SnakeView| {
            !it.state.alive && it.id <= frame.players.into() && frame.death_of(it.id).is_none()
        };
        snakes.sort_by_cached_key(|(snake, _)| (snake.state.alive, !is_long_dead(snake)));
        for (snake, stride) in snakes {
            let dying = Dying::of(shot, snake);
            let mut skin = skin(shot, snake, dying);
            if is_long_dead(snake) {
                // It has been off the board since, and must not pass for what ended the game.
                let color = skin.color.mix(shot.theme.floor[0], 0.7);
                skin = Skin { color, markings: Markings::Trace };
            } else if is_labelled(shot, snake) {
                skin.markings = Markings::Labels;
            }
            self.draw_one(canvas, shot, snake, &stride, (skin, dying));
        }
    }

    pub fn draw_statue(&mut self, canvas: &mut Canvas, shot: &Shot, statue: Statue) {
        let Statue { cells, color, is_cracked } = statue;
        let skin = Skin { color, markings: Markings::Stone { is_cracked } };
        let snake = SnakeView::at_rest(0, cells, Dir::Right);
        let path = Path::new(shot.frame, &snake, 1.0, &Stride::plain(1.0));
        let facing = vector(path.link(0).map_or(Dir::Right, |link| link.dir));
        let at = shot.grid.rect(snake.body[0]).center();
        let head =
            Head { eyes: Eyes::Carved, ..Head::new(at, shot.grid.size() * 0.95, facing, skin) };
        head.draw_underside(canvas);
        self.draw_body(canvas, shot, &path, skin);
        head.draw(canvas);
    }

    /// A player that is hidden in the `live` game has no ghost.
    pub fn draw_ghosts(&mut self, canvas: &mut Canvas, shot: &Shot, live: &Frame) {
        let skin =
            Skin { color: shot.theme.text.mix(shot.theme.wall, 0.2), markings: Markings::Plain };
        let is_hidden =
            |id| live.player_snakes().iter().any(|it| it.id == id && it.state.skin.hidden);
        for snake in shot.frame.player_snakes().iter().filter(|snake| !is_hidden(snake.id)) {
            let dying = if snake.state.alive { Dying::default() } else { Dying::dead() };
            self.draw_one(canvas, shot, snake, &Stride::plain(shot.glide), (skin, dying));
        }
    }

    fn draw_one(
        &mut self,
        canvas: &mut Canvas,
        shot: &Shot,
        snake: &SnakeView,
        stride: &Stride,
        (skin, dying): (Skin, Dying),
    ) {
        let look = snake.state.skin;
        if look.hidden {
            return;
        }
        let path = Path::new(shot.frame, snake, shot.glide, stride);
        let dressed = Dressed { shot, snake, path: &path, is_faded: dying.is_out };
        let shift = (stride.skid.0 + dying.shift.0, stride.skid.1 + dying.shift.1);
        let heads = match look.head {
            Some(_) => [None; 2],
            None => pose::heads(
                shot,
                &path,
                pose::pose(shot, &path, snake, stride, (skin, dying)),
                shift,
            ),
        };
        heads.iter().flatten().for_each(|head| head.draw_underside(canvas));
        match look.body {
            Some(sprite) => dressed.draw_body(canvas, sprite),
            // A head alone has no neck to show through it.
            None if look.head.is_some() && snake.body.len() == 1 => {}
            None => self.draw_body(canvas, shot, &path, skin),
        }
        heads.iter().flatten().for_each(|head| head.draw(canvas));
        if let Some(sprite) = look.head {
            let dir = stride.steering.unwrap_or(snake.motion.dir);
            dressed.draw_segment(canvas, 0, (sprite, dir), shift);
        }
    }

    fn draw_body(&mut self, canvas: &mut Canvas, shot: &Shot, path: &Path, skin: Skin) {
        let (visible, size) = (shot.grid.visible(), shot.grid.size());
        let mut drawn = vec![0u64; if path.count() > CROWDED { visible.count() } else { 0 }];
        let mut put = |index: usize, cell: Cell, piece: Piece| {
            let Some(slot) = visible.index(cell) else { return };
            let (to_head, to_tail) = (index as f32 - path.head, path.tail - index as f32);
            let rect = shot.grid.rect(cell);
            let tube = || Tube::new(piece, skin, size, to_head, to_tail);
            let bit = 1 << piece.number();
            let is_repeat = |drawn: &mut u64| std::mem::replace(drawn, *drawn | bit) & bit != 0;
            let is_middle = Tube::is_middle(skin, to_head, to_tail);
            if !is_middle && !matches!(skin.markings, Markings::Stone { .. }) {
                tube().paint(canvas, rect);
            } else if to_head < MOONS || !drawn.get_mut(slot).is_some_and(is_repeat) {
                // A statue stands still, so even its ends are worth keeping.
                let ends = if is_middle {
                    [FAR; 2]
                } else {
                    [to_head, to_tail].map(|far| FAR.min(far as u8))
                };
                let sprite = self.pieces.get((piece, skin, ends), || {
                    let tube = Tube::new(piece, skin, size, ends[0].into(), ends[1].into());
                    Sprite::from_fn(Rect { x: 0, y: 0, ..rect }, |x, y| tube.color(x, y))
                });
                canvas.sprite(sprite, rect.x, rect.y);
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
                (index.checked_sub(1).and_then(|at| path.link(at)), path.link(index));
            let on_portal = || matches!(shot.frame.tile(cell), Tile::Portal(_));
            let sinks = behind.map_or_else(on_portal, |link| link.through.is_some());
            let back = behind.filter(|_| !sinks).map(|link| link.dir.opposite());
            put(index, cell, Piece { front: ahead.map(|link| link.dir), back, sinks });
            // A segment on a portal is drawn in halves, and this is the half that goes in.
            if let Some((dir, portal)) = ahead.and_then(|link| Some((link.dir, link.through?))) {
                put(
                    index - 1,
                    portal,
                    Piece { front: None, back: Some(dir.opposite()), sinks: true },
                );
            }
        }
    }
}

fn skin(shot: &Shot, snake: &SnakeView, dying: Dying) -> Skin {
    let Shot { theme, frame, .. } = *shot;
    let own = snake.state.color.map(|color| theme.solid(color));
    let color = own.unwrap_or(theme.snake(snake.id, frame.players));
    let markings = match snake.id {
        id if id > frame.players.into() => Markings::Plain,
        1 | 3 => Markings::Moons,
        _ => Markings::Stripe,
    };
    Skin { color: dying.tint(color, theme), markings }
}

/// Whether a mod writes all along a player's body. Passing over one stray label does not count.
fn is_labelled(shot: &Shot, snake: &SnakeView) -> bool {
    let has_text = |index: usize| {
        let is_on =
            |mark: &Mark| matches!(mark, Mark::Text { cell, .. } if *cell == snake.body[index]);
        shot.frame.drawing.marks.iter().any(is_on)
    };
    let last = snake.body.len() - 1;
    snake.id <= shot.frame.players.into() && [0, last / 2, last].into_iter().all(has_text)
}

/// A small likeness, for the score. It lies in `rect`, which is twice as wide as it is tall.
pub fn draw_badge(canvas: &mut Canvas, shot: &Shot, snake: &SnakeView, rect: Rect) {
    let dying = Dying::of(shot, snake);
    let (skin, size) = (skin(shot, snake, dying), rect.h as f32);
    let (neck, face) = rect.split_left(rect.h);
    if let Some(head) = snake.state.skin.head {
        let parts = match snake.state.skin.body {
            Some(body) => &[(body, neck), (head, face)][..],
            None => &[(head, rect)],
        };
        for &(sprite, cell) in parts {
            shot.bitmaps.draw_on_cell(
                canvas,
                (sprite, Dir::Right, dying.is_out),
                cell.center(),
                size,
            );
        }
        return;
    }
    let mut head = Head::new(face.center(), size, vector(Dir::Right), skin);
    if dying.is_out {
        head.eyes = Eyes::Crossed;
    }
    head.draw_underside(canvas);
    let piece = Piece { front: Some(Dir::Right), back: Some(Dir::Left), sinks: false };
    for (cell, to_head) in [(neck, 1.0), (face, 0.0)] {
        let tube = Tube::new(piece, skin, size, to_head, 1.2 - to_head);
        tube.paint(canvas, cell);
        tube.paint_moons(canvas, cell);
    }
    head.draw(canvas);
}
