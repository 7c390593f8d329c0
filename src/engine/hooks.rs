//! The trait through which the engine calls mods, and the events that it passes to them.

use super::world::Death;
use super::{Cell, Controls, Dir, Input, ItemId, LimitError, Outcome, Question, SnakeId, World};
use std::sync::Arc;

/// The mods of a game, as the engine sees them.
pub trait Hooks {
    /// The error that a hook can fail with. It ends the game with the outcome `error`.
    type Error: From<LimitError>;

    /// Whether any mod listens for an event. If none does, the engine may skip it.
    fn listens_for(&self, _event: EveryTick) -> bool {
        true
    }

    fn controls(&self) -> &Controls;

    /// Passes an event to the mods. They may change the world, and the event's writable fields.
    fn call(&mut self, world: &mut World, event: &mut HookEvent) -> Result<(), Self::Error>;
}

/// The kinds of [`HookEvent`] that come in every tick, and so are worth skipping.
#[derive(Clone, Copy, Debug)]
pub enum EveryTick {
    Move,
    Tick,
    Draw,
}

/// The argument of a hook. Each variant matches a Lua function, such as `on_eat`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HookEvent {
    Start,
    /// Player 1 answered a question. Only the mod that asked gets this. `index` counts from 1.
    Choice {
        question: Arc<Question>,
        index: usize,
    },
    Action {
        snake: SnakeId,
        action: Input,
    },
    /// A snake is about to move. Mods may change `dir`, `stay` and `hit`.
    Move {
        snake: SnakeId,
        input: Option<Dir>,
        dir: Dir,
        stay: bool,
        hit: Option<Arc<str>>,
    },
    /// A snake is about to collide. Mods may change `result`.
    Hit {
        hit: Hit,
        result: HitResult,
    },
    /// A snake is eating an item. Mods may change `points` and `grow`.
    Eat {
        snake: SnakeId,
        item: ItemId,
        kind: Arc<str>,
        cell: Cell,
        points: i64,
        grow: i64,
    },
    Death(Death),
    Food {
        item: ItemId,
        cell: Cell,
    },
    Tick(u32),
    /// A mod has loaded a map. The mods raise this themselves, between two calls for another event.
    NewMap,
    End {
        outcome: Outcome,
        cause: Option<Arc<str>>,
    },
    Draw,
}

/// A collision that is about to happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub snake: SnakeId,
    /// The cell that the snake tried to enter. At an edge it is off the board.
    pub aim: (i64, i64),
    pub cause: Cause,
    pub item: Option<ItemId>,
    pub other: Option<SnakeId>,
    /// Which segment was hit, counted from 1 at the head, as the bodies were before the move.
    pub segment: Option<usize>,
}

/// What a snake collides with. The variants are in the order in which they are checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A cause that a mod named in `on_move`.
    Custom(Arc<str>),
    Edge,
    Wall,
    Item,
    Itself,
    Snake,
}

impl Cause {
    pub fn name(&self) -> &str {
        match self {
            Self::Custom(name) => name,
            Self::Edge => "edge",
            Self::Wall => "wall",
            Self::Item => "item",
            Self::Itself => "self",
            Self::Snake => "snake",
        }
    }

    /// Returns this cause's bit in a bit set of causes.
    pub(super) fn bit(&self) -> u8 {
        match self {
            Self::Custom(_) => 1,
            Self::Edge => 2,
            Self::Wall => 4,
            Self::Item => 8,
            Self::Itself => 16,
            Self::Snake => 32,
        }
    }
}

/// What a collision does to the snake, as decided by `on_hit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitResult {
    Die,
    Stop,
    Pass,
}

impl HitResult {
    pub const ALL: [Self; 3] = [Self::Die, Self::Stop, Self::Pass];

    pub fn name(self) -> &'static str {
        ["die", "stop", "pass"][self as usize]
    }
}
