//! Draws the parts of a snake to which a mod has given sprites.
//!
//! A body with no corner or tail sprite is a chain of beads, each of which slides to its next cell.
//! With either of them, the body is a pipe that lies still on its cells, and only its ends slide.

use super::CROWDED;
use super::path::{BodyPath, Joint};
use crate::engine::{Cell, Dir, SpriteId};
use crate::frame::SnakeView;
use crate::render::scene::sprites::Pose;
use crate::render::scene::{DrawContext, middle, vector};
use crate::render::{Canvas, Point, Rect};

/// How far past the centre of its cell a bend reaches at its outer side, in cells.
const BEND_REACH: f32 = 0.3;

pub struct SpriteSnake<'a> {
    pub ctx: &'a DrawContext<'a>,
    pub snake: &'a SnakeView,
    pub path: &'a BodyPath<'a>,
    pub is_faded: bool,
}

/// The directions in which a body enters and leaves a cell. One is `None` where the body does not
/// cross the cell's edge: at an end, a gap or the far side of a portal.
#[derive(Clone, Copy)]
struct Passage {
    enters: Option<Dir>,
    leaves: Option<Dir>,
}

impl Passage {
    fn bends(self) -> bool {
        self.enters.zip(self.leaves).is_some_and(|(enters, leaves)| enters != leaves)
    }

    /// Returns a number below 25 that differs for each passage.
    fn number(self) -> u8 {
        let digit = |dir: Option<Dir>| dir.map_or(4, |dir| dir as u8);
        digit(self.enters) * 5 + digit(self.leaves)
    }
}

impl SpriteSnake<'_> {
    /// Whether its sprites join up as a pipe.
    pub fn is_joined(&self) -> bool {
        let skin = self.snake.state.skin;
        skin.corner.is_some() || skin.tail.is_some()
    }

    fn pose(&self, sprite: SpriteId, dir: Dir) -> Pose {
        Pose { is_faded: self.is_faded, ..Pose::facing(sprite, dir) }
    }

    pub fn draw_head(&self, canvas: &mut Canvas, sprite: SpriteId, dir: Dir, shift: Point) {
        self.draw_sliding(canvas, 0, self.pose(sprite, dir), self.path.share, shift);
    }

    pub fn draw_beads(&self, canvas: &mut Canvas, sprite: SpriteId) {
        let body = &self.snake.body;
        let visible = self.ctx.grid.visible();
        let mut drawn = vec![0u8; if body.len() > CROWDED { visible.count() } else { 0 }];
        for index in (1..body.len()).rev() {
            let slot = |index| visible.index(self.path.cell(index)?);
            let Some(slot) = slot(index).or_else(|| slot(index + 1)) else { continue };
            let joint = self.path.joint(index);
            let way = joint.or_else(|| self.path.joint(index - 1));
            let dir = way.map_or(self.snake.motion.dir, |joint| joint.dir);
            // Skip a sprite that would cover an identical one. A moving segment and a still one are
            // drawn at different offsets, so they count as different.
            let bit = 1 << (dir as u8 * 2 + u8::from(joint.is_some()));
            let is_repeat = |drawn: &mut u8| std::mem::replace(drawn, *drawn | bit) & bit != 0;
            if !drawn.get_mut(slot).is_some_and(is_repeat) {
                self.draw_sliding(
                    canvas,
                    index,
                    self.pose(sprite, dir),
                    self.path.share,
                    (0.0, 0.0),
                );
            }
        }
    }

    /// Draws the tail, and then the straight and bent pieces from there up to the head.
    pub fn draw_pipe(&self, canvas: &mut Canvas) {
        let path = self.path;
        // Segments that have not uncoiled yet share the tail's cell.
        let mut last = path.tail as usize;
        while last > 0 && path.cell(last) == path.cell(last - 1) {
            last -= 1;
        }
        if last == 0 || self.snake.body.len() == 1 {
            return;
        }
        let clip_of_last = self.draw_tail(canvas, last);
        let visible = self.ctx.grid.visible();
        let mut drawn = vec![0u32; if last > CROWDED { visible.count() } else { 0 }];
        for index in (0..=last).rev() {
            let Some(cell) = path.cell(index) else { continue };
            let passage = self.passage(index);
            // The body reaches the centre of a portal's entrance once the head has come out.
            if let Some(Joint { dir, through: Some(entrance) }) = path.joint(index)
                && index < last
                && (index > 0 || path.head < 0.5)
            {
                self.draw_piece(canvas, entrance, Passage { enters: Some(dir), leaves: None });
            }
            let Some(slot) = visible.index(cell) else { continue };
            let bit = 1 << passage.number();
            let is_repeat = |drawn: &mut u32| std::mem::replace(drawn, *drawn | bit) & bit != 0;
            if index > 1 && index < last && drawn.get_mut(slot).is_some_and(is_repeat) {
                continue;
            }
            let mut clip = if index == last { clip_of_last } else { canvas.clip() };
            if index <= 1 {
                clip = clip.intersect(self.behind_head(index, cell, passage));
            }
            canvas.clipped(clip, |canvas| self.draw_piece(canvas, cell, passage));
        }
    }

    fn passage(&self, index: usize) -> Passage {
        let behind = self.path.joint(index).filter(|joint| joint.through.is_none());
        let ahead = index.checked_sub(1).and_then(|ahead| self.path.joint(ahead));
        Passage { enters: behind.map(|joint| joint.dir), leaves: ahead.map(|joint| joint.dir) }
    }

    /// Draws the tail on its way into the cell at `last`. Returns the part of the canvas in which
    /// that cell's own piece still shows.
    fn draw_tail(&self, canvas: &mut Canvas, last: usize) -> Rect {
        let skin = self.snake.state.skin;
        let (Some(sprite), Some(cell)) = (skin.tail.or(skin.body), self.path.cell(last)) else {
            return canvas.clip();
        };
        let passage = self.passage(last);
        let lag = if last == self.path.tail as usize { self.path.tail.fract() } else { 0.0 };
        match passage.enters {
            // A straight tail cannot slide round a bend. It goes halfway in, and then replaces it.
            Some(dir) if lag > 0.5 || (lag > 0.0 && !passage.bends()) => {
                self.draw_sliding(canvas, last, self.pose(sprite, dir), 1.0 - lag, (0.0, 0.0));
                if passage.bends() { canvas.clip() } else { self.slice(cell, dir, 0.5 - lag, 0.5) }
            }
            _ => {
                let dir = passage.leaves.or(passage.enters).unwrap_or(self.snake.motion.dir);
                self.draw_at(canvas, self.pose(sprite, dir), middle(cell));
                Rect::default()
            }
        }
    }

    /// Returns the part of the canvas in which the first or second cell's piece is behind the
    /// centre of the head.
    fn behind_head(&self, index: usize, cell: Cell, passage: Passage) -> Rect {
        if index == 0 && passage.enters.is_none() {
            return Rect::default();
        }
        let Some(joint) = self.path.joint(0) else { return self.ctx.grid.viewport };
        let head = index as f32 - self.path.head;
        let reach = if passage.bends() { head + BEND_REACH } else { head };
        self.slice(cell, joint.dir, -1.5, reach)
    }

    /// Returns a strip across a cell, between two distances along `dir` from its centre, in cells.
    /// It is three cells wide, for a sprite that is taller than its cell.
    fn slice(&self, cell: Cell, dir: Dir, from: f32, to: f32) -> Rect {
        let (x, y) = self.ctx.grid.rect(cell).center();
        let size = self.ctx.grid.size();
        let edges = match dir {
            Dir::Right => [from, -1.5, to, 1.5],
            Dir::Left => [-to, -1.5, -from, 1.5],
            Dir::Down => [-1.5, from, 1.5, to],
            Dir::Up => [-1.5, -to, 1.5, -from],
        };
        let [left, top, right, bottom] = edges.map(|edge| edge * size);
        Rect::between([x + left, y + top, x + right, y + bottom].map(f64::from))
    }

    fn draw_piece(&self, canvas: &mut Canvas, cell: Cell, passage: Passage) {
        let skin = self.snake.state.skin;
        if let (Some(corner), Some(enters), true) = (skin.corner, passage.enters, passage.bends()) {
            // A corner enters at the left of its picture, and leaves at the bottom.
            let bottom = match enters {
                Dir::Right | Dir::Left => Dir::Down,
                Dir::Down => Dir::Left,
                Dir::Up => Dir::Right,
            };
            let pose =
                Pose { is_flipped: passage.leaves != Some(bottom), ..self.pose(corner, enters) };
            return self.draw_at(canvas, pose, middle(cell));
        }
        let Some(body) = skin.body else { return };
        if passage.enters == passage.leaves {
            let dir = passage.enters.unwrap_or(self.snake.motion.dir);
            return self.draw_at(canvas, self.pose(body, dir), middle(cell));
        }
        // Draw the half of a straight piece on each side where the body crosses the cell's edge.
        let overlap = if passage.bends() { BEND_REACH } else { 0.0 };
        for (dir, from, to) in [(passage.enters, -0.5, overlap), (passage.leaves, -overlap, 0.5)] {
            let Some(dir) = dir else { continue };
            canvas.clipped(self.slice(cell, dir, from, to), |canvas| {
                self.draw_at(canvas, self.pose(body, dir), middle(cell))
            });
        }
    }

    /// Draws a segment that has come `share` of the way from the cell behind it, offset by `shift`
    /// cells. While it wraps around an edge, it is drawn on both sides.
    fn draw_sliding(
        &self,
        canvas: &mut Canvas,
        index: usize,
        pose: Pose,
        share: f32,
        shift: Point,
    ) {
        let mut draw = |cell: Cell, (dx, dy): Point, far: f32| {
            let (x, y) = middle(cell);
            self.draw_at(canvas, pose, (x + dx * far + shift.0, y + dy * far + shift.1));
        };
        let Some(to) = self.path.cell(index) else { return };
        let joint = if share < 1.0 { self.path.joint(index) } else { None };
        let Some((joint, from)) = joint.zip(self.path.cell(index + 1)) else {
            return draw(to, (0.0, 0.0), 0.0);
        };
        let way = vector(joint.dir);
        match joint.through {
            Some(_) if share < 0.7 => draw(from, way, share),
            Some(_) => draw(to, way, 0.0),
            None => {
                draw(to, way, share - 1.0);
                if from.toward(joint.dir) != (to.x.into(), to.y.into()) {
                    draw(from, way, share);
                }
            }
        }
    }

    /// Draws a sprite centred on a position in cells.
    fn draw_at(&self, canvas: &mut Canvas, pose: Pose, place: Point) {
        let DrawContext { grid, sprites, .. } = *self.ctx;
        sprites.draw_on_cell(canvas, pose, grid.point(place), grid.size());
    }
}
