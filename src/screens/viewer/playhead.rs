//! The position in a replay, and its movement: playing, rewinding and seeking.

use crate::replay::{Log, Replay};
use crate::runner::{Session, Status};
use crate::screens::Context;
use crate::screens::stage::{Stage, effects_are_due};
use crate::text::Problem;
use std::sync::Arc;
use std::time::Duration;

/// The playback speeds as powers of two, from 0.25x to 64x.
const SPEEDS: std::ops::RangeInclusive<i32> = -2..=6;
/// Above this speed, effects and sounds are skipped, because they would only be noise.
const FASTEST_WITH_EFFECTS: i32 = 2;
/// A longer frame counts as a stall, and playback does not catch up on it.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// The extra time for which a tick with a question stays on screen, so that it can be read.
const QUESTION_READING_TIME: Duration = Duration::from_secs(2);
/// How long a frame waits for the worker to simulate the tick that it should show.
const FRAME_TIMEOUT: Duration = Duration::from_millis(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayState {
    Playing,
    Paused,
    Rewinding,
}

pub struct Playhead {
    pub session: Session,
    pub log: Arc<Log>,
    /// The log's stop reason, as an error to show.
    stop_error: Option<Problem>,
    pub state: PlayState,
    speed: i32,
    /// How long the current tick has been on screen, in game time.
    time_on_tick: Duration,
    /// The tick that was asked for, which may still be loading.
    target_tick: u32,
    /// Whether the current tick's effects have yet to start.
    has_pending_effects: bool,
}

impl Playhead {
    pub fn new(Replay { header, log }: Replay) -> Self {
        let log = Arc::new(log);
        let session = Session::watch(header, log.clone());
        Self {
            session,
            stop_error: log.stop_reason.clone().map(Problem::error),
            log,
            state: PlayState::Playing,
            speed: 0,
            time_on_tick: Duration::ZERO,
            target_tick: 0,
            has_pending_effects: true,
        }
    }

    /// Switches to a newer version of the replay and stays at the same tick. Returns whether it
    /// differs.
    pub fn follow(&mut self, Replay { header, log }: Replay) -> bool {
        let has_changed = header != *self.session.header() || log != *self.log;
        if has_changed {
            self.stop_error = log.stop_reason.clone().map(Problem::error);
            self.log = Arc::new(log);
            self.session.follow(header, self.log.clone());
        }
        has_changed
    }

    pub fn replay(&self) -> Replay {
        let header = match self.session.frame() {
            Some(_) => self.session.without_unused_assets(self.session.header()),
            // The mods are still loading, and a race that starts now needs their images.
            None => self.session.header().clone(),
        };
        Replay { header, log: (*self.log).clone() }
    }

    /// Returns the last tick. Until the simulation has finished, this is the tick of the log's last
    /// entry.
    pub fn length(&self) -> u32 {
        if self.session.is_busy() { self.log.last_tick() } else { self.session.last_tick() }
    }

    pub fn tick(&self) -> u32 {
        self.target_tick.min(self.length())
    }

    /// Returns why the game was stopped, if the replay says so and matches up to that point.
    pub fn stop_reason(&self) -> Option<&Problem> {
        if self.session.status() == Some(Status::Incomplete) {
            self.stop_error.as_ref()
        } else {
            None
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.tick() == self.length()
    }

    pub fn seek(&mut self, tick: u32) {
        self.target_tick = tick.min(self.length());
        self.has_pending_effects = false;
        self.session.seek(self.target_tick);
        // Show the tick with its animation finished.
        self.time_on_tick = self.interval();
    }

    pub fn step(&mut self, ticks: i64) {
        self.seek((i64::from(self.tick()) + ticks).clamp(0, u32::MAX.into()) as u32);
    }

    /// Plays or pauses. At the end of a finished game it starts again.
    pub fn toggle(&mut self) {
        let may_grow =
            self.session.status() == Some(Status::Incomplete) && self.stop_reason().is_none();
        let has_ended = self.is_at_end() && !may_grow;
        self.state = match self.state {
            PlayState::Playing | PlayState::Paused if has_ended => {
                self.seek(0);
                self.has_pending_effects = true;
                PlayState::Playing
            }
            PlayState::Paused => PlayState::Playing,
            PlayState::Playing | PlayState::Rewinding => PlayState::Paused,
        };
    }

    pub fn change_speed(&mut self, by: i32) {
        self.speed = (self.speed + by).clamp(*SPEEDS.start(), *SPEEDS.end());
    }

    pub fn speed(&self) -> f32 {
        2f32.powi(self.speed)
    }

    fn interval(&self) -> Duration {
        Duration::from_millis(self.session.frame().map_or(150, |frame| frame.interval_ms).into())
    }

    /// Returns how long the current tick stays on screen.
    fn tick_duration(&self) -> Duration {
        let asks = self.session.frame().is_some_and(|frame| frame.question.is_some());
        self.interval() + if asks { QUESTION_READING_TIME } else { Duration::ZERO }
    }

    pub fn glide(&self) -> f32 {
        let is_gliding = self.state == PlayState::Playing && self.tick() > 0;
        if is_gliding { self.time_on_tick.div_duration_f32(self.interval()).min(1.0) } else { 1.0 }
    }

    pub fn is_animating(&self) -> bool {
        let is_on_its_way =
            self.state == PlayState::Playing && (!self.is_at_end() || self.glide() < 1.0);
        is_on_its_way || self.state == PlayState::Rewinding
    }

    /// Receives the ticks that the worker has simulated.
    pub fn load(&mut self) {
        let is_waiting = self.session.frame().is_none_or(|frame| frame.tick != self.tick());
        self.session.poll(if is_waiting { FRAME_TIMEOUT } else { Duration::ZERO });
    }

    pub fn advance(&mut self, elapsed: Duration, stage: &mut Stage, ctx: &mut Context) {
        if self.state == PlayState::Paused
            || self.session.frame().is_none_or(|frame| frame.tick != self.tick())
        {
            return;
        }
        self.time_on_tick += elapsed.min(LONGEST_FRAME).mul_f32(self.speed());
        if self.state == PlayState::Rewinding {
            let interval = self.interval();
            let ticks = self.time_on_tick.div_duration_f32(interval) as u32;
            self.time_on_tick = self.time_on_tick.saturating_sub(interval * ticks);
            self.target_tick = self.tick().saturating_sub(ticks);
            self.session.seek(self.target_tick);
            if self.target_tick == 0 {
                self.state = PlayState::Paused;
            }
            return;
        }
        loop {
            if self.has_pending_effects
                && let Some(frame) = self.session.frame()
                && effects_are_due(frame, self.glide(), ctx)
            {
                stage.start_effects(frame, self.session.sounds(), ctx);
                self.has_pending_effects = false;
            }
            if self.time_on_tick < self.tick_duration() {
                return;
            }
            if self.tick() >= self.session.last_tick() {
                // Stay in the playing state, since the file may still be growing.
                self.time_on_tick = self.interval();
                return;
            }
            self.time_on_tick -= self.tick_duration();
            self.target_tick = self.tick() + 1;
            self.session.seek(self.target_tick);
            self.has_pending_effects = self.speed <= FASTEST_WITH_EFFECTS;
        }
    }
}
