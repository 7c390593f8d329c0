//! The values that all drawing code shares while one image is drawn.

use super::head_motion::HeadMotion;
use super::sprites::Sprites;
use super::{CONTACT, Effects, Grid, middle};
use crate::engine::SnakeId;
use crate::frame::{Frame, GameEvent, ItemView, SnakeView};
use crate::render::{Point, Theme};

/// The frame that is being drawn, with its layout, theme and point in time.
#[derive(Clone, Copy)]
pub struct DrawContext<'a> {
    pub frame: &'a Frame,
    pub theme: &'a Theme,
    pub sprites: &'a Sprites,
    pub grid: Grid,
    pub glide: f32,
    /// The scale of text and margins. It is 1 in a window of 1280 by 720.
    pub zoom: f32,
    /// The players' head motions, by seat. Any other snake simply follows `glide`.
    pub head_motions: &'a [HeadMotion],
    pub effects: Option<&'a Effects>,
}

impl DrawContext<'_> {
    pub fn head_motion(&self, snake: &SnakeView) -> HeadMotion {
        self.head_motions
            .get(snake.id as usize - 1)
            .copied()
            .unwrap_or(HeadMotion::plain(self.glide))
    }

    /// Returns the player whose head is on the cell with this centre.
    pub fn player_at(&self, place: Point) -> Option<&SnakeView> {
        self.frame.player_snakes().iter().rfind(|snake| middle(snake.body[0]) == place)
    }

    /// Returns how far a snake is through its step, including any lead.
    fn progress(&self, id: SnakeId) -> f32 {
        self.frame.snake(id).map_or(self.glide, |snake| self.head_motion(snake).progress)
    }

    /// Returns the milliseconds since a snake died, or `None` if its death is not being animated.
    pub fn since_death(&self, id: SnakeId) -> Option<f32> {
        let effects = self.effects?;
        // A death whose effect is not due yet is at the very start of its animation.
        let is_to_come =
            self.glide < Effects::due_at(self.frame) && self.frame.death_of(id).is_some();
        effects.since_death(id).or(is_to_come.then_some(0.0))
    }

    /// Returns each item that was eaten in this tick, with the eater's progress through its step.
    pub fn bites(&self) -> impl Iterator<Item = (&ItemView, f32)> {
        self.frame.events.iter().filter_map(|event| match event {
            GameEvent::Ate { snake, item, .. } => Some((item, self.progress(*snake))),
            _ => None,
        })
    }

    /// Whether a snake eats in this tick, but is not yet drawn touching the item.
    pub fn is_before_bite(&self, id: SnakeId) -> bool {
        let is_its = |it: &GameEvent| matches!(it, GameEvent::Ate { snake, .. } if *snake == id);
        self.progress(id) < CONTACT && self.frame.events.iter().any(is_its)
    }
}
