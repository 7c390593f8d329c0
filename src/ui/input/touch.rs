//! Recognises taps, swipes, drags and pinches.

use super::command::{Command, SwipeSteering};
use super::event::{ClickTarget, Event, HitMap, Point};
use crate::engine::Dir;

/// How far a finger must move for that to count, in CSS pixels.
const THRESHOLD: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum TouchPhase {
    Down,
    Move,
    Up,
    Cancel,
}

/// The fingers that are down.
#[derive(Default)]
pub struct Fingers(Vec<Finger>);

struct Finger {
    id: u32,
    start: Point,
    /// The next swipe or scroll is measured from here.
    anchor: Point,
    latest: Point,
    role: Role,
}

enum Role {
    /// The finger landed on a target, and clicks it on lifting. If it scrolls the list beneath
    /// first, `target` becomes `None`. `row` is the list's row there, and its height.
    Tap { target: Option<ClickTarget>, row: Option<(ClickTarget, i32)> },
    /// The finger landed anywhere else. The first such finger also drags, as the pointer.
    Swipe { heading: Option<Dir>, is_pointer: bool },
}

impl Fingers {
    /// Returns the events that one report about finger `id` gives.
    pub fn translate(
        &mut self,
        id: u32,
        phase: TouchPhase,
        at: Point,
        hit_map: &HitMap,
        swipes: Option<&SwipeSteering>,
    ) -> Vec<Event> {
        let index = self.0.iter().position(|finger| finger.id == id);
        let known = index.map(|index| self.0.swap_remove(index));
        if phase == TouchPhase::Down {
            return Vec::from_iter(self.land(id, at, hit_map));
        }
        let Some(mut finger) = known else { return Vec::new() };
        let threshold = (THRESHOLD * hit_map.density) as i32;
        let mut events = Vec::new();
        if phase == TouchPhase::Move {
            events.extend(self.pinch(&finger, at));
        }
        // Lifting counts as movement too, since a flick may end before any is reported.
        if phase != TouchPhase::Cancel {
            events.extend(finger.scroll(at, threshold));
            if let Some(swipes) = swipes {
                events.extend(finger.steer(at, threshold, swipes, hit_map.width));
            }
        }
        match (&finger.role, phase) {
            (Role::Swipe { is_pointer: true, .. }, _) => events.push(match phase {
                TouchPhase::Move => Event::PointerMove(at),
                TouchPhase::Up => Event::PointerUp(at),
                _ => Event::PointerUp(finger.latest),
            }),
            (&Role::Tap { target: Some(target), .. }, TouchPhase::Up) => {
                let travel = (at.x - finger.start.x).abs().max((at.y - finger.start.y).abs());
                if travel < threshold || hit_map.at(at) == Some(target) {
                    events.push(target.click());
                }
            }
            _ => {}
        }
        if phase == TouchPhase::Move {
            self.0.push(Finger { latest: at, ..finger });
        }
        events
    }

    fn land(&mut self, id: u32, at: Point, hit_map: &HitMap) -> Option<Event> {
        let mut event = None;
        let role = match hit_map.at(at) {
            // A player's action cannot wait for the finger to lift.
            Some(ClickTarget::Command(command)) if command.player().is_some() => {
                return Some(Event::press(command));
            }
            Some(target) => Role::Tap { target: Some(target), row: hit_map.row_at(at) },
            None => {
                let is_pointer = !self.0.iter().any(Finger::is_pointer);
                if is_pointer {
                    event = Some(Event::PointerDown(at));
                }
                Role::Swipe { heading: None, is_pointer }
            }
        };
        self.0.push(Finger { id, start: at, anchor: at, latest: at, role });
        event
    }

    /// Returns the pinch that `finger` makes with another finger by moving to `at`.
    fn pinch(&self, finger: &Finger, at: Point) -> Option<Event> {
        if !finger.is_swiping() {
            return None;
        }
        let other = self.0.iter().find(|other| other.is_swiping())?;
        Some(Event::Pinch { from: [finger.latest, other.latest], to: [at, other.latest] })
    }
}

impl Finger {
    fn is_swiping(&self) -> bool {
        matches!(self.role, Role::Swipe { .. })
    }

    fn is_pointer(&self) -> bool {
        matches!(self.role, Role::Swipe { is_pointer: true, .. })
    }

    /// Returns the scrolling that a move to `at` gives, if the finger landed on a list.
    fn scroll(&mut self, at: Point, threshold: i32) -> Option<Event> {
        let Role::Tap { target, row: Some((row, height)) } = &mut self.role else { return None };
        let dy = at.y - self.anchor.y;
        if dy.abs() >= threshold {
            *target = None;
        }
        let rows = (dy as f32 / *height as f32).round() as i32;
        self.anchor.y += rows * *height;
        (rows != 0).then_some(Event::Scroll(*row, -rows))
    }

    /// Returns the turn that a move to `at` gives, for the player on whose strip the finger landed.
    fn steer(
        &mut self,
        at: Point,
        threshold: i32,
        swipes: &SwipeSteering,
        width: i32,
    ) -> Option<Event> {
        let Role::Swipe { heading, .. } = &mut self.role else { return None };
        let dx = at.x - self.anchor.x;
        let dy = at.y - self.anchor.y;
        let along = dx.abs().max(dy.abs());
        let across = dx.abs().min(dy.abs());
        if along < threshold {
            return None;
        }
        self.anchor = at;
        let dir = if along == dx.abs() {
            if dx > 0 { Dir::Right } else { Dir::Left }
        } else if dy > 0 {
            Dir::Down
        } else {
            Dir::Up
        };
        // A thumb moves in an arc, which must not count as a second turn.
        let turns_again = swipes.is_continuous && *heading != Some(dir) && along >= 2 * across;
        if heading.is_some() && !turns_again {
            return None;
        }
        *heading = Some(dir);
        let width = width.max(1);
        let strip = self.start.x.clamp(0, width - 1) * swipes.players.len() as i32 / width;
        let player = swipes.players.get(strip as usize).copied().unwrap_or(0);
        Some(Event::press(Command::Turn(player, dir)))
    }
}
