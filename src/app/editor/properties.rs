//! The form for all that a level holds beside its cells and its mods.

use super::document::Document;
use super::form::{Answer, Control, Row};
use crate::app::menus::cycle;
use crate::app::{Context, describe};
use crate::engine::{Goal, limits};
use crate::frame::Palette;
use crate::level::{Level, Measure, Medal, rewrite};
use crate::text::{Problem, counted, seconds};

const GOALS: [(Goal, &str); 5] = [
    (Goal::Eat(10), "Eat"),
    (Goal::Length(15), "Grow"),
    (Goal::Score(20), "Score"),
    (Goal::Survive(200), "Survive"),
    (Goal::Endless, "Endless"),
];
/// The speeds that the arrows step through, in milliseconds a cell.
const INTERVALS: [u32; 16] =
    [1000, 500, 333, 250, 200, 167, 150, 125, 111, 100, 83, 67, 50, 33, 20, 10];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Description,
    Author,
    Goal,
    Target,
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

pub fn rows(document: &Document) -> (Vec<Field>, Vec<Row>) {
    let (level, sheet) = (document.level(), &document.sheet);
    let (rules, text) = (level.rules, |text: &String| Some(Control::Text(text.clone())));
    let number = |number: i64| Some(Control::Number(number.to_string(), number.to_string()));
    let switch = |on| Some(Control::Switch(on));
    let speed = describe::speed(rules.interval_ms).replace(" cells", "").replace(" cell", "");
    let speed = Control::Number(speed.clone(), speed.replace(" a second", ""));
    let target = target(level).map(|target| match rules.goal {
        Goal::Survive(ticks) if level.turn_based => {
            Control::Number(counted(ticks, "move"), target.to_string())
        }
        Goal::Survive(_) => Control::Number(seconds((target * 1000.0) as u64), target.to_string()),
        _ => Control::Number(target.to_string(), target.to_string()),
    });
    let trial = match level.trial {
        Some(it) => Some(format!("Gold {}", it.measure.show(it.target(Medal::Gold)))),
        None => rewrite::has_field(document.text(), "trial").then(|| "It has a fault".into()),
    };
    let all = [
        (Field::Name, "Name", "What the menus call it", text(&level.name)),
        (
            Field::Description,
            "Description",
            "A line that shows before the game begins",
            text(&level.description),
        ),
        (Field::Author, "Author", "Who made it", text(&level.author)),
        (
            Field::Goal,
            "Goal",
            "What wins it. A mod can end a game too",
            Some(Control::Choice(GOALS[goal_index(rules.goal)].1.into())),
        ),
        (Field::Target, "Target", "How much food, length, score or time that takes", target),
        (
            Field::Speed,
            "Speed",
            "How many cells the snake moves in a second",
            Some(speed).filter(|_| !level.turn_based),
        ),
        (
            Field::Palette,
            "Palette",
            "The colours of the board",
            Some(Control::Choice(describe::label(level.palette.name()))),
        ),
        (
            Field::Width,
            "Width",
            "It changes at the right. A wall around the board moves along",
            number(sheet.width.into()),
        ),
        (
            Field::Height,
            "Height",
            "It changes at the foot. A wall around the board moves along",
            number(sheet.height.into()),
        ),
        (
            Field::Wrap,
            "Edges wrap",
            "Leave by one edge, and come in at the other",
            switch(rules.wrap),
        ),
        (
            Field::Food,
            "Food",
            "How much is kept on the board. With 0 there is only what you draw",
            number(rules.food.into()),
        ),
        (Field::Length, "Length", "Of the snake at the start", number(rules.length.into())),
        (
            Field::TurnBased,
            "Step by step",
            "The snake moves only when a key is pressed, as in a puzzle",
            switch(level.turn_based),
        ),
        (
            Field::TailChase,
            "Tail chase",
            "The head may enter the cell that a tail is leaving",
            switch(rules.tail_chase),
        ),
        (
            Field::Trial,
            "Remove the trial",
            "The level then has no medals. Its ghost's file stays",
            trial.map(Control::Button),
        ),
    ];
    let row = |(field, label, help, control): (_, _, _, Option<_>)| {
        Some((field, Row { label, help, control: control? }))
    };
    all.into_iter().filter_map(row).unzip()
}

fn goal_index(goal: Goal) -> usize {
    GOALS
        .iter()
        .position(|(it, _)| std::mem::discriminant(it) == std::mem::discriminant(&goal))
        .unwrap_or(0)
}

/// How many of a goal's units make one of those that the form shows: time is in seconds.
fn target_scale(level: &Level) -> f64 {
    match level.rules.goal {
        Goal::Survive(_) if !level.turn_based => 1000.0 / f64::from(level.rules.interval_ms),
        _ => 1.0,
    }
}

fn target(level: &Level) -> Option<f64> {
    let units = match level.rules.goal {
        Goal::Endless => return None,
        Goal::Eat(count) | Goal::Length(count) | Goal::Survive(count) => count as f64,
        Goal::Score(score) => score as f64,
    };
    Some((units / target_scale(level) * 100.0).round() / 100.0)
}

pub fn answer(
    field: Field,
    answer: Answer,
    document: &mut Document,
    ctx: &mut Context,
) -> Result<(), Problem> {
    let (typed, step) = match &answer {
        Answer::Typed(text) => (text.as_str(), 0),
        Answer::Step(step) => ("", *step),
    };
    let number =
        |now: f64, stride: f64, least: f64, most: f64| match typed.replace(',', ".").parse() {
            _ if step != 0 => {
                Ok((((now / stride).round() + f64::from(step)) * stride).clamp(least, most))
            }
            Ok(number) if (least..=most).contains(&number) => Ok(number),
            _ => Err(Problem::error(format!("that takes a number from {least} to {most}"))),
        };
    let whole = |now: u32, least: u32, most: usize| {
        number(now.into(), 1.0, least.into(), most as f64).map(|it| it.round() as u32)
    };
    let (before, (width, height)) =
        (document.level(), (document.sheet.width, document.sheet.height));
    let mut level = before.clone();
    let rules = &mut level.rules;
    match field {
        Field::Name => level.name = typed.into(),
        Field::Description => level.description = typed.into(),
        Field::Author => level.author = typed.into(),
        Field::Goal => rules.goal = GOALS[cycle(goal_index(rules.goal), step, GOALS.len())].0,
        Field::Target => {
            let (now, scale) = (target(before).unwrap_or(1.0), target_scale(before));
            let stride = if matches!(rules.goal, Goal::Survive(_)) { 5.0 } else { 1.0 };
            let units = (number(now, stride, 1.0, limits::TICKS.into())? * scale).round().max(1.0);
            match &mut rules.goal {
                Goal::Eat(count) | Goal::Length(count) | Goal::Survive(count) => {
                    *count = units as u64
                }
                Goal::Score(score) => *score = units as i64,
                Goal::Endless => {}
            }
        }
        Field::Speed => {
            let now = rules.interval_ms;
            rules.interval_ms = match step {
                0 => (1000.0 / number(0.0, 1.0, 0.1, 100.0)?).round() as u32,
                1 => INTERVALS.into_iter().find(|&it| it < now).unwrap_or(now),
                _ => INTERVALS.into_iter().rfind(|&it| it > now).unwrap_or(now),
            };
        }
        Field::Palette => {
            level.palette = Palette::ALL[cycle(level.palette as usize, step, Palette::ALL.len())]
        }
        Field::Width | Field::Height => {
            let mut size = [width, height];
            let side = &mut size[usize::from(field == Field::Height)];
            *side = whole(*side as u32, 1, limits::BOARD_SIDE)? as i32;
            document.resize(size[0], size[1]);
            return Ok(());
        }
        Field::Wrap => rules.wrap ^= true,
        Field::Food => rules.food = whole(rules.food, 0, limits::BOARD_SIDE.pow(2))?,
        Field::Length => rules.length = whole(rules.length, 1, limits::LENGTH)?,
        Field::TurnBased => level.turn_based ^= true,
        Field::TailChase => rules.tail_chase ^= true,
        Field::Trial => return document.replace(&rewrite::without(document.text(), "trial")),
    }
    // The same figures would be read as points where they were seconds.
    let measure = Measure::usual(level.rules.goal, level.turn_based);
    let is_outdated = matches!(field, Field::Goal | Field::TurnBased);
    if level.trial.take_if(|trial| is_outdated && trial.measure != measure).is_some() {
        ctx.notify("The trial does not fit that, and is removed. Undo brings it back");
    }
    document.change(|changed| *changed = level)
}
