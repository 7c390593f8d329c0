//! Ends a game whose tick takes too long, or that nobody wants any more.

use crate::platform::{Stop, busy_time, uptime};
use crate::script::Watchdog;
use std::cell::Cell;
use std::time::Duration;

/// Of the thread's own time, so that a busy or sleeping machine is no mod's fault.
const PATIENCE: Duration = Duration::from_secs(5);
const LOOK_EVERY: Duration = Duration::from_millis(100);

const STUCK: &str = "past the limit of 5 seconds for one tick; \
    it is stuck in a library call, such as a pattern that backtracks";
const CLOSED: &str = "the game was closed";
pub const TIMED_OUT: &str = "not done within the timeout";

#[derive(Default)]
pub struct Timer {
    stop: Stop,
    deadline: Option<Duration>,
    budget: Cell<Option<u64>>,
    next_look: Cell<Duration>,
    /// The thread's time at the first look in this allowance.
    busy_since: Cell<Option<Duration>>,
}

impl Timer {
    pub fn new(stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..Self::default() }
    }

    pub fn with_timeout(timeout: Option<Duration>) -> Self {
        Self { deadline: timeout.and_then(|it| uptime().checked_add(it)), ..Self::default() }
    }
}

impl Watchdog for Timer {
    fn stop_reason(&self, budget: u64) -> Option<&'static str> {
        let now = uptime();
        if self.stop.is_set() {
            return Some(CLOSED);
        } else if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Some(TIMED_OUT);
        } else if self.budget.replace(Some(budget)) != Some(budget) {
            self.next_look.set(now + LOOK_EVERY);
            self.busy_since.set(None);
        } else if now >= self.next_look.get() {
            self.next_look.set(now + LOOK_EVERY);
            let busy = busy_time();
            let since = self.busy_since.get().unwrap_or(busy);
            self.busy_since.set(Some(since));
            return (busy.saturating_sub(since) >= PATIENCE).then_some(STUCK);
        }
        None
    }

    fn now(&self) -> Duration {
        uptime()
    }
}
