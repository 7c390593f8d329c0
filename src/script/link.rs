//! How a game's Lua states reach the runner: they send it messages, and ask its watchdog whether to
//! stop.

use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

/// Output for the person who runs a mod.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// Text from `print`, with control characters already made harmless.
    Print(String),
    Problem(Problem),
}

/// A callback that shows messages.
pub type Console = Arc<dyn Fn(Message) + Send + Sync>;

/// The only way in which a game depends on real time.
pub trait Watchdog {
    /// Returns the reason if Lua must stop. It is called often, even from inside Lua's C functions.
    /// `budget` is from [`RunnerLink::budget`], and changes when a new time limit should begin.
    fn stop_reason(&self, budget: u64) -> Option<&'static str>;

    fn now(&self) -> Duration;
}

/// One of these is shared by the mods and all the bots of a game.
pub struct RunnerLink {
    pub watchdog: Box<dyn Watchdog>,
    /// Whether the debugger is running this game, and so wants the variables at an error.
    pub is_inspected: bool,
    budget: Cell<u64>,
    was_asked: Cell<bool>,
    /// The messages that the runner has not yet taken, each with its tick.
    messages: RefCell<Vec<(u32, Message)>>,
}

impl RunnerLink {
    pub fn new(watchdog: impl Watchdog + 'static) -> Self {
        Self {
            watchdog: Box::new(watchdog),
            is_inspected: false,
            budget: Cell::new(0),
            was_asked: Cell::new(false),
            messages: RefCell::default(),
        }
    }

    /// Begins a new instruction budget: one for each tick of the mods, and one for each call of a
    /// bot.
    #[inline]
    pub fn begin_budget(&self) {
        self.budget.set(self.budget.get() + 1);
    }

    /// Returns the number of the current instruction budget. Each new budget has a higher one.
    pub fn budget(&self) -> u64 {
        self.budget.get()
    }

    pub fn stop_reason(&self) -> Option<&'static str> {
        self.was_asked.set(true);
        self.watchdog.stop_reason(self.budget.get())
    }

    /// Whether Lua has run for long enough to ask the watchdog since this was last called.
    #[inline]
    pub fn was_busy(&self) -> bool {
        self.was_asked.take()
    }

    pub fn send(&self, tick: u32, message: Message) {
        self.messages.borrow_mut().push((tick, message));
    }

    pub fn take_messages(&self) -> Vec<(u32, Message)> {
        self.messages.take()
    }
}
