//! The thread behind a session: it takes orders, runs ticks and reports them.

use super::observer::Observer;
use super::referee::Referee;
use super::simulation::Simulation;
use super::timeline::needs_keyframe;
use super::{Landmark, LandmarkKind, Status};
use crate::engine::Inputs;
use crate::frame::{Changes, Frame, Happening};
use crate::replay::{Entry, Log};
use crate::script::Fault;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender};
use std::time::{Duration, Instant};

/// Often enough for another process to follow the recording as it grows.
const CHECK_EVERY: u32 = 8;
const REPORT_EVERY: Duration = Duration::from_millis(10);

pub enum Order {
    /// Play recorded inputs up to a tick. A later log must begin with the earlier one.
    Replay(Arc<Log>, u32),
    Step(Inputs),
}

/// The ticks since the last report.
#[derive(Default)]
pub struct Report {
    /// The frame before these changes, when a new segment of the timeline begins with them.
    pub keyframe: Option<Frame>,
    pub changes: Changes,
    pub tick: u32,
    pub landmarks: Vec<Landmark>,
    pub entries: Vec<Entry>,
    pub differs_at: Option<u32>,
    /// Set on the last report of each order, and of the start.
    pub done: Option<Done>,
}

pub struct Done {
    pub hash: u64,
    pub is_over: bool,
    pub costs: Vec<Duration>,
    pub fault: Option<Fault>,
    /// Set when a log has been played as far as it goes.
    pub status: Option<Status>,
}

pub struct Worker {
    simulation: Simulation,
    observer: Observer,
    referee: Referee,
    is_recording: bool,
    reports: SyncSender<Report>,
    report: Report,
    reported_at: Instant,
    /// Of the changes already reported since the last keyframe.
    reported_weight: usize,
}

impl Worker {
    pub fn serve(
        mut simulation: Simulation,
        is_recording: bool,
        orders: &Receiver<Order>,
        reports: SyncSender<Report>,
    ) {
        let observer = Observer::new(&mut simulation);
        let mut worker = Self {
            report: Report { keyframe: Some(observer.frame.clone()), ..Report::default() },
            simulation,
            observer,
            referee: Referee::default(),
            is_recording,
            reports,
            reported_at: Instant::now(),
            reported_weight: 0,
        };
        worker.write_tick(Inputs::default());
        worker.finish(None);
        for order in orders {
            let status = match order {
                Order::Replay(log, until) => worker.replay(&log, until),
                Order::Step(inputs) => {
                    worker.step(inputs);
                    None
                }
            };
            worker.finish(status);
        }
    }

    fn step(&mut self, inputs: Inputs) {
        if self.simulation.goes_on() {
            let inputs = self.simulation.decide(inputs);
            self.simulation.step(inputs);
            self.after_tick(inputs);
        }
    }

    fn replay(&mut self, log: &Log, until: u32) -> Option<Status> {
        self.referee.compare(log, &self.simulation);
        while self.simulation.goes_on() && self.simulation.world().tick() < until {
            // Only the last tick's costs are of interest.
            self.simulation.mods.measure_costs(self.simulation.world().tick() + 1 == until);
            let inputs = self.referee.step(log, &mut self.simulation);
            self.after_tick(inputs);
            let is_slow =
                self.simulation.mods.has_hooks() || self.observer.frame.tick.is_multiple_of(256);
            if is_slow && self.reported_at.elapsed() >= REPORT_EVERY {
                self.send();
            }
        }
        self.simulation.mods.measure_costs(true);
        let is_played_out = self.simulation.is_over() || until >= log.last_tick();
        is_played_out.then(|| self.referee.status(log, &self.simulation))
    }

    fn after_tick(&mut self, inputs: Inputs) {
        self.observer.observe(&mut self.simulation, inputs);
        self.write_tick(inputs);
        let frame = &self.observer.frame;
        let is_player = |snake: &u32| *snake <= frame.players.into();
        for event in &frame.happenings {
            let kind = match event {
                Happening::Ate { snake, .. } if is_player(snake) => LandmarkKind::Bite,
                Happening::Died { snake, .. } if is_player(snake) => LandmarkKind::Death,
                _ => continue,
            };
            let landmark = Landmark { tick: frame.tick, kind };
            if self.report.landmarks.last() != Some(&landmark) {
                self.report.landmarks.push(landmark);
            }
        }
        let weight = self.reported_weight + self.observer.changes.weight();
        if needs_keyframe(weight, frame) && !self.simulation.is_over() {
            self.send();
            self.report.keyframe = Some(self.observer.frame.clone());
            self.reported_weight = 0;
        }
    }

    fn write_tick(&mut self, inputs: Inputs) {
        if self.is_recording {
            self.simulation
                .write_tick(inputs, CHECK_EVERY, |entry| self.report.entries.push(entry));
        }
    }

    fn finish(&mut self, status: Option<Status>) {
        self.report.done = Some(Done {
            hash: self.simulation.world().hash(),
            is_over: self.simulation.is_over(),
            costs: self.simulation.mods.take_costs(),
            fault: self.simulation.fault.clone(),
            status,
        });
        self.send();
    }

    fn send(&mut self) {
        let mut report = std::mem::take(&mut self.report);
        report.changes = std::mem::take(&mut self.observer.changes);
        (report.tick, report.differs_at) = (self.observer.frame.tick, self.referee.differs_at);
        self.reported_weight += report.changes.weight();
        // With nobody listening the game has been abandoned, and its loop will notice.
        _ = self.reports.send(report);
        self.reported_at = Instant::now();
    }
}
