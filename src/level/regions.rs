//! Finds the connected regions of a map, using the engine's own rules of movement.

use super::grid::index;
use crate::engine::{Cell, Dir, Map, Rules, Tile, World, limits};

/// A set of cells that are all connected to each other.
pub struct Region {
    /// The first cell that was found in it, for error messages to point at.
    pub cell: Cell,
    pub cells: u64,
}

pub struct Regions {
    pub world: World,
    /// All regions. Those that contain a player's start come first.
    all: Vec<Region>,
    /// How many regions contain a player's start.
    inhabited: usize,
    region_of: Vec<Option<usize>>,
    width: usize,
}

impl Regions {
    /// Finds the regions of a map, which must have at least one start.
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

    /// Returns the regions that no player can enter.
    pub fn sealed(&self) -> &[Region] {
        &self.all[self.inhabited..]
    }

    pub fn is_reachable(&self, cell: Cell) -> bool {
        self.region_of[index(self.width, cell)].is_some_and(|region| region < self.inhabited)
    }

    pub fn reachable_cells(&self) -> u64 {
        self.all[..self.inhabited].iter().map(|region| region.cells).sum()
    }

    /// Returns the cell on which a head at `from` lands, or `None` if it hits a wall or the edge.
    pub fn step(&self, from: Cell, dir: Dir) -> Option<Cell> {
        let board = self.world.board();
        board.step(from, dir).filter(|&next| board.tile(next) != Tile::Wall)
    }

    fn explore(&mut self, first: Cell) {
        let mut frontier = vec![first];
        let mut cells = 0;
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
