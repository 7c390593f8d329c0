//! Runs the mods' top levels, and takes what they declare.

use super::{Listener, Mods};
use crate::engine::{Controls, Input, RandomStream, RulesVersion, World, limits};
use crate::level::settings::{Settings, split_setting};
use crate::script::fault::{Fault, FaultKind};
use crate::script::hook::{Entrance, Hook};
use crate::script::host::{Host, ModOutput, Script};
use crate::script::link::{Link, Message};
use crate::script::tokens::at_word;
use crate::script::version::Api;
use crate::script::vm::Vm;
use crate::script::{events, lint, mod_table, sprites};
use crate::text::{Problem, Source, did_you_mean, same_name};
use std::rc::Rc;
use std::time::Duration;

impl Mods {
    /// Runs each mod's top level. Only when `is_watched` are drawings and costs kept.
    pub fn load(
        &mut self,
        world: &mut World,
        (sources, settings, rules): (&[Source], &Settings, RulesVersion),
        is_watched: bool,
        link: &Rc<Link>,
    ) -> Result<(), Fault> {
        let settings = settings_by_mod(settings, sources)?;
        if sources.is_empty() {
            return Ok(());
        }
        let vm = self.vm.insert(Vm::new(link.clone(), Api::newest_in(rules)));
        if is_watched {
            vm.host().output = Some(ModOutput::default());
            self.costs = vec![Duration::ZERO; sources.len()];
            self.measures_costs = true;
        }
        let warn = |problem| link.tell(0, Message::Problem(problem));
        for (script, (source, settings)) in sources.iter().zip(settings).enumerate() {
            let stream = RandomStream::for_mod(world.seed(), &source.name);
            let loaded = vm.load(world, source, Entrance::TopLevel, stream, settings);
            let resolved = vm.open(|stack, vm| {
                mod_table::resolve(stack, &mut vm.host())?;
                sprites::resolve(stack, &mut vm.host())
            });
            // A missing mod may be why the top level failed, so it is reported first.
            let required = require_earlier(&vm.host());
            if required.is_err() && loaded.is_ok() {
                // `check` loads a mod alone, and must still find its slips.
                vm.open(|stack, vm| lint::lint(stack, &vm.host())).into_iter().for_each(warn);
            }
            required?;
            match (loaded, resolved) {
                // The top level only stumbled on a bad setting or sprite, so report that itself.
                (Err(fault), Err(cause))
                    if fault.problem.message.contains(&cause.problem.message) =>
                {
                    return Err(cause);
                }
                (loaded, resolved) => loaded.and(resolved)?,
            }
            for problem in vm.open(|stack, vm| lint::lint(stack, &vm.host())) {
                if problem.is_error() {
                    return Err(Fault { kind: FaultKind::Lua, problem });
                }
                warn(problem);
            }
            self.defines_steer.push(vm.function("steer").is_some());
            let api = vm.host().script().api;
            for hook in Hook::of_api(api) {
                let Some(function) = vm.function(hook.spec().name) else { continue };
                let metatable = vm.open(|stack, _| {
                    let takes_event = stack.outline(stack.push(function)).takes_arguments;
                    (takes_event && !hook.fields(api).is_empty())
                        .then(|| events::metatable(stack, hook))
                });
                self.listeners[hook as usize].push(Listener { script, api, function, metatable });
            }
            let hears_keys =
                self.listeners[Hook::Action as usize].last().is_some_and(|it| it.script == script);
            add_controls(&mut self.controls, vm.host().script(), hears_keys)?;
        }
        vm.renew_budget();
        Ok(())
    }
}

fn require_earlier(host: &Host) -> Result<(), Fault> {
    let (Script { source, manifest, .. }, earlier) = (host.script(), &host.scripts[..host.current]);
    let is_missing = |name: &&String| !earlier.iter().any(|it| same_name(&it.source.name, name));
    let Some(name) = manifest.iter().flat_map(|it| &it.requires).find(is_missing) else {
        return Ok(());
    };
    let problem =
        Problem::error(format!("the mod `{}` needs `{name}` to load before it", source.name));
    let advice = format!("put it earlier in the level's `mods`, or give `--mod {name}` first");
    Err(Fault {
        kind: FaultKind::Setup,
        problem: at_word(problem, source, "requires").note(advice),
    })
}

fn add_controls(controls: &mut Controls, script: &Script, hears_keys: bool) -> Result<(), Fault> {
    let actions = script.manifest.as_ref().map_or(&[][..], |manifest| &manifest.actions);
    controls.shares_ticks |= script.api > Api::V1;
    controls.uses_plain |= hears_keys && actions.is_empty() || actions.contains(&Input::Action);
    for &action in actions {
        let Input::Named(name) = action else { continue };
        if !controls.named.contains(&name) {
            controls.named.push(name);
        }
        if controls.named.len() > limits::ACTIONS {
            let message =
                format!("`{}` is past the limit of 4 named actions in a game", name.as_str());
            let problem = at_word(Problem::error(message), &script.source, "actions");
            return Err(Fault { kind: FaultKind::Setup, problem });
        }
    }
    Ok(())
}

/// Each mod's settings, by key alone.
fn settings_by_mod(settings: &Settings, sources: &[Source]) -> Result<Vec<Settings>, Fault> {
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
