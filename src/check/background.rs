//! Runs a check's Lua in a worker, so that a screen never waits for it.

use super::{LevelCheck, Verdict};
use crate::platform::{Service, Stop, Worker};
use std::time::Duration;

pub struct LevelChecker(Stop);

impl Service for LevelChecker {
    const NAME: &str = "checker";
    type Request = LevelCheck;
    type Reply = Verdict;

    fn new(stop: Stop) -> Self {
        Self(stop)
    }

    fn answer(&mut self, check: LevelCheck, reply: &mut dyn FnMut(Verdict)) {
        reply(check.finish(&self.0));
    }
}

/// Runs one check at a time. Dropping it stops the work.
#[derive(Default)]
pub struct BackgroundCheck {
    /// It is started for the first check that needs it, and kept for the next.
    worker: Option<Worker<LevelChecker>>,
    state: State,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// The worker is checking the level with this id.
    Running(String),
    Done(Verdict),
}

impl BackgroundCheck {
    /// Starts a check, and cancels any that is running.
    pub fn start(&mut self, check: LevelCheck) {
        if matches!(self.state, State::Running(_)) {
            self.worker = None;
        }
        if check.needs_worker() {
            self.state = State::Running(check.source.name.clone());
            self.worker.get_or_insert_with(Worker::start).send(check);
        } else {
            self.state = State::Done(check.finish(&Stop::default()));
        }
    }

    /// Whether a verdict is still to come from [`Self::poll`].
    pub fn is_busy(&self) -> bool {
        !matches!(self.state, State::Idle)
    }

    /// Returns the verdict once, when it is ready.
    pub fn poll(&mut self) -> Option<Verdict> {
        if let State::Running(id) = &self.state {
            let reply = self.worker.as_mut()?.receive(Duration::ZERO)?;
            self.state = State::Done(reply.unwrap_or_else(|problem| {
                self.worker = None;
                Verdict::new(id.clone(), vec![problem])
            }));
        }
        match std::mem::take(&mut self.state) {
            State::Done(verdict) => Some(verdict),
            _ => None,
        }
    }
}
