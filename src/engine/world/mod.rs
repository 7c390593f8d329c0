//! The whole state of a game, which hooks can read and change.

mod items;
mod snakes;

pub use items::Item;
pub use snakes::{Crash, Death, Snake};

use super::board::Board;
use super::hash::fold;
use super::path::PathSearch;
use super::{Carry, Cell, Dir, Ending, ItemId, LimitError, Map, Question, Rules, SnakeId, limits};
use items::Items;
use snakes::hash_snake;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// A change to the world that the renderer needs to know about. The runner turns these into changes
/// to a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorldEvent {
    /// A new map was loaded, replacing everything on the board.
    Board,
    Wall(Cell),
    /// An item was added, changed or removed.
    Item(ItemId),
    Ate {
        snake: SnakeId,
        item: Item,
        points: i64,
    },
    Died {
        snake: SnakeId,
        cell: Cell,
        cause: Arc<str>,
        crash: Option<Crash>,
    },
}

/// A mod's call to `game.win` or `game.lose`, which takes effect at the end of the tick.
#[derive(Clone, Debug)]
pub(super) enum Decision {
    Win(WinOptions),
    Lose(Arc<str>),
}

/// What a mod may give to `game.win`.
#[derive(Clone, Debug, Default)]
pub struct WinOptions {
    pub winners: Option<Vec<SnakeId>>,
    pub text: Option<Arc<str>>,
    pub carry: Carry,
}

#[derive(Debug)]
pub struct World {
    pub(super) rules: Rules,
    pub(super) seed: u64,
    pub(super) players: u8,
    /// The data that the game was started with, for mods and bots to read.
    pub carried: Carry,
    pub(super) tick: u32,
    pub(super) time_ms: u64,
    pub(super) interval_ms: u32,
    pub(super) board: Board,
    pub(super) marks: Vec<(u8, Cell)>,
    /// The ids of the food that came with a new map. It is `None` once `on_food` has been called
    /// for them.
    pub(super) map_food: Option<Range<ItemId>>,
    pub(super) questions: VecDeque<Arc<Question>>,
    pub(super) snakes: Vec<Snake>,
    /// The ids of the living snakes and of those that died in this tick, in ascending order.
    pub(super) on_board: Vec<SnakeId>,
    pub(super) has_new_deaths: bool,
    /// The sum of the hashes of the snakes that are not `on_board`.
    pub(super) off_board_hash: u64,
    pub(super) segments: usize,
    /// The deaths for which `on_death` has not been called yet.
    pub(super) deaths: Vec<Death>,
    pub(super) items: Items,
    pub(super) food_wanted: u32,
    pub(super) food_placed: u64,
    pub(super) decision: Option<Decision>,
    pub(super) ending: Ending,
    pub(super) search: PathSearch,
    /// Roughly how many cells the engine has visited since the last `take_work`. A script is
    /// charged instructions for the work that its calls cause.
    pub(super) work: u64,
    pub(super) events: Option<Vec<WorldEvent>>,
}

impl World {
    /// Sets up the board from a map, with a snake for each player that has a start.
    pub fn new(map: &Map, rules: Rules, seed: u64, players: u8) -> Self {
        let starts = &map.starts[..map.starts.len().min(players.into()).min(limits::PLAYERS)];
        let mut world = Self {
            rules,
            seed,
            players: starts.len() as u8,
            carried: Carry::default(),
            tick: 0,
            time_ms: 0,
            interval_ms: rules.interval_ms,
            board: Board::new(map, rules.wrap),
            marks: Vec::new(),
            map_food: None,
            questions: VecDeque::new(),
            snakes: Vec::new(),
            on_board: Vec::new(),
            has_new_deaths: false,
            off_board_hash: 0,
            segments: 0,
            deaths: Vec::new(),
            items: Items::default(),
            food_wanted: rules.food,
            food_placed: 0,
            decision: None,
            ending: Ending::default(),
            search: PathSearch::default(),
            work: 0,
            events: None,
        };
        world.add_marks_and_food(map);
        world.add_players(starts);
        world
    }

    /// Replaces the map in mid-game. The new map must have a start for each player.
    pub fn load(&mut self, map: &Map) {
        self.work += (self.board.area() + map.tiles.len()) as u64 / 2;
        self.items.clear();
        self.board = Board::new(map, self.board.wraps());
        // Drop the events so far, since they refer to cells of the old board.
        if let Some(events) = &mut self.events {
            *events = vec![WorldEvent::Board];
        }
        self.add_marks_and_food(map);
        self.move_to_starts(&map.starts);
    }

    /// Copies the map's marks and adds its food. The board must just have been made from this map.
    fn add_marks_and_food(&mut self, map: &Map) {
        self.marks.clone_from(&map.marks);
        self.marks.sort_by_key(|&(letter, _)| letter);
        let first = self.items.last_id + 1;
        for &cell in &map.food {
            self.add_item(Item::food(cell));
        }
        self.work += 16 * map.food.len() as u64;
        self.map_food = Some(first..self.items.last_id + 1);
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn players(&self) -> u8 {
        self.players
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn time_ms(&self) -> u64 {
        self.time_ms
    }

    pub fn interval_ms(&self) -> u32 {
        self.interval_ms
    }

    pub fn set_interval(&mut self, ms: i64) {
        let (least, most) = limits::INTERVAL_MS.into_inner();
        self.interval_ms = ms.clamp(least.into(), most.into()) as u32;
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Adds or removes a wall. It does nothing on a portal.
    pub fn set_wall(&mut self, cell: Cell, on: bool) {
        if self.board.set_wall(cell, on) {
            self.emit(|| WorldEvent::Wall(cell));
        }
    }

    pub fn set_wrap(&mut self, wrap: bool) {
        self.board.set_wrap(wrap);
    }

    /// Returns the cells that the map marks with this letter, row by row.
    pub fn marks(&self, letter: u8) -> impl ExactSizeIterator<Item = Cell> {
        let first = self.marks.partition_point(|&(mark, _)| mark < letter);
        let end = self.marks.partition_point(|&(mark, _)| mark <= letter);
        self.marks[first..end].iter().map(|&(_, cell)| cell)
    }

    /// Finds a shortest path that avoids walls and snakes, and returns its first step and its
    /// length. The cells `from` and `to` may themselves be blocked. Ties are broken in the order
    /// up, down, left, right.
    pub fn path(&mut self, from: Cell, to: Cell) -> Option<(Option<Dir>, u32)> {
        self.search.run(&self.board, from, to, &mut self.work)
    }

    pub fn win(&mut self, options: WinOptions) {
        self.decision.get_or_insert(Decision::Win(options));
    }

    pub fn ask(&mut self, question: Question) -> Result<(), LimitError> {
        self.questions.push_back(question.into());
        if self.questions.len() > limits::QUESTIONS { Err(LimitError::Questions) } else { Ok(()) }
    }

    /// Returns the question that the next tick will answer, if any.
    pub fn question(&self) -> Option<&Arc<Question>> {
        if self.ending.is_over() { None } else { self.questions.front() }
    }

    pub fn lose(&mut self, cause: Arc<str>) {
        self.decision.get_or_insert(Decision::Lose(cause));
    }

    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    #[inline]
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Returns the events since the last call. Events are only collected after the first call, so a
    /// game that nobody watches does not pay for them.
    pub fn take_events(&mut self) -> Vec<WorldEvent> {
        self.events.replace(Vec::new()).unwrap_or_default()
    }

    /// Records an event, if anyone is collecting them.
    #[inline]
    pub(super) fn emit(&mut self, event: impl FnOnce() -> WorldEvent) {
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }
}

impl World {
    /// Returns the hash of the game's state, which a replay's checkpoints hold. It covers
    /// everything that affects the rules, and no names or colours.
    ///
    /// The hashes of walls, items, bodies and dead snakes are kept as running sums, so this takes
    /// the same time on a board of any size.
    pub fn hash(&self) -> u64 {
        self.hash_at(self.tick, self.time_ms)
    }

    /// Like [`Self::hash`], but ignores the tick and the time. It tells whether a tick changed
    /// anything else.
    pub fn hash_without_clock(&self) -> u64 {
        self.hash_at(0, 0)
    }

    fn hash_at(&self, tick: u32, time_ms: u64) -> u64 {
        let on_board = self.on_board.iter().map(|&id| hash_snake(self.snake(id)));
        let snakes = on_board.fold(self.off_board_hash, u64::wrapping_add);
        let (width, height) = self.board.size();
        let shape =
            u64::from(self.board.wraps()) << 32 | u64::from(height) << 16 | u64::from(width);
        let clock = fold(tick.into(), &[time_ms, self.interval_ms.into()]);
        let food = [self.food_wanted.into(), self.food_placed];
        fold(fold(clock, &food), &[shape, self.board.tiles_hash(), self.items.hash, snakes])
    }

    /// Recomputes all incrementally updated values from scratch, and panics if any differs.
    #[cfg(test)]
    pub fn assert_consistent(&self) {
        let sum = |hashes: &mut dyn Iterator<Item = u64>| hashes.fold(0, u64::wrapping_add);
        let off_board = self.snakes.iter().filter(|snake| !self.on_board.contains(&snake.id));
        assert_eq!(self.off_board_hash, sum(&mut off_board.map(hash_snake)));
        assert_eq!(
            self.items.hash,
            sum(&mut self.items().map(|(id, item)| items::hash_item(id, item)))
        );
        let food = self.items().filter(|(_, item)| item.is_food()).count();
        assert_eq!(self.items.food as usize, food);
        assert_eq!(self.segments, self.snakes.iter().map(|snake| snake.body.len()).sum::<usize>());
        assert!(self.on_board.is_sorted());
        for snake in &self.snakes {
            snake.body.assert_consistent();
            assert!(!snake.is_alive() || self.on_board.contains(&snake.id));
        }
        let segments = self.on_board.iter().flat_map(|&id| self.snake(id).tagged_cells());
        let items = self.items().map(|(id, item)| (item.cell, id));
        self.board.assert_consistent(segments, items, &self.player_heads());
    }
}
