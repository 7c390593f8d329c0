//! What the mods remember from one tick to the next, for telling whether a tick changed anything.

use super::Mods;
use crate::script::tokens::{Token, tokens};

/// Two of these are equal if the mods' variables and random streams are.
#[derive(Default, PartialEq)]
pub struct ModMemory {
    variables: u64,
    next_random_words: Vec<u64>,
}

impl Mods {
    /// Returns `None` if some of it cannot be examined. Taking it does not affect the game.
    pub fn memory(&mut self) -> Option<ModMemory> {
        let Some(vm) = &mut self.vm else { return Some(ModMemory::default()) };
        let mut roots = vec![vm.host().internal.additions];
        roots.extend(self.listeners.iter().flatten().map(|listener| listener.function));
        let mut next_random_words = Vec::new();
        for script in &vm.host().scripts {
            roots.extend([script.globals, script.modules]);
            next_random_words.push(script.stream.clone().word());
        }
        let variables = vm.open(|stack, _| stack.fingerprint(&roots))?;
        Some(ModMemory { variables, next_random_words })
    }

    /// Whether any mod's code has `game.tick`, `game.time_ms` or `e.tick` in it.
    pub fn may_read_clock(&self) -> bool {
        let Some(vm) = &self.vm else { return false };
        vm.host().scripts.iter().any(|script| {
            let mut parts = script.source.others.values().flat_map(|bytes| str::from_utf8(bytes));
            mentions_clock(&script.source.text) || parts.any(mentions_clock)
        })
    }
}

fn mentions_clock(lua: &str) -> bool {
    let is_clock_field = |pair: &[Token]| {
        let name = pair[1].text.trim_matches(['"', '\'']);
        matches!(pair[0].text, "." | ":" | "[") && matches!(name, "tick" | "time_ms")
    };
    tokens(lua).windows(2).any(is_clock_field)
}
