//! The data that is needed to draw one tick of a game, including what mods drew. It has no game
//! logic.

mod changes;
mod drawing;
mod sprites;

pub use changes::{Change, Changes, Cursor, FrameEdit};
pub use drawing::{Align, Bar, Camera, Drawing, Figure, FigureKind, Light, Mark, fits_in_cell};
pub use sprites::{Bitmap, Picture, Sprite, SpriteSet};

use crate::engine::{
    Cell, Color, Controls, Crash, Dir, Ending, Goal, ItemId, Outcome, Question, Shape, Skin,
    SnakeId, SpriteId, Tile,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// A snapshot of the game after one tick, for drawing. Tick 0 is the start of the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub tick: u32,
    pub time_ms: u64,
    /// How long the next tick will take, in game time.
    pub interval_ms: u32,
    /// The size of the board in cells. It can change in any tick, since a mod may load another map.
    pub width: u16,
    pub height: u16,
    pub wrap: bool,
    pub goal: Goal,
    /// The words of a custom goal. It is empty for any other.
    pub goal_text: Arc<str>,
    pub palette: Palette,
    pub players: u8,
    /// The tiles, row by row. They are copied on write, so a cache that holds a clone of the `Arc`
    /// can compare pointers to learn whether the walls have changed.
    pub tiles: Arc<Vec<Tile>>,
    /// Sorted by id. All players come first, dead or alive. The other snakes are listed only if
    /// they are alive or died in this tick.
    pub snakes: Vec<SnakeView>,
    pub items: BTreeMap<ItemId, ItemView>,
    pub drawing: Arc<Drawing>,
    /// The text of the latest call to `game.say`.
    pub speech: Option<Speech>,
    /// The music that the latest call to `game.music` chose.
    pub music: Option<Music>,
    /// The items that moved in this tick, and the cells that they came from.
    pub moved_items: BTreeMap<ItemId, Cell>,
    /// The highest item id at the start of this tick. Any item with a higher id is new.
    pub last_item_before_tick: ItemId,
    /// The solid items that were eaten or removed in this tick.
    pub removed_solids: Vec<(ItemId, ItemView)>,
    /// Groups of solid items to draw as snakes of stone. Each group was added along one snake's
    /// body in a single tick, and is listed from the head. Some of its items may have been removed
    /// since.
    pub statues: Vec<Vec<ItemId>>,
    /// The dead bodies of players that died and respawned in this tick.
    pub fallen: Vec<SnakeView>,
    pub board_look: BoardLook,
    /// The sprites and the controls do not change during a game.
    pub sprites: Arc<SpriteSet>,
    pub controls: Arc<Controls>,
    /// The question that player 1 must answer before the next tick, if any.
    pub question: Option<Arc<Question>>,
    /// What happened in this tick. Visual effects and sounds are started from these.
    pub events: Vec<GameEvent>,
    pub ending: Ending,
}

/// The colour scheme that a level asks for. The theme turns it into actual colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Palette {
    #[default]
    Night,
    Moss,
    Frost,
    Dusk,
    Ember,
    Silver,
}

impl Palette {
    pub const ALL: [Self; 6] =
        [Self::Night, Self::Moss, Self::Frost, Self::Dusk, Self::Ember, Self::Silver];

    /// Returns the name that a level file uses for this palette.
    pub fn name(self) -> &'static str {
        ["night", "moss", "frost", "dusk", "ember", "silver"][self as usize]
    }
}

/// The sprites that a mod has given the board's tiles. A tile without one is drawn by the theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardLook {
    pub floor: Option<SpriteId>,
    pub wall: Option<SpriteId>,
    /// If the walls join up, a still sprite for each set of neighbours. The first is `wall`.
    pub joined_walls: Option<[SpriteId; 16]>,
}

/// A snake, as a frame holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SnakeView {
    pub id: SnakeId,
    /// The cells from head to tail; never empty. Consecutive cells need not be adjacent on the
    /// board, because of portals, wrapping and mods.
    pub body: VecDeque<Cell>,
    pub state: SnakeState,
    /// How the snake moved between the previous tick and this one.
    pub motion: Motion,
}

/// The properties of a snake that do not change with an ordinary step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SnakeState {
    pub alive: bool,
    pub score: i64,
    /// How many items of the kind `food` it has eaten.
    pub eaten: u32,
    pub skin: Skin,
    /// The colour that a mod gave it. With `None`, the theme chooses.
    pub color: Option<Color>,
}

/// How a snake moved in one tick, so that the renderer can animate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    pub dir: Dir,
    /// Whether the head moved one step along `dir`. It is false if the snake stood still, died or
    /// was placed by a mod.
    pub stepped: bool,
    /// The cell that the tail vacated in that step, if any.
    pub left: Option<Cell>,
}

/// An item, as a frame holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemView {
    pub cell: Cell,
    pub is_food: bool,
    pub solid: bool,
    pub shape: Shape,
    /// If set, the sprite is drawn in place of the shape and the colour.
    pub sprite: Option<SpriteId>,
    /// The way that the sprite faces.
    pub dir: Dir,
    /// The colour that a mod gave it. With `None`, the theme chooses.
    pub color: Option<Color>,
}

/// A message that a mod showed with `game.say`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speech {
    pub text: Arc<str>,
    /// The game time at which it was said.
    pub time_ms: u64,
}

/// A sound that a mod asked for, which need not exist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SoundName {
    pub name: Arc<str>,
    /// The index of that mod, whose own sounds are searched first.
    pub caller: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Music {
    pub sound: SoundName,
    /// The tick in which it began.
    pub since: u32,
}

/// Something that happened in a tick, and may have a visual effect or a sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GameEvent {
    Ate {
        snake: SnakeId,
        item: ItemView,
        points: i64,
    },
    /// A snake died with its head on `cell`. A mod may have respawned it elsewhere in the same
    /// tick.
    Died {
        snake: SnakeId,
        cell: Cell,
        cause: Arc<str>,
        /// What it ran into, or `None` if a mod killed it outright.
        crash: Option<Crash>,
    },
    /// A mod called `game.sound`.
    Sound(SoundName),
    /// A mod called `game.burst`. The position is in cells.
    Burst {
        at: [f32; 2],
        color: Color,
        sparks: u8,
    },
    /// A mod called `game.shake` with this distance, in cells.
    Shake(f32),
}

impl SnakeView {
    /// Makes a living snake that has not moved.
    pub fn at_rest(id: SnakeId, body: VecDeque<Cell>, dir: Dir) -> Self {
        let state =
            SnakeState { alive: true, score: 0, eaten: 0, skin: Skin::default(), color: None };
        Self { id, body, state, motion: Motion { dir, stepped: false, left: None } }
    }
}

impl ItemView {
    /// Makes an ordinary piece of food.
    pub fn food(cell: Cell) -> Self {
        Self {
            cell,
            is_food: true,
            solid: false,
            shape: Shape::Apple,
            sprite: None,
            dir: Dir::Right,
            color: None,
        }
    }
}

impl Frame {
    /// How long the text of `game.say` stays on screen, in game time.
    const SPEECH_MS: u64 = 3000;

    /// Returns the index of a cell in `tiles`.
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[self.index(cell)]
    }

    /// Returns the sprite of the wall on a cell, if a mod has given the walls one. The index of a
    /// joined wall is the sum of 1, 2, 4 and 8 for a wall or the edge above, right, below and left.
    pub fn wall_sprite(&self, cell: Cell) -> Option<SpriteId> {
        let Some(sprites) = &self.board_look.joined_walls else { return self.board_look.wall };
        let joins = |(dx, dy)| {
            let beside = self.cell(cell.x as i16 + dx, cell.y as i16 + dy);
            usize::from(beside.is_none_or(|beside| self.tile(beside) == Tile::Wall))
        };
        let [above, right, below, left] = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(joins);
        Some(sprites[above + 2 * right + 4 * below + 8 * left])
    }

    /// Returns the cell at these coordinates, or `None` if they are off the board.
    pub fn cell(&self, x: i16, y: i16) -> Option<Cell> {
        let cell = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
        (cell.x < self.width && cell.y < self.height).then_some(cell)
    }

    /// Returns the neighbouring cell in a direction. It always wraps at an edge, even if the board
    /// does not.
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

    /// If this snake died in this tick, returns where its head was and what it ran into.
    pub fn death_of(&self, id: SnakeId) -> Option<(Cell, Option<Crash>)> {
        self.events.iter().find_map(|event| match *event {
            GameEvent::Died { snake, cell, crash, .. } if snake == id => Some((cell, crash)),
            _ => None,
        })
    }

    /// Returns the snakes to draw. A dead player is no obstacle, so it is shown only in the tick of
    /// its death and once the game is over.
    pub fn visible_snakes(&self) -> impl DoubleEndedIterator<Item = &SnakeView> {
        let dies_now = |id| self.death_of(id).is_some();
        self.snakes.iter().filter(move |it| {
            it.state.alive || !self.is_player(it.id) || self.ending.is_over() || dies_now(it.id)
        })
    }

    /// Whether the game counts as won. In a one-player game it does not if only a mod's snake won.
    pub fn is_won(&self) -> bool {
        let Ending { outcome, winners, .. } = &self.ending;
        *outcome == Outcome::Won && (self.players > 1 || winners.contains(&1))
    }

    /// Returns the text of the latest `game.say`, if it is recent enough to be on screen.
    pub fn current_speech(&self) -> Option<&str> {
        let speech = self.speech.as_ref()?;
        let fresh = self.time_ms - speech.time_ms < Self::SPEECH_MS;
        (fresh && !speech.text.is_empty()).then_some(&speech.text)
    }

    /// Returns a player's current value and the value that the goal asks for, or `None` if the
    /// level has no goal.
    pub fn progress(&self, snake: &SnakeView) -> Option<(i64, i64)> {
        let wanted = |count: u64| i64::try_from(count).unwrap_or(i64::MAX);
        match self.goal {
            Goal::Endless | Goal::Custom => None,
            Goal::Eat(count) => Some((snake.state.eaten.into(), wanted(count))),
            Goal::Length(count) => Some((snake.body.len() as i64, wanted(count))),
            Goal::Score(score) => Some((snake.state.score, score)),
            Goal::Survive(ticks) => Some((self.tick.into(), wanted(ticks))),
        }
    }
}
