//! A game's mods, and running their hooks for the rules.

mod loading;
mod memory;

pub use memory::ModMemory;

use super::error::GameError;
use super::hook::{EntryPoint, Hook};
use super::host::{Host, ModOutput};
use super::link::Message;
use super::manifest::Manifest;
use super::native::CallError;
use super::stack::{FunctionInfo, RegistryRef, Slot, Stack};
use super::tokens::{Token, tokens};
use super::value::LuaValue;
use super::vm::{OpenVm, Vm};
use super::{events, explain};
use crate::engine::{Controls, HookEvent, Hooks, Input, RulesVersion, World};
use crate::frame::Bitmap;
use crate::text::Problem;
use std::time::Duration;

#[derive(Default)]
pub struct Mods {
    /// A game without mods needs no Lua.
    vm: Option<Vm>,
    /// By hook, in load order.
    listeners: [Vec<Listener>; Hook::ALL.len()],
    controls: Controls,
    /// Time spent in each mod; empty when nobody is looking.
    costs: Vec<Duration>,
    /// By mod.
    defines_steer: Vec<bool>,
    measures_costs: bool,
    has_warned_of_return: bool,
}

struct Listener {
    script: usize,
    api: RulesVersion,
    function: RegistryRef,
    /// Its event's metatable; `None` if the hook has no event, or the function takes none.
    metatable: Option<RegistryRef>,
    /// If false, the mod's `on_action` is called only for the plain action key.
    hears_named_actions: bool,
}

impl Mods {
    #[inline]
    pub fn begin_tick(&self) {
        if let Some(vm) = &self.vm {
            vm.renew_budget();
        }
    }

    pub fn has_hooks(&self, script: usize) -> bool {
        self.listeners.iter().flatten().any(|listener| listener.script == script)
    }

    /// Whether a script defines `steer` and no hook.
    pub fn is_bot(&self, script: usize) -> bool {
        self.defines_steer.get(script) == Some(&true) && !self.has_hooks(script)
    }

    pub fn manifest(&self, script: usize) -> Option<Manifest> {
        self.vm.as_ref()?.host().scripts.get(script)?.manifest.clone()
    }

    /// Whether a mod has left anything in `shared`, as a library does.
    pub fn shares_anything(&mut self) -> bool {
        let look = |stack: &mut Stack, vm: OpenVm| {
            let shared =
                stack.get(stack.registry_table(vm.host().internal.additions), "shared").table();
            shared.is_some_and(|shared| stack.with_keys(shared, |keys| !keys.is_empty()))
        };
        self.vm.as_mut().is_some_and(|vm| vm.open(look))
    }

    pub fn sprites(&self) -> Vec<Bitmap> {
        let all = |vm: &Vm| vm.host().sprites.iter().map(|(_, bitmap)| bitmap.clone()).collect();
        self.vm.as_ref().map(all).unwrap_or_default()
    }

    /// Returns the paths of the images that a mod has made sprites of.
    pub fn images(&self, script: usize) -> Vec<String> {
        let Some(vm) = &self.vm else { return Vec::new() };
        vm.host().scripts.get(script).map(|script| script.images.clone()).unwrap_or_default()
    }

    pub fn take_output(&mut self) -> ModOutput {
        let take = |vm: &Vm| vm.host().output.as_mut().map(std::mem::take);
        self.vm.as_ref().and_then(take).unwrap_or_default()
    }

    /// Reading the clock costs as much as a short hook, so it is off while ticks fly past.
    pub fn measure_costs(&mut self, on: bool) {
        self.measures_costs = on && !self.costs.is_empty();
    }

    /// The time that each mod has taken since the last call.
    pub fn take_costs(&mut self) -> Vec<Duration> {
        self.costs.iter_mut().map(std::mem::take).collect()
    }

    fn run_hook(&mut self, world: &mut World, event: &mut HookEvent) -> Result<(), GameError> {
        let (hook, Some(vm)) = (Hook::of(event), &mut self.vm) else { return Ok(()) };
        vm.open(|stack, vm| {
            if hook == Hook::Draw {
                let mut host = vm.host();
                (host.draw_calls, host.hud_lines) = (0, 0);
            }
            // Mods of one API see the same table, and so whatever the others stored in it.
            let mut last = None;
            for listener in &self.listeners[hook as usize] {
                let Listener { script, api, function, metatable, hears_named_actions } = *listener;
                let is_for_others = match event {
                    HookEvent::Choice { question, .. } => question.asker != script,
                    HookEvent::Action { action, .. } => {
                        !hears_named_actions && *action != Input::Action
                    }
                    _ => false,
                };
                if is_for_others {
                    continue;
                }
                let table = metatable.map(|metatable| match last {
                    Some((seen_by, table)) if seen_by == api => table,
                    _ => last.insert((api, events::to_table(stack, event, api, metatable))).1,
                });
                stack.scope(|stack| {
                    let now = || vm.host().link.watchdog.now();
                    let (function, started) = (stack.push(function), self.measures_costs.then(now));
                    let caller = (script, EntryPoint::Hook(hook));
                    let result = vm.call(stack, world, caller, function, table.map(Slot::from))?;
                    started.inspect(|&started| self.costs[script] += now() - started);
                    if matches!(hook, Hook::Move | Hook::Hit)
                        && matches!(result.value(), LuaValue::Text(_))
                        && !std::mem::replace(&mut self.has_warned_of_return, true)
                    {
                        warn_of_return(
                            &vm.host(),
                            &stack.function_info(function),
                            hook,
                            world.tick(),
                        );
                    }
                    let Some((api, table)) = last else { return Ok(()) };
                    events::read_back(stack, table, api, event).map_err(|wrong| {
                        wrong_field(&vm.host(), &stack.function_info(function), wrong, world.tick())
                    })
                })?;
            }
            Ok(())
        })
    }
}

impl Hooks for Mods {
    type Error = GameError;

    #[inline]
    fn steers(&self) -> bool {
        !self.listeners[Hook::Move as usize].is_empty()
    }

    #[inline]
    fn controls(&self) -> &Controls {
        &self.controls
    }

    #[inline(always)]
    fn call(&mut self, world: &mut World, event: &mut HookEvent) -> Result<(), GameError> {
        if self.listeners[Hook::of(event) as usize].is_empty() {
            return Ok(());
        }
        self.run_hook(world, event)
    }
}

fn warn_of_return(host: &Host, info: &FunctionInfo, hook: Hook, tick: u32) {
    let (spec, source) = (hook.spec(), &host.chunk_of(info).source);
    let field = spec.fields.iter().find(|field| field.is_writable).map_or("", |field| field.name);
    let warning = format!("what {} returns is ignored; set `e.{field}` instead", spec.name);
    let warning = Problem::warning(warning).in_file(&source.file);
    host.link.send(tick, Message::Problem(warning.at(&source.text, *info.lines.start(), None)));
}

/// A field is checked after its hook has returned, so the line is found by looking for it.
fn wrong_field(
    host: &Host,
    info: &FunctionInfo,
    (field, error): (&str, CallError),
    tick: u32,
) -> GameError {
    let (chunk, hook) = (host.chunk_of(info), &info.lines);
    let text = &chunk.source.text;
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of_assignment = |three: &[Token]| {
        let assigns =
            (three[0].text, three[1].text) == (".", field) && matches!(three[2].text, "=" | ",");
        assigns.then(|| 1 + line_ends.partition_point(|&end| end < three[1].offset))
    };
    let lines: Vec<usize> = tokens(text).windows(3).filter_map(line_of_assignment).collect();
    let inside = lines.iter().find(|line| hook.contains(line));
    let line = *inside.or(lines.first()).unwrap_or(hook.start());
    match error {
        CallError::Message(message) => explain::at_line(host, (chunk, line), &message, tick),
        CallError::Limit(limit) => explain::of_limit(host, (chunk, line), limit, tick),
    }
}
