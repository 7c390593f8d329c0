//! Background work on threads, and the system's clocks.

use super::{Service, Stop, stopped_unexpectedly};
use crate::text::Problem;
use rand::TryRng;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::Builder;
use std::time::{Duration, Instant};

/// The stack size of a thread that runs Lua, which nests up to 200 C calls, some with large
/// buffers.
const STACK_BYTES: usize = 16 << 20;

/// Returns the time since the first call. This clock never goes backwards.
pub fn uptime() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// Returns the processor time that this thread has used, which other processes do not affect. It is
/// slow to read.
pub fn busy_time() -> Duration {
    cpu_time::ThreadTime::try_now().map_or_else(|_| uptime(), |time| time.as_duration())
}

pub fn unix_seconds() -> i64 {
    jiff::Timestamp::now().as_second()
}

/// Returns the user's time zone. The argument is for the browser's version, which knows only the
/// offset at one time.
pub fn time_zone(_unix_seconds: i64) -> jiff::tz::TimeZone {
    jiff::tz::TimeZone::system()
}

/// Returns a seed for a game that was given none.
pub fn random_seed() -> u64 {
    let from_clock = |_| std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    rand::rngs::SysRng.try_next_u64().unwrap_or_else(from_clock)
}

/// Runs `work` on a thread whose stack is large enough for Lua, and waits for it.
pub fn on_own_thread<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Problem> {
    std::thread::scope(|scope| {
        let thread = Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread.ok().and_then(|thread| thread.join().ok()).ok_or_else(stopped_unexpectedly)
    })
}

/// Short background work that runs no Lua, such as reading files. It cannot be stopped.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        // If the thread cannot start, the channel closes, and `finish` returns an error.
        _ = Builder::new().spawn(move || drop(sender.send(work())));
        Self(result)
    }

    /// Waits up to `timeout` for the result. It is returned only once.
    pub fn finish(&mut self, timeout: Duration) -> Option<Result<T, Problem>> {
        receive(&self.0, timeout)
    }
}

/// A service on a thread of its own. Dropping this stops it.
pub struct Worker<S: Service> {
    requests: Sender<S::Request>,
    replies: Receiver<S::Reply>,
    stop: Stop,
}

impl<S: Service> Worker<S> {
    pub fn start() -> Self {
        let (requests, inbox) = mpsc::channel();
        let (outbox, replies) = mpsc::channel();
        let stop = Stop::default();
        let worker_stop = stop.clone();
        _ = Builder::new().name("worker".into()).stack_size(STACK_BYTES).spawn(move || {
            let mut service = S::new(worker_stop.clone());
            for request in inbox.iter().take_while(|_| !worker_stop.is_set()) {
                service.answer(request, &mut |reply| drop(outbox.send(reply)));
            }
        });
        Self { requests, replies, stop }
    }

    pub fn send(&mut self, request: S::Request) {
        _ = self.requests.send(request);
    }

    /// Waits up to `timeout` for the next reply.
    pub fn receive(&mut self, timeout: Duration) -> Option<Result<S::Reply, Problem>> {
        receive(&self.replies, timeout)
    }
}

impl<S: Service> Drop for Worker<S> {
    fn drop(&mut self) {
        self.stop.set();
    }
}

fn receive<T>(channel: &Receiver<T>, timeout: Duration) -> Option<Result<T, Problem>> {
    match channel.recv_timeout(timeout) {
        Err(RecvTimeoutError::Timeout) => None,
        received => Some(received.map_err(|_| stopped_unexpectedly())),
    }
}
