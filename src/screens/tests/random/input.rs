//! The things that a user can do, and a random choice among them.

use super::{Random, pick};
use crate::render::Rect;
use crate::screens::testing::{Driver, pad_button};
use crate::ui::input::{
    DeviceEvent, Key, Keystroke, PadButton, PadId, PadKind, PadReport, PadState, TouchPhase,
};
use crate::ui::{ClickTarget, Command, Point};
use rand::RngExt;
use std::time::Duration;

const COMMON_KEYS: &str = "Up Down Down Left Right Right Enter Enter Enter Space Space Tab Esc";
const OTHER_KEYS: &str = "Backspace Delete Insert Home End PageUp PageDown LeftShift F1 F3 Pad8 \
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 , . - = / [ ]";
const PAD_BUTTONS: &str =
    "Up Down Down Left Right Right A A A A B X Y LB RB LT RT Select Select Start";
const TEXTS: [&str; 14] = [
    "a",
    "room",
    "caves",
    "box",
    "01",
    "7",
    "-1",
    "1e99",
    " ",
    "../up",
    "con",
    "e\u{300}蛇🐍",
    "\"\\\u{202e}",
    "a name that is a good deal longer than any row or any heading has room for",
];

#[derive(Debug)]
pub enum Step {
    Send(DeviceEvent),
    Type(&'static str),
    Click(Point),
    /// A mouse drag, with the button held from the first point to the last.
    Drag(Vec<Point>),
    /// A sequence of touch events: the finger, its phase and its position.
    Touch(Vec<(u32, TouchPhase, Point)>),
    /// A sequence of reports from a gamepad.
    Pad(Vec<PadReport>),
    Wait(Duration),
    CloseWindow,
}

impl Step {
    pub fn random(random: &mut Random, driver: &Driver) -> Self {
        // Someone who has picked up a pad tends to go on with it.
        let pad_odds = if driver.shell.ctx.pads.in_use().is_some() { 6 } else { 1 };
        if random.random_ratio(pad_odds, 9) {
            return pad_step(random);
        }
        if driver.shell.wants_text() && random.random_ratio(1, 2) {
            return Self::Type(pick(random, &TEXTS));
        }
        let kind = random.random_range(0..100);
        let [a, b, c] = [(); 3].map(|()| point(random, driver));
        match kind {
            0..26 => key_among(COMMON_KEYS, random),
            26..40 => key_among(OTHER_KEYS, random),
            40..43 => {
                let letter = pick(random, &['z', 'z', 'y', 's', 'a', 'c', 'x', 'v']);
                let shift = random.random_ratio(1, 5);
                let key = Key::Char(letter);
                Self::Send(DeviceEvent::Key(Keystroke { key, repeat: false, shift, ctrl: true }))
            }
            43..45 => Self::Type(pick(random, &TEXTS[..6])),
            45..64 => Self::Click(a),
            64..70 => Self::Drag(vec![a, b, c]),
            70..74 => {
                let events =
                    [DeviceEvent::MouseDown(a), DeviceEvent::MouseMove(a), DeviceEvent::MouseUp(a)];
                Self::Send(pick(random, &events))
            }
            74..77 => Self::Send(DeviceEvent::Wheel(pick(random, &[-30, -1, 1, 2, 30]))),
            77..87 => Self::Touch(vec![(0, TouchPhase::Down, a), (0, TouchPhase::Up, a)]),
            87..92 => {
                let end = pick(random, &[TouchPhase::Up, TouchPhase::Cancel, TouchPhase::Move]);
                Self::Touch(vec![(0, TouchPhase::Down, a), (0, TouchPhase::Move, b), (0, end, c)])
            }
            92..95 => Self::Touch(vec![
                (0, TouchPhase::Down, a),
                (1, TouchPhase::Down, b),
                (1, TouchPhase::Move, c),
                (0, TouchPhase::Cancel, a),
                (1, TouchPhase::Up, c),
            ]),
            95..97 => Self::Wait(Duration::from_secs(3)),
            97..99 => Self::Send(DeviceEvent::FocusLost),
            _ => Self::CloseWindow,
        }
    }

    pub fn take(&self, driver: &mut Driver) {
        let shell = &mut driver.shell;
        match self {
            Self::Send(event) => shell.handle(*event),
            Self::Type(text) => driver.type_text(text),
            Self::Click(at) => Self::Drag(vec![*at]).take(driver),
            Self::Drag(points) => {
                shell.handle(DeviceEvent::MouseMove(points[0]));
                shell.handle(DeviceEvent::MouseDown(points[0]));
                points[1..].iter().for_each(|&at| shell.handle(DeviceEvent::MouseMove(at)));
                shell.handle(DeviceEvent::MouseUp(points[points.len() - 1]));
            }
            Self::Touch(reports) => {
                reports.iter().for_each(|&(finger, phase, at)| {
                    shell.handle(DeviceEvent::Touch { finger, phase, at })
                });
            }
            Self::Pad(reports) => reports.iter().for_each(|&report| shell.handle_pad(report)),
            Self::Wait(elapsed) => {
                // Let the threads that run games and read files make progress.
                std::thread::sleep(Duration::from_millis(1));
                shell.update(*elapsed);
            }
            Self::CloseWindow => shell.quit(),
        }
    }

    /// Returns whether this step could confirm a dialogue, with Enter, its button or a pad's.
    pub fn can_confirm(&self) -> bool {
        match self {
            Self::Send(DeviceEvent::MouseDown(_)) => true,
            Self::Send(DeviceEvent::Key(stroke)) => stroke.key == Key::Enter && !stroke.repeat,
            Self::Send(_) => false,
            Self::Pad(reports) => reports
                .iter()
                .filter_map(|report| report.state)
                .any(|state| state.is_down(PadButton::South) || state.is_down(PadButton::Start)),
            Self::Click(_) | Self::Drag(_) | Self::Touch(_) => true,
            Self::Type(_) | Self::Wait(_) | Self::CloseWindow => false,
        }
    }
}

/// Has one of six pads press a button, hold one, push its sticks or go.
fn pad_step(random: &mut Random) -> Step {
    let id = PadId(pick(random, &[0, 0, 0, 0, 1, 1, 2, 3, 4, 5]));
    let kinds = [PadKind::Generic, PadKind::Xbox, PadKind::PlayStation, PadKind::Nintendo];
    let at_rest = PadState { kind: kinds[id.0 as usize % kinds.len()], ..PadState::default() };
    let mut pressed = at_rest;
    pressed.set(pad_button(pick(random, &Vec::from_iter(PAD_BUTTONS.split(' ')))), true);
    let states = match random.random_range(0..12) {
        0 => vec![None],
        1 => vec![Some(pressed)],
        2 => vec![Some(PadState { left_stick: random.random(), ..at_rest })],
        3 => vec![Some(PadState { right_stick: random.random(), ..at_rest })],
        _ => vec![Some(pressed), Some(at_rest)],
    };
    Step::Pad(states.into_iter().map(|state| PadReport { id, state }).collect())
}

fn key_among(names: &str, random: &mut Random) -> Step {
    let name = pick(random, &Vec::from_iter(names.split_whitespace()));
    Step::Send(DeviceEvent::Key(Keystroke {
        key: Key::from_name(name).unwrap(),
        repeat: random.random_ratio(1, 12),
        shift: random.random_ratio(1, 8),
        ctrl: false,
    }))
}

/// Picks a point. Half of the time it is on a click target, and otherwise anywhere, even off the
/// screen.
fn point(random: &mut Random, driver: &Driver) -> Point {
    let screen = Rect::new(0, 0, driver.canvas.width() as i32, driver.canvas.height() as i32);
    let targets = &driver.shell.input.hit_map.targets;
    if !targets.is_empty() && random.random_ratio(1, 2) {
        let (rect, target) = pick(random, targets);
        // Click Back less often, since leaving a screen at once would test little of it.
        if target != ClickTarget::Command(Command::Back) || random.random_ratio(1, 3) {
            return point_in(rect, random);
        }
    }
    let board = driver.shell.screens().last().and_then(|screen| screen.edited());
    match random.random_range(0..10) {
        0 => point_in(screen.inset(-3000, -3000), random),
        1..6 => point_in(board.map_or(screen, |edited| edited.board), random),
        _ => point_in(screen, random),
    }
}

/// Picks a point in `rect`, which is often on an edge, in a corner, or one pixel outside.
fn point_in(rect: Rect, random: &mut Random) -> Point {
    let mut along = |start: i32, length: i32| match random.random_range(0..12) {
        0 => start - 1,
        1 | 2 => start,
        3 | 4 => start + length - 1,
        5 => start + length,
        _ => start + random.random_range(0..length.max(1)),
    };
    Point { x: along(rect.x, rect.w), y: along(rect.y, rect.h) }
}
