//! The one way in which the rules call out.

use super::{Cell, Controls, Dir, Input, ItemId, LimitError, Outcome, Question, SnakeId, World};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub trait Hooks {
    /// Ends the game with outcome `error`.
    type Error: From<LimitError>;

    /// Whether anything listens for [`HookEvent::Move`]; if not, it may be left out.
    fn steers(&self) -> bool {
        true
    }

    fn controls(&self) -> &Controls;

    /// Lets the mods see an event. They may change the world, and the event's open fields.
    fn call(&mut self, world: &mut World, event: &mut HookEvent) -> Result<(), Self::Error>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HookEvent {
    Start,
    /// Only for the mod that asked. `index` counts from 1.
    Choice {
        question: Arc<Question>,
        index: usize,
    },
    Action {
        snake: SnakeId,
        action: Input,
    },
    /// `dir`, `stay` and `hit` are open.
    Move {
        snake: SnakeId,
        input: Option<Dir>,
        dir: Dir,
        stay: bool,
        hit: Option<Arc<str>>,
    },
    /// `result` is open.
    Hit {
        hit: Hit,
        result: HitResult,
    },
    /// `points` and `grow` are open.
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
    End {
        outcome: Outcome,
        cause: Option<Arc<str>>,
    },
    Draw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Death {
    pub snake: SnakeId,
    pub cause: Arc<str>,
    pub head: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub snake: SnakeId,
    /// The cell aimed at, which is off the board at an edge.
    pub aim: (i64, i64),
    pub cause: Cause,
    pub item: Option<ItemId>,
    pub other: Option<SnakeId>,
    /// Counted from 1, before the move.
    pub segment: Option<usize>,
}

/// A hit that killed, for whoever draws the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    pub dir: Dir,
    /// Where the thing that was hit is, which is off the board for an edge. A mod's own hit may
    /// have none.
    pub obstacle: Option<(i16, i16)>,
}

/// In the order in which they apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// From a mod's `on_move`.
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

    /// Its place in a set of causes.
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
