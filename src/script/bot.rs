//! A Lua file that steers a player. It has a Lua state of its own, and can only read the game.

use super::arguments::Argument;
use super::native::Refusal;
use super::pulse::Entry;
use super::stack::{Kept, TOP};
use super::vm::Vm;
use super::{Console, Fault, FaultKind, Pulse, Settings, fault};
use crate::engine::{Dir, SnakeId, Stream, World};
use crate::text::{Problem, Source};
use std::sync::Arc;

pub struct Bot {
    vm: Vm,
    steer: Kept,
}

impl Bot {
    pub fn load(
        world: &mut World,
        source: &Source,
        seed: u64,
        console: Console,
        pulse: Arc<Pulse>,
    ) -> Result<Self, Fault> {
        let mut vm = Vm::new(console, pulse)?;
        let stream = Stream::for_bot(seed, &source.name);
        let index = vm.load(world, source, Entry::BotTopLevel, stream, Settings::new())?;
        let steer = vm.function(index, "steer").ok_or_else(|| {
            let problem = Problem::error("a bot must define `function steer(id)`")
                .in_file(&source.file)
                .note("if this is a mod, load it with --mod");
            Fault { kind: FaultKind::Setup, problem }
        })?;
        Ok(Self { vm, steer })
    }

    pub fn steer(&mut self, world: &mut World, snake: SnakeId) -> Result<Option<Dir>, Fault> {
        let stack = self.vm.stack();
        self.vm.renew_budget();
        stack.push(snake);
        let argument = stack.height();
        self.vm.call(world, 0, Entry::Steer, self.steer, Some(argument))?;
        let turn = Argument { name: "steer(id)", slot: stack.get(TOP) }.optional(Argument::dir);
        stack.set_height(argument - 1);
        turn.map_err(|refusal| {
            let message = match &refusal {
                Refusal::Wrong(message) => message,
                Refusal::Limit(limit) => *limit,
            };
            let line = *stack.lines_of(self.steer).start();
            fault::at_line(&self.vm.host(), line, message, world.tick())
        })
    }
}
