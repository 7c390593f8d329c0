//! Builds frames for tests.

use crate::engine::{Cell, Dir, Tile};
use crate::frame::{Frame, ItemView, Motion, SnakeView};
use crate::runner::testing::TestGame;

use std::sync::Arc;

/// Plays a game with these moves, and returns all its frames.
pub fn played(scene: TestGame, moves: &str) -> Vec<Frame> {
    scene.play(moves).frames()
}

/// Returns a frame of open floor with no snakes.
pub fn board(width: u16, height: u16) -> Frame {
    let tiles = Arc::new(vec![Tile::Floor; usize::from(width) * usize::from(height)]);
    Frame { width, height, tiles, players: 1, interval_ms: 150, ..Frame::default() }
}

pub fn set_tile(frame: &mut Frame, (x, y): (u16, u16), tile: Tile) {
    let index = frame.index(Cell::new(x, y));
    Arc::make_mut(&mut frame.tiles)[index] = tile;
}

/// Returns player 1 just after a step along `dir`. The last of `cells` is the one that its tail
/// vacated.
pub fn snake(cells: impl IntoIterator<Item = (u16, u16)>, dir: Dir) -> SnakeView {
    let mut body: std::collections::VecDeque<_> =
        cells.into_iter().map(|(x, y)| Cell::new(x, y)).collect();
    let motion = Motion { dir, stepped: true, left: body.pop_back() };
    SnakeView { motion, ..SnakeView::at_rest(1, body, dir) }
}

pub fn food(x: u16, y: u16) -> ItemView {
    ItemView::food(Cell::new(x, y))
}

/// Returns a snake that has taken `steps` along a loop through the whole board: back and forth
/// along the rows, and then up the first column. The board's height must be even.
pub fn touring(frame: &Frame, length: usize, steps: usize) -> SnakeView {
    let across = usize::from(frame.width) - 1;
    let height = usize::from(frame.height);
    let place = |step: usize| {
        let step = step % ((across + 1) * height);
        let (x, y) = match (step / across, step % across) {
            (y, _) if y >= height => (0, height - 1 - (step - across * height)),
            (y, along) if y % 2 == 0 => (1 + along, y),
            (y, along) => (across - along, y),
        };
        (x as u16, y as u16)
    };
    let head = place(steps + length);
    let (x, y) = place(steps + length - 1);
    let leads_to_head = |&dir: &Dir| Cell::new(x, y).toward(dir) == (head.0.into(), head.1.into());
    let dir = Dir::ALL.into_iter().find(leads_to_head).unwrap();
    snake((steps..=steps + length).rev().map(place), dir)
}
