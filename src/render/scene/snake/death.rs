//! The animation of a death: the head lunges, hits the obstacle and recoils, and the body fades.

use crate::frame::SnakeView;
use crate::render::scene::crash::IMPACT_MS;
use crate::render::scene::{DrawContext, smoothstep, vector};
use crate::render::{Point, Rgba, Theme};

const REST_MS: f32 = 380.0;
/// How far the head lunges and recoils, in cells.
const LUNGE: f32 = 0.27;
const RECOIL: f32 = 0.15;
/// A body fades through only this many shades, because its pieces are cached by colour.
const SHADES: f32 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct DeathAnimation {
    /// Whether the impact has happened, after which the eyes are crosses.
    pub is_after_impact: bool,
    pub has_crashed: bool,
    /// The head's offset from its cell, in cells.
    pub shift: Point,
    /// How flattened the head is, how bright its flash is and how far the body has faded, each from
    /// 0 to 1.
    pub squash: f32,
    pub flash: f32,
    faded: f32,
}

impl DeathAnimation {
    /// Returns the current state of a snake's death animation. A snake that dies from eating
    /// something looks alive until it reaches the item.
    pub fn of(ctx: &DrawContext, snake: &SnakeView) -> Self {
        if snake.state.alive {
            return Self::default();
        }
        // A snake that a mod added is animated only while its death effect runs.
        let has_effect = ctx.effects.is_some_and(|it| it.since_death(snake.id).is_some());
        if !ctx.frame.is_player(snake.id) && !has_effect {
            return Self::dead();
        }
        if ctx.is_before_bite(snake.id) {
            return Self::default();
        }
        let age = ctx.since_death(snake.id).unwrap_or(REST_MS);
        let after = ((age - IMPACT_MS) / (REST_MS - IMPACT_MS)).max(0.0);
        let still = Self {
            is_after_impact: age >= IMPACT_MS,
            flash: if age >= IMPACT_MS { smoothstep(1.2 - after * 2.5) } else { 0.0 },
            faded: (after.min(1.0) * SHADES).floor() / SHADES,
            ..Self::default()
        };
        let Some((_, Some(crash))) = ctx.frame.death_of(snake.id) else { return still };
        let pressed = (age / IMPACT_MS).min(1.0) * smoothstep(1.0 - after * 2.2);
        let thrown = smoothstep(after * 2.2) * (1.0 + 0.6 * smoothstep(2.0 - after * 2.0));
        let far = LUNGE * pressed - RECOIL * thrown;
        let (dx, dy) = vector(crash.dir);
        Self { has_crashed: true, shift: (dx * far, dy * far), squash: pressed, ..still }
    }

    /// Returns the state at the end of the animation.
    pub fn dead() -> Self {
        Self { is_after_impact: true, faded: 1.0, ..Self::default() }
    }

    pub fn tint(self, color: Rgba, theme: &Theme) -> Rgba {
        color.mix(theme.muted, 0.62 * self.faded).mix(theme.floor[0], 0.22 * self.faded)
    }
}
