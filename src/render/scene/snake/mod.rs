//! Snakes: a tube through the cells of the body, and a head on top.

mod dressed;
mod head;
mod path;
mod tube;

use super::{Shot, smooth, vector};
use crate::engine::{Cell, Dir, Tile};
use crate::frame::{Frame, Mark, SnakeView};

use crate::render::shapes::length;
use crate::render::sprite::{Sprite, Sprites};
use crate::render::{Canvas, Point, Rect};
use dressed::Dressed;
use head::Head;
use path::Path;
use tube::{MOONS, Markings, Piece, Skin, Tube};

/// A body longer than this is checked for pieces that lie on top of their like.
const CROWDED: usize = 2048;
/// A snake looks out for this many of the oldest items.
const WATCHED_ITEMS: usize = 32;

#[derive(Default)]
pub struct Snakes {
    pieces: Sprites<(Piece, Skin)>,
}

impl Snakes {
    /// The dead lie under the living, and players on top of the rest.
    pub fn draw(&mut self, canvas: &mut Canvas, shot: &Shot, steering: &[Option<Dir>]) {
        for alive in [false, true] {
            for snake in
                shot.frame.visible_snakes().rev().filter(|snake| snake.state.alive == alive)
            {
                let mut skin = skin(shot, snake);
                if is_labelled(shot, snake) {
                    skin.markings = Markings::Labels;
                }
                let steering = steering.get(snake.id as usize - 1).copied().flatten();
                self.draw_one(canvas, shot, snake, skin, steering);
            }
        }
    }

    /// A player that is hidden in the `live` game has no ghost.
    pub fn draw_ghosts(&mut self, canvas: &mut Canvas, shot: &Shot, live: &Frame) {
        let skin =
            Skin { color: shot.theme.text.mix(shot.theme.wall, 0.2), markings: Markings::Plain };
        let is_hidden =
            |id| live.player_snakes().iter().any(|it| it.id == id && it.state.skin.hidden);
        for snake in shot.frame.player_snakes().iter().filter(|snake| !is_hidden(snake.id)) {
            self.draw_one(canvas, shot, snake, skin, None);
        }
    }

    fn draw_one(
        &mut self,
        canvas: &mut Canvas,
        shot: &Shot,
        snake: &SnakeView,
        skin: Skin,
        steering: Option<Dir>,
    ) {
        let look = snake.state.skin;
        if look.hidden {
            return;
        }
        let path = Path::new(shot.frame, snake, shot.glide);
        let dressed = Dressed { shot, snake, path: &path };
        let heads = match look.head {
            Some(_) => [None; 2],
            None => heads(shot, &path, pose(shot, &path, snake, skin, steering)),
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
            let dir = snake.motion.dir;
            let next = steering.filter(|&next| snake.state.alive && next != dir.opposite());
            dressed.draw_segment(canvas, 0, sprite, next.unwrap_or(dir));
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
            if !Tube::is_middle(skin, to_head, to_tail) {
                tube().paint(canvas, rect);
            } else if to_head < MOONS || !drawn.get_mut(slot).is_some_and(is_repeat) {
                let sprite = self.pieces.get((piece, skin), || {
                    let tube = Tube::middle(piece, skin, size);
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

fn skin(shot: &Shot, snake: &SnakeView) -> Skin {
    let Shot { theme, frame, .. } = *shot;
    let own = snake.state.color.map(|color| theme.solid(color));
    let color = own.unwrap_or(theme.snake(snake.id, frame.players));
    let markings = match snake.id {
        id if id > frame.players.into() => Markings::Plain,
        1 | 3 => Markings::Moons,
        _ => Markings::Stripe,
    };
    let faded = color.mix(theme.muted, 0.62).mix(theme.floor[0], 0.22);
    Skin { color: if snake.state.alive { color } else { faded }, markings }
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

/// Where a snake's head is, in cells. Just after a wrap, that is a little off the board.
pub fn head_place(snake: &SnakeView, glide: f32) -> Point {
    let lag = if snake.motion.stepped { 1.0 - glide } else { 0.0 };
    let ((dx, dy), head) = (vector(snake.motion.dir), snake.body[0]);
    (f32::from(head.x) - dx * lag, f32::from(head.y) - dy * lag)
}

/// A direction `share` of the way from one to another.
fn turned(from: Point, to: Point, share: f32) -> Point {
    let (x, y) = (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
    let norm = length(x, y);
    if norm < 0.1 { to } else { (x / norm, y / norm) }
}

/// The head as it would be on its own cell.
fn pose(shot: &Shot, path: &Path, snake: &SnakeView, skin: Skin, steering: Option<Dir>) -> Head {
    let (dir, alive, cell) = (snake.motion.dir, snake.state.alive, snake.body[0]);
    // Half of a turn shows as it begins, and all of it well within the tick.
    let before = path.link(1).filter(|_| path.head > 0.0).map_or(dir, |link| link.dir);
    let mut facing = turned(vector(before), vector(dir), (0.5 + shot.glide * 1.4).min(1.0));

    let (x, y) = head_place(snake, shot.glide);
    let food = shot.frame.items.values().take(WATCHED_ITEMS).filter(|item| item.is_food);
    let offsets = food.map(|item| (f32::from(item.cell.x) - x, f32::from(item.cell.y) - y));
    let nearest = offsets.min_by(|a, b| length(a.0, a.1).total_cmp(&length(b.0, b.1)));
    let (mut gaze, mut tongue) = (facing, 0.0);
    if let Some(offset) = nearest.filter(|_| alive) {
        let (toward, distance) = (turned(facing, offset, 1.0), length(offset.0, offset.1));
        gaze = turned(facing, toward, 0.7);
        let ahead = toward.0 * facing.0 + toward.1 * facing.1;
        tongue = smooth(3.6 - distance) * smooth(ahead * 5.0 - 3.5);
    }
    if let Some(next) = steering.filter(|&next| alive && next != dir && next != dir.opposite()) {
        (facing, gaze) = (turned(facing, vector(next), 0.33), vector(next));
    }
    let at = shot.grid.rect(cell).center();
    Head { at, size: shot.grid.size(), facing, gaze, tongue, alive, skin }
}

/// The head on its way. It shows in two places as it crosses an edge or a portal.
fn heads(shot: &Shot, path: &Path, head: Head) -> [Option<Head>; 2] {
    let (Some(link), Some(neck), true) = (path.link(0), path.cell(1), path.head > 0.0) else {
        return [Some(head), None];
    };
    let (dx, dy) = vector(link.dir);
    let moved =
        |(x, y): Point, cells: f32| (x + dx * cells * head.size, y + dy * cells * head.size);
    let leaving = Head { at: moved(shot.grid.rect(neck).center(), shot.glide), ..head };
    if link.through.is_some() {
        let scaled =
            |head: Head, by: f32| (by > 0.1).then_some(Head { size: head.size * by, ..head });
        return [scaled(leaving, smooth(path.head * 1.4)), scaled(head, smooth(shot.glide * 1.2))];
    }
    let arriving = Head { at: moved(head.at, -path.head), ..head };
    let wraps = length(arriving.at.0 - leaving.at.0, arriving.at.1 - leaving.at.1) > 0.5;
    [Some(arriving), wraps.then_some(leaving)]
}

/// A small likeness, for the score. It lies in `rect`, which is twice as wide as it is tall.
pub fn draw_badge(canvas: &mut Canvas, shot: &Shot, snake: &SnakeView, rect: Rect) {
    let (skin, size) = (skin(shot, snake), rect.h as f32);
    let (neck, face) = rect.split_left(rect.h);
    let (right, alive) = (vector(Dir::Right), snake.state.alive);
    if let Some(head) = snake.state.skin.head {
        let parts = match snake.state.skin.body {
            Some(body) => &[(body, neck), (head, face)][..],
            None => &[(head, rect)],
        };
        for &(sprite, cell) in parts {
            shot.bitmaps.draw_on_cell(canvas, (sprite, Dir::Right, !alive), cell.center(), size);
        }
        return;
    }
    let head =
        Head { at: face.center(), size, facing: right, gaze: right, tongue: 0.0, alive, skin };
    head.draw_underside(canvas);
    let piece = Piece { front: Some(Dir::Right), back: Some(Dir::Left), sinks: false };
    for (cell, to_head) in [(neck, 1.0), (face, 0.0)] {
        let tube = Tube::new(piece, skin, size, to_head, 1.2 - to_head);
        tube.paint(canvas, cell);
        tube.paint_moons(canvas, cell);
    }
    head.draw(canvas);
}
