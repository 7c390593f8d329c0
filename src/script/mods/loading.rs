//! Loads a game's mods: runs their top levels, and collects their hooks and action keys.

use super::{Listener, Mods};
use crate::engine::{Controls, Input, RandomStream, RulesVersion, World, limits};
use crate::level::settings::{Settings, split_setting};
use crate::script::error::{GameError, GameErrorKind};
use crate::script::hook::{EntryPoint, Hook};
use crate::script::host::{Host, ModOutput};
use crate::script::link::{Message, RunnerLink};
use crate::script::loaded_script::Script;
use crate::script::tokens::at_word;
use crate::script::vm::Vm;
use crate::script::{events, lint, marks, mod_table, old_rules, sounds, sprites};
use crate::text::{Problem, Source, did_you_mean, same_name};
use std::rc::Rc;

impl Mods {
    /// Loads each mod in order. Drawings and sounds are stored only if `keeps_output` is true.
    pub fn load(
        &mut self,
        world: &mut World,
        (sources, settings, rules): (&[Source], &Settings, RulesVersion),
        keeps_output: bool,
        link: &Rc<RunnerLink>,
    ) -> Result<(), GameError> {
        let settings = settings_by_mod(settings, sources)?;
        self.controls.shares_ticks = !old_rules::apply_to(rules);
        if sources.is_empty() {
            return Ok(());
        }
        let overrides = old_rules::apply_to(rules).then_some(&old_rules::OVERRIDES);
        let vm = self.vm.insert(Vm::with_rules(link.clone(), rules, overrides));
        vm.host().takes_snapshot_at_error = link.is_inspected;
        if keeps_output {
            vm.host().output = Some(ModOutput::default());
        }
        for (script, (source, settings)) in sources.iter().zip(settings).enumerate() {
            load_mod(vm, world, source, settings)?;
            self.defines_steer.push(vm.function("steer").is_some());
            let api = vm.host().script().api;
            let mut hears_named_actions = !declared_actions(vm.host().script()).is_empty();
            if old_rules::apply_to(rules) {
                hears_named_actions = old_rules::hears_named_actions(api);
                self.controls.shares_ticks |= old_rules::lets_inputs_share_a_tick(api);
            }
            let mut has_on_action = false;
            for hook in Hook::available_in(api) {
                let Some(function) = vm.function(hook.spec().name) else { continue };
                let metatable = vm.open(|stack, _| {
                    let takes_event = stack.function_info(stack.push(function)).takes_arguments;
                    let needs_event = takes_event && !hook.fields(api).is_empty();
                    needs_event.then(|| events::metatable(stack, hook))
                });
                let listener = Listener { script, api, function, metatable, hears_named_actions };
                self.listeners[hook as usize].push(listener);
                has_on_action |= hook == Hook::Action;
            }
            add_controls(&mut self.controls, vm.host().script(), has_on_action)?;
        }
        sounds::warn_of_written_names(&mut vm.host());
        vm.renew_budget();
        Ok(())
    }
}

/// Runs one mod's top level, reads its `mod` table and lints it. Returns the most useful error.
fn load_mod(
    vm: &mut Vm,
    world: &mut World,
    source: &Source,
    settings: Settings,
) -> Result<(), GameError> {
    let link = vm.host().link.clone();
    let warn = |problem| link.send(0, Message::Problem(problem));
    let stream = RandomStream::for_mod(world.seed(), &source.name);
    let top_level = vm.load(world, source, EntryPoint::TopLevel, stream, settings);
    let declarations = vm.open(|stack, vm| {
        mod_table::resolve(stack, &mut vm.host())?;
        sprites::resolve(stack, &mut vm.host())?;
        marks::resolve(stack, &mut vm.host())
    });
    // A missing mod may be why the top level failed, so it is reported first.
    let required = check_required_mods(&vm.host());
    if required.is_err() && top_level.is_ok() {
        // `moonsnake check` loads a mod alone, and must still find its typos.
        vm.open(|stack, vm| lint::lint(stack, &vm.host())).into_iter().for_each(warn);
    }
    required?;
    match (top_level, declarations) {
        // The top level failed because it used a bad setting or sprite, so point at the declaration.
        (Err(error), Err(cause)) if error.problem.message.contains(&cause.problem.message) => {
            return Err(cause);
        }
        (top_level, declarations) => top_level.and(declarations)?,
    }
    vm.open(|stack, vm| sounds::declare(stack, &mut vm.host()))?;
    for problem in vm.open(|stack, vm| lint::lint(stack, &vm.host())) {
        if problem.is_error() {
            return Err(GameError { kind: GameErrorKind::Lua, problem });
        }
        warn(problem);
    }
    Ok(())
}

/// Fails if the current mod's `requires` names a mod that did not load before it.
fn check_required_mods(host: &Host) -> Result<(), GameError> {
    let Script { source, manifest, .. } = host.script();
    let earlier = &host.scripts[..host.current];
    let is_missing = |name: &&String| !earlier.iter().any(|it| same_name(&it.source.name, name));
    let Some(name) = manifest.iter().flat_map(|it| &it.requires).find(is_missing) else {
        return Ok(());
    };
    let problem =
        Problem::error(format!("the mod `{}` needs `{name}` to load before it", source.name));
    let advice = format!("put it earlier in the level's `mods`, or give `--mod {name}` first");
    Err(GameError {
        kind: GameErrorKind::Setup,
        problem: at_word(problem, source, "requires").note(advice),
    })
}

fn declared_actions(script: &Script) -> &[Input] {
    script.manifest.as_ref().map_or(&[], |manifest| &manifest.actions)
}

fn add_controls(
    controls: &mut Controls,
    script: &Script,
    has_on_action: bool,
) -> Result<(), GameError> {
    let actions = declared_actions(script);
    controls.uses_plain |= has_on_action && actions.is_empty() || actions.contains(&Input::Action);
    for &action in actions {
        let Input::Named(name) = action else { continue };
        if !controls.named.contains(&name) {
            controls.named.push(name);
        }
        if controls.named.len() > limits::ACTIONS {
            let message =
                format!("`{}` is past the limit of 4 named actions in a game", name.as_str());
            let problem = at_word(Problem::error(message), &script.source, "actions");
            return Err(GameError { kind: GameErrorKind::Setup, problem });
        }
    }
    Ok(())
}

/// Splits the game's settings, whose keys are `MOD.KEY`, into a map for each mod.
fn settings_by_mod(settings: &Settings, sources: &[Source]) -> Result<Vec<Settings>, GameError> {
    let mut by_mod = vec![Settings::new(); sources.len()];
    for (full_key, value) in settings {
        let Some((index, key)) = split_setting(full_key, sources) else {
            let name = full_key.rsplit_once('.').map_or(&**full_key, |(name, _)| name);
            let hint = did_you_mean(name, sources.iter().map(|source| source.name.as_str()));
            let message = format!("setting `{full_key}` is for no mod of this game; {hint}");
            return Err(GameError { kind: GameErrorKind::Setup, problem: Problem::error(message) });
        };
        by_mod[index].insert(key.into(), value.clone());
    }
    Ok(by_mod)
}
