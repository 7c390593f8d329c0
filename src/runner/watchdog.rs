//! Runs Lua on a thread of its own, and gives up on one that is stuck where no hook can reach.
//!
//! Such a thread cannot be killed. It holds no lock or file, so it is simply left behind.

use crate::script::Pulse;
use crate::text::{Problem, Source};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(5);
const STUCK: &str = "past the limit of 5 seconds for one tick; \
    it is stuck in a library call, such as a pattern that backtracks";
pub const CRASHED: &str = "the game's thread stopped unexpectedly";
/// Lua nests up to 200 C calls, some with large buffers.
const STACK_BYTES: usize = 16 << 20;
pub const LOOK_EVERY: Duration = Duration::from_millis(50);

pub struct Watchdog {
    pub pulse: Arc<Pulse>,
    mods: Vec<Source>,
    bot: Option<Source>,
    seen: Option<u64>,
    last_look: Instant,
    waited: Duration,
}

impl Watchdog {
    pub fn new(pulse: Arc<Pulse>, mods: &[Source], bot: Option<&Source>) -> Self {
        let (mods, bot, last_look) = (mods.to_vec(), bot.cloned(), Instant::now());
        Self { pulse, mods, bot, seen: None, last_look, waited: Duration::ZERO }
    }

    pub fn look(&mut self) -> Result<(), Problem> {
        let now = Instant::now();
        // A longer gap means that the whole process slept, which is no mod's fault.
        let elapsed = (now - std::mem::replace(&mut self.last_look, now)).min(10 * LOOK_EVERY);
        let under_way = self.pulse.tick_under_way();
        let is_same_tick = under_way.is_some() && under_way == self.seen;
        self.waited = if is_same_tick { self.waited + elapsed } else { Duration::ZERO };
        self.seen = under_way;
        if self.waited < PATIENCE {
            return Ok(());
        }
        self.pulse.abandon();
        Err(self.pulse.blame(STUCK, &self.mods, self.bot.as_ref()))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.pulse.abandon();
    }
}

pub fn spawn(job: impl FnOnce() + Send + 'static) -> Result<(), Problem> {
    let thread = std::thread::Builder::new().name("game".into()).stack_size(STACK_BYTES);
    let refused = |error| Problem::error(format!("cannot start the game's thread: {error}"));
    thread.spawn(job).map(drop).map_err(refused)
}

enum Letter<News, Answer> {
    News(News),
    Done(Answer),
}

/// How a supervised job tells of its progress.
pub struct Post<News, Answer>(SyncSender<Letter<News, Answer>>);

impl<News, Answer> Post<News, Answer> {
    pub fn send(&self, news: News) {
        // With nobody listening the job has been abandoned, and will notice.
        _ = self.0.send(Letter::News(news));
    }
}

/// Waits for a job, handing its news to `receive` on this thread, in batches.
pub fn supervise<News: Send + 'static, Answer: Send + 'static>(
    mut watchdog: Watchdog,
    timeout: Option<Duration>,
    job: impl FnOnce(&Post<News, Answer>) -> Answer + Send + 'static,
    mut receive: impl FnMut(&[News]) -> Result<(), Problem>,
) -> Result<Answer, Problem> {
    const BATCH: usize = 1024;
    let (sender, letters) = mpsc::sync_channel(BATCH);
    spawn(move || {
        let post = Post(sender);
        _ = post.0.send(Letter::Done(job(&post)));
    })?;
    let started = Instant::now();
    loop {
        let first = match letters.recv_timeout(LOOK_EVERY.min(timeout.unwrap_or(LOOK_EVERY))) {
            Err(RecvTimeoutError::Disconnected) => return Err(Problem::error(CRASHED)),
            first => first.ok(),
        };
        let mut batch = Vec::new();
        let mut answer = None;
        for letter in first.into_iter().chain(letters.try_iter().take(BATCH)) {
            match letter {
                Letter::News(news) => batch.push(news),
                Letter::Done(done) => answer = Some(done),
            }
        }
        if !batch.is_empty() {
            receive(&batch)?;
        }
        if let Some(answer) = answer {
            return Ok(answer);
        }
        watchdog.look()?;
        if let Some(timeout) = timeout.filter(|&timeout| started.elapsed() >= timeout) {
            return Err(Problem::error(format!("not done within the timeout of {timeout:?}")));
        }
    }
}
