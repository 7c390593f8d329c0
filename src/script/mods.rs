//! A game's mods: loading them, and running their hooks for the rules.

use super::events::{self, HOOKS, Hook, ON_DRAW, ON_HIT, ON_MOVE};
use super::native::Refusal;
use super::pulse::Entry;
use super::stack::{Kept, Slot, TOP};
use super::vm::Vm;
use super::{Console, Fault, FaultKind, Manifest, Message, Pulse, Settings, Stage};
use super::{fault, lint, manifest, split_setting};
use crate::engine::{HookEvent, Hooks, Stream, World};
use crate::text::{Problem, Source, did_you_mean};
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Mods {
    /// A game without mods needs no Lua.
    vm: Option<Vm>,
    listeners: [Listeners; HOOKS.len()],
    /// Time spent in each mod; empty when nobody is looking.
    costs: Vec<Duration>,
    has_hooks: bool,
    measures_costs: bool,
    has_warned_of_return: bool,
}

#[derive(Default)]
struct Listeners {
    /// Each mod's index and function, in load order.
    functions: Vec<(usize, Kept)>,
    metatable: Option<Kept>,
}

impl Mods {
    /// Runs each mod's top level. Only when `is_watched` are drawings and costs kept.
    pub fn load(
        &mut self,
        world: &mut World,
        (sources, settings, seed): (&[Source], &Settings, u64),
        is_watched: bool,
        console: Console,
        pulse: Arc<Pulse>,
    ) -> Result<(), Fault> {
        let settings = share_out(settings, sources)?;
        if sources.is_empty() {
            return Ok(());
        }
        let vm = self.vm.insert(Vm::new(console, pulse)?);
        if is_watched {
            vm.host().stage = Some(Stage::default());
            self.costs = vec![Duration::ZERO; sources.len()];
            self.measures_costs = true;
        }
        for (source, settings) in sources.iter().zip(settings) {
            let stream = Stream::for_mod(seed, &source.name);
            let loaded = vm.load(world, source, Entry::TopLevel, stream, settings);
            let index = loaded.map_err(|fault| blame_settings(vm, fault))?;
            let (stack, mut host) = (vm.stack(), vm.host());
            manifest::resolve(stack, host.script())?;
            stack.push_kept(host.script().globals);
            let globals = stack.height();
            let misused = lint::misused_functions(stack, globals, source);
            for problem in lint::stray_hooks(stack, globals, source).into_iter().chain(misused) {
                if problem.is_error() {
                    return Err(Fault { kind: FaultKind::Lua, problem });
                }
                (host.console)(Message::Problem(problem));
            }
            stack.pop();
            drop(host);
            for (number, listeners) in self.listeners.iter_mut().enumerate() {
                if let Some(function) = vm.function(index, HOOKS[number].name) {
                    self.has_hooks = true;
                    listeners.functions.push((index, function));
                    listeners.metatable.get_or_insert_with(|| events::metatable(stack, number));
                }
            }
        }
        vm.renew_budget();
        Ok(())
    }

    #[inline]
    pub fn begin_tick(&self) {
        if let Some(vm) = &self.vm {
            vm.renew_budget();
        }
    }

    #[inline]
    pub fn has_hooks(&self) -> bool {
        self.has_hooks
    }

    /// Whether a script defines `steer` and no hook.
    pub fn is_bot(&self, index: usize) -> bool {
        let mut listening = self.listeners.iter().flat_map(|listeners| &listeners.functions);
        let steers = self.vm.as_ref().is_some_and(|vm| vm.function(index, "steer").is_some());
        steers && !listening.any(|&(script, _)| script == index)
    }

    pub fn manifest(&self, index: usize) -> Option<Manifest> {
        self.vm.as_ref()?.host().scripts.get(index)?.manifest.clone()
    }

    pub fn take_stage(&mut self) -> Stage {
        let take = |vm: &Vm| vm.host().stage.as_mut().map(std::mem::take);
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

    fn run_hook(
        &mut self,
        world: &mut World,
        event: &mut HookEvent,
        hook: usize,
    ) -> Result<(), Fault> {
        let Listeners { functions, metatable } = &self.listeners[hook];
        let (Some(vm), Some(metatable)) = (&mut self.vm, *metatable) else { return Ok(()) };
        if hook == ON_DRAW {
            let mut host = vm.host();
            (host.draw_calls, host.hud_lines) = (0, 0);
        }
        let stack = vm.stack();
        let table = events::push(stack, event, metatable);
        for &(index, function) in functions {
            let started = self.measures_costs.then(Instant::now);
            vm.call(world, index, Entry::Hook(hook), function, table)?;
            if matches!(hook, ON_MOVE | ON_HIT)
                && matches!(stack.get(TOP), Slot::Text(_))
                && !std::mem::replace(&mut self.has_warned_of_return, true)
            {
                warn_of_return(vm, function, hook);
            }
            stack.pop();
            if let Some(started) = started {
                self.costs[index] += started.elapsed();
            }
            if let Some(table) = table {
                events::read_back(stack, table, event)
                    .map_err(|(field, refusal)| wrong_field(vm, function, field, refusal, world))?;
            }
        }
        table.inspect(|_| stack.pop());
        Ok(())
    }
}

impl Hooks for Mods {
    type Fault = Fault;

    #[inline]
    fn steers(&self) -> bool {
        !self.listeners[ON_MOVE].functions.is_empty()
    }

    #[inline(always)]
    fn call(&mut self, world: &mut World, event: &mut HookEvent) -> Result<(), Fault> {
        let hook = events::hook_of(event);
        if self.listeners[hook].functions.is_empty() {
            return Ok(());
        }
        self.run_hook(world, event, hook)
    }
}

/// A value that a setting refuses surfaces in Lua if the top level reads it, but is no mod's error.
fn blame_settings(vm: &Vm, fault: Fault) -> Fault {
    let refusal =
        vm.host().scripts.last_mut().and_then(|script| manifest::resolve(vm.stack(), script).err());
    let is_cause = |refusal: &Fault| fault.problem.message.contains(&refusal.problem.message);
    refusal.filter(is_cause).unwrap_or(fault)
}

/// Each mod's settings, by key alone.
fn share_out(settings: &Settings, sources: &[Source]) -> Result<Vec<Settings>, Fault> {
    let mut shares = vec![Settings::new(); sources.len()];
    for (full_key, value) in settings {
        let Some((index, key)) = split_setting(full_key, sources) else {
            let name = full_key.rsplit_once('.').map_or(&**full_key, |(name, _)| name);
            let hint = did_you_mean(name, sources.iter().map(|source| source.name.as_str()));
            let message = format!("setting `{full_key}` is for no mod of this game; {hint}");
            return Err(Fault { kind: FaultKind::Setup, problem: Problem::error(message) });
        };
        shares[index].insert(key.into(), value.clone());
    }
    Ok(shares)
}

fn warn_of_return(vm: &Vm, function: Kept, hook: usize) {
    let (host, Hook { name, fields, .. }) = (vm.host(), &HOOKS[hook]);
    let field = fields.iter().find(|field| field.is_open).map_or("", |field| field.name);
    let warning =
        Problem::warning(format!("what {name} returns is ignored; set `e.{field}` instead"));
    let (source, line) =
        (&host.scripts[host.current].source, *vm.stack().lines_of(function).start());
    (host.console)(Message::Problem(warning.in_file(&source.file).at(&source.text, line, None)));
}

/// A field is checked after its hook has returned, so the line is found by looking for it.
fn wrong_field(vm: &Vm, hook: Kept, field: &str, refusal: Refusal, world: &World) -> Fault {
    let (host, lines) = (vm.host(), vm.stack().lines_of(hook));
    let text = &host.scripts[host.current].source.text;
    let access = format!(".{field}");
    let assigns = |line: &str| {
        let mut afters = line.split(&access).skip(1).map(str::trim_start);
        afters.any(|after| after.starts_with(['=', ',']) && !after.starts_with("=="))
    };
    let candidates: Vec<usize> = (1..)
        .zip(text.lines())
        .filter(|(_, line)| assigns(line))
        .map(|(number, _)| number)
        .collect();
    let inside = candidates.iter().find(|number| lines.contains(number));
    let line = *inside.or(candidates.first()).unwrap_or(lines.start());
    match refusal {
        Refusal::Wrong(message) => fault::at_line(&host, line, &message, world.tick()),
        Refusal::Limit(limit) => fault::of_limit(&host, line..=line, limit, world.tick()),
    }
}
