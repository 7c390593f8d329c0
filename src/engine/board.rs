//! The grid of cells. It tracks what is on each cell, and which cells a player can reach.

use super::hash::{fold, of_cell};
use super::{Cell, Dir, ItemId, Map, SnakeId, Tile};

/// Identifies one segment of one snake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SegmentTag {
    pub snake: SnakeId,
    pub serial: u32,
}

/// The state of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct CellState {
    /// The XOR of the tags of all segments on this cell. When there is exactly one, this is its
    /// tag.
    tags: SegmentTag,
    segments: u32,
    tile: Tile,
    flags: u8,
}

const REACHABLE: u8 = 1;
/// Marks floor that was reachable at the start. Covering all such cells with snakes wins the game.
const ARENA: u8 = 2;
const HAS_ITEM: u8 = 4;
/// Duplicates what the tile says, so that whether a cell is free can be read from the flags alone.
const NOT_FLOOR: u8 = 8;
/// The flags that decide whether food may go on a cell. Of these, only `REACHABLE` may be set.
const FOOD_FLAGS: u8 = REACHABLE | HAS_ITEM | NOT_FLOOR;

impl CellState {
    fn of(tile: Tile) -> Self {
        let mut state = Self::default();
        state.set_tile(tile);
        state
    }

    fn set_tile(&mut self, tile: Tile) {
        self.tile = tile;
        self.set_flag(NOT_FLOOR, tile != Tile::Floor);
    }

    fn set_flag(&mut self, flag: u8, on: bool) {
        self.flags = if on { self.flags | flag } else { self.flags & !flag };
    }

    #[inline]
    fn is_free(&self) -> bool {
        self.segments == 0 && self.flags & (HAS_ITEM | NOT_FLOOR) == 0
    }

    /// Whether food may be placed here.
    #[inline]
    fn is_eligible(&self) -> bool {
        self.is_free() && self.flags & REACHABLE != 0
    }

    #[inline]
    fn is_uncovered_arena(&self) -> bool {
        self.segments == 0 && self.flags & ARENA != 0
    }

    #[inline]
    fn toggle(&mut self, tag: SegmentTag) {
        self.tags.snake ^= tag.snake;
        self.tags.serial ^= tag.serial;
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    width: u16,
    height: u16,
    wrap: bool,
    states: Vec<CellState>,
    items: Vec<ItemId>,
    /// The two ends of each pair of portals, indexed by its digit.
    portals: [Vec<Cell>; 10],
    tiles_hash: u64,
    /// For each row, the number of cells that are eligible for food: free and reachable. With these
    /// counts the nth such cell can be found without scanning the whole board.
    eligible: Vec<u32>,
    reach_is_stale: bool,
    /// Whether reachability went stale in the current tick. A script is charged instructions for
    /// recomputing it only then. Otherwise the charge would depend on whether a bot had already
    /// recomputed it between two ticks, and a replay runs without its bots.
    should_charge_reach: bool,
    has_arena: bool,
    /// How many `ARENA` cells have no snake on them.
    uncovered_arena: u32,
}

impl Board {
    pub fn new(map: &Map, wrap: bool) -> Self {
        let mut board = Self {
            width: map.width,
            height: map.height,
            wrap,
            states: map.tiles.iter().map(|&tile| CellState::of(tile)).collect(),
            items: vec![0; map.tiles.len()],
            portals: Default::default(),
            tiles_hash: 0,
            eligible: vec![0; map.height.into()],
            reach_is_stale: true,
            should_charge_reach: true,
            has_arena: false,
            uncovered_arena: 0,
        };
        board.tiles_hash = board.hash_all_tiles();
        for (cell, &tile) in board.cells().zip(&map.tiles) {
            if let Tile::Portal(digit) = tile {
                board.portals[usize::from(digit)].push(cell);
            }
        }
        board
    }

    pub fn size(&self) -> (u16, u16) {
        (self.width, self.height)
    }

    pub fn area(&self) -> usize {
        self.states.len()
    }

    pub fn wraps(&self) -> bool {
        self.wrap
    }

    pub fn tiles_hash(&self) -> u64 {
        self.tiles_hash
    }

    /// Returns every cell, row by row from the top left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    #[inline(always)]
    pub fn cell(&self, x: i64, y: i64) -> Option<Cell> {
        // A negative number becomes a huge one.
        let inside = (x as u64) < self.width.into() && (y as u64) < self.height.into();
        if inside { Some(Cell { x: x as u16, y: y as u16 }) } else { None }
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    #[inline(always)]
    fn state(&self, cell: Cell) -> &CellState {
        &self.states[self.index(cell)]
    }

    #[inline(always)]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.state(cell).tile
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.state(cell).is_free()
    }

    #[inline]
    pub fn item_at(&self, cell: Cell) -> Option<ItemId> {
        (self.state(cell).flags & HAS_ITEM != 0).then(|| self.items[self.index(cell)])
    }

    #[inline(always)]
    pub fn segments_at(&self, cell: Cell) -> u32 {
        self.state(cell).segments
    }

    pub fn only_segment_at(&self, cell: Cell) -> Option<SegmentTag> {
        let state = self.state(cell);
        (state.segments == 1).then_some(state.tags)
    }

    /// Returns the cell on which a head lands after one step, following wrap-around and portals.
    /// Returns `None` at the edge of a board that does not wrap.
    #[inline(always)]
    pub fn step(&self, from: Cell, dir: Dir) -> Option<Cell> {
        self.step_wrapping(from, dir, self.wrap)
    }

    #[inline(always)]
    pub fn step_wrapping(&self, from: Cell, dir: Dir, wrap: bool) -> Option<Cell> {
        let (x, y) = from.toward(dir);
        match self.cell(x, y) {
            Some(next) if !matches!(self.tile(next), Tile::Portal(_)) => Some(next),
            _ => self.cross_edge_or_portal(x, y, wrap),
        }
    }

    #[cold]
    fn cross_edge_or_portal(&self, x: i64, y: i64, wrap: bool) -> Option<Cell> {
        let next = match self.cell(x, y) {
            Some(next) => next,
            None if !wrap => return None,
            None => self.cell(x.rem_euclid(self.width.into()), y.rem_euclid(self.height.into()))?,
        };
        match self.tile(next) {
            Tile::Portal(digit) => {
                self.portals[usize::from(digit)].iter().copied().find(|&end| end != next)
            }
            _ => Some(next),
        }
    }

    /// Applies `change` to a cell, and keeps the counts of eligible and uncovered cells up to date.
    #[inline]
    fn edit(&mut self, cell: Cell, change: impl FnOnce(&mut CellState)) {
        let index = self.index(cell);
        let state = &mut self.states[index];
        let before = *state;
        change(state);
        let eligible = &mut self.eligible[usize::from(cell.y)];
        *eligible = *eligible + u32::from(state.is_eligible()) - u32::from(before.is_eligible());
        self.uncovered_arena += u32::from(state.is_uncovered_arena());
        self.uncovered_arena -= u32::from(before.is_uncovered_arena());
    }

    // `add_segment` and `remove_segment` do the work of `edit` by hand, for speed: both run in
    // every tick.
    #[inline(always)]
    pub(super) fn add_segment(&mut self, cell: Cell, tag: SegmentTag) {
        let index = self.index(cell);
        let state = &mut self.states[index];
        if state.segments == 0 {
            self.eligible[usize::from(cell.y)] -= u32::from(state.flags & FOOD_FLAGS == REACHABLE);
            self.uncovered_arena -= u32::from(state.flags & ARENA != 0);
        }
        state.segments += 1;
        state.toggle(tag);
    }

    #[inline(always)]
    pub(super) fn remove_segment(&mut self, cell: Cell, tag: SegmentTag) {
        let index = self.index(cell);
        let state = &mut self.states[index];
        state.segments -= 1;
        state.toggle(tag);
        if state.segments == 0 {
            self.eligible[usize::from(cell.y)] += u32::from(state.flags & FOOD_FLAGS == REACHABLE);
            self.uncovered_arena += u32::from(state.flags & ARENA != 0);
        }
    }

    pub(super) fn set_item(&mut self, cell: Cell, item: Option<ItemId>) {
        let index = self.index(cell);
        self.items[index] = item.unwrap_or(0);
        self.edit(cell, |state| state.set_flag(HAS_ITEM, item.is_some()));
    }

    /// Turns floor into wall, or wall into floor. Returns whether the tile changed.
    pub(super) fn set_wall(&mut self, cell: Cell, on: bool) -> bool {
        let (old, new) = if on { (Tile::Floor, Tile::Wall) } else { (Tile::Wall, Tile::Floor) };
        if self.tile(cell) != old {
            return false;
        }
        self.edit(cell, |state| state.set_tile(new));
        let change = hash_tile(cell, new).wrapping_sub(hash_tile(cell, old));
        self.tiles_hash = self.tiles_hash.wrapping_add(change);
        self.invalidate_reach();
        true
    }

    pub(super) fn set_wrap(&mut self, wrap: bool) {
        if std::mem::replace(&mut self.wrap, wrap) != wrap {
            self.invalidate_reach();
        }
    }

    fn hash_all_tiles(&self) -> u64 {
        self.cells().map(|cell| hash_tile(cell, self.tile(cell))).fold(0, u64::wrapping_add)
    }

    pub(super) fn invalidate_reach(&mut self) {
        self.reach_is_stale = true;
        self.should_charge_reach = true;
    }

    /// Returns whether recomputing reachability is to be charged to a script, and clears that flag.
    #[inline]
    pub(super) fn take_reach_charge(&mut self) -> bool {
        std::mem::take(&mut self.should_charge_reach)
    }

    pub(super) fn reach_is_stale(&self) -> bool {
        self.reach_is_stale
    }

    /// Recomputes which cells are reachable, by a flood fill from `heads` that ignores snakes and
    /// items.
    pub(super) fn find_reach(&mut self, heads: &[Cell]) {
        self.states.iter_mut().for_each(|state| state.flags &= !REACHABLE);
        self.eligible.fill(0);
        let mut frontier = heads.to_vec();
        for &head in heads {
            self.edit(head, |state| state.flags |= REACHABLE);
        }
        while let Some(cell) = frontier.pop() {
            for dir in Dir::ALL {
                let Some(next) = self.step(cell, dir) else { continue };
                let state = self.state(next);
                if state.flags & REACHABLE == 0 && state.tile != Tile::Wall {
                    self.edit(next, |state| state.flags |= REACHABLE);
                    frontier.push(next);
                }
            }
        }
        self.reach_is_stale = false;
    }

    pub(super) fn is_eligible(&self, cell: Cell) -> bool {
        self.state(cell).is_eligible()
    }

    pub(super) fn eligible_count(&self) -> u32 {
        self.eligible.iter().sum()
    }

    pub(super) fn has_eligible(&self) -> bool {
        self.eligible.iter().any(|&count| count > 0)
    }

    /// Returns the free, reachable cell that has `skip` others before it, counting row by row.
    pub(super) fn nth_eligible(&self, mut skip: u32) -> Option<Cell> {
        for (y, &count) in (0..).zip(&self.eligible) {
            if skip < count {
                let row = (0..self.width).map(|x| Cell::new(x, y));
                return row.filter(|&cell| self.is_eligible(cell)).nth(skip as usize);
            }
            skip -= count;
        }
        None
    }

    /// Marks the floor that is reachable now as the arena, which the snakes must cover to win.
    pub(super) fn fix_arena(&mut self) {
        for cell in self.cells() {
            let state = self.state(cell);
            if state.flags & REACHABLE != 0 && state.tile == Tile::Floor {
                self.edit(cell, |state| state.flags |= ARENA);
                self.has_arena = true;
            }
        }
    }

    /// Whether snakes cover the whole arena, which wins the game.
    #[inline]
    pub(super) fn is_covered(&self) -> bool {
        self.uncovered_arena == 0 && self.has_arena
    }

    #[cfg(test)]
    pub fn assert_consistent(
        &self,
        segments: impl Iterator<Item = (Cell, SegmentTag)>,
        items: impl Iterator<Item = (Cell, ItemId)>,
        heads: &[Cell],
    ) {
        let mut fresh = self.clone();
        let emptied =
            |old: &CellState| CellState { flags: old.flags & !HAS_ITEM, ..CellState::of(old.tile) };
        fresh.states = self.states.iter().map(emptied).collect();
        fresh.items.fill(0);
        fresh.uncovered_arena =
            fresh.states.iter().filter(|s| s.is_uncovered_arena()).count() as u32;
        fresh.find_reach(heads);
        segments.for_each(|(cell, tag)| fresh.add_segment(cell, tag));
        items.for_each(|(cell, id)| fresh.set_item(cell, Some(id)));
        let mut kept = self.clone();
        if kept.reach_is_stale {
            kept.find_reach(heads);
        }
        assert_eq!((kept.states, kept.items), (fresh.states, fresh.items));
        assert_eq!((kept.eligible, kept.uncovered_arena), (fresh.eligible, fresh.uncovered_arena));
        assert_eq!(self.tiles_hash, self.hash_all_tiles());
    }
}

fn hash_tile(cell: Cell, tile: Tile) -> u64 {
    match tile {
        Tile::Floor => 0,
        Tile::Wall => of_cell(cell),
        Tile::Portal(digit) => fold(digit.into(), &[of_cell(cell)]),
    }
}
