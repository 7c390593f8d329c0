//! When the next tick is due, and how far the animation of the last one has got.

use crate::frame::Frame;
use crate::store::Pace;
use crate::ui::clock::Clock;
use std::time::Duration;

/// Input grace: a person's head is drawn this far ahead of the simulation, so a slightly late key
/// still turns at that cell.
const INPUT_GRACE: Duration = Duration::from_millis(42);
/// The largest share of a tick that the input grace may take, which matters in fast games.
const MAX_LEAD: f32 = 0.45;
/// The length of a tick before the game has loaded.
const DEFAULT_INTERVAL_MS: u32 = 150;

pub struct TickTimer {
    pub pace: Pace,
    /// It runs only while the game does, and decides when ticks are due.
    clock: Clock,
    /// The tick on screen.
    pub shown_tick: u32,
    /// How long that tick has been on screen. It goes on during a pause, so that a step finishes.
    since_shown: Duration,
    /// Whether that tick's effects and sounds have yet to start.
    pub has_pending_effects: bool,
}

impl TickTimer {
    pub fn new(pace: Pace) -> Self {
        Self {
            pace,
            clock: Clock::default(),
            shown_tick: 0,
            since_shown: Duration::MAX,
            has_pending_effects: false,
        }
    }

    /// Shows a tick with its animation finished, as after a start, a reload or an undo.
    pub fn jump_to(&mut self, tick: u32) {
        *self = Self { shown_tick: tick, ..Self::new(self.pace) };
    }

    /// Starts animating a tick that a key asked for.
    pub fn show_tick(&mut self, tick: u32) {
        self.shown_tick = tick;
        self.since_shown = Duration::ZERO;
        self.has_pending_effects = true;
    }

    /// Starts animating a tick that the clock asked for. The animation counts from when the tick was
    /// due, so one that arrives late causes no stutter.
    pub fn show_timed_tick(&mut self, tick: u32) {
        self.show_tick(tick);
        self.since_shown = self.clock.since_tick();
    }

    pub fn advance_animation(&mut self, elapsed: Duration) {
        self.since_shown = self.since_shown.saturating_add(elapsed);
    }

    pub fn advance_clock(&mut self, elapsed: Duration) {
        self.clock.advance(elapsed);
    }

    pub fn restart_clock(&mut self) {
        self.clock = Clock::default();
    }

    /// Returns the real time between ticks at the player's pace.
    pub fn tick_length(&self, frame: Option<&Frame>) -> Duration {
        self.pace.tick_length(frame.map_or(DEFAULT_INTERVAL_MS, |frame| frame.interval_ms))
    }

    /// Returns true once for each tick that is due.
    pub fn take_due_tick(&mut self, tick_length: Duration) -> bool {
        self.clock.take_tick(tick_length)
    }

    pub fn until_tick(&self, tick_length: Duration) -> Duration {
        self.clock.until_tick(tick_length)
    }

    /// Returns how far an animation of this length has got, from 0 to 1.
    pub fn progress(&self, length: Duration) -> f32 {
        self.since_shown.min(length).div_duration_f32(length)
    }
}

/// Returns the input grace as a share of a tick.
pub fn lead(tick_length: Duration) -> f32 {
    INPUT_GRACE.div_duration_f32(tick_length).min(MAX_LEAD)
}
