//! Stops a game if one tick takes too long, if a timeout has passed, or if the game was closed.

use crate::platform::{Stop, busy_time, uptime};
use crate::script::Watchdog;
use std::cell::Cell;
use std::time::Duration;

/// The time limit for one tick. It counts this thread's CPU time, so that a busy or suspended
/// computer does not get a mod stopped.
const TICK_TIME_LIMIT: Duration = Duration::from_secs(5);
const CLOCK_CHECK_INTERVAL: Duration = Duration::from_millis(100);

const STUCK: &str = "past the limit of 5 seconds for one tick; \
    it is stuck in a library call, such as a pattern that backtracks";
const CLOSED: &str = "the game was closed";
pub const TIMED_OUT: &str = "not done within the timeout";

/// The watchdog of real games, which reads the system's clocks.
#[derive(Default)]
pub struct Timer {
    stop: Stop,
    deadline: Option<Duration>,
    budget: Cell<Option<u64>>,
    next_clock_check: Cell<Duration>,
    /// This thread's CPU time when it was first read during the current instruction budget.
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
            self.next_clock_check.set(now + CLOCK_CHECK_INTERVAL);
            self.busy_since.set(None);
        } else if now >= self.next_clock_check.get() {
            self.next_clock_check.set(now + CLOCK_CHECK_INTERVAL);
            let busy = busy_time();
            let since = self.busy_since.get().unwrap_or(busy);
            self.busy_since.set(Some(since));
            return (busy.saturating_sub(since) >= TICK_TIME_LIMIT).then_some(STUCK);
        }
        None
    }

    fn now(&self) -> Duration {
        uptime()
    }
}
