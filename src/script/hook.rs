//! The hooks, and the fields of their events.

use super::version::Api;
use crate::engine::HookEvent;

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
    End,
    Draw,
}

pub struct HookSpec {
    pub name: &'static str,
    pub since: Api,
    pub about: &'static str,
    pub fields: &'static [EventField],
}

pub struct EventField {
    pub name: &'static str,
    pub since: Api,
    /// As LuaLS writes it.
    pub type_name: &'static str,
    /// Whether a mod may change it.
    pub is_open: bool,
}

/// Where Lua was entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entrance {
    TopLevel,
    Hook(Hook),
    BotTopLevel,
    Steer,
    Choose,
}

impl Entrance {
    pub fn name(self) -> &'static str {
        match self {
            Self::TopLevel | Self::BotTopLevel => "its top level",
            Self::Hook(hook) => hook.spec().name,
            Self::Steer => "steer",
            Self::Choose => "choose",
        }
    }

    pub fn is_bot(self) -> bool {
        matches!(self, Self::BotTopLevel | Self::Steer | Self::Choose)
    }
}

const fn fixed(name: &'static str, type_name: &'static str) -> EventField {
    EventField { name, since: Api::V1, type_name, is_open: false }
}

const fn open(name: &'static str, type_name: &'static str) -> EventField {
    EventField { is_open: true, ..fixed(name, type_name) }
}

const fn in_api_2(field: EventField) -> EventField {
    EventField { since: Api::V2, ..field }
}

const fn spec(name: &'static str, about: &'static str, fields: &'static [EventField]) -> HookSpec {
    HookSpec { name, since: Api::V1, about, fields }
}

const SNAKE: EventField = fixed("snake", "integer");
const X: EventField = fixed("x", "integer");
const Y: EventField = fixed("y", "integer");

const START: HookSpec = spec("on_start", "Runs once, before the first food is placed.", &[]);
const CHOICE: HookSpec = HookSpec {
    since: Api::V2,
    ..spec(
        "on_choice",
        "Player 1 has answered this mod's `game.ask`.",
        &[fixed("index", "integer"), fixed("option", "string")],
    )
};
const ACTION: HookSpec = spec(
    "on_action",
    "A player pressed an action key.",
    &[SNAKE, in_api_2(fixed("action", "string"))],
);
const MOVE: HookSpec = spec(
    "on_move",
    "A snake is about to move. Change `dir` to steer it.",
    &[
        SNAKE,
        fixed("input", "Direction?"),
        open("dir", "Direction"),
        in_api_2(open("stay", "boolean")),
        in_api_2(open("hit", "string|false|nil")),
    ],
);
const HIT: HookSpec = spec(
    "on_hit",
    "A snake is about to hit something. Change `result` to save it.",
    &[
        SNAKE,
        X,
        Y,
        fixed("cause", r#""edge"|"wall"|"item"|"self"|"snake"|string"#),
        fixed("item", "integer?"),
        fixed("other", "integer?"),
        fixed("segment", "integer?"),
        open("result", r#""die"|"stop"|"pass""#),
    ],
);
const EAT: HookSpec = spec(
    "on_eat",
    "A snake is eating an item. Change `points` and `grow` to set what it is worth.",
    &[
        SNAKE,
        fixed("item", "integer"),
        fixed("kind", "string"),
        X,
        Y,
        open("points", "number"),
        open("grow", "number"),
    ],
);
const DEATH: HookSpec = spec("on_death", "A snake died.", &[SNAKE, fixed("cause", "string"), X, Y]);
const FOOD: HookSpec = spec("on_food", "The game placed food.", &[fixed("item", "integer"), X, Y]);
const TICK: HookSpec = spec(
    "on_tick",
    "Runs once a tick, after moving, eating and new food.",
    &[fixed("tick", "integer")],
);
const END: HookSpec = spec(
    "on_end",
    "The game is over. Only scores may still change.",
    &[fixed("outcome", r#""won"|"lost""#), fixed("cause", "string?")],
);
const DRAW: HookSpec = spec("on_draw", "Runs last in each tick: the only place for `draw`.", &[]);

impl Hook {
    pub const ALL: [Self; 11] = {
        use Hook::*;
        [Start, Choice, Action, Move, Hit, Eat, Death, Food, Tick, End, Draw]
    };

    /// Those that a script of this API has.
    pub fn of_api(api: Api) -> impl Iterator<Item = Self> + Clone {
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
            Self::End => &END,
            Self::Draw => &DRAW,
        }
    }

    /// The fields that a script of this API sees. A hook lists its newer ones last.
    #[inline]
    pub fn fields(self, api: Api) -> &'static [EventField] {
        let fields = self.spec().fields;
        &fields[..fields.iter().take_while(|field| field.since <= api).count()]
    }
}
