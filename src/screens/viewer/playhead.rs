//! Moving through a replay: forward, back, at any speed, or straight to a tick.

use crate::replay::{Log, Replay};
use crate::runner::{Session, Status};
use crate::screens::Context;
use crate::screens::stage::{Stage, effects_are_due};
use std::sync::Arc;
use std::time::Duration;

/// As powers of two: 0.25x to 64x.
const SPEEDS: std::ops::RangeInclusive<i32> = -2..=6;
/// Any faster, and effects and sounds would be noise.
const FASTEST_WITH_EFFECTS: i32 = 2;
/// A longer frame was a stall, which is not made up for.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// How much longer a tick stays on show when it ends with a question.
const READING: Duration = Duration::from_secs(2);
const TIMEOUT: Duration = Duration::from_millis(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayState {
    Playing,
    Paused,
    Rewinding,
}

pub struct Playhead {
    pub session: Session,
    pub log: Arc<Log>,
    pub state: PlayState,
    speed: i32,
    /// How long the frame on show has been there, in the game's time.
    waited: Duration,
    /// The tick that was asked for, which may still be loading.
    wanted: u32,
    /// Whether the effects of the frame on show are still to come.
    owes_effects: bool,
}

impl Playhead {
    pub fn new(Replay { header, log }: Replay) -> Self {
        let log = Arc::new(log);
        let session = Session::watch(header, log.clone());
        let (speed, waited, wanted, owes_effects) = Default::default();
        Self { session, log, state: PlayState::Playing, speed, waited, wanted, owes_effects }
    }

    /// Takes the file as it now is, at the same tick, and tells whether it has changed.
    pub fn follow(&mut self, Replay { header, log }: Replay) -> bool {
        let has_changed = header != *self.session.header() || log != *self.log;
        if has_changed {
            self.log = Arc::new(log);
            self.session.follow(header, self.log.clone());
        }
        has_changed
    }

    pub fn replay(&self) -> Replay {
        let header = match self.session.frame() {
            Some(_) => self.session.without_unused_images(self.session.header()),
            // The mods are still loading, and a race that starts now needs their images.
            None => self.session.header().clone(),
        };
        Replay { header, log: (*self.log).clone() }
    }

    /// The last tick: the last entry's, unless the game turns out to end sooner.
    pub fn length(&self) -> u32 {
        if self.session.is_busy() { self.log.last_tick() } else { self.session.last_tick() }
    }

    pub fn tick(&self) -> u32 {
        self.wanted.min(self.length())
    }

    pub fn is_at_end(&self) -> bool {
        self.tick() == self.length()
    }

    pub fn seek(&mut self, tick: u32) {
        (self.wanted, self.owes_effects) = (tick.min(self.length()), false);
        self.session.seek(self.wanted);
        // At rest on the tick, not gliding towards it.
        self.waited = self.interval();
    }

    pub fn step(&mut self, ticks: i64) {
        self.seek((i64::from(self.tick()) + ticks).clamp(0, u32::MAX.into()) as u32);
    }

    /// Plays or pauses. At the end of a finished game it starts again.
    pub fn toggle(&mut self) {
        let has_ended = self.is_at_end() && self.session.status() != Some(Status::Incomplete);
        self.state = match self.state {
            PlayState::Playing | PlayState::Paused if has_ended => {
                self.seek(0);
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

    /// How long the frame on show stays.
    fn stay(&self) -> Duration {
        let asks = self.session.frame().is_some_and(|frame| frame.question.is_some());
        self.interval() + if asks { READING } else { Duration::ZERO }
    }

    pub fn glide(&self) -> f32 {
        let is_gliding = self.state == PlayState::Playing && self.tick() > 0;
        if is_gliding { self.waited.div_duration_f32(self.interval()).min(1.0) } else { 1.0 }
    }

    pub fn is_animating(&self) -> bool {
        let is_on_its_way =
            self.state == PlayState::Playing && (!self.is_at_end() || self.glide() < 1.0);
        is_on_its_way || self.state == PlayState::Rewinding
    }

    /// Takes in what has loaded.
    pub fn load(&mut self) {
        let is_waiting = self.session.frame().is_none_or(|frame| frame.tick != self.tick());
        self.session.poll(if is_waiting { TIMEOUT } else { Duration::ZERO });
    }

    pub fn advance(&mut self, elapsed: Duration, stage: &mut Stage, ctx: &mut Context) {
        if self.state == PlayState::Paused
            || self.session.frame().is_none_or(|frame| frame.tick != self.tick())
        {
            return;
        }
        self.waited += elapsed.min(LONGEST_FRAME).mul_f32(self.speed());
        if self.state == PlayState::Rewinding {
            let interval = self.interval();
            let ticks = self.waited.div_duration_f32(interval) as u32;
            self.waited = self.waited.saturating_sub(interval * ticks);
            self.wanted = self.tick().saturating_sub(ticks);
            self.session.seek(self.wanted);
            self.state = if self.wanted == 0 { PlayState::Paused } else { self.state };
            return;
        }
        loop {
            let is_owed =
                |frame: &_| self.owes_effects && effects_are_due(frame, self.glide(), ctx);
            if let Some(frame) = self.session.frame().filter(|frame| is_owed(frame)) {
                stage.start_effects(frame, ctx);
                self.owes_effects = false;
            }
            if self.waited < self.stay() {
                return;
            }
            if self.tick() >= self.session.last_tick() {
                // It stays ready to go on, since the file may grow.
                self.waited = self.interval();
                return;
            }
            self.waited -= self.stay();
            self.wanted = self.tick() + 1;
            self.session.seek(self.wanted);
            self.owes_effects = self.speed <= FASTEST_WITH_EFFECTS;
        }
    }
}
