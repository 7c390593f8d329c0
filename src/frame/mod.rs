//! Plain data: what one tick looks like, mods' drawings included.

mod changes;
mod drawing;
mod palette;

pub use changes::{Change, Changes, Cursor, Edit};
pub use drawing::{Bar, Bitmap, Camera, Drawing, Figure, Form, Light, Mark};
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
    /// By [`SpriteId`]. They and the controls stay the same for a whole game.
    pub sprites: Arc<Vec<Bitmap>>,
    pub controls: Arc<Controls>,
    /// What player 1 must answer before the next tick.
    pub question: Option<Arc<Question>>,
    /// What happened in this tick, for effects and sound.
    pub happenings: Vec<Happening>,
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
pub enum Happening {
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

impl Frame {
    /// How long a speech stays up, on the game's clock.
    const SPEECH_MS: u64 = 3000;

    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)]
    }

    pub fn player_snakes(&self) -> &[SnakeView] {
        &self.snakes[..self.snakes.len().min(self.players.into())]
    }

    /// Those to draw. A dead player blocks nothing, so it shows only as it dies and at the end.
    pub fn visible_snakes(&self) -> impl DoubleEndedIterator<Item = &SnakeView> {
        let dies_now = |id| {
            self.happenings
                .iter()
                .any(|event| matches!(event, Happening::Died { snake, .. } if *snake == id))
        };
        let is_player = |id| id <= SnakeId::from(self.players);
        self.snakes.iter().filter(move |it| {
            it.state.alive || !is_player(it.id) || self.ending.is_over() || dies_now(it.id)
        })
    }

    /// Whether the game was won. A mod may give the win to a snake that is not the only player's.
    pub fn is_won(&self) -> bool {
        let Ending { outcome, winners, .. } = &self.ending;
        *outcome == Outcome::Won && (self.players > 1 || winners.contains(&1))
    }

    /// The speech to show now, if one is fresh.
    pub fn saying(&self) -> Option<&str> {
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
