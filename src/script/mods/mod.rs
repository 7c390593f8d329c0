//! A game's mods. The engine calls their hooks through the [`Hooks`] trait.

mod loading;

use super::data::Snapshot;
use super::error::GameError;
use super::hook::{EntryPoint, Hook};
use super::host::{Host, ModOutput};
use super::link::Message;
use super::loaded_script::{Manifest, NamedMark};
use super::native::CallError;
use super::snapshot;
use super::stack::{FunctionInfo, RegistryRef, Slot, Stack};
use super::tokens::{Token, tokens};
use super::value::LuaValue;
use super::vm::{OpenVm, Vm};
use super::watch::{Watch, WatchValue, WatchedMod};
use super::{events, explain};
use crate::audio::GameSounds;
use crate::engine::{Controls, EveryTick, HookEvent, Hooks, Input, RulesVersion, World};
use crate::frame::SpriteSet;
use crate::text::Problem;
use std::time::Duration;

#[derive(Default)]
pub struct Mods {
    /// `None` in a game without mods.
    vm: Option<Vm>,
    /// For each hook, the mods that define it, in load order.
    listeners: [Vec<Listener>; Hook::ALL.len()],
    controls: Controls,
    /// The time spent in each mod. It is empty unless they are being timed.
    costs: Vec<Duration>,
    /// For each mod, whether it defines `steer`.
    defines_steer: Vec<bool>,
    has_warned_of_return: bool,
}

/// One mod's function for one hook.
struct Listener {
    script: usize,
    api: RulesVersion,
    function: RegistryRef,
    /// The metatable of its event. It is `None` if the hook has no event or the function has no
    /// parameter, and then no event table is built.
    metatable: Option<RegistryRef>,
    /// If false, the mod's `on_action` is called only for the plain action key.
    hears_named_actions: bool,
}

/// A summary of all that the mods remember from tick to tick. Two of these are equal if the mods'
/// variables and random streams are.
#[derive(Default, PartialEq)]
pub struct ModMemory {
    variables: u64,
    next_random_words: Vec<u64>,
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

    /// Returns the sprites of all mods. Their sheets are shared, and not copied.
    pub fn sprites(&self) -> SpriteSet {
        self.vm.as_ref().map(|vm| vm.host().sprites.clone()).unwrap_or_default()
    }

    /// Returns the marks that the mods have named, in load order. Of two names for one letter, the
    /// first counts.
    pub fn marks(&self) -> Vec<NamedMark> {
        const MAX_ART_SIDE: u16 = 256;
        let Some(vm) = &self.vm else { return Vec::new() };
        let host = vm.host();
        let mut named = Vec::new();
        for mark in host.scripts.iter().flat_map(|script| &script.marks) {
            if named.iter().any(|earlier: &NamedMark| earlier.letter == mark.letter) {
                continue;
            }
            let picture = mark.sprite.and_then(|id| host.sprites.picture(id, 0));
            let art = picture.map(|picture| picture.to_bitmap(MAX_ART_SIDE));
            named.push(NamedMark { letter: mark.letter, name: mark.name.clone(), art });
        }
        named
    }

    pub fn sounds(&self) -> GameSounds {
        self.vm.as_ref().map(|vm| vm.host().sound_bank.sounds.clone()).unwrap_or_default()
    }

    /// Returns the paths of the files that a mod has made sprites and sounds of.
    pub fn assets(&self, script: usize) -> Vec<String> {
        let Some(vm) = &self.vm else { return Vec::new() };
        vm.host().scripts.get(script).map(|script| script.assets.clone()).unwrap_or_default()
    }

    /// Returns `None` in a game that has no mods, or that is not being shown.
    pub fn take_output(&mut self) -> Option<ModOutput> {
        self.vm.as_ref()?.host().output.as_mut().map(std::mem::take)
    }

    /// Sets whether to discard what the mods draw. Their `on_draw` runs either way.
    pub fn skip_drawing(&mut self, on: bool) {
        if let Some(vm) = &self.vm {
            vm.host().skips_drawing = on;
        }
    }

    /// Times the hooks from now on. Reading the clock costs as much as a short hook.
    pub fn measure_costs(&mut self) {
        let count = self.vm.as_ref().map_or(0, |vm| vm.host().scripts.len());
        self.costs = vec![Duration::ZERO; count];
    }

    /// Returns the time that each mod has taken since this was last called.
    pub fn take_costs(&mut self) -> Vec<Duration> {
        self.costs.iter_mut().map(std::mem::take).collect()
    }

    /// Returns `None` if some of the mods' data cannot be examined. Calling this does not affect
    /// the game.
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

    /// Returns the mods' variables. After an error in an inspected game, they are those of the
    /// moment at which it was raised. Calling this does not affect the game.
    pub fn snapshot(&mut self) -> Snapshot {
        let Some(vm) = &mut self.vm else { return Snapshot::default() };
        vm.open(|stack, vm| {
            let host = vm.host();
            host.snapshot_at_error.clone().unwrap_or_else(|| snapshot::take(stack.heap(), &host))
        })
    }

    /// Evaluates a watch with the variables of the mod at `index`, or with none if there is no such
    /// mod. Calling this does not affect the game.
    #[inline]
    pub fn evaluate(&mut self, watch: &mut Watch, index: usize, world: &mut World) -> WatchValue {
        let Some(vm) = &mut self.vm else { return watch.evaluate(None, world) };
        vm.open(|stack, vm| {
            let host = vm.host();
            let watched = WatchedMod { heap: stack.heap(), host: &host, index };
            watch.evaluate((index < host.scripts.len()).then_some(watched), world)
        })
    }

    /// Whether any mod's code has `game.tick`, `game.time_ms` or `e.tick` in it.
    pub fn may_read_clock(&self) -> bool {
        let Some(vm) = &self.vm else { return false };
        vm.host().scripts.iter().any(|script| {
            let mut parts = script.source.others.values().flat_map(|bytes| str::from_utf8(bytes));
            mentions_clock(&script.source.text) || parts.any(mentions_clock)
        })
    }

    /// Calls each mod that listens for this event, in load order. If one of them loads a map,
    /// `on_new_map` comes before the next one's turn, so that no mod acts on cells of the old map.
    fn run_hook(&mut self, world: &mut World, event: &mut HookEvent) -> Result<(), GameError> {
        let mut next = 0;
        while let Some(after_load) = self.call_listeners(world, event, next)? {
            self.call_listeners(world, &mut HookEvent::NewMap, 0)?;
            next = after_load;
        }
        Ok(())
    }

    /// Calls the event's listeners from the index `first` on, and copies their changes back. If a
    /// map is loaded, it stops and returns the index to go on from.
    fn call_listeners(
        &mut self,
        world: &mut World,
        event: &mut HookEvent,
        first: usize,
    ) -> Result<Option<usize>, GameError> {
        let Some(vm) = &mut self.vm else { return Ok(None) };
        let hook = Hook::of(event);
        vm.open(|stack, vm| {
            if hook == Hook::Draw {
                let mut host = vm.host();
                host.draw_calls = 0;
                host.hud_lines = 0;
            }
            // The mods share one event table. It is rebuilt only for a mod that has other fields.
            let mut shared_event = None;
            let listeners = &self.listeners[hook as usize];
            for (index, listener) in listeners.iter().enumerate().skip(first) {
                if !listener.hears(event) {
                    continue;
                }
                let Listener { script, api, function, metatable, .. } = *listener;
                let table = metatable.map(|metatable| match shared_event {
                    Some((built_for, table)) if built_for == api => table,
                    _ => {
                        let table = events::to_table(stack, event, api, metatable);
                        shared_event = Some((api, table));
                        table
                    }
                });
                stack.scope(|stack| {
                    let function = stack.push(function);
                    let now = || vm.host().link.watchdog.now();
                    let started = if self.costs.is_empty() { None } else { Some(now()) };
                    let argument = table.map(Slot::from);
                    let result =
                        vm.call(stack, world, script, EntryPoint::Hook(hook), function, argument)?;
                    if let Some(started) = started {
                        self.costs[script] += now() - started;
                    }
                    if matches!(hook, Hook::Move | Hook::Hit)
                        && matches!(result.value(), LuaValue::Text(_))
                        && !self.has_warned_of_return
                    {
                        self.has_warned_of_return = true;
                        let info = stack.function_info(function);
                        warn_of_return(&vm.host(), &info, hook, world.tick());
                    }
                    let Some((api, table)) = shared_event else { return Ok(()) };
                    events::read_back(stack, table, api, event).map_err(|(field, error)| {
                        let info = stack.function_info(function);
                        wrong_field(&vm.host(), &info, field, error, world.tick())
                    })
                })?;
                // No mod hears of a new map before its own `on_start`.
                let may_announce = match hook {
                    Hook::Start => index + 1 == listeners.len(),
                    Hook::Choice | Hook::Tick => !self.listeners[Hook::NewMap as usize].is_empty(),
                    _ => false,
                };
                if may_announce && std::mem::take(&mut vm.host().has_new_map) {
                    return Ok(Some(index + 1));
                }
            }
            Ok(None)
        })
    }
}

impl Listener {
    /// Whether the event is meant for this mod.
    #[inline]
    fn hears(&self, event: &HookEvent) -> bool {
        match event {
            HookEvent::Choice { question, .. } => question.asker == self.script,
            HookEvent::Action { action, .. } => {
                self.hears_named_actions || *action == Input::Action
            }
            _ => true,
        }
    }
}

impl Hooks for Mods {
    type Error = GameError;

    #[inline]
    fn listens_for(&self, event: EveryTick) -> bool {
        let hook = match event {
            EveryTick::Move => Hook::Move,
            EveryTick::Tick => Hook::Tick,
            EveryTick::Draw => Hook::Draw,
        };
        !self.listeners[hook as usize].is_empty()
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

fn mentions_clock(lua: &str) -> bool {
    let is_clock_field = |pair: &[Token]| {
        let name = pair[1].text.trim_matches(['"', '\'']);
        matches!(pair[0].text, "." | ":" | "[") && matches!(name, "tick" | "time_ms")
    };
    tokens(lua).windows(2).any(is_clock_field)
}

fn warn_of_return(host: &Host, info: &FunctionInfo, hook: Hook, tick: u32) {
    let spec = hook.spec();
    let source = &host.chunk_of(info).source;
    let field = spec.fields.iter().find(|field| field.is_writable).map_or("", |field| field.name);
    let warning = format!("what {} returns is ignored; set `e.{field}` instead", spec.name);
    let warning = Problem::warning(warning).in_file(&source.file);
    host.link.send(tick, Message::Problem(warning.at(&source.text, *info.lines.start(), None)));
}

/// Reports a bad event field. Fields are checked after the hook has returned, so the line is found
/// by searching the source for an assignment to that field.
fn wrong_field(
    host: &Host,
    info: &FunctionInfo,
    field: &str,
    error: CallError,
    tick: u32,
) -> GameError {
    let chunk = host.chunk_of(info);
    let hook = &info.lines;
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
        CallError::Message(message) => explain::error_at_line(host, (chunk, line), &message, tick),
        CallError::Limit(limit) => explain::limit_error(host, (chunk, line), limit, tick),
    }
}
