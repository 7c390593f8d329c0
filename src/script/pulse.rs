//! What a watchdog on another thread can see of running Lua.

use super::events::HOOKS;
use crate::text::{Problem, Source};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32, AtomicU64, Ordering::Relaxed};

/// Where Lua was entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    TopLevel,
    Hook(usize),
    BotTopLevel,
    Steer,
}

impl Entry {
    pub fn name(self) -> &'static str {
        match self {
            Self::TopLevel | Self::BotTopLevel => "its top level",
            Self::Hook(index) => HOOKS[index].name,
            Self::Steer => "steer",
        }
    }

    pub fn is_bot(self) -> bool {
        matches!(self, Self::BotTopLevel | Self::Steer)
    }

    const OTHERS: [Self; 3] = [Self::TopLevel, Self::BotTopLevel, Self::Steer];

    fn code(self) -> u8 {
        let other = || Self::OTHERS.iter().position(|&other| other == self).unwrap_or(0);
        (if let Self::Hook(index) = self { index } else { HOOKS.len() + other() }) as u8
    }

    fn from_code(code: usize) -> Self {
        code.checked_sub(HOOKS.len()).map_or(Self::Hook(code), |other| Self::OTHERS[other])
    }
}

#[derive(Debug, Default)]
pub struct Pulse {
    /// Rises at the start and at the end of each tick that runs Lua, so it is odd in between.
    beat: AtomicU64,
    tick: AtomicU32,
    script: AtomicU8,
    entry: AtomicU8,
    abandoned: AtomicBool,
}

impl Pulse {
    /// Marks the start or the end of a tick. Only the thread that runs the game calls this.
    #[inline]
    pub fn beat(&self) {
        self.beat.store(self.beat.load(Relaxed) + 1, Relaxed);
    }

    /// A number that stays the same for as long as one tick is under way; `None` between ticks.
    pub fn tick_under_way(&self) -> Option<u64> {
        Some(self.beat.load(Relaxed)).filter(|beat| beat % 2 == 1)
    }

    #[inline]
    pub(super) fn enter(&self, script: usize, entry: Entry, tick: u32) {
        self.script.store(script as u8, Relaxed);
        self.entry.store(entry.code(), Relaxed);
        self.tick.store(tick, Relaxed);
    }

    /// The last tick in which Lua ran.
    pub fn tick(&self) -> u32 {
        self.tick.load(Relaxed)
    }

    /// Makes the game's thread give up as soon as it can.
    pub fn abandon(&self) {
        self.abandoned.store(true, Relaxed);
    }

    #[inline]
    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Relaxed)
    }

    /// Blames `what` on the mod or bot that ran last.
    pub fn blame(&self, what: &str, mods: &[Source], bot: Option<&Source>) -> Problem {
        let entry = Entry::from_code(self.entry.load(Relaxed).into());
        let script =
            if entry.is_bot() { bot } else { mods.get(usize::from(self.script.load(Relaxed))) };
        let Some(source) = script else { return Problem::error(what) };
        Problem::error(what).in_file(&source.file).note(super::fault::whereabouts(
            source,
            entry,
            self.tick(),
        ))
    }
}
