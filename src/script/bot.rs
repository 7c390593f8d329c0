//! A Lua file that steers a player. It has a Lua state of its own, and can only read the game.

use super::arguments::Argument;
use super::explain;
use super::fault::{Fault, FaultKind};
use super::hook::Entrance;
use super::link::Link;
use super::native::Refusal;
use super::stack::Kept;
use super::version::Api;
use super::vm::Vm;
use crate::engine::{Dir, RulesVersion, SnakeId, Stream, World};
use crate::level::settings::Settings;
use crate::text::{Problem, Source};
use std::rc::Rc;

pub struct Bot {
    vm: Vm,
    steer: Kept,
}

impl Bot {
    pub fn load(
        world: &mut World,
        source: &Source,
        stream: Stream,
        link: Rc<Link>,
    ) -> Result<Self, Fault> {
        // Only its turns are recorded, so no game's rules bind it.
        let mut vm = Vm::new(link, Api::newest_in(RulesVersion::NEWEST));
        vm.renew_budget();
        vm.load(world, source, Entrance::BotTopLevel, stream, Settings::new())?;
        let steer = vm.function("steer").ok_or_else(|| {
            let problem = Problem::error("a bot must define `function steer(id)`")
                .in_file(&source.file)
                .note("if this is a mod, load it with --mod");
            Fault { kind: FaultKind::Setup, problem }
        })?;
        Ok(Self { vm, steer })
    }

    pub fn steer(&mut self, world: &mut World, snake: SnakeId) -> Result<Option<Dir>, Fault> {
        self.vm.renew_budget();
        self.vm.open(|stack, vm| {
            let (steer, id) = (stack.push(self.steer), stack.push(snake));
            let value = vm.call(stack, world, (0, Entrance::Steer), steer, Some(id))?.value();
            Argument { name: "steer(id)", value }.optional(Argument::dir).map_err(|refusal| {
                let message = match &refusal {
                    Refusal::Wrong(message) => message,
                    Refusal::Limit(limit) => *limit,
                };
                explain::at_line(&vm.host(), *stack.outline(steer).0.start(), message, world.tick())
            })
        })
    }
}
