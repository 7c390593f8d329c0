//! Tests that look at pixels.

mod art;
mod board;
mod deaths;
mod figures;
mod motion;
mod overlays;
mod redraw;
mod snakes;
mod solids;

use super::*;
use crate::engine::{Color, Goal, Map, Shape, Start, Tile};
use crate::frame::{Drawing, GameEvent, ItemView, Light, Mark, SnakeView, Speech};
use crate::render::samples::{board, food, played, set_tile, snake, touring};
use crate::render::{Image, Rgba};
use crate::runner::testing::scene;
use std::collections::HashSet;
use std::sync::Arc;

const THEME: &Theme = &Theme::DARK;

/// A rendered image, and the scene that drew it.
struct Drawn {
    image: Image,
    scene: Scene,
}

impl Drawn {
    fn with(frame: &Frame, view: View) -> Self {
        let mut drawn = Self { image: Image::default(), scene: Scene::default() };
        drawn.then(frame, view);
        drawn
    }

    fn gliding(frame: &Frame, glide: f32) -> Self {
        Self::with(frame, View { glide, ..View::new(THEME) })
    }

    /// Draws another image with the same scene.
    fn then(&mut self, frame: &Frame, view: View) {
        let mut canvas = Canvas::new(640, 400);
        self.scene.draw(&mut canvas, Rect::new(0, 0, 640, 400), frame, &view);
        self.image = Image::of(&canvas);
    }

    fn of(frame: &Frame) -> Self {
        Self::gliding(frame, 1.0)
    }

    /// Returns the colour at a position that is given in cells.
    fn at(&self, x: f32, y: f32) -> Rgba {
        let (x, y) = self.scene.grid.point((x, y));
        self.image.pixel(x as i32, y as i32).unwrap()
    }

    fn is_floor(&self, x: f32, y: f32) -> bool {
        THEME.floor.contains(&self.at(x, y))
    }

    fn cell(&self, x: u16, y: u16) -> Vec<u32> {
        let rect = self.scene.grid.rect(Cell::new(x, y));
        (rect.y..rect.bottom()).flat_map(|y| self.image.row(rect.x, y, rect.w)).copied().collect()
    }

    /// Returns how many pixels are clearly different between two images.
    fn difference(&self, other: &Self) -> usize {
        let far = |(a, b): &(&u32, &u32)| {
            a != b && a.to_be_bytes().iter().zip(b.to_be_bytes()).any(|(a, b)| a.abs_diff(b) > 40)
        };
        let runs = self.image.pixels().chunks(64).zip(other.image.pixels().chunks(64));
        runs.filter(|(a, b)| a != b).map(|(a, b)| a.iter().zip(b).filter(far).count()).sum()
    }
}

fn with_snake(snake: SnakeView) -> Frame {
    Frame { snakes: vec![snake], ..board(16, 10) }
}

fn with_marks(frame: &Frame, marks: Vec<Mark>) -> Frame {
    Frame { drawing: Arc::new(Drawing { marks, ..Drawing::default() }), ..frame.clone() }
}

fn text(x: u16, y: u16, text: &str) -> Mark {
    Mark::Text { cell: Cell::new(x, y), text: text.into(), color: None }
}

fn rightward() -> Frame {
    with_snake(snake([(5, 2), (4, 2), (3, 2), (2, 2)], Dir::Right))
}
