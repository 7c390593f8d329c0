//! What every layer of one picture needs to know.

use super::sprites::Sprites;
use super::stride::Stride;
use super::{CONTACT, Effects, Grid, middle};
use crate::engine::SnakeId;
use crate::frame::{Frame, GameEvent, ItemView, SnakeView};
use crate::render::{Point, Theme};

#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub frame: &'a Frame,
    pub theme: &'a Theme,
    pub sprites: &'a Sprites,
    pub grid: Grid,
    pub glide: f32,
    /// The size of text and margins; 1 in a window of 1280 by 720.
    pub zoom: f32,
    /// By seat. A snake that has none keeps to `glide`.
    pub strides: &'a [Stride],
    pub effects: Option<&'a Effects>,
}

impl Shot<'_> {
    pub fn stride(&self, snake: &SnakeView) -> Stride {
        self.strides.get(snake.id as usize - 1).copied().unwrap_or(Stride::plain(self.glide))
    }

    /// The player whose head is on the cell with this middle.
    pub fn player_at(&self, place: Point) -> Option<&SnakeView> {
        self.frame.player_snakes().iter().rfind(|snake| middle(snake.body[0]) == place)
    }

    /// How far a snake has got with its step.
    fn progress(&self, id: SnakeId) -> f32 {
        self.frame.snake(id).map_or(self.glide, |snake| self.stride(snake).progress)
    }

    /// The milliseconds since a snake died, for as long as that is being acted out.
    pub fn since_death(&self, id: SnakeId) -> Option<f32> {
        let is_to_come =
            self.glide < Effects::due_at(self.frame) && self.frame.death_of(id).is_some();
        self.effects?.since_death(id).or(is_to_come.then_some(0.0))
    }

    /// What was eaten in this tick, and how far its eater has got.
    pub fn bites(&self) -> impl Iterator<Item = (&ItemView, f32)> {
        self.frame.events.iter().filter_map(|event| match event {
            GameEvent::Ate { snake, item, .. } => Some((item, self.progress(*snake))),
            _ => None,
        })
    }

    /// Whether a snake eats in this tick, and has yet to reach its meal.
    pub fn is_before_bite(&self, id: SnakeId) -> bool {
        let is_its = |it: &GameEvent| matches!(it, GameEvent::Ate { snake, .. } if *snake == id);
        self.progress(id) < CONTACT && self.frame.events.iter().any(is_its)
    }
}
