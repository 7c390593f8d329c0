//! The whole state of a game. Hooks get it to read and change.

use super::board::Board;
use super::hooks::Death;
use super::items::Items;
use super::path::Search;
use super::{
    Cell, Crash, Ending, Item, ItemId, LimitError, Map, Question, Rules, Snake, SnakeId, limits,
};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// Something that happened, for whoever draws the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorldEvent {
    /// A new map, with all that is on it.
    Board,
    Wall(Cell),
    /// Added, changed or removed.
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

/// A `game.win` or `game.lose`.
#[derive(Clone, Debug)]
pub(super) enum Decision {
    /// With the winners and the words for them, if a mod chose those.
    Win(Option<Vec<SnakeId>>, Option<Arc<str>>),
    Lose(Arc<str>),
}

#[derive(Debug)]
pub struct World {
    pub(super) rules: Rules,
    pub(super) seed: u64,
    pub(super) players: u8,
    pub(super) tick: u32,
    pub(super) time_ms: u64,
    pub(super) interval_ms: u32,
    pub(super) board: Board,
    pub(super) marks: Vec<(u8, Cell)>,
    /// Set while a map is new: its own food, which `on_food` has yet to be told of.
    pub(super) map_food: Option<Range<ItemId>>,
    pub(super) questions: VecDeque<Arc<Question>>,
    pub(super) snakes: Vec<Snake>,
    /// Ascending: the living, and those that died in this tick.
    pub(super) on_board: Vec<SnakeId>,
    pub(super) has_fresh_dead: bool,
    /// The sum of the hashes of the snakes that are not `on_board`.
    pub(super) off_board_hash: u64,
    pub(super) segments: usize,
    /// Deaths that `on_death` has not yet been told of.
    pub(super) deaths: Vec<Death>,
    pub(super) items: Items,
    pub(super) food_wanted: u32,
    pub(super) food_placed: u64,
    pub(super) decision: Option<Decision>,
    pub(super) ending: Ending,
    pub(super) search: Search,
    /// Cells visited since `take_work`, so that a caller can be charged for them.
    pub(super) work: u64,
    pub(super) events: Option<Vec<WorldEvent>>,
}

impl World {
    /// The board as the map gives it, with a snake for each player that has a start.
    pub fn new(map: &Map, rules: Rules, seed: u64, players: u8) -> Self {
        let starts = &map.starts[..map.starts.len().min(players.into()).min(limits::PLAYERS)];
        let mut world = Self {
            rules,
            seed,
            players: starts.len() as u8,
            tick: 0,
            time_ms: 0,
            interval_ms: rules.interval_ms,
            board: Board::new(map, rules.wrap),
            marks: Vec::new(),
            map_food: None,
            questions: VecDeque::new(),
            snakes: Vec::new(),
            on_board: Vec::new(),
            has_fresh_dead: false,
            off_board_hash: 0,
            segments: 0,
            deaths: Vec::new(),
            items: Items::default(),
            food_wanted: rules.food,
            food_placed: 0,
            decision: None,
            ending: Ending::default(),
            search: Search::default(),
            work: 0,
            events: None,
        };
        world.take_marks_and_food(map);
        world.add_players(starts);
        world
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

    /// Does nothing on a portal.
    pub fn set_wall(&mut self, cell: Cell, on: bool) {
        if self.board.set_wall(cell, on) {
            self.emit(|| WorldEvent::Wall(cell));
        }
    }

    pub fn set_wrap(&mut self, wrap: bool) {
        self.board.set_wrap(wrap);
    }

    /// The cells with this letter, in reading order.
    pub fn marks(&self, letter: u8) -> impl ExactSizeIterator<Item = Cell> {
        let first = self.marks.partition_point(|&(mark, _)| mark < letter);
        let end = self.marks.partition_point(|&(mark, _)| mark <= letter);
        self.marks[first..end].iter().map(|&(_, cell)| cell)
    }

    pub fn win(&mut self, winners: Option<Vec<SnakeId>>, text: Option<Arc<str>>) {
        self.decision.get_or_insert(Decision::Win(winners, text));
    }

    pub fn ask(&mut self, question: Question) -> Result<(), LimitError> {
        self.questions.push_back(question.into());
        if self.questions.len() > limits::QUESTIONS { Err(LimitError::Questions) } else { Ok(()) }
    }

    /// The one that the next tick answers.
    pub fn question(&self) -> Option<&Arc<Question>> {
        self.questions.front().filter(|_| !self.ending.is_over())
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

    /// Returns the notes since the last call. None are kept before the first.
    pub fn take_events(&mut self) -> Vec<WorldEvent> {
        self.events.replace(Vec::new()).unwrap_or_default()
    }

    #[inline]
    pub(super) fn emit(&mut self, event: impl FnOnce() -> WorldEvent) {
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }
}
