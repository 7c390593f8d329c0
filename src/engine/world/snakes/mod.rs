//! Snakes: looking them up, and their steps, growth, scores and deaths.

mod placing;

use super::{World, WorldEvent};
use crate::engine::board::{Board, SegmentTag};
use crate::engine::body::Body;
use crate::engine::hash::fold;
use crate::engine::{Cell, Color, Dir, LimitError, Skin, SnakeId, Start, limits};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Arc;

/// A death that is queued for `on_death`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Death {
    pub snake: SnakeId,
    pub cause: Arc<str>,
    pub head: Cell,
}

/// A fatal collision, as the renderer needs to know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    pub dir: Dir,
    /// The position of what was hit, which is off the board for an edge. It is `None` if a mod's
    /// custom hit has no visible obstacle.
    pub obstacle: Option<(i16, i16)>,
}

#[derive(Debug)]
pub struct Snake {
    pub id: SnakeId,
    pub(in crate::engine) body: Body,
    pub dir: Dir,
    pub(in crate::engine) last_move: Dir,
    /// How many segments it has yet to grow. It is negative only briefly, between stepping onto an
    /// item and eating it.
    pub(in crate::engine) growth: i64,
    pub score: i64,
    pub eaten: u32,
    pub color: Option<Color>,
    pub skin: Skin,
    /// The tick and the cause of its death, or `None` while it is alive.
    pub(in crate::engine) death: Option<(u32, Arc<str>)>,
    /// How many times it has been moved other than by a step, such as by a teleport or a respawn.
    pub placements: u64,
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

    /// Returns its cells from head to tail.
    pub fn cells(&self) -> &VecDeque<Cell> {
        self.body.cells()
    }

    #[inline]
    fn tag(&self, index: usize) -> SegmentTag {
        SegmentTag { snake: self.id, serial: self.body.serial(index) }
    }

    /// Faces `dir`, unless that leads back into its own neck.
    #[inline]
    pub(in crate::engine) fn turn(&mut self, dir: Dir) {
        if dir != self.last_move.opposite() || self.body.len() == 1 {
            self.dir = dir;
        }
    }

    /// Moves the head to `to`. If the tail stays where it is, that uses up one segment of growth.
    #[inline(always)]
    fn advance(&mut self, board: &mut Board, to: Cell, keeps_tail: bool) {
        if keeps_tail {
            self.growth -= 1;
        } else {
            let tag = self.tag(self.body.len() - 1);
            board.remove_segment(self.body.pop_tail(), tag);
        }
        self.body.push_head(to);
        board.add_segment(to, self.tag(0));
        self.last_move = self.dir;
        self.steps += 1;
    }

    pub(in crate::engine) fn tagged_cells(&self) -> impl Iterator<Item = (Cell, SegmentTag)> {
        self.cells().iter().enumerate().map(|(index, &cell)| (cell, self.tag(index)))
    }
}

impl World {
    /// Returns all snakes, dead ones included, sorted by id.
    pub fn snakes(&self) -> &[Snake] {
        &self.snakes
    }

    /// Returns the ids of the living snakes, and of those that died in the current tick.
    pub fn snakes_on_board(&self) -> &[SnakeId] {
        &self.on_board
    }

    #[inline]
    pub fn snake(&self, id: SnakeId) -> &Snake {
        &self.snakes[id as usize - 1]
    }

    #[inline]
    pub(in crate::engine) fn snake_mut(&mut self, id: SnakeId) -> &mut Snake {
        &mut self.snakes[id as usize - 1]
    }

    #[inline]
    pub(in crate::engine) fn living_players(&self) -> impl Iterator<Item = &Snake> {
        self.snakes[..self.players.into()].iter().filter(|snake| snake.is_alive())
    }

    /// Returns the snake on a cell and the number of its segment there, counted from 1. If several
    /// overlap, it returns the lowest id, and the segment nearest to the head.
    pub fn snake_at(&mut self, cell: Cell) -> Option<(SnakeId, usize)> {
        if self.board.segments_at(cell) > 1 {
            let lengths = self.on_board.iter().map(|&id| self.snake(id).body.len() as u64);
            self.work += lengths.sum::<u64>() / 8;
        }
        self.find_segment_at(cell, |_, _| true)
    }

    /// Like [`Self::snake_at`], but considers only the segments for which `counts` returns true.
    pub(in crate::engine) fn find_segment_at(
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

    /// Kills a snake. It does nothing if the snake is already dead.
    pub fn kill(&mut self, id: SnakeId, cause: Arc<str>) {
        self.kill_with(None, id, cause);
    }

    pub(in crate::engine) fn kill_with(
        &mut self,
        crash: Option<Crash>,
        id: SnakeId,
        cause: Arc<str>,
    ) {
        if !self.snake(id).is_alive() {
            return;
        }
        let head = self.snake(id).head();
        // Only a player's cause of death is needed later. Storing it for up to a million other
        // snakes would waste memory.
        let kept = if id <= self.players.into() { cause.clone() } else { Arc::default() };
        self.snake_mut(id).death = Some((self.tick, kept));
        self.emit(|| WorldEvent::Died { snake: id, cell: head, cause: cause.clone(), crash });
        self.has_new_deaths = true;
        self.deaths.push(Death { snake: id, cause, head });
        self.invalidate_reach_for(id);
    }

    /// Takes dead snakes off the board. This runs at the end of a tick.
    pub(in crate::engine) fn remove_dead(&mut self) {
        self.has_new_deaths = false;
        for id in std::mem::take(&mut self.on_board) {
            if self.snake(id).is_alive() {
                self.on_board.push(id);
            } else {
                self.remove_from_board(id);
                self.snake_mut(id).is_on_board = false;
                self.off_board_hash = self.off_board_hash.wrapping_add(hash_snake(self.snake(id)));
            }
        }
    }

    fn remove_from_board(&mut self, id: SnakeId) {
        let snake = &self.snakes[id as usize - 1];
        if snake.is_on_board {
            snake.tagged_cells().for_each(|(cell, tag)| self.board.remove_segment(cell, tag));
        }
    }

    fn add_to_board(&mut self, id: SnakeId) {
        let snake = &self.snakes[id as usize - 1];
        if snake.is_on_board {
            snake.tagged_cells().for_each(|(cell, tag)| self.board.add_segment(cell, tag));
        }
    }

    /// Marks reachability as stale if this snake is a player, since it is computed from the heads
    /// of the living players.
    #[inline]
    pub(in crate::engine) fn invalidate_reach_for(&mut self, id: SnakeId) {
        if id <= self.players.into() {
            self.board.invalidate_reach();
        }
    }

    /// Applies `change` to a snake. If the snake is off the board, this also updates
    /// `off_board_hash`.
    fn edit(&mut self, id: SnakeId, change: impl FnOnce(&mut Snake)) {
        let snake = &mut self.snakes[id as usize - 1];
        if snake.is_on_board {
            return change(snake);
        }
        self.off_board_hash = self.off_board_hash.wrapping_sub(hash_snake(snake));
        change(snake);
        self.off_board_hash = self.off_board_hash.wrapping_add(hash_snake(snake));
    }

    /// Moves a living snake by one step. As a function of its own, it gets the body's queue inlined.
    #[inline(never)]
    pub(in crate::engine) fn advance(&mut self, id: SnakeId, to: Cell, keeps_tail: bool) {
        self.snakes[id as usize - 1].advance(&mut self.board, to, keeps_tail);
        self.segments += usize::from(keeps_tail);
    }

    /// Adds `amount` to a snake's pending growth. If that makes it negative, the difference is cut
    /// from the tail, though the head always remains.
    pub fn grow(&mut self, id: SnakeId, amount: i64) -> Result<(), LimitError> {
        let snake = self.snake(id);
        let growth = snake.growth.saturating_add(amount);
        if growth > limits::LENGTH as i64 {
            return Err(LimitError::Growth);
        }
        let length = snake.body.len();
        let cut = growth.min(0).unsigned_abs().min(length as u64 - 1) as usize;
        let snake = &self.snakes[id as usize - 1];
        if snake.is_on_board {
            for index in length - cut..length {
                self.board.remove_segment(snake.cells()[index], snake.tag(index));
            }
        }
        self.segments -= cut;
        self.edit(id, |snake| {
            snake.body.cut(cut);
            snake.growth = growth.max(0);
        });
        Ok(())
    }

    pub fn set_score(&mut self, id: SnakeId, score: i64) -> Result<(), LimitError> {
        if !(-limits::SCORE..=limits::SCORE).contains(&score) {
            return Err(LimitError::Score);
        }
        self.edit(id, |snake| snake.score = score);
        Ok(())
    }

    pub fn add_score(&mut self, id: SnakeId, points: i64) -> Result<(), LimitError> {
        self.set_score(id, self.snake(id).score.saturating_add(points))
    }

    pub fn set_color(&mut self, id: SnakeId, color: Color) {
        self.snake_mut(id).color = Some(color);
    }

    pub fn set_skin(&mut self, id: SnakeId, skin: Skin) {
        self.snake_mut(id).skin = skin;
    }

    pub(in crate::engine) fn check_length(&self, id: SnakeId) -> Result<(), LimitError> {
        match self.snake(id).body.len() {
            length if length > limits::LENGTH => Err(LimitError::Length),
            _ if self.segments > limits::SEGMENTS => Err(LimitError::Segments),
            _ => Ok(()),
        }
    }
}

/// Returns the hash of the properties of a snake that affect the rules.
pub fn hash_snake(snake: &Snake) -> u64 {
    let flags = u64::from(snake.is_alive()) << 4 | (snake.dir as u64) << 2 | snake.last_move as u64;
    let counts = [snake.body.len() as u64, snake.growth as u64, snake.score as u64];
    fold(fold(snake.id.into(), &[flags, snake.eaten.into(), snake.body.hash()]), &counts)
}
