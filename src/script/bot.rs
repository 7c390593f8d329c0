//! A bot: a script that steers a player. It has a Lua state of its own, and can only read the game.

use super::arguments::Argument;
use super::error::{GameError, GameErrorKind};
use super::explain;
use super::hook::EntryPoint;
use super::link::RunnerLink;
use super::mod_table;
use super::native::CallResult;
use super::stack::{RegistryRef, Slot, Stack};
use super::value::LuaValue;
use super::vm::Vm;
use crate::engine::{Controls, Input, Question, RandomStream, SnakeId, World};
use crate::level::settings::{Settings, Value, split_setting};
use crate::text::{Problem, Source, did_you_mean};
use std::rc::Rc;

pub struct Bot {
    vm: Vm,
    steer: RegistryRef,
    choose: Option<RegistryRef>,
}

impl Bot {
    /// `settings` are those of all the game's bots, by `BOT.KEY`.
    pub fn load(
        world: &mut World,
        source: &Source,
        settings: &Settings,
        stream: RandomStream,
        link: Rc<RunnerLink>,
    ) -> Result<Self, GameError> {
        // A replay records only a bot's inputs, so a bot has the newest API whatever the game's
        // rules are.
        let mut vm = Vm::new(link);
        vm.renew_budget();
        let own_setting = |(key, value): (&String, &Value)| {
            let (_, key) = split_setting(key, std::slice::from_ref(source))?;
            Some((key.to_owned(), value.clone()))
        };
        let settings = Settings::from_iter(settings.iter().filter_map(own_setting));
        let has_settings = !settings.is_empty();
        vm.load(world, source, EntryPoint::BotTopLevel, stream, settings)?;
        if has_settings {
            // A wrong key or value is refused now, and not only if the bot asks for a setting.
            let checked = vm.open(|stack, vm| mod_table::resolve(stack, &mut vm.host()));
            checked.map_err(|error| GameError { kind: GameErrorKind::Setup, ..error })?;
        }
        let steer = vm.function("steer").ok_or_else(|| {
            let problem = Problem::error("a bot must define `function steer(id)`")
                .in_file(&source.file)
                .note("if this is a mod, load it with --mod");
            GameError { kind: GameErrorKind::Setup, problem }
        })?;
        let choose = vm.function("choose");
        Ok(Self { vm, steer, choose })
    }

    /// Calls the bot's `steer`, and returns the action and the turn that it chose. If the game does
    /// not let them share a tick, the turn wins unless it would change nothing.
    pub fn steer(
        &mut self,
        world: &mut World,
        snake: SnakeId,
        controls: &Controls,
    ) -> Result<[Option<Input>; 2], GameError> {
        let heading = world.snake(snake).dir;
        let read = |stack: &Stack, results: Slot| {
            let result = |name, place: u8| Argument {
                name,
                value: results.table().map(|it| stack.get(it, place).value()).into(),
            };
            let mut turn = result("steer(id)", 1).optional(Argument::dir)?;
            // Only a text is an action, so that a bot can `return board.path(...)`.
            let second = result("steer's action", 2);
            let LuaValue::Text(_) = second.value else { return Ok([None, turn.map(Input::Turn)]) };
            let action = find_action(&second.text()?, controls)?;
            if !controls.shares_ticks && turn == Some(heading) {
                turn = None;
            }
            Ok([Some(action), turn.map(Input::Turn)])
        };
        self.call(world, EntryPoint::Steer, self.steer, |stack| stack.push(snake), read)
    }

    /// Calls the bot's `choose`, if it has one, and returns its answer, counted from 1.
    pub fn choose(
        &mut self,
        world: &mut World,
        question: &Question,
    ) -> Result<Option<u8>, GameError> {
        let Some(choose) = self.choose else { return Ok(None) };
        let count = question.options.len() as i64;
        let read = |_: &Stack, result: Slot| {
            Argument { name: "choose(options)", value: result.value() }.optional(|it| {
                match it.integer() {
                    Ok(index) if (1..=count).contains(&index) => Ok(index as u8),
                    _ => Err(it.must_be(&format!("a number from 1 to {count}"))),
                }
            })
        };
        self.call(
            world,
            EntryPoint::Choose,
            choose,
            |stack| {
                let list = stack.new_table(question.options.len(), 0);
                for (position, text) in (1u8..).zip(&question.options) {
                    stack.set(list, position, &**text);
                }
                list.into()
            },
            read,
        )
    }

    /// Calls one of the bot's functions with a new budget, and lets `read` check the result.
    fn call<T>(
        &mut self,
        world: &mut World,
        entry_point: EntryPoint,
        function: RegistryRef,
        argument: impl for<'a> FnOnce(&Stack<'a>) -> Slot<'a>,
        read: impl FnOnce(&Stack, Slot) -> CallResult<T>,
    ) -> Result<T, GameError> {
        self.vm.renew_budget();
        self.vm.open(|stack, vm| {
            let function = stack.push(function);
            let argument = argument(stack);
            let result = vm.call(stack, world, 0, entry_point, function, Some(argument))?;
            read(stack, result).map_err(|error| {
                let host = vm.host();
                let info = stack.function_info(function);
                let place = (host.chunk_of(&info), *info.lines.start());
                explain::error_at_line(&host, place, error.message(), world.tick())
            })
        })
    }
}

fn find_action(name: &str, controls: &Controls) -> CallResult<Input> {
    let known: Vec<Input> = controls.actions().collect();
    known.iter().copied().find(|action| action.name() == name).ok_or_else(|| {
        let hint = did_you_mean(name, known.iter().map(Input::name));
        format!("this game has no action `{name}`; {hint}").into()
    })
}
