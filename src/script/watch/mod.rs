//! Evaluates the debugger's watch expressions.
//!
//! Each watch has a Lua state of its own, with its own meter and memory, and sees the mod's values
//! through read-only views. Nothing runs or is allocated in the game's state, so no expression can
//! change the game.

mod metamethods;
mod names;

pub use names::{WatchedMod, variable_names};

use super::data::Data;
use super::error::{GameError, GameErrorKind};
use super::hook::EntryPoint;
use super::link::RunnerLink;
use super::loaded_script::Manifest;
use super::meter::OUT_OF_INSTRUCTIONS;
use super::snapshot::Copier;
use super::stack::{Peeked, RegistryRef};
use super::vm::Vm;
use crate::engine::{RandomStream, World};
use crate::level::settings::Settings;
use crate::text::Source;
use metamethods::views_of;
use names::{Name, Path};
use serde::{Deserialize, Serialize};
use std::ffi::CStr;
use std::rc::Rc;

pub const MAX_WATCH_BYTES: usize = 1000;
const MAX_INSTRUCTIONS: u64 = 1_000_000;
const TOO_MANY_INSTRUCTIONS: &str = "past the limit of 1 million Lua instructions for a watch";

/// The expression gets the same name as the top level, so that errors lose their `file:line:`.
const CHUNK_NAME: &CStr = c"=watch.lua";

/// Why a watch has no value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WatchError {
    pub message: String,
    pub is_limit: bool,
}

pub type WatchValue = Result<Data, WatchError>;

pub struct Watch {
    expression: String,
    names: Vec<Name>,
    path: Option<Path>,
    /// `None` after a limit was passed, which a state never recovers from.
    state: Option<WatchState>,
    /// Set once the watchdog has stopped it. It is not run again, since each try takes seconds.
    stopped: Option<WatchError>,
    link: Rc<RunnerLink>,
}

struct WatchState {
    vm: Vm,
    expression: RegistryRef,
    /// These two are globals of `watch.lua`.
    variables: RegistryRef,
    library: RegistryRef,
    has_settings: bool,
}

impl Watch {
    /// Compiles an expression, or returns why that is impossible.
    pub fn new(expression: &str, world: &mut World, link: Rc<RunnerLink>) -> Result<Self, String> {
        if expression.len() > MAX_WATCH_BYTES {
            return Err(format!("it is past the limit of {MAX_WATCH_BYTES} bytes for a watch"));
        }
        let mut state = WatchState::new(expression, world, &link)?;
        let names = state.vm.open(|stack, _| {
            let library = stack.registry_table(state.library);
            let name = |text: String| {
                let is_in_library = stack.scope(|stack| !stack.get(library, &*text).is_nil());
                Name::new(text, is_in_library)
            };
            variable_names(expression).into_iter().map(name).collect()
        });
        Ok(Self {
            expression: expression.into(),
            names,
            path: Path::parse(expression),
            state: Some(state),
            stopped: None,
            link,
        })
    }

    #[inline(always)]
    pub(super) fn evaluate(
        &mut self,
        watched: Option<WatchedMod>,
        world: &mut World,
    ) -> WatchValue {
        if let Some(path) = &self.path
            && let Some(watched) = watched
            && let Some(variable) = self.names[0].read(watched)
            && let Some(value) = path.follow(variable)
        {
            return Ok(Copier::copy_one(value, None));
        }
        self.run_lua(watched, world)
    }

    fn run_lua(&mut self, watched: Option<WatchedMod>, world: &mut World) -> WatchValue {
        if let Some(error) = &self.stopped {
            return Err(error.clone());
        }
        let state = match &mut self.state {
            Some(state) => state,
            none => {
                let state = WatchState::new(&self.expression, world, &self.link);
                none.insert(state.map_err(|message| WatchError { message, is_limit: true })?)
            }
        };
        state.run(&mut self.names, watched, world).map_err(|GameError { kind, problem }| {
            let message = match problem.message.as_str() {
                OUT_OF_INSTRUCTIONS => TOO_MANY_INSTRUCTIONS,
                message => message,
            };
            let is_limit = matches!(kind, GameErrorKind::Limit | GameErrorKind::Stopped);
            let error = WatchError { message: message.into(), is_limit };
            if is_limit {
                self.state = None;
            }
            if kind == GameErrorKind::Stopped {
                self.stopped = Some(error.clone());
            }
            error
        })
    }
}

impl WatchState {
    fn new(expression: &str, world: &mut World, link: &Rc<RunnerLink>) -> Result<Self, String> {
        let mut vm = Vm::new(link.clone());
        let source = Source::lua("watch", include_str!("watch.lua"));
        let unused_stream = RandomStream::for_mod(0, "watch");
        vm.renew_budget();
        vm.load(world, &source, EntryPoint::Watch, unused_stream, Settings::new())
            .map_err(|error| error.problem.message.clone())?;
        let [expression, variables, library] = vm.open(|stack, vm| {
            let mut host = vm.host();
            let globals = stack.registry_table(host.script().globals);
            host.views = Some(metamethods::install(stack, globals));
            let environment = stack.get(globals, "ENVIRONMENT");
            let lua = format!("return {expression}");
            let compiled = stack.compile(lua.as_bytes(), CHUNK_NAME, environment);
            let compiled = compiled.map_err(|error| describe_syntax_error(&error))?;
            if super::tokens(expression).iter().all(|token| token.text == ";") {
                return Err("it is empty".to_owned());
            }
            let [variables, library] = ["VARIABLES", "LIBRARY"]
                .map(|name| stack.add_to_registry(stack.get(globals, name)));
            // Hints for mistyped names are taken from the script's globals.
            host.script_mut().globals = library;
            host.script_mut().manifest = Some(Manifest::default());
            Ok([stack.add_to_registry(compiled), variables, library])
        })?;
        Ok(Self { vm, expression, variables, library, has_settings: false })
    }

    #[inline]
    fn run(
        &mut self,
        names: &mut [Name],
        watched: Option<WatchedMod>,
        world: &mut World,
    ) -> Result<Data, GameError> {
        if !self.has_settings
            && let Some(watched) = watched
        {
            self.vm.host().script_mut().settings = watched.script().settings.clone();
            self.has_settings = true;
        }
        self.vm.renew_budget_of(MAX_INSTRUCTIONS);
        self.vm.open(|stack, vm| {
            if let Some(watched) = watched {
                let variables = stack.registry_table(self.variables);
                for name in names {
                    let value = name.read(watched);
                    // The library shows through where `variables` has nothing.
                    if value.is_none() && !std::mem::take(&mut name.hides_library) {
                        continue;
                    }
                    name.hides_library = value.is_some();
                    let value = value.unwrap_or(Peeked::NIL);
                    // SAFETY: the views are cleared below, while `watched` is still borrowed.
                    let value = unsafe { views_of(&mut vm.host()).push(stack, value) };
                    stack.set(variables, &*name.text, value);
                }
            }
            let expression = stack.push(self.expression);
            let result = vm.call(stack, world, 0, EntryPoint::Watch, expression, None);
            let mut host = vm.host();
            let views = views_of(&mut host);
            let data = result
                .map(|value| Copier::copy_one(stack.heap().slot(value), Some(&views.objects)));
            views.clear(stack);
            data
        })
    }
}

fn describe_syntax_error(error: &str) -> String {
    let message = error.split_once(": ").map_or(error, |(_, message)| message);
    if message.ends_with("near '='") {
        return format!("{message}; a watch is an expression, so compare with `==`");
    }
    message.into()
}
