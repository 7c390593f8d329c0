//! A Lua file that steers a player. It has a Lua state of its own, and can only read the game.

use super::arguments::Argument;
use super::explain;
use super::fault::{Fault, FaultKind};
use super::hook::Entrance;
use super::link::Link;
use super::lua::Lua;
use super::native::CallResult;
use super::stack::{Kept, Slot, Stack};
use super::version::Api;
use super::vm::Vm;
use crate::engine::{Controls, Input, Question, RandomStream, RulesVersion, SnakeId, World};
use crate::level::settings::Settings;
use crate::text::{Problem, Source, did_you_mean};
use std::rc::Rc;

pub struct Bot {
    vm: Vm,
    steer: Kept,
    choose: Option<Kept>,
}

impl Bot {
    pub fn load(
        world: &mut World,
        source: &Source,
        stream: RandomStream,
        link: Rc<Link>,
    ) -> Result<Self, Fault> {
        // Only its inputs are recorded, so no game's rules bind it.
        let mut vm = Vm::new(link, Api::newest_in(RulesVersion::NEWEST));
        vm.renew_budget();
        vm.load(world, source, Entrance::BotTopLevel, stream, Settings::new())?;
        let steer = vm.function("steer").ok_or_else(|| {
            let problem = Problem::error("a bot must define `function steer(id)`")
                .in_file(&source.file)
                .note("if this is a mod, load it with --mod");
            Fault { kind: FaultKind::Setup, problem }
        })?;
        let choose = vm.function("choose").filter(|_| vm.host().script().api > Api::V1);
        Ok(Self { vm, steer, choose })
    }

    /// The action and the turn that it chooses. If they cannot share a tick, the turn counts, unless
    /// it would change nothing.
    pub fn steer(
        &mut self,
        world: &mut World,
        snake: SnakeId,
        controls: &Controls,
    ) -> Result<[Option<Input>; 2], Fault> {
        let (api, heading) = (self.vm.host().script().api, world.snake(snake).dir);
        let read = |stack: &Stack, results: Slot| {
            let result = |name, place: u8| Argument {
                name,
                value: results.table().map(|it| stack.get(it, place).value()).into(),
            };
            let turn = result("steer(id)", 1).optional(Argument::dir)?;
            let given = Some(result("steer's action", 2)).filter(|_| api > Api::V1);
            let given = given.filter(|it| !matches!(it.value, Lua::Nil | Lua::Bool(false)));
            let action = given.map(|it| action(&it.text()?, controls)).transpose()?;
            let gives_way = action.is_some() && !controls.shares_ticks && turn == Some(heading);
            Ok([action, turn.filter(|_| !gives_way).map(Input::Turn)])
        };
        self.ask(world, (Entrance::Steer, self.steer), |stack| stack.push(snake), read)
    }

    pub fn choose(&mut self, world: &mut World, question: &Question) -> Result<Option<u8>, Fault> {
        let Some(choose) = self.choose else { return Ok(None) };
        let count = question.options.len() as i64;
        let read = |_: &Stack, result: Slot| {
            Argument { name: "choose(options)", value: result.value() }.optional(|it| {
                match it.integer() {
                    Ok(index) if (1..=count).contains(&index) => Ok(index as u8),
                    _ => Err(it.wrong(&format!("a number from 1 to {count}"))),
                }
            })
        };
        self.ask(
            world,
            (Entrance::Choose, choose),
            |stack| {
                let list = stack.new_table(question.options.len(), 0);
                (1u8..)
                    .zip(&question.options)
                    .for_each(|(place, text)| stack.set(list, place, &**text));
                list.into()
            },
            read,
        )
    }

    fn ask<T>(
        &mut self,
        world: &mut World,
        (entrance, function): (Entrance, Kept),
        argument: impl for<'a> FnOnce(&Stack<'a>) -> Slot<'a>,
        read: impl FnOnce(&Stack, Slot) -> CallResult<T>,
    ) -> Result<T, Fault> {
        self.vm.renew_budget();
        self.vm.open(|stack, vm| {
            let (function, argument) = (stack.push(function), argument(stack));
            let result = vm.call(stack, world, (0, entrance), function, Some(argument))?;
            read(stack, result).map_err(|refusal| {
                let (host, outline) = (vm.host(), stack.outline(function));
                let place = (host.chunk_of(&outline), *outline.lines.start());
                explain::at_line(&host, place, refusal.words(), world.tick())
            })
        })
    }
}

fn action(name: &str, controls: &Controls) -> CallResult<Input> {
    let known: Vec<Input> = controls.actions().collect();
    known.iter().copied().find(|action| action.name() == name).ok_or_else(|| {
        let hint = did_you_mean(name, known.iter().map(Input::name));
        format!("this game has no action `{name}`; {hint}").into()
    })
}
