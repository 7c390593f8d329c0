//! The form for a level's properties, which are everything except its cells and its mods.

use super::document::Document;
use super::form::{Field, Rows};
use crate::engine::{Goal, limits};
use crate::frame::Palette;
use crate::level::{Level, Measure, Medal, rewrite};
use crate::screens::{Context, describe};
use crate::text::{Problem, counted, label, short_seconds};
use crate::ui::widgets::{Answer, Control, cycle};
use std::mem::discriminant;

const GOALS: [(Goal, &str); 6] = [
    (Goal::Eat(10), "Eat"),
    (Goal::Length(15), "Grow"),
    (Goal::Score(20), "Score"),
    (Goal::Survive(200), "Survive"),
    (Goal::Custom, "Custom"),
    (Goal::Endless, "Endless"),
];
/// The speeds that the arrow keys step through, in milliseconds per cell.
const INTERVALS: [u32; 16] =
    [1000, 500, 333, 250, 200, 167, 150, 125, 111, 100, 83, 67, 50, 33, 20, 10];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Property {
    Name,
    Description,
    Author,
    Goal,
    Target,
    GoalText,
    Speed,
    Palette,
    Width,
    Height,
    Wrap,
    Food,
    Length,
    TurnBased,
    TailChase,
    Trial,
}

const FIELDS: [Field<Property>; 16] = [
    (Property::Name, "Name", "What the menus call it"),
    (Property::Description, "Description", "A line that shows before the game begins"),
    (Property::Author, "Author", "Who made it"),
    (Property::Goal, "Goal", "What wins it. A mod can end a game too"),
    (Property::Target, "Target", "How much food, length, score or time that takes"),
    (
        Property::GoalText,
        "Goal in words",
        "What the player is told. A mod must win the game, with game.win",
    ),
    (Property::Speed, "Speed", "How many cells the snake moves in a second"),
    (Property::Palette, "Palette", "The colours of the board"),
    (
        Property::Width,
        "Width",
        "Columns come and go at the right. An outer wall moves with the edge",
    ),
    (Property::Height, "Height", "Rows come and go at the foot. An outer wall moves with the edge"),
    (Property::Wrap, "Edges wrap", "Leave by one edge, and come in at the other"),
    (Property::Food, "Food", "How much is kept on the board. With 0, only what you draw"),
    (Property::Length, "Length", "Of the snake at the start"),
    (Property::TurnBased, "Step by step", "The snake moves only at a key, as in a puzzle"),
    (Property::TailChase, "Tail chase", "The head may enter the cell that a tail is leaving"),
    (Property::Trial, "Remove the medals", "Each game then has new luck. The ghost's file stays"),
];

pub fn rows(document: &Document) -> Rows<Property> {
    Rows::of(&FIELDS, |property| control(property, document))
}

/// Returns the control for a property, or `None` if the property does not apply to this level.
fn control(property: Property, document: &Document) -> Option<Control> {
    let level = document.level();
    let rules = document.level().rules;
    let number = |number: &dyn ToString| Control::Number(number.to_string(), number.to_string());
    Some(match property {
        Property::Name => Control::Text(level.name.clone()),
        Property::Description => Control::Text(level.description.clone()),
        Property::Author => Control::Text(level.author.clone()),
        Property::Goal => Control::Choice(GOALS[goal_index(rules.goal)].1.into()),
        Property::Target => {
            let target = target(level)?;
            let shown = match rules.goal {
                Goal::Survive(ticks) if level.turn_based => counted(ticks, "move"),
                Goal::Survive(_) => short_seconds((target * 1000.0).round() as u64),
                _ => target.to_string(),
            };
            Control::Number(shown, target.to_string())
        }
        Property::GoalText if rules.goal != Goal::Custom => return None,
        Property::GoalText => Control::Text(level.goal_text.clone()),
        Property::Speed if level.turn_based => return None,
        Property::Speed => {
            let cells = describe::speed(rules.interval_ms).split(' ').next()?.to_owned();
            Control::Number(format!("{cells} a second"), cells)
        }
        Property::Palette => Control::Choice(label(level.palette.name())),
        Property::Width => number(&document.map.width),
        Property::Height => number(&document.map.height),
        Property::Wrap => Control::Switch(rules.wrap),
        Property::Food => number(&rules.food),
        Property::Length => number(&rules.length),
        Property::TurnBased => Control::Switch(level.turn_based),
        Property::TailChase => Control::Switch(rules.tail_chase),
        Property::Trial => Control::Button(match level.trial {
            Some(it) => format!("Gold {}", it.show_target(Medal::Gold)),
            None if rewrite::has_field(document.text(), "trial") => "They have a fault".into(),
            None => return None,
        }),
    })
}

fn goal_index(goal: Goal) -> usize {
    GOALS.iter().position(|(it, _)| discriminant(it) == discriminant(&goal)).unwrap_or(0)
}

/// Returns the factor from the target as the form shows it to the goal's units. The form shows a
/// time in seconds, and the goal counts it in ticks.
fn target_scale(level: &Level) -> f64 {
    match level.rules.goal {
        Goal::Survive(_) if !level.turn_based => 1000.0 / f64::from(level.rules.interval_ms),
        _ => 1.0,
    }
}

fn target(level: &Level) -> Option<f64> {
    let units = match level.rules.goal {
        Goal::Endless | Goal::Custom => return None,
        Goal::Eat(count) | Goal::Length(count) | Goal::Survive(count) => count as f64,
        Goal::Score(score) => score as f64,
    };
    Some((units / target_scale(level) * 100.0).round() / 100.0)
}

pub fn answer(
    property: Property,
    answer: Answer,
    document: &mut Document,
    ctx: &mut Context,
) -> Result<(), Problem> {
    let (typed, step) = match &answer {
        Answer::Typed(text) => (text.as_str(), 0),
        Answer::Step(step) => ("", *step),
    };
    let number = |now: f64, stride: f64, min: f64, max: f64| match typed.replace(',', ".").parse() {
        _ if step != 0 => Ok((((now / stride).round() + f64::from(step)) * stride).clamp(min, max)),
        Ok(number) if (min..=max).contains(&number) => Ok(number),
        _ => Err(Problem::error(format!("that takes a number from {min} to {max}"))),
    };
    let whole = |now: u32, min: u32, max: usize| {
        number(now.into(), 1.0, min.into(), max as f64).map(|it| it.round() as u32)
    };
    let before = document.level();
    let (width, height) = (document.map.width, document.map.height);
    let mut level = before.clone();
    let rules = &mut level.rules;
    match property {
        Property::Name => level.name = typed.into(),
        Property::Description => level.description = typed.into(),
        Property::Author => level.author = typed.into(),
        Property::Goal => {
            rules.goal = GOALS[cycle(goal_index(rules.goal), step, GOALS.len())].0;
            level.goal_text = if rules.goal == Goal::Custom { "Reach the goal" } else { "" }.into();
        }
        Property::GoalText if typed.is_empty() => {
            return Err(Problem::error("a custom goal needs some words"));
        }
        Property::GoalText => level.goal_text = typed.into(),
        Property::Target => {
            let now = target(before).unwrap_or(1.0);
            let scale = target_scale(before);
            let stride = if matches!(rules.goal, Goal::Survive(_)) { 5.0 } else { 1.0 };
            let units = (number(now, stride, 1.0, limits::TICKS.into())? * scale).round().max(1.0);
            match &mut rules.goal {
                Goal::Eat(count) | Goal::Length(count) | Goal::Survive(count) => {
                    *count = units as u64
                }
                Goal::Score(score) => *score = units as i64,
                Goal::Endless | Goal::Custom => {}
            }
        }
        Property::Speed => {
            let now = rules.interval_ms;
            rules.interval_ms = match step {
                0 => (1000.0 / number(0.0, 1.0, 0.1, 100.0)?).round() as u32,
                1 => INTERVALS.into_iter().find(|&it| it < now).unwrap_or(now),
                _ => INTERVALS.into_iter().rfind(|&it| it > now).unwrap_or(now),
            };
        }
        Property::Palette => {
            level.palette = Palette::ALL[cycle(level.palette as usize, step, Palette::ALL.len())]
        }
        Property::Width | Property::Height => {
            let mut size = [width, height];
            let side = &mut size[usize::from(property == Property::Height)];
            *side = whole(*side as u32, 1, limits::BOARD_SIDE)? as i32;
            document.resize(size[0], size[1]);
            return Ok(());
        }
        Property::Wrap => rules.wrap ^= true,
        Property::Food => rules.food = whole(rules.food, 0, limits::BOARD_SIDE.pow(2))?,
        Property::Length => rules.length = whole(rules.length, 1, limits::LENGTH)?,
        Property::TurnBased => level.turn_based ^= true,
        Property::TailChase => rules.tail_chase ^= true,
        Property::Trial => return document.replace(&rewrite::without(document.text(), "trial")),
    }
    // If the measure changes, the medal targets are meaningless: seconds would be read as points.
    let measure = Measure::usual(level.rules.goal, level.turn_based);
    let is_outdated = matches!(property, Property::Goal | Property::TurnBased);
    if level.trial.take_if(|trial| is_outdated && trial.measure != measure).is_some() {
        ctx.notify("The medals do not fit that, and are removed. Undo brings them back");
    }
    document.change(|changed| *changed = level)
}
