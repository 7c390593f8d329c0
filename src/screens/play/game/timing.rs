//! When the next tick is due, and how far the picture has got towards it.

use super::{Phase, Play};
use crate::screens::Context;
use crate::screens::play::round::Round;
use std::time::Duration;

/// How long before its tick a person's head is drawn at the middle of its cell, so that a turn
/// pressed a little late is still made there.
const GRACE: Duration = Duration::from_millis(42);
/// The most of a step that the grace may take.
const MOST_LEAD: f32 = 0.45;
/// The longest that a turn-based step takes to draw.
const LONGEST_GLIDE: Duration = Duration::from_millis(400);
/// How much faster the bots play on once every person is out.
const HURRY: u32 = 3;

impl Play {
    pub(super) fn tick_length(&self) -> Duration {
        let length = self.pace.tick_length(self.frame().map_or(150, |frame| frame.interval_ms));
        let people = self.round.as_ref().map_or(0, Round::people);
        let out = self.has_died.iter().filter(|&&has_died| has_died).count();
        let is_left_to_bots = people > 0 && out == people && self.phase == Phase::Running;
        if is_left_to_bots { length / HURRY } else { length }
    }

    /// From 0 to 1 as the picture goes from the tick before to the one on show.
    pub fn glide(&self) -> f32 {
        let longest = if self.is_turn_based() { LONGEST_GLIDE } else { Duration::MAX };
        let length = self.tick_length().min(longest);
        self.since_tick.min(length).div_duration_f32(length)
    }

    /// The share of a step by which people's heads are drawn ahead.
    pub fn lead(&self, ctx: &Context) -> f32 {
        let is_still = self.shown_tick == 0 || self.phase == Phase::Held || self.is_turn_based();
        let lead = GRACE.div_duration_f32(self.tick_length()).min(MOST_LEAD);
        if is_still || ctx.preferences.reduced_motion { 0.0 } else { lead }
    }

    /// Whether people's heads are drawn past the middle of their cells, on the way to the next.
    pub(super) fn is_drawn_ahead(&self, ctx: &Context) -> bool {
        let goes_on = self.frame().is_some_and(|it| !it.ending.is_over() && it.question.is_none());
        // A terminal draws whole cells.
        !ctx.is_terminal && goes_on && self.glide() + self.lead(ctx) > 1.0
    }

    /// Whether the clock may ask for a tick now.
    pub(super) fn is_ticking(&self) -> bool {
        let is_free = self.is_idle() && self.question().is_none();
        self.phase == Phase::Running && !self.is_turn_based() && is_free
    }

    pub fn until_tick(&self) -> Option<Duration> {
        self.is_ticking().then(|| self.clock.until_tick(self.tick_length()))
    }
}
