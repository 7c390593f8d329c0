//! Snakes, and every way to change one.

use super::board::Tag;
use super::body::Body;
use super::hooks::Death;
use super::{Cell, Color, Dir, Limit, Note, SnakeId, Start, World, hash, limits};
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Debug)]
pub struct Snake {
    pub id: SnakeId,
    pub(super) body: Body,
    pub dir: Dir,
    pub(super) last_move: Dir,
    /// Below 0 only between a move and the end of its eating.
    pub(super) growth: i64,
    pub score: i64,
    pub eaten: u32,
    pub color: Option<Color>,
    /// The tick and the cause.
    pub(super) death: Option<(u32, Arc<str>)>,
    /// How often it has been put somewhere, other than by a step.
    pub placings: u64,
    pub steps: u32,
    is_on_board: bool,
    start: Start,
    start_length: u32,
}

impl Snake {
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    #[inline]
    pub fn head(&self) -> Cell {
        self.body.head()
    }

    /// Head first.
    pub fn cells(&self) -> &VecDeque<Cell> {
        self.body.cells()
    }

    #[inline]
    fn tag(&self, index: usize) -> Tag {
        Tag { snake: self.id, serial: self.body.serial(index) }
    }

    pub(super) fn tagged_cells(&self) -> impl Iterator<Item = (Cell, Tag)> {
        self.cells().iter().enumerate().map(|(index, &cell)| (cell, self.tag(index)))
    }
}

impl World {
    /// By id, the dead included.
    pub fn snakes(&self) -> &[Snake] {
        &self.snakes
    }

    /// The living, and those that died in the tick under way.
    pub fn snakes_on_board(&self) -> &[SnakeId] {
        &self.on_board
    }

    #[inline]
    pub fn snake(&self, id: SnakeId) -> &Snake {
        &self.snakes[id as usize - 1]
    }

    #[inline]
    pub(super) fn snake_mut(&mut self, id: SnakeId) -> &mut Snake {
        &mut self.snakes[id as usize - 1]
    }

    #[inline]
    pub(super) fn living_players(&self) -> impl Iterator<Item = &Snake> {
        self.snakes[..self.players.into()].iter().filter(|snake| snake.is_alive())
    }

    /// The lowest id on a cell, and its lowest segment there, counted from 1.
    pub fn snake_at(&mut self, cell: Cell) -> Option<(SnakeId, usize)> {
        if self.board.segments_at(cell) > 1 {
            let lengths = self.on_board.iter().map(|&id| self.snake(id).body.len() as u64);
            self.work += lengths.sum::<u64>() / 8;
        }
        self.on_board_at(cell, |_, _| true)
    }

    /// The first segment on a cell, by id and then from the head, that `counts`.
    pub(super) fn on_board_at(
        &self,
        cell: Cell,
        counts: impl Fn(SnakeId, usize) -> bool,
    ) -> Option<(SnakeId, usize)> {
        if self.board.segments_at(cell) == 0 {
            return None;
        }
        if let Some(tag) = self.board.only_segment_at(cell) {
            let segment = self.snake(tag.snake).body.index_of(tag.serial) + 1;
            return counts(tag.snake, segment).then_some((tag.snake, segment));
        }
        self.on_board.iter().find_map(|&id| {
            let mut segments = (1..).zip(self.snake(id).cells());
            let (segment, _) =
                segments.find(|&(segment, &at)| at == cell && counts(id, segment))?;
            Some((id, segment))
        })
    }

    /// Heads go down first, so that no body is laid over another player's start.
    pub(super) fn add_players(&mut self, starts: &[Start]) {
        starts.iter().for_each(|&start| _ = self.add_head(start, self.rules.length));
        (1..=starts.len() as SnakeId).for_each(|id| self.lay_at_start(id));
    }

    pub fn add_snake(&mut self, start: Start, length: u64) -> Result<SnakeId, Limit> {
        self.check_room_to_live()?;
        if length > limits::LENGTH as u64 {
            return Err(Limit::Length);
        }
        if self.snakes.len() >= limits::SNAKES {
            return Err(Limit::Snakes);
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
            death: None,
            placings: 0,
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

    /// The body goes straight behind the start as far as the floor is free; the rest is growth.
    fn lay_at_start(&mut self, id: SnakeId) {
        let Snake { start, start_length, .. } = *self.snake(id);
        // Its old body must not be in its own way.
        self.place(id, Body::new([start.cell].into_iter()), start.dir);
        let behind = |cell: &Cell| {
            let (x, y) = cell.toward(start.dir.opposite());
            self.board.cell(x, y).filter(|&cell| self.board.is_free(cell))
        };
        let cells: Vec<Cell> =
            std::iter::successors(Some(start.cell), behind).take(start_length as usize).collect();
        self.snake_mut(id).growth = i64::from(start_length) - cells.len() as i64;
        self.place(id, Body::new(cells.into_iter()), start.dir);
    }

    pub fn respawn(&mut self, id: SnakeId) -> Result<(), Limit> {
        if !self.snake(id).is_alive() {
            self.check_room_to_live()?;
        }
        if !self.snake(id).is_on_board {
            self.lifted_hash = self.lifted_hash.wrapping_sub(hash::of_snake(self.snake(id)));
            self.on_board.insert(self.on_board.partition_point(|&other| other < id), id);
            self.snake_mut(id).is_on_board = true;
            self.put_down(id);
        }
        self.snake_mut(id).death = None;
        self.lay_at_start(id);
        self.check_length(id)
    }

    /// Does nothing to a dead snake.
    pub fn kill(&mut self, id: SnakeId, cause: Arc<str>) {
        if !self.snake(id).is_alive() {
            return;
        }
        let head = self.snake(id).head();
        self.snake_mut(id).death = Some((self.tick, cause.clone()));
        self.note(|| Note::Died { snake: id, cell: head, cause: cause.clone() });
        self.deaths.push(Death { snake: id, cause, head });
        self.head_was_put(id);
    }

    /// Takes the dead off the board, at the end of a tick.
    #[inline]
    pub(super) fn lift_dead(&mut self) {
        if self.on_board.iter().all(|&id| self.snake(id).is_alive()) {
            return;
        }
        for id in std::mem::take(&mut self.on_board) {
            if self.snake(id).is_alive() {
                self.on_board.push(id);
            } else {
                self.pick_up(id);
                self.snake_mut(id).is_on_board = false;
                self.lifted_hash = self.lifted_hash.wrapping_add(hash::of_snake(self.snake(id)));
            }
        }
    }

    /// `cells` is head first, and not empty.
    pub fn set_body(&mut self, id: SnakeId, cells: Vec<Cell>, dir: Dir) -> Result<(), Limit> {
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

    /// The way from one segment to the next, across an edge, a portal or a gap.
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
            snake.placings += 1;
        });
        self.head_was_put(id);
    }

    fn place(&mut self, id: SnakeId, body: Body, dir: Dir) {
        self.pick_up(id);
        self.work += (self.snake(id).body.len() + body.len()) as u64;
        self.segments = self.segments - self.snake(id).body.len() + body.len();
        self.edit(id, |snake| {
            (snake.body, snake.dir, snake.last_move) = (body, dir, dir);
            snake.placings += 1;
        });
        self.put_down(id);
        self.head_was_put(id);
    }

    fn pick_up(&mut self, id: SnakeId) {
        let snake = &self.snakes[id as usize - 1];
        if snake.is_on_board {
            snake.tagged_cells().for_each(|(cell, tag)| self.board.remove_segment(cell, tag));
        }
    }

    fn put_down(&mut self, id: SnakeId) {
        let snake = &self.snakes[id as usize - 1];
        if snake.is_on_board {
            snake.tagged_cells().for_each(|(cell, tag)| self.board.add_segment(cell, tag));
        }
    }

    /// What is reachable follows from where the living players' heads are.
    #[inline]
    pub(super) fn head_was_put(&mut self, id: SnakeId) {
        if id <= self.players.into() {
            self.board.forget_reach();
        }
    }

    /// Changes a snake that may be off the board, where its hash is kept in a sum.
    fn edit(&mut self, id: SnakeId, change: impl FnOnce(&mut Snake)) {
        let snake = &mut self.snakes[id as usize - 1];
        if snake.is_on_board {
            return change(snake);
        }
        self.lifted_hash = self.lifted_hash.wrapping_sub(hash::of_snake(snake));
        change(snake);
        self.lifted_hash = self.lifted_hash.wrapping_add(hash::of_snake(snake));
    }

    /// One step of a living snake. A kept tail uses up one growth.
    #[inline]
    pub(super) fn advance(&mut self, id: SnakeId, to: Cell, keeps_tail: bool) {
        let snake = &mut self.snakes[id as usize - 1];
        if keeps_tail {
            snake.growth -= 1;
            self.segments += 1;
        } else {
            self.board.remove_segment(snake.body.tail(), snake.tag(snake.body.len() - 1));
            snake.body.pop_tail();
        }
        snake.body.push_head(to);
        self.board.add_segment(to, snake.tag(0));
        snake.last_move = snake.dir;
        snake.steps += 1;
    }

    /// Adds to the growth due. What falls below 0 is cut from the tail, down to one cell.
    pub fn grow(&mut self, id: SnakeId, amount: i64) -> Result<(), Limit> {
        let snake = self.snake(id);
        let growth = snake.growth.saturating_add(amount);
        if growth > limits::LENGTH as i64 {
            return Err(Limit::Growth);
        }
        let length = snake.body.len();
        let cut = growth.min(0).unsigned_abs().min(length as u64 - 1) as usize;
        for index in (length - cut..length).filter(|_| self.snakes[id as usize - 1].is_on_board) {
            let snake = &self.snakes[id as usize - 1];
            self.board.remove_segment(snake.cells()[index], snake.tag(index));
        }
        self.segments -= cut;
        self.edit(id, |snake| {
            (0..cut).for_each(|_| snake.body.pop_tail());
            snake.growth = growth.max(0);
        });
        Ok(())
    }

    pub fn set_score(&mut self, id: SnakeId, score: i64) -> Result<(), Limit> {
        if !(-limits::SCORE..=limits::SCORE).contains(&score) {
            return Err(Limit::Score);
        }
        self.edit(id, |snake| snake.score = score);
        Ok(())
    }

    pub fn add_score(&mut self, id: SnakeId, points: i64) -> Result<(), Limit> {
        self.set_score(id, self.snake(id).score.saturating_add(points))
    }

    pub fn set_color(&mut self, id: SnakeId, color: Color) {
        self.snake_mut(id).color = Some(color);
    }

    fn check_room_to_live(&mut self) -> Result<(), Limit> {
        self.work += self.on_board.len() as u64;
        let living = self.on_board.iter().filter(|&&id| self.snake(id).is_alive()).count();
        if living < limits::LIVING_SNAKES { Ok(()) } else { Err(Limit::LivingSnakes) }
    }

    pub(super) fn check_length(&self, id: SnakeId) -> Result<(), Limit> {
        match self.snake(id).body.len() {
            length if length > limits::LENGTH => Err(Limit::Length),
            _ if self.segments > limits::SEGMENTS => Err(Limit::Segments),
            _ => Ok(()),
        }
    }
}
