//! Plain data: what one tick looks like, mods' drawings included.

mod changes;
mod drawing;
mod palette;

pub use changes::{Change, Changes, Cursor, FrameEdit};
pub use drawing::{Bar, Bitmap, Camera, Drawing, Figure, FigureKind, Light, Mark};
pub use palette::Palette;

use crate::engine::{
    Cell, Color, Controls, Crash, Dir, Ending, Goal, ItemId, Outcome, Question, Shape, Skin,
    SnakeId, SpriteId, Tile,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// The game after one tick. Tick 0 is the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub tick: u32,
    pub time_ms: u64,
    /// How long the next tick will take.
    pub interval_ms: u32,
    /// A mod may load a map of another size in any tick.
    pub width: u16,
    pub height: u16,
    pub wrap: bool,
    pub goal: Goal,
    pub palette: Palette,
    pub players: u8,
    /// In reading order. Copied on write: while a clone of the `Arc` is held, the same pointer
    /// means the same walls.
    pub tiles: Arc<Vec<Tile>>,
    /// By id: the players, dead or alive, then other snakes that live or died in this tick.
    pub snakes: Vec<SnakeView>,
    pub items: BTreeMap<ItemId, ItemView>,
    pub drawing: Arc<Drawing>,
    /// The latest `game.say`.
    pub speech: Option<Speech>,
    /// The items that moved in this tick, and the cells that they came from.
    pub moved_items: BTreeMap<ItemId, Cell>,
    /// Items with a higher id came in this tick.
    pub last_item_before_tick: ItemId,
    /// The solid items that went in this tick, eaten or not.
    pub removed_solids: Vec<(ItemId, ItemView)>,
    /// Each lists the solid items that were laid along one snake in one tick, from its head on.
    /// Some of them may have gone since.
    pub statues: Vec<Vec<ItemId>>,
    /// Players that died in this tick and were brought back, as they fell.
    pub fallen: Vec<SnakeView>,
    /// By [`SpriteId`]. These and the controls stay the same for a whole game.
    pub sprites: Arc<Vec<Bitmap>>,
    pub controls: Arc<Controls>,
    /// What player 1 must answer before the next tick.
    pub question: Option<Arc<Question>>,
    /// What happened in this tick, for effects and sound.
    pub events: Vec<GameEvent>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SnakeView {
    pub id: SnakeId,
    /// Head first, and never empty. Neighbours in the list need not be neighbours on the board.
    pub body: VecDeque<Cell>,
    pub state: SnakeState,
    /// How it got here from the tick before.
    pub motion: Motion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SnakeState {
    pub alive: bool,
    pub score: i64,
    /// Items of kind `food` eaten.
    pub eaten: u32,
    pub skin: Skin,
    /// `None` leaves it to the theme.
    pub color: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    pub dir: Dir,
    /// Whether the head took one step along `dir`; false if it stood, died or was placed.
    pub stepped: bool,
    /// The cell that the tail left with that step.
    pub left: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemView {
    pub cell: Cell,
    pub is_food: bool,
    pub solid: bool,
    pub shape: Shape,
    /// It takes the place of the shape and the colour.
    pub sprite: Option<SpriteId>,
    /// `None` leaves it to the theme.
    pub color: Option<Color>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speech {
    pub text: Arc<str>,
    /// The game's clock when it was said.
    pub time_ms: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameEvent {
    Ate {
        snake: SnakeId,
        item: ItemView,
        points: i64,
    },
    /// `cell` is where the head was; a mod may have respawned the snake since.
    Died {
        snake: SnakeId,
        cell: Cell,
        cause: Arc<str>,
        /// `None` if it ran into nothing.
        crash: Option<Crash>,
    },
    /// From `game.sound`, with any name.
    Sound(Arc<str>),
}

impl SnakeView {
    /// A living snake that has not moved.
    pub fn at_rest(id: SnakeId, body: VecDeque<Cell>, dir: Dir) -> Self {
        let state =
            SnakeState { alive: true, score: 0, eaten: 0, skin: Skin::default(), color: None };
        Self { id, body, state, motion: Motion { dir, stepped: false, left: None } }
    }
}

impl ItemView {
    /// Food that no mod has changed.
    pub fn food(cell: Cell) -> Self {
        Self { cell, is_food: true, solid: false, shape: Shape::Apple, sprite: None, color: None }
    }
}

impl Frame {
    /// How long a speech stays up, on the game's clock.
    const SPEECH_MS: u64 = 3000;

    /// A cell's place among the tiles.
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[self.index(cell)]
    }

    /// `None` off the board.
    pub fn cell(&self, x: i16, y: i16) -> Option<Cell> {
        let cell = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
        (cell.x < self.width && cell.y < self.height).then_some(cell)
    }

    /// The next cell that way, round an edge even if the board does not wrap.
    pub fn beside(&self, cell: Cell, dir: Dir) -> Cell {
        let (x, y) = cell.toward(dir);
        let wrapped = |at: i64, size: u16| at.rem_euclid(size.into()) as u16;
        Cell::new(wrapped(x, self.width), wrapped(y, self.height))
    }

    pub fn is_player(&self, id: SnakeId) -> bool {
        id <= self.players.into()
    }

    pub fn player_snakes(&self) -> &[SnakeView] {
        &self.snakes[..self.snakes.len().min(self.players.into())]
    }

    pub fn snake(&self, id: SnakeId) -> Option<&SnakeView> {
        self.snakes.binary_search_by_key(&id, |snake| snake.id).ok().map(|slot| &self.snakes[slot])
    }

    /// Where a snake's head was and what it ran into, if it died in this tick.
    pub fn death_of(&self, id: SnakeId) -> Option<(Cell, Option<Crash>)> {
        self.events.iter().find_map(|event| match *event {
            GameEvent::Died { snake, cell, crash, .. } if snake == id => Some((cell, crash)),
            _ => None,
        })
    }

    /// The snakes to draw. A dead player blocks nothing, so it shows only as it dies and at the end.
    pub fn visible_snakes(&self) -> impl DoubleEndedIterator<Item = &SnakeView> {
        let dies_now = |id| self.death_of(id).is_some();
        self.snakes.iter().filter(move |it| {
            it.state.alive || !self.is_player(it.id) || self.ending.is_over() || dies_now(it.id)
        })
    }

    /// Whether the game was won, and not by a mod's own snake against a lone player.
    pub fn is_won(&self) -> bool {
        let Ending { outcome, winners, .. } = &self.ending;
        *outcome == Outcome::Won && (self.players > 1 || winners.contains(&1))
    }

    /// The speech to show now, if one is fresh.
    pub fn current_speech(&self) -> Option<&str> {
        let speech = self.speech.as_ref()?;
        let fresh = self.time_ms - speech.time_ms < Self::SPEECH_MS;
        (fresh && !speech.text.is_empty()).then_some(&speech.text)
    }

    /// How far a player has come, and how far the goal is; `None` when there is no goal.
    pub fn progress(&self, snake: &SnakeView) -> Option<(i64, i64)> {
        let wanted = |count: u64| i64::try_from(count).unwrap_or(i64::MAX);
        match self.goal {
            Goal::Endless => None,
            Goal::Eat(count) => Some((snake.state.eaten.into(), wanted(count))),
            Goal::Length(count) => Some((snake.body.len() as i64, wanted(count))),
            Goal::Score(score) => Some((snake.state.score, score)),
            Goal::Survive(ticks) => Some((self.tick.into(), wanted(ticks))),
        }
    }
}
