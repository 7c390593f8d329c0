//! Renders the map with the game's own renderer. The image is cached, and a stroke redraws only the
//! area that it changed.

use super::checker::Checker;
use super::document::Document;
use super::map_buffer::{MapBuffer, is_portal, is_start};
use super::marks::Marks;
use super::viewport::Viewport;
use crate::engine::{Cell, Map, Tile, limits};
use crate::frame::{Frame, ItemView, Palette, SnakeView};
use crate::level::grid::{FLOOR, FOOD, WALL};
use crate::render::{
    Canvas, Face, Image, Rect, Scene, Style, Theme, View, food_glows, start_frame,
};
use crate::ui::Ui;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The image is redrawn in squares of this many pixels, or whole if more than `MAX_PATCHES` are
/// dirty.
const PATCH: i32 = 64;
const MAX_PATCHES: usize = 48;

#[derive(Default)]
pub struct BoardImage {
    scene: Scene,
    frame: Frame,
    /// The size of the image.
    bounds: Rect,
    /// The squares that make up the image, by the y and x of their top left.
    patches: BTreeMap<(i32, i32), Arc<Image>>,
    /// The board's rectangle, the theme, the palette and the revision of the marks that the cached
    /// image was drawn with.
    drawn_as: (Rect, &'static str, Palette, u32),
    unreachable: Arc<Vec<bool>>,
}

impl BoardImage {
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        viewport: &Viewport,
        checker: &Checker,
    ) {
        let Checker { unreachable, marks, .. } = checker;
        let Rect { x, y, w, h } = viewport.area;
        let bounds = Rect::new(0, 0, w, h);
        let board = viewport.board().offset(-x, -y);
        let drawn_as = (board, ui.theme.name, document.level().palette, marks.revision);
        let changes = self.update_frame(document);
        let is_cache_valid =
            self.drawn_as == drawn_as && self.bounds == bounds && self.unreachable == *unreachable;
        self.unreachable = unreachable.clone();
        self.drawn_as = drawn_as;
        self.bounds = bounds;
        let patches = match changes {
            Some(changes) if is_cache_valid => patches(&changes, &document.map, board, bounds),
            _ => None,
        };
        self.frame.palette = drawn_as.2;
        let view = View { placed: Some(board), ..View::new(ui.theme) };
        if patches.is_none() {
            self.patches.clear();
        }
        let mut canvas = Canvas::default();
        for area in patches.unwrap_or(vec![bounds]) {
            let area = area.intersect(bounds);
            canvas.reset(w as usize, h as usize);
            canvas.clipped(area, |canvas| {
                self.scene.draw(canvas, bounds, &self.frame, &view);
                annotate(canvas, &document.map, &self.frame, unreachable, marks, board, ui.theme);
            });
            for top in (area.y..area.bottom()).step_by(PATCH as usize) {
                for left in (area.x..area.right()).step_by(PATCH as usize) {
                    let patch = Rect::new(left, top, PATCH, PATCH).intersect(bounds);
                    self.patches.insert((top, left), Arc::new(Image::of_part(&canvas, patch)));
                }
            }
        }
        for (&(top, left), patch) in &self.patches {
            ui.canvas.blit(patch, x + left, y + top);
        }
    }

    /// Updates the frame from the document. Returns the cells that may look different, or `None` if
    /// everything must be redrawn.
    fn update_frame(&mut self, document: &mut Document) -> Option<Vec<usize>> {
        let changes = document.map.take_changes();
        let rules = document.level().rules;
        let map = &document.map;
        let frame = &mut self.frame;
        let food_glowed = food_glows(frame);
        let is_or_was_food =
            |&index: &usize| map.cells()[index] == FOOD || frame.items.contains_key(&(index as _));
        let has_food_changed = changes.iter().flatten().any(is_or_was_food);
        match &changes {
            Some(changes) => changes.iter().for_each(|&index| copy_cell(frame, map, index)),
            None => {
                let (width, height) = (map.width as u16, map.height as u16);
                let tiles = vec![Tile::Floor; map.cells().len()].into();
                let players = limits::PLAYERS as u8;
                *frame =
                    Frame { width, height, tiles, players, wrap: rules.wrap, ..Frame::default() };
                (0..map.cells().len()).for_each(|index| copy_cell(frame, map, index));
            }
        }
        let snakes = snakes(map, rules.length as usize);
        let has_moved = std::mem::replace(&mut frame.snakes, snakes) != frame.snakes;
        if has_moved || food_glows(frame) != food_glowed {
            return None;
        }
        let mut changes = changes?;
        if has_food_changed {
            // The snakes look towards the nearest food.
            let heads = frame.snakes.iter().map(|snake| snake.body[0]);
            changes.extend(heads.filter_map(|head| map.index((head.x.into(), head.y.into()))));
        }
        Some(changes)
    }
}

fn copy_cell(frame: &mut Frame, map: &MapBuffer, index: usize) {
    let c = map.cells()[index];
    Arc::make_mut(&mut frame.tiles)[index] = match c {
        WALL => Tile::Wall,
        _ if is_portal(c) => Tile::Portal(c - b'0'),
        _ => Tile::Floor,
    };
    if c == FOOD {
        frame.items.insert(index as _, ItemView::food(map.cell(index)));
    } else {
        frame.items.remove(&(index as _));
    }
}

/// Builds a snake for each start. Its body lies straight behind the start, as far as the floor is
/// free.
fn snakes(map: &MapBuffer, length: usize) -> Vec<SnakeView> {
    let starts = map.starts().take(limits::PLAYERS).collect();
    let mut snakes = start_frame(&Map { starts, ..Map::default() }).snakes;
    for snake in &mut snakes {
        let behind = |cell: &Cell| {
            let (x, y) = cell.toward(snake.motion.dir.opposite());
            let c = map.get((x as i32, y as i32))?;
            let is_free = c == FLOOR || c.is_ascii_alphabetic() && !is_start(c);
            if is_free { Some(Cell::new(x as u16, y as u16)) } else { None }
        };
        snake.body = std::iter::successors(Some(snake.body[0]), behind).take(length).collect();
    }
    snakes
}

/// Returns the squares to redraw, or `None` if there are too many. They cover each changed cell's
/// neighbours too, because walls join up and food glows.
fn patches(changes: &[usize], map: &MapBuffer, board: Rect, bounds: Rect) -> Option<Vec<Rect>> {
    let side = board.w / map.width;
    let mut patches = BTreeSet::new();
    for cell in changes.iter().map(|&index| map.cell(index)) {
        let (x, y) = (i32::from(cell.x) * side, i32::from(cell.y) * side);
        let near =
            Rect::new(board.x + x, board.y + y, side, side).inset(-side, -side).intersect(bounds);
        for y in near.y / PATCH..=near.bottom() / PATCH {
            patches.extend((near.x / PATCH..=near.right() / PATCH).map(|x| (x, y)));
        }
        if patches.len() > MAX_PATCHES {
            return None;
        }
    }
    Some(patches.into_iter().map(|(x, y)| Rect::new(x * PATCH, y * PATCH, PATCH, PATCH)).collect())
}

/// Draws what a game does not show: marks, unused starts, invalid characters and unreachable floor.
fn annotate(
    canvas: &mut Canvas,
    map: &MapBuffer,
    frame: &Frame,
    unreachable: &[bool],
    marks: &Marks,
    board: Rect,
    theme: &Theme,
) {
    let side = board.w / map.width;
    let shown = canvas.clip().intersect(board).offset(-board.x, -board.y);
    // A patch may lie entirely outside the board.
    if shown.w == 0 || shown.h == 0 {
        return;
    }
    let style = Style::new(Face::MonoBold, side as f32 * 0.6, theme.on_accent).centered();
    let is_player = |index| frame.snakes.iter().any(|snake| snake.body[0] == map.cell(index));
    let unreachable = if unreachable.len() == map.cells().len() { unreachable } else { &[] };
    for y in shown.y / side..(shown.bottom() + side - 1) / side {
        for x in shown.x / side..(shown.right() + side - 1) / side {
            let index = (y * map.width + x) as usize;
            let c = map.cells()[index];
            let rect = Rect::new(board.x + x * side, board.y + y * side, side, side);
            if c != WALL && unreachable.get(index) == Some(&true) {
                canvas.fill(rect, theme.danger.fade(0.14));
            }
            if matches!(c, FLOOR | WALL | FOOD) || is_portal(c) || is_start(c) && is_player(index) {
                continue;
            }
            if side >= 10 && marks.draw_art(canvas, rect, c) {
                continue;
            }
            let color =
                if c.is_ascii_alphabetic() && !is_start(c) { theme.accent } else { theme.danger };
            if side < 10 {
                canvas.fill(rect, color);
            } else {
                canvas.round_rect(rect.inset(side / 8, side / 8), side as f32 / 5.0, color);
                canvas.clipped(rect, |canvas| canvas.text(rect, &char::from(c).to_string(), style));
            }
        }
    }
}
