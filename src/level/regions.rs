//! Which parts of a map are connected, by the game's own rules of movement.

use super::grid::index;
use crate::engine::{Cell, Dir, Map, Rules, Tile, World, limits};

/// A set of cells that a snake can travel between.
pub struct Region {
    /// The first of its cells to be found.
    pub cell: Cell,
    pub cells: u64,
}

pub struct Regions {
    pub world: World,
    /// Those that hold a player come first.
    all: Vec<Region>,
    /// How many hold a player.
    inhabited: usize,
    region_of: Vec<Option<usize>>,
    width: usize,
}

impl Regions {
    /// `map` must have a start.
    pub fn of(map: &Map, rules: Rules) -> Self {
        let players = &map.starts[..map.starts.len().min(limits::PLAYERS)];
        let mut regions = Self {
            world: World::new(map, rules, 0, players.len() as u8),
            all: Vec::new(),
            inhabited: 0,
            region_of: vec![None; map.tiles.len()],
            width: map.width.into(),
        };
        players.iter().for_each(|start| regions.explore(start.cell));
        regions.inhabited = regions.all.len();
        for (cell, &tile) in regions.world.board().cells().zip(&map.tiles) {
            if tile == Tile::Floor {
                regions.explore(cell);
            }
        }
        regions
    }

    /// The regions that no player can enter.
    pub fn sealed(&self) -> &[Region] {
        &self.all[self.inhabited..]
    }

    pub fn is_reachable(&self, cell: Cell) -> bool {
        self.region_of[index(self.width, cell)].is_some_and(|region| region < self.inhabited)
    }

    pub fn reachable_cells(&self) -> u64 {
        self.all[..self.inhabited].iter().map(|region| region.cells).sum()
    }

    /// Where a head at `from` lands, unless it hits a wall or the edge.
    pub fn step(&self, from: Cell, dir: Dir) -> Option<Cell> {
        let board = self.world.board();
        board.step(from, dir).filter(|&next| board.tile(next) != Tile::Wall)
    }

    fn explore(&mut self, first: Cell) {
        let (mut frontier, mut cells) = (vec![first], 0);
        while let Some(cell) = frontier.pop() {
            let region = &mut self.region_of[index(self.width, cell)];
            if region.is_none() {
                *region = Some(self.all.len());
                cells += 1;
                frontier.extend(Dir::ALL.into_iter().filter_map(|dir| self.step(cell, dir)));
            }
        }
        if cells > 0 {
            self.all.push(Region { cell: first, cells });
        }
    }
}
