//! Background work on threads, and the system's clocks.

mod page;

pub use page::blank_page;

use super::{Service, Stop, lost};
use crate::text::Problem;
use rand::TryRng;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::Builder;
use std::time::{Duration, Instant};

/// Lua nests up to 200 C calls, some with large buffers.
const STACK_BYTES: usize = 16 << 20;

/// A clock that only runs forward.
pub fn uptime() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// How long this thread has had a processor, whatever else the machine is doing. Slow to read.
pub fn busy_time() -> Duration {
    cpu_time::ThreadTime::try_now().map_or_else(|_| uptime(), |time| time.as_duration())
}

pub fn unix_seconds() -> i64 {
    jiff::Timestamp::now().as_second()
}

/// The user's. Only a browser needs to be told the moment.
pub fn time_zone(_unix_seconds: i64) -> jiff::tz::TimeZone {
    jiff::tz::TimeZone::system()
}

/// A seed for a game that was given none.
pub fn random_seed() -> u64 {
    let from_clock = |_| std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    rand::rngs::SysRng.try_next_u64().unwrap_or_else(from_clock)
}

/// Waits for work on a thread that is fit to run Lua.
pub fn on_own_thread<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Problem> {
    std::thread::scope(|scope| {
        let thread = Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread.ok().and_then(|thread| thread.join().ok()).ok_or_else(lost)
    })
}

/// Work that runs no Lua and soon ends by itself, such as reading files.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        // A thread that does not start shows as a closed channel.
        _ = Builder::new().spawn(move || drop(sender.send(work())));
        Self(result)
    }

    /// The result, once, if it comes within `patience`.
    pub fn finish(&mut self, patience: Duration) -> Option<Result<T, Problem>> {
        receive(&self.0, patience)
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
        let ((requests, inbox), (outbox, replies)) = (mpsc::channel(), mpsc::channel());
        let stop = Stop::default();
        let seen = stop.clone();
        _ = Builder::new().name("worker".into()).stack_size(STACK_BYTES).spawn(move || {
            let mut service = S::new(seen.clone());
            for request in inbox.iter().take_while(|_| !seen.is_set()) {
                service.answer(request, &mut |reply| drop(outbox.send(reply)));
            }
        });
        Self { requests, replies, stop }
    }

    pub fn send(&mut self, request: S::Request) {
        _ = self.requests.send(request);
    }

    /// The next reply, if it comes within `patience`.
    pub fn receive(&mut self, patience: Duration) -> Option<Result<S::Reply, Problem>> {
        receive(&self.replies, patience)
    }
}

impl<S: Service> Drop for Worker<S> {
    fn drop(&mut self) {
        self.stop.set();
    }
}

fn receive<T>(channel: &Receiver<T>, patience: Duration) -> Option<Result<T, Problem>> {
    match channel.recv_timeout(patience) {
        Err(RecvTimeoutError::Timeout) => None,
        received => Some(received.map_err(|_| lost())),
    }
}
