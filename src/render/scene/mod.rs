//! The picture of one frame, layer by layer.

mod bitmaps;
mod crash;
mod digits;
mod edge;
mod effects;
mod figures;
mod grid;
mod ground;
mod guides;
mod hud;
mod ink;
mod item_art;
mod items;
mod lights;
mod marks;
mod sky;
mod snake;
mod statues;
mod stride;
#[cfg(test)]
mod tests;
mod thumbnail;

pub use effects::Effects;
pub use hud::{Hud, Target};
pub use sky::sky;
pub use thumbnail::{frame_thumbnail, opening, thumbnail};

use super::color::blend;
use super::{Canvas, Rect, Theme};
use crate::engine::{Cell, Dir, SnakeId, limits};
use crate::frame::{Frame, Happening, ItemView, SnakeView};
use bitmaps::Bitmaps;
use grid::Grid;
use stride::{Stride, Strides};

/// How far into a step, glide and lead together, a head bites what is in the cell that it enters.
/// Its snout is then at the middle of that cell.
const CONTACT: f32 = 0.45;
const LEAST_ZOOM: f32 = 0.7;

/// How to show a frame.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// It is shown in the frame's palette.
    pub theme: &'a Theme,
    /// How far the picture has got from the tick before to this frame, 0 to 1.
    pub glide: f32,
    /// Snakes jump from cell to cell, and there are no effects.
    pub reduced_motion: bool,
    /// The turn that each player has pressed and the next tick will make. The head leans into it,
    /// so a key shows on the very next picture.
    pub steering: [Option<Dir>; limits::PLAYERS],
    /// By seat, the share of a step by which a head is drawn ahead of `glide`. Past the middle of
    /// its cell it goes the way that it will, so a turn can still be made there a moment later.
    pub lead: [f32; limits::PLAYERS],
    /// The seat that a scrolling board keeps in view, for as long as its player lives.
    pub followed: usize,
    /// Another game, whose players are drawn translucent.
    pub ghost: Option<&'a Frame>,
    pub effects: Option<&'a Effects>,
    pub hud: Option<Hud<'a>>,
    /// Rulers and a grid, for people writing mods.
    pub coordinates: bool,
    /// Shrinks the cells as far as one pixel rather than scroll.
    pub whole_board: bool,
    /// Where the whole board lies, for a viewer that zooms and scrolls by itself.
    pub placed: Option<Rect>,
    /// Light fades in a few steps, which a GIF holds in far fewer bytes.
    pub banded_light: bool,
    /// Pixels of the canvas to a CSS pixel.
    pub density: f32,
    /// On a small screen the text keeps its size, and the margins give way.
    pub is_compact: bool,
}

impl<'a> View<'a> {
    /// The board alone, at rest.
    pub fn new(theme: &'a Theme) -> Self {
        Self {
            theme,
            glide: 1.0,
            reduced_motion: false,
            steering: [None; limits::PLAYERS],
            lead: [0.0; limits::PLAYERS],
            followed: 0,
            ghost: None,
            effects: None,
            hud: None,
            coordinates: false,
            whole_board: false,
            placed: None,
            banded_light: false,
            density: 1.0,
            is_compact: false,
        }
    }
}

/// What every layer needs to know.
#[derive(Clone, Copy)]
struct Shot<'a> {
    frame: &'a Frame,
    theme: &'a Theme,
    bitmaps: &'a Bitmaps,
    grid: Grid,
    glide: f32,
    /// The size of text and margins; 1 in a window of 1280 by 720.
    zoom: f32,
    /// By seat. A snake that has none keeps to `glide`.
    strides: &'a [Stride],
    effects: Option<&'a Effects>,
}

impl Shot<'_> {
    fn stride(&self, snake: &SnakeView) -> Stride {
        self.strides.get(snake.id as usize - 1).copied().unwrap_or(Stride::plain(self.glide))
    }

    /// How far a snake has got with its step.
    fn progress(&self, id: SnakeId) -> f32 {
        self.frame.snake(id).map_or(self.glide, |snake| self.stride(snake).progress)
    }

    /// The milliseconds since a snake died, for as long as that is being acted out.
    fn since_death(&self, id: SnakeId) -> Option<f32> {
        let is_to_come =
            self.glide < Effects::due_at(self.frame) && self.frame.death_of(id).is_some();
        self.effects?.since_death(id).or(is_to_come.then_some(0.0))
    }

    /// What was eaten in this tick, and how far its eater has got.
    fn bites(&self) -> impl Iterator<Item = (&ItemView, f32)> {
        self.frame.happenings.iter().filter_map(|event| match event {
            Happening::Ate { snake, item, .. } => Some((item, self.progress(*snake))),
            _ => None,
        })
    }

    /// Whether a snake eats in this tick, and has yet to reach its meal.
    fn is_before_bite(&self, id: SnakeId) -> bool {
        let is_its = |it: &Happening| matches!(it, Happening::Ate { snake, .. } if *snake == id);
        self.progress(id) < CONTACT && self.frame.happenings.iter().any(is_its)
    }
}

/// Draws frames. But for a head that leads, a picture never depends on those drawn before it.
#[derive(Default)]
pub struct Scene {
    /// Of the latest picture.
    grid: Grid,
    /// The theme that `art` was made for, at the cell size of `grid`.
    theme: Option<&'static Theme>,
    strides: Strides,
    art: Art,
    bitmaps: Bitmaps,
    /// Holds a copy of the board for a moment.
    spare: Canvas,
    /// The ground alone, for figures in the colour of the floor.
    bare: Canvas,
}

#[derive(Default)]
struct Art {
    ground: ground::Ground,
    items: items::Items,
    snakes: snake::Snakes,
}

impl Scene {
    /// Paints every pixel of `area`, and none outside it.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, frame: &Frame, view: &View) {
        let moving = !view.reduced_motion && view.glide < 1.0;
        let glide = if moving { view.glide.max(0.0) } else { 1.0 };
        let zoom = zoom(area).max(view.density * if view.is_compact { 1.0 } else { LEAST_ZOOM });
        let bars = hud::Bars::new(area, zoom, view.hud.map(|_| frame), view.is_compact);
        let strides = self.strides.following(frame, glide, view);
        let players = frame.player_snakes().iter().zip(&strides.by_seat);
        let heads = Vec::from_iter(players.map(|(snake, stride)| stride.place(snake)));
        let grid = Grid::new(bars.between, frame, (glide, &heads), zoom, view);
        let theme = view.theme.in_palette(frame.palette);
        if grid.cell != self.grid.cell || self.theme != Some(theme) {
            (self.art, self.theme) = (Art::default(), Some(theme));
        }
        self.grid = grid;
        let bitmaps = std::mem::take(&mut self.bitmaps).renewed(&frame.sprites);
        let effects = view.effects.filter(|_| !view.reduced_motion);
        let shot = Shot {
            frame,
            theme,
            bitmaps: &bitmaps,
            grid,
            glide,
            zoom,
            strides: &strides.by_seat,
            effects,
        };

        canvas.clipped(area, |canvas| {
            sky::around(canvas, area, bars.between, grid.window, theme);
            if !grid.window.is_empty() {
                edge::draw(canvas, &shot);
                canvas.clipped(grid.window, |canvas| self.draw_board(canvas, &shot, view));
                canvas.clipped(bars.between, |canvas| {
                    crash::draw(canvas, &shot);
                    effects.inspect(|effects| effects.draw(canvas, &shot));
                });
                if grid.roll != (0, 0) {
                    self.roll(canvas);
                }
            }
            if let Some(hud) = view.hud {
                hud.draw(canvas, &shot, &bars);
            }
        });
        (self.bitmaps, self.strides) = (bitmaps, strides);
    }

    fn draw_board(&mut self, canvas: &mut Canvas, shot: &Shot, view: &View) {
        self.draw_unlit(canvas, shot, view);
        lights::draw(canvas, shot, view.banded_light);
        if view.placed.is_none() {
            guides::point_to_food(canvas, shot);
        }
        if view.coordinates {
            guides::rulers(canvas, shot);
        }
    }

    /// All that lies on the board, before darkness falls on it.
    fn draw_unlit(&mut self, canvas: &mut Canvas, shot: &Shot, view: &View) {
        self.art.ground.draw(canvas, shot);
        let [under, over] = [true, false].map(|is_under| marks::Layer::new(shot, is_under));
        if under.needs_ground() || over.needs_ground() {
            self.bare.resize(canvas.width(), canvas.height());
            self.bare.clipped(canvas.clip(), |bare| bare.blit(canvas, 0, 0));
        }
        under.draw(canvas, shot, &mut self.art.ground, &self.bare);
        // A ghost on a map of another size is in another room.
        let size = |frame: &Frame| (frame.width, frame.height);
        if let Some(ghost) = view.ghost.filter(|ghost| size(ghost) == size(shot.frame)) {
            self.draw_ghost(canvas, shot, ghost);
        }
        let (statues, stones) = statues::find(shot);
        self.art.items.draw(canvas, shot, &stones);
        statues.into_iter().for_each(|statue| self.art.snakes.draw_statue(canvas, shot, statue));
        self.art.snakes.draw(canvas, shot);
        over.draw(canvas, shot, &mut self.art.ground, &self.bare);
    }

    /// Shifts the board's picture; what leaves by one side comes back by the other.
    fn roll(&mut self, canvas: &mut Canvas) {
        let Grid { window, roll: (right, down), .. } = self.grid;
        self.spare.resize(window.w as usize, window.h as usize);
        self.spare.blit(canvas, -window.x, -window.y);
        canvas.clipped(window, |canvas| {
            for x in [right - window.w, right] {
                for y in [down - window.h, down] {
                    canvas.blit(&self.spare, window.x + x, window.y + y);
                }
            }
        });
    }

    /// Draws it solid and then fades it as a whole, so that its parts do not show through it.
    fn draw_ghost(&mut self, canvas: &mut Canvas, shot: &Shot, ghost: &Frame) {
        const OPACITY: u8 = 90;
        let rect = canvas.clip();
        let under = &mut self.spare;
        under.resize(rect.w as usize, rect.h as usize);
        under.blit(canvas, -rect.x, -rect.y);
        // A ghost whose game is over must not repeat its last step.
        let glide = if ghost.tick < shot.frame.tick { 1.0 } else { shot.glide };
        self.art.snakes.draw_ghosts(
            canvas,
            &Shot { frame: ghost, glide, strides: &[], ..*shot },
            shot.frame,
        );
        canvas.for_rows(rect, |_, y, row| {
            for (pixel, &under) in row.iter_mut().zip(under.row(0, y - rect.y, rect.w)) {
                *pixel = blend(under, *pixel, OPACITY);
            }
        });
    }

    /// The cell under a pixel of the latest picture.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<Cell> {
        self.grid.cell_at(x, y)
    }

    /// Where the board shows in the latest picture.
    pub fn board_rect(&self) -> Rect {
        self.grid.window
    }

    /// The side of a cell in the latest picture, in pixels.
    pub fn cell_size(&self) -> i32 {
        self.grid.cell
    }

    /// Where a cell lies in the latest picture, which may be outside [`Self::board_rect`].
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.grid.rolled(self.grid.rect(cell))
    }
}

fn zoom(area: Rect) -> f32 {
    (area.w as f32 / 1100.0).min(area.h as f32 / 720.0).max(LEAST_ZOOM)
}

/// The smallest area, no narrower than `width`, that shows the HUD and cells of this side.
pub(super) fn area_for(frame: &Frame, cell: i32, width: i32) -> Rect {
    let (columns, rows) = (i32::from(frame.width), i32::from(frame.height));
    let mut area = Rect::new(0, 0, width.max(columns * cell), rows * cell);
    // The bars and margins grow with the area, though more slowly.
    loop {
        let margin = Grid::margin(zoom(area));
        let room =
            hud::Bars::new(area, zoom(area), Some(frame), false).between.inset(margin, margin);
        match ((columns * cell - room.w).max(0), (rows * cell - room.h).max(0)) {
            (0, 0) => return area,
            (wider, taller) => (area.w, area.h) = (area.w + wider, area.h + taller),
        }
    }
}

/// From 0 to 1 as `t` goes from 0 to 1, gently at both ends.
fn smooth(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Randomness for looks alone: from 0 up to 1, and the same for the same seed and index.
fn scatter(seed: u32, index: u32) -> f32 {
    let mut bits = seed.wrapping_mul(0x9e37_79b1) ^ index.wrapping_add(1).wrapping_mul(0x85eb_ca6b);
    for factor in [0x7feb_352d, 0x846c_a68b] {
        bits = (bits ^ bits >> 15).wrapping_mul(factor);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

fn vector(dir: Dir) -> (f32, f32) {
    let (dx, dy) = dir.delta();
    (dx as f32, dy as f32)
}
