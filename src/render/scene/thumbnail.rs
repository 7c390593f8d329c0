//! Draws thumbnails of levels.

use super::{BoardRenderer, DrawContext, Grid, Sprites};
use crate::engine::{Cell, Map, Start, Tile, limits};
use crate::frame::{Frame, ItemView, SnakeView};
use crate::render::canvas::Rows;
use crate::render::color::{blend, to_byte};
use crate::render::shapes::outside_round_rect;
use crate::render::{Canvas, Image, Rect, Theme, floats};
use std::sync::Arc;

/// Draws a map as large as fits, centred in `area`, in the palette of `theme`. The rest of `area`
/// is left untouched.
///
/// It takes a few milliseconds, so a screen that shows many thumbnails should cache them.
pub fn thumbnail(canvas: &mut Canvas, area: Rect, map: &Map, theme: &Theme) {
    frame_thumbnail(canvas, area, &Frame { palette: theme.palette, ..start_frame(map) }, theme);
}

/// Like [`thumbnail`], but for a frame. It uses the frame's palette, and includes the mods'
/// drawings but not their darkness.
pub fn frame_thumbnail(canvas: &mut Canvas, area: Rect, frame: &Frame, theme: &Theme) {
    let (columns, rows) = (f32::from(frame.width), f32::from(frame.height));
    if area.intersect(canvas.clip()).is_empty() || frame.tiles.is_empty() {
        return;
    }
    let fitted = (area.w as f32 / columns).min(area.h as f32 / rows);
    let side = |cells: f32| ((cells * fitted).round() as i32).max(1);

    // Cells must be a whole number of pixels, so draw the board larger and then scale it down.
    let cell = (fitted * 2.0).ceil() as usize;
    let mut large = Canvas::new(usize::from(frame.width) * cell, usize::from(frame.height) * cell);
    let grid = Grid {
        cell: cell as i32,
        board: large.bounds(),
        viewport: large.bounds(),
        ..Grid::default()
    };
    let theme = theme.in_palette(frame.palette);
    let sprites = &mut Sprites::default();
    sprites.renew(&frame.sprites, 0.0);
    // Scale text with the cells, so that it keeps its proportions.
    let zoom = grid.size() / 30.0;
    let ctx = DrawContext {
        frame,
        theme,
        sprites,
        grid,
        glide: 1.0,
        zoom,
        head_motions: &[],
        effects: None,
    };
    BoardRenderer::default().draw(&mut large, &ctx, None);
    let rect = area.centered(side(columns), side(rows));
    canvas.draw(rect, (rect, Image::of(&large)), shrink);
}

/// Returns an approximate first frame of a game on this map, without running the engine or any mod.
pub fn start_frame(map: &Map) -> Frame {
    let snake = |(start, id): (&Start, u32)| {
        let behind = |cell: &Cell| {
            let (x, y) = cell.toward(start.dir.opposite());
            let next = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
            let index = usize::from(next.y) * usize::from(map.width) + usize::from(next.x);
            (next.x < map.width && map.tiles.get(index) == Some(&Tile::Floor)).then_some(next)
        };
        let body = std::iter::successors(Some(start.cell), behind).take(3).collect();
        SnakeView::at_rest(id, body, start.dir)
    };
    Frame {
        width: map.width,
        height: map.height,
        players: limits::PLAYERS as u8,
        tiles: Arc::new(map.tiles.clone()),
        snakes: map.starts.iter().zip(1..).take(limits::PLAYERS).map(snake).collect(),
        items: (1..).zip(map.food.iter().copied().map(ItemView::food)).collect(),
        ..Frame::default()
    }
}

/// Scales `large` down into `rect` by averaging its pixels, and rounds the corners.
fn shrink(&(rect, ref large): &(Rect, Image), target: Rows) {
    let radius = rect.w.min(rect.h) as f32 * 0.04;
    // The range of source pixels along one axis that make up one target pixel. It is never empty,
    // since the source is larger.
    let span = |at: i32, from: usize, to: i32| {
        let edge = |at: i32| (at as u64 * from as u64 / to as u64) as i32;
        edge(at)..edge(at + 1)
    };
    target.for_each(|left, y, row| {
        let rows = span(y - rect.y, large.height(), rect.h);
        for (pixel, x) in row.iter_mut().zip(left..) {
            let columns = span(x - rect.x, large.width(), rect.w);
            let mut red = 0;
            let mut green = 0;
            let mut blue = 0;
            for y in rows.clone() {
                for &source in large.row(columns.start, y, columns.end - columns.start) {
                    red += source >> 16;
                    green += source >> 8 & 0xff;
                    blue += source & 0xff;
                }
            }
            let count = ((rows.end - rows.start) * (columns.end - columns.start)) as u32;
            let mean = (red / count) << 16 | (green / count) << 8 | (blue / count);
            let outside = outside_round_rect(rect, radius, floats::centers(x, y)).first();
            *pixel = blend(*pixel, mean, to_byte(0.5 - outside));
        }
    });
}
