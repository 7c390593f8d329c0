//! Puts snakes on the board other than by a step: adding, respawning, teleporting and reversing
//! them. None of these causes a collision or eats an item.

use super::{Snake, hash_snake};
use crate::engine::body::Body;
use crate::engine::{Cell, Dir, LimitError, SnakeId, Start, World, limits};

impl World {
    /// Adds the players. All heads are placed before any body, so that no body covers another
    /// player's start.
    pub(in crate::engine) fn add_players(&mut self, starts: &[Start]) {
        for &start in starts {
            self.add_head(start, self.rules.length);
        }
        for id in 1..=starts.len() as SnakeId {
            self.lay_at_start(id);
        }
    }

    pub fn add_snake(&mut self, start: Start, length: u64) -> Result<SnakeId, LimitError> {
        self.check_living_limit()?;
        if length > limits::LENGTH as u64 {
            return Err(LimitError::Length);
        }
        if self.snakes.len() >= limits::SNAKES {
            return Err(LimitError::Snakes);
        }
        let id = self.add_head(start, length as u32);
        self.lay_at_start(id);
        self.check_length(id)?;
        Ok(id)
    }

    fn add_head(&mut self, start: Start, start_length: u32) -> SnakeId {
        let id = self.snakes.len() as SnakeId + 1;
        let snake = Snake {
            id,
            body: Body::new([start.cell].into_iter()),
            dir: start.dir,
            last_move: start.dir,
            growth: 0,
            score: 0,
            eaten: 0,
            color: None,
            skin: Default::default(),
            death: None,
            placements: 0,
            steps: 0,
            is_on_board: true,
            start,
            start_length,
        };
        self.board.add_segment(start.cell, snake.tag(0));
        self.snakes.push(snake);
        self.on_board.push(id);
        self.segments += 1;
        id
    }

    /// Lays a snake out at its start. The body extends straight back as far as the floor is free,
    /// and the rest of its length becomes pending growth.
    fn lay_at_start(&mut self, id: SnakeId) {
        self.lay(id, self.snake(id).start_length);
    }

    fn lay(&mut self, id: SnakeId, length: u32) {
        let start = self.snake(id).start;
        // Shrink it to its head first, so that its old body does not block the new one.
        self.place(id, Body::new([start.cell].into_iter()), start.dir);
        let behind = |cell: &Cell| {
            let (x, y) = cell.toward(start.dir.opposite());
            self.board.cell(x, y).filter(|&cell| self.board.is_free(cell))
        };
        let cells: Vec<Cell> =
            std::iter::successors(Some(start.cell), behind).take(length as usize).collect();
        self.snake_mut(id).growth = i64::from(length) - cells.len() as i64;
        self.place(id, Body::new(cells.into_iter()), start.dir);
    }

    /// Moves the living players to their starts on a new, empty board. Snakes that mods added
    /// become dead, without a call to `on_death`.
    pub(in crate::engine) fn move_to_starts(&mut self, starts: &[Start]) {
        let players = usize::from(self.players);
        let mut lengths = Vec::new();
        self.on_board = Vec::new();
        self.off_board_hash = 0;
        self.segments = self.snakes.len();
        self.work += 8 * self.snakes.len() as u64;
        for (index, snake) in self.snakes.iter_mut().enumerate() {
            let length = (snake.body.len() as i64 + snake.growth).min(limits::LENGTH as i64);
            let start = starts[if index < players { index } else { 0 }];
            snake.start = start;
            snake.body = Body::new([start.cell].into_iter());
            snake.placements += 1;
            snake.is_on_board = index < players && snake.is_alive();
            if snake.is_on_board {
                self.board.add_segment(start.cell, snake.tag(0));
                self.on_board.push(snake.id);
                lengths.push((snake.id, length as u32));
            } else {
                snake.death.get_or_insert((self.tick, Default::default()));
                self.off_board_hash = self.off_board_hash.wrapping_add(hash_snake(snake));
            }
        }
        for (id, length) in lengths {
            self.lay(id, length);
        }
    }

    pub fn respawn(&mut self, id: SnakeId) -> Result<(), LimitError> {
        if !self.snake(id).is_alive() {
            self.check_living_limit()?;
        }
        if !self.snake(id).is_on_board {
            self.off_board_hash = self.off_board_hash.wrapping_sub(hash_snake(self.snake(id)));
            self.on_board.insert(self.on_board.partition_point(|&other| other < id), id);
            self.snake_mut(id).is_on_board = true;
            self.add_to_board(id);
        }
        self.snake_mut(id).death = None;
        self.lay_at_start(id);
        self.check_length(id)
    }

    /// Replaces a snake's body. `cells` runs from head to tail, and must not be empty.
    pub fn set_body(&mut self, id: SnakeId, cells: Vec<Cell>, dir: Dir) -> Result<(), LimitError> {
        self.place(id, Body::new(cells.into_iter()), dir);
        self.check_length(id)
    }

    pub fn reverse(&mut self, id: SnakeId) {
        let snake = self.snake(id);
        let tail = snake.cells()[snake.body.len() - 1];
        let dir = match snake.cells().iter().rev().find(|&&cell| cell != tail) {
            Some(&next) => self.heading_between(next, tail),
            None => snake.last_move.opposite(),
        };
        self.place(id, Body::new(snake.cells().iter().rev().copied()), dir);
    }

    /// Returns the direction from one segment to the next, even across an edge, a portal or a gap.
    fn heading_between(&self, from: Cell, to: Cell) -> Dir {
        let is_adjacent = |&dir: &Dir| from.toward(dir) == (to.x.into(), to.y.into());
        let leads_back =
            |&dir: &Dir| self.board.step_wrapping(to, dir.opposite(), true) == Some(from);
        let leads_forward = |&dir: &Dir| self.board.step_wrapping(from, dir, true) == Some(to);
        let dirs = || Dir::ALL.into_iter();
        let connected = dirs()
            .find(is_adjacent)
            .or_else(|| dirs().find(leads_back))
            .or_else(|| dirs().find(leads_forward));
        if let Some(dir) = connected {
            return dir;
        }
        // There is a gap between the two, so take the axis along which they are further apart.
        let (dx, dy) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
        if dx.abs() >= dy.abs() {
            if dx < 0 { Dir::Left } else { Dir::Right }
        } else if dy < 0 {
            Dir::Up
        } else {
            Dir::Down
        }
    }

    pub fn teleport(&mut self, id: SnakeId, cell: Cell) {
        let snake = self.snake(id);
        if snake.is_on_board {
            let head = snake.head();
            let tag = snake.tag(0);
            self.board.remove_segment(head, tag);
            self.board.add_segment(cell, tag);
        }
        self.edit(id, |snake| {
            snake.body.move_head(cell);
            snake.placements += 1;
        });
        self.invalidate_reach_for(id);
    }

    fn place(&mut self, id: SnakeId, body: Body, dir: Dir) {
        self.remove_from_board(id);
        self.work += (self.snake(id).body.len() + body.len()) as u64;
        self.segments = self.segments - self.snake(id).body.len() + body.len();
        self.edit(id, |snake| {
            snake.body = body;
            snake.dir = dir;
            snake.last_move = dir;
            snake.placements += 1;
        });
        self.add_to_board(id);
        self.invalidate_reach_for(id);
    }

    fn check_living_limit(&mut self) -> Result<(), LimitError> {
        self.work += self.on_board.len() as u64;
        let living = self.on_board.iter().filter(|&&id| self.snake(id).is_alive()).count();
        if living < limits::LIVING_SNAKES { Ok(()) } else { Err(LimitError::LivingSnakes) }
    }
}
