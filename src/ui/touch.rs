//! What fingers mean: taps, swipes, drags and pinches.

use super::widgets::HitMap;
use super::{ClickTarget, Event, Point};
use crate::engine::Dir;

/// How far a finger moves before that counts, in CSS pixels.
const SWIPE: f32 = 16.0;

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
    /// Its next movement is measured from here.
    anchor: Point,
    latest: Point,
    role: Role,
}

enum Role {
    /// On a spot, which lifting there presses unless the finger has scrolled the list beneath.
    Tap { tap: Option<ClickTarget>, row: Option<(ClickTarget, i32)> },
    /// Anywhere else it swipes, and the first such finger also drags as a mouse does.
    Free { heading: Option<Dir>, is_mouse: bool },
}

impl Fingers {
    /// The events that this report of finger `id` amounts to.
    pub fn follow(
        &mut self,
        id: u32,
        phase: TouchPhase,
        at: Point,
        hit_map: &HitMap,
        density: f32,
    ) -> Vec<Event> {
        let known = self.0.iter().position(|finger| finger.id == id);
        let known = known.map(|index| self.0.swap_remove(index));
        if phase == TouchPhase::Down {
            return Vec::from_iter(self.land(id, at, hit_map));
        }
        let Some(mut finger) = known else { return Vec::new() };
        let reach = (SWIPE * density) as i32;
        // A flick may end before any movement is reported.
        let moved = if phase == TouchPhase::Cancel { None } else { finger.move_to(at, reach) };
        let then = match (phase, &finger.role) {
            (TouchPhase::Move, Role::Free { is_mouse: true, .. }) => Some(Event::MouseMove(at)),
            (TouchPhase::Up, Role::Free { is_mouse: true, .. }) => Some(Event::MouseUp(at)),
            (_, Role::Free { is_mouse: true, .. }) => Some(Event::MouseUp(finger.latest)),
            (TouchPhase::Up, Role::Tap { tap, .. }) => {
                let has_stayed = finger.travel(at) < reach;
                tap.filter(|&target| has_stayed || hit_map.at(at) == Some(target))
                    .map(ClickTarget::click)
            }
            _ => None,
        };
        let is_free = |it: &&Finger| matches!(it.role, Role::Free { .. });
        let other = self.0.iter().find(is_free).filter(|_| is_free(&&finger));
        let pinch = other.filter(|_| phase == TouchPhase::Move).map(|other| Event::Pinch {
            from: [finger.latest, other.latest],
            to: [at, other.latest],
        });
        self.0.extend((phase == TouchPhase::Move).then_some(Finger { latest: at, ..finger }));
        pinch.into_iter().chain(moved).chain(then).collect()
    }

    fn land(&mut self, id: u32, at: Point, hit_map: &HitMap) -> Option<Event> {
        let is_mouse =
            !self.0.iter().any(|it| matches!(it.role, Role::Free { is_mouse: true, .. }));
        let (role, event) = match hit_map.at(at) {
            // A game cannot wait for the finger to lift.
            Some(target @ ClickTarget::Action(..)) => return Some(target.click()),
            tap @ Some(_) => (Role::Tap { tap, row: hit_map.row_at(at) }, None),
            None => {
                (Role::Free { heading: None, is_mouse }, is_mouse.then_some(Event::MouseDown(at)))
            }
        };
        self.0.push(Finger { id, start: at, anchor: at, latest: at, role });
        event
    }
}

impl Finger {
    fn travel(&self, at: Point) -> i32 {
        (at.x - self.start.x).abs().max((at.y - self.start.y).abs())
    }

    fn move_to(&mut self, at: Point, reach: i32) -> Option<Event> {
        let (dx, dy) = (at.x - self.anchor.x, at.y - self.anchor.y);
        match &mut self.role {
            Role::Tap { tap, row } => {
                let (target, height) = (*row)?;
                tap.take_if(|_| dy.abs() >= reach);
                let rows = (dy as f32 / height as f32).round() as i32;
                self.anchor.y += rows * height;
                (rows != 0).then_some(Event::Scroll(target, -rows))
            }
            Role::Free { heading, .. } => {
                let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
                if long < reach {
                    return None;
                }
                self.anchor = at;
                let dir = match (long == dx.abs(), dx > 0, dy > 0) {
                    (true, true, _) => Dir::Right,
                    (true, false, _) => Dir::Left,
                    (false, _, true) => Dir::Down,
                    (false, _, false) => Dir::Up,
                };
                // A thumb moves in an arc, which must not count as a second turn.
                let is_first = heading.is_none();
                (is_first || (*heading != Some(dir) && long >= 2 * short)).then(|| {
                    *heading = Some(dir);
                    Event::Swipe { dir, from: self.start, is_first }
                })
            }
        }
    }
}
