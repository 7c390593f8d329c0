//! What a game's Lua states share with whoever runs the game.

use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

/// Something for the person who runs a mod.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// Already safe for a terminal.
    Print(String),
    Problem(Problem),
}

/// Where messages end up.
pub type Console = Arc<dyn Fn(Message) + Send + Sync>;

/// All that a game knows of real time.
pub trait Watchdog {
    /// Why Lua must stop, if it must. Asked often, even from inside Lua's own functions.
    /// `allowance` numbers the allowances of instructions: a tick's, or a bot's for one call.
    fn stop_reason(&self, budget: u64) -> Option<&'static str>;

    fn now(&self) -> Duration;
}

pub struct RunnerLink {
    pub watchdog: Box<dyn Watchdog>,
    budget: Cell<u64>,
    was_asked: Cell<bool>,
    /// Each with its tick.
    messages: RefCell<Vec<(u32, Message)>>,
}

impl RunnerLink {
    pub fn new(watchdog: impl Watchdog + 'static) -> Self {
        let (budget, was_asked, messages) = Default::default();
        Self { watchdog: Box::new(watchdog), budget, was_asked, messages }
    }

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

    /// Whether Lua has run for long enough to ask the watchdog, since the last call.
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
