//! Puts snakes on the board other than by a step: adding, respawning, teleporting and reversing
//! them. None of these causes a collision or eats an item.

use super::Snake;
use crate::engine::body::Body;
use crate::engine::{Cell, Dir, LimitError, SnakeId, Start, World, hash, limits};

impl World {
    /// Adds the players. All heads are placed before any body, so that no body covers another
    /// player's start.
    pub(in crate::engine) fn add_players(&mut self, starts: &[Start]) {
        starts.iter().for_each(|&start| _ = self.add_head(start, self.rules.length));
        (1..=starts.len() as SnakeId).for_each(|id| self.lay_at_start(id));
    }

    pub fn add_snake(&mut self, start: Start, length: u64) -> Result<SnakeId, LimitError> {
        self.check_room_to_live()?;
        if length > limits::LENGTH as u64 {
            return Err(LimitError::Length);
        }
        if self.snakes.len() >= limits::SNAKES {
            return Err(LimitError::Snakes);
        }
        let id = self.add_head(start, length as u32);
        self.lay_at_start(id);
        self.check_length(id).map(|()| id)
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
        let (players, mut lengths) = (usize::from(self.players), Vec::new());
        (self.on_board, self.off_board_hash, self.segments) = (Vec::new(), 0, self.snakes.len());
        self.work += 8 * self.snakes.len() as u64;
        for (index, snake) in self.snakes.iter_mut().enumerate() {
            let length = (snake.body.len() as i64 + snake.growth).min(limits::LENGTH as i64);
            let start = starts[if index < players { index } else { 0 }];
            (snake.start, snake.body) = (start, Body::new([start.cell].into_iter()));
            snake.placements += 1;
            snake.is_on_board = index < players && snake.is_alive();
            if snake.is_on_board {
                self.board.add_segment(start.cell, snake.tag(0));
                self.on_board.push(snake.id);
                lengths.push((snake.id, length as u32));
            } else {
                snake.death.get_or_insert((self.tick, Default::default()));
                self.off_board_hash = self.off_board_hash.wrapping_add(hash::of_snake(snake));
            }
        }
        lengths.into_iter().for_each(|(id, length)| self.lay(id, length));
    }

    pub fn respawn(&mut self, id: SnakeId) -> Result<(), LimitError> {
        if !self.snake(id).is_alive() {
            self.check_room_to_live()?;
        }
        if !self.snake(id).is_on_board {
            self.off_board_hash = self.off_board_hash.wrapping_sub(hash::of_snake(self.snake(id)));
            self.on_board.insert(self.on_board.partition_point(|&other| other < id), id);
            self.snake_mut(id).is_on_board = true;
            self.put_down(id);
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
        let tail = snake.body.tail();
        let dir = match snake.cells().iter().rev().find(|&&cell| cell != tail) {
            Some(&next) => self.heading_between(next, tail),
            None => snake.last_move.opposite(),
        };
        self.place(id, Body::new(snake.cells().iter().rev().copied()), dir);
    }

    /// Returns the direction from one segment to the next, even across an edge, a portal or a gap.
    fn heading_between(&self, from: Cell, to: Cell) -> Dir {
        let find = |leads: &dyn Fn(Dir) -> bool| Dir::ALL.into_iter().find(|&dir| leads(dir));
        let (dx, dy) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
        find(&|dir| from.toward(dir) == (to.x.into(), to.y.into()))
            .or_else(|| {
                find(&|dir| self.board.step_wrapping(to, dir.opposite(), true) == Some(from))
            })
            .or_else(|| find(&|dir| self.board.step_wrapping(from, dir, true) == Some(to)))
            .unwrap_or(match dx.abs() >= dy.abs() {
                true if dx < 0 => Dir::Left,
                true => Dir::Right,
                false if dy < 0 => Dir::Up,
                false => Dir::Down,
            })
    }

    pub fn teleport(&mut self, id: SnakeId, cell: Cell) {
        let snake = self.snake(id);
        if snake.is_on_board {
            let (head, tag) = (snake.head(), snake.tag(0));
            self.board.remove_segment(head, tag);
            self.board.add_segment(cell, tag);
        }
        self.edit(id, |snake| {
            snake.body.move_head(cell);
            snake.placements += 1;
        });
        self.head_has_jumped(id);
    }

    fn place(&mut self, id: SnakeId, body: Body, dir: Dir) {
        self.pick_up(id);
        self.work += (self.snake(id).body.len() + body.len()) as u64;
        self.segments = self.segments - self.snake(id).body.len() + body.len();
        self.edit(id, |snake| {
            (snake.body, snake.dir, snake.last_move) = (body, dir, dir);
            snake.placements += 1;
        });
        self.put_down(id);
        self.head_has_jumped(id);
    }

    fn check_room_to_live(&mut self) -> Result<(), LimitError> {
        self.work += self.on_board.len() as u64;
        let living = self.on_board.iter().filter(|&&id| self.snake(id).is_alive()).count();
        if living < limits::LIVING_SNAKES { Ok(()) } else { Err(LimitError::LivingSnakes) }
    }
}
