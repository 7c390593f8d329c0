//! The hooks, and the fields of their events.

use crate::engine::HookEvent;
use crate::engine::RulesVersion::{self, V1, V2, V3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Start,
    Choice,
    Action,
    Move,
    Hit,
    Eat,
    Death,
    Food,
    Tick,
    NewMap,
    End,
    Draw,
}

/// The name, description and event fields of one hook.
pub struct HookSpec {
    pub name: &'static str,
    pub since: RulesVersion,
    pub about: &'static str,
    pub fields: &'static [EventField],
}

pub struct EventField {
    pub name: &'static str,
    pub since: RulesVersion,
    /// The type, as the Lua language server writes it.
    pub type_name: &'static str,
    /// Whether a mod may change it.
    pub is_writable: bool,
}

/// What Rust called in a script. It decides which functions the script may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryPoint {
    TopLevel,
    Hook(Hook),
    BotTopLevel,
    Steer,
    Choose,
    /// An expression of the debugger.
    Watch,
}

impl EntryPoint {
    pub fn name(self) -> &'static str {
        match self {
            Self::TopLevel | Self::BotTopLevel => "its top level",
            Self::Hook(hook) => hook.spec().name,
            Self::Steer => "steer",
            Self::Choose => "choose",
            Self::Watch => "a watch",
        }
    }

    pub fn is_bot(self) -> bool {
        matches!(self, Self::BotTopLevel | Self::Steer | Self::Choose)
    }
}

/// A field that mods can only read.
const fn read_only(since: RulesVersion, name: &'static str, type_name: &'static str) -> EventField {
    EventField { name, since, type_name, is_writable: false }
}

/// A field that mods may change.
const fn writable(since: RulesVersion, name: &'static str, type_name: &'static str) -> EventField {
    EventField { name, since, type_name, is_writable: true }
}

const SNAKE: EventField = read_only(V1, "snake", "integer");
const X: EventField = read_only(V1, "x", "integer");
const Y: EventField = read_only(V1, "y", "integer");
pub const MOVE_STAY: EventField = writable(V2, "stay", "boolean");
pub const MOVE_HIT: EventField = writable(V2, "hit", "string|false|nil");

const START: HookSpec = HookSpec {
    name: "on_start",
    since: V1,
    about: "Runs once, before the first food is placed.",
    fields: &[],
};
const CHOICE: HookSpec = HookSpec {
    name: "on_choice",
    since: V2,
    about: "Player 1 has answered this mod's `game.ask`.",
    fields: &[read_only(V2, "index", "integer"), read_only(V2, "option", "string")],
};
const ACTION: HookSpec = HookSpec {
    name: "on_action",
    since: V1,
    about: "A player pressed an action key.",
    fields: &[SNAKE, read_only(V2, "action", "string")],
};
const MOVE: HookSpec = HookSpec {
    name: "on_move",
    since: V1,
    about: "A snake is about to move. Change `dir` to steer it.",
    fields: &[
        SNAKE,
        read_only(V1, "input", "Direction?"),
        writable(V1, "dir", "Direction"),
        MOVE_STAY,
        MOVE_HIT,
    ],
};
const HIT: HookSpec = HookSpec {
    name: "on_hit",
    since: V1,
    about: "A snake is about to hit something. Change `result` to save it.",
    fields: &[
        SNAKE,
        X,
        Y,
        read_only(V1, "cause", r#""edge"|"wall"|"item"|"self"|"snake"|string"#),
        read_only(V1, "item", "integer?"),
        read_only(V1, "other", "integer?"),
        read_only(V1, "segment", "integer?"),
        writable(V1, "result", r#""die"|"stop"|"pass""#),
    ],
};
const EAT: HookSpec = HookSpec {
    name: "on_eat",
    since: V1,
    about: "A snake is eating an item. Change `points` and `grow` to set what it is worth.",
    fields: &[
        SNAKE,
        read_only(V1, "item", "integer"),
        read_only(V1, "kind", "string"),
        X,
        Y,
        writable(V1, "points", "number"),
        writable(V1, "grow", "number"),
    ],
};
const DEATH: HookSpec = HookSpec {
    name: "on_death",
    since: V1,
    about: "A snake died.",
    fields: &[SNAKE, read_only(V1, "cause", "string"), X, Y],
};
const FOOD: HookSpec = HookSpec {
    name: "on_food",
    since: V1,
    about: "The game placed food.",
    fields: &[read_only(V1, "item", "integer"), X, Y],
};
const TICK: HookSpec = HookSpec {
    name: "on_tick",
    since: V1,
    about: "Runs once a tick, after moving, eating and new food.",
    fields: &[read_only(V1, "tick", "integer")],
};
const NEW_MAP: HookSpec = HookSpec {
    name: "on_new_map",
    since: V3,
    about: "A mod has replaced the map with `board.load`, which removed all items and added snakes.",
    fields: &[],
};
const END: HookSpec = HookSpec {
    name: "on_end",
    since: V1,
    about: "The game is over. Only scores may still change.",
    fields: &[read_only(V1, "outcome", r#""won"|"lost""#), read_only(V1, "cause", "string?")],
};
const DRAW: HookSpec = HookSpec {
    name: "on_draw",
    since: V1,
    about: "Runs last in each tick: the only place for `draw`.",
    fields: &[],
};

impl Hook {
    pub const ALL: [Self; 12] = {
        use Hook::*;
        [Start, Choice, Action, Move, Hit, Eat, Death, Food, Tick, NewMap, End, Draw]
    };

    /// Returns the hooks that came in these rules or earlier ones.
    pub fn available_in(api: RulesVersion) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().filter(move |hook| hook.spec().since <= api)
    }

    #[inline(always)]
    pub fn of(event: &HookEvent) -> Self {
        match event {
            HookEvent::Start => Self::Start,
            HookEvent::Choice { .. } => Self::Choice,
            HookEvent::Action { .. } => Self::Action,
            HookEvent::Move { .. } => Self::Move,
            HookEvent::Hit { .. } => Self::Hit,
            HookEvent::Eat { .. } => Self::Eat,
            HookEvent::Death(_) => Self::Death,
            HookEvent::Food { .. } => Self::Food,
            HookEvent::Tick(_) => Self::Tick,
            HookEvent::NewMap => Self::NewMap,
            HookEvent::End { .. } => Self::End,
            HookEvent::Draw => Self::Draw,
        }
    }

    #[inline]
    pub fn spec(self) -> &'static HookSpec {
        match self {
            Self::Start => &START,
            Self::Choice => &CHOICE,
            Self::Action => &ACTION,
            Self::Move => &MOVE,
            Self::Hit => &HIT,
            Self::Eat => &EAT,
            Self::Death => &DEATH,
            Self::Food => &FOOD,
            Self::Tick => &TICK,
            Self::NewMap => &NEW_MAP,
            Self::End => &END,
            Self::Draw => &DRAW,
        }
    }

    /// Returns the event's fields that came in these rules or earlier ones. Each hook must list its
    /// fields from the oldest to the newest.
    #[inline]
    pub fn fields(self, api: RulesVersion) -> &'static [EventField] {
        let fields = self.spec().fields;
        &fields[..fields.iter().take_while(|field| field.since <= api).count()]
    }
}
