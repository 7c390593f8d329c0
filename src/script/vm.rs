//! Owns one Lua state. It loads each script with globals of its own, and calls its functions.

use super::error::{GameError, GameErrorKind};
use super::hook::EntryPoint;
use super::host::{Host, InternalTables, ModTableCheck};
use super::link::RunnerLink;
use super::loaded_script::{Chunk, Script};
use super::meter::{self, Meter, STRIDE};
use super::native::{self, InstructionCallback, NativeFn, VmData};
use super::stack::{RegistryRef, Slot, Stack};
use super::value::LuaValue;
use super::{explain, library};
use crate::engine::{RandomStream, RulesVersion, World};
use crate::level::settings::Settings;
use crate::text::Source;
use mlua::ffi;
use std::cell::{Cell, RefMut};
use std::ffi::{CStr, CString, c_int};
use std::rc::Rc;

/// The index on the main thread's stack at which the error handler stays.
const HANDLER: c_int = 1;

const LIBRARIES: [(&CStr, ffi::lua_CFunction); 6] = [
    (c"_G", ffi::luaopen_base),
    (c"coroutine", ffi::luaopen_coroutine),
    (c"table", ffi::luaopen_table),
    (c"string", ffi::luaopen_string),
    (c"utf8", ffi::luaopen_utf8),
    (c"math", ffi::luaopen_math),
];

pub struct Vm {
    state: *mut ffi::lua_State,
    /// Lua holds pointers to this, so it must not move.
    data: Rc<VmData>,
    /// The prelude's function that creates a script's globals.
    new_globals: RegistryRef,
    string_metatable: RegistryRef,
    /// The script whose `string` table currently supplies the methods of strings.
    string_methods_of: Cell<Option<usize>>,
    overrides: Option<&'static Overrides>,
}

/// What a replay with old rules changes about a [`Vm`]. `old_rules.rs` has the only one.
pub struct Overrides {
    /// Returns the function to install in place of this one.
    pub replacement: fn(&'static NativeFn) -> &'static NativeFn,
    /// Runs in place of [`library::complete_globals`]. It may ask to see each instruction.
    pub before_top_level: fn(&mut Host) -> Option<InstructionCallback>,
    pub after_top_level: fn(&mut Stack, &mut Host),
    pub check_mod_table: ModTableCheck,
}

/// The part of a [`Vm`] that can be used while its stack is borrowed. See [`Vm::open`].
pub struct OpenVm<'v>(&'v Vm);

enum CallOutcome<'a> {
    Returned(Slot<'a>),
    /// Holds the error value.
    Raised(Slot<'a>),
    PassedLimit(&'static str),
}

/// Whether this Lua compiles. None of it runs.
pub fn has_valid_syntax(lua: &str, link: Rc<RunnerLink>) -> bool {
    Vm::new(link).open(|stack, _| {
        let globals = stack.new_table(0, 0);
        stack.compile(lua.as_bytes(), c"syntax", globals.into()).is_ok()
    })
}

impl Vm {
    /// Creates a state with the newest rules.
    pub fn new(link: Rc<RunnerLink>) -> Self {
        Self::with_rules(link, RulesVersion::NEWEST, None)
    }

    pub fn with_rules(
        link: Rc<RunnerLink>,
        rules: RulesVersion,
        overrides: Option<&'static Overrides>,
    ) -> Self {
        let data = Rc::new(VmData::new(Meter::new(link.clone())));
        // SAFETY: `data` outlives the state, which `drop` closes. The allocator refuses nothing
        // yet, so none of this raises an error.
        let (state, mut stack) = unsafe {
            let meter = std::ptr::from_ref(&data.meter).cast_mut().cast();
            let state = ffi::lua_newstate(meter::allocate, meter);
            *ffi::lua_getextraspace(state).cast() = Rc::as_ptr(&data);
            ffi::lua_pushcfunction(state, native::on_error);
            for (name, open) in LIBRARIES {
                ffi::luaL_requiref(state, name.as_ptr(), open, 1);
                ffi::lua_pop(state, 1);
            }
            (state, Stack::new(state))
        };
        let [new_globals, string_metatable] = stack.scope(|stack| {
            let weak = stack.new_table(0, 1);
            stack.set(weak, "__mode", "k");
            // SAFETY: this leaves one value, and raises nothing.
            let globals = unsafe {
                stack.push_with(|state| {
                    // `lua_config.h` lets a table be weak only if it shares the metatable of light
                    // userdata.
                    ffi::lua_pushlightuserdata(state, std::ptr::null_mut());
                    stack.put(weak);
                    ffi::lua_setmetatable(state, -2);
                    ffi::lua_pop(state, 1);
                    ffi::lua_pushglobaltable(state);
                })
            };
            let [labels, walks] = [(); 2].map(|()| {
                let cache = stack.new_table(0, 0);
                stack.set_metatable(cache, weak);
                stack.add_to_registry(cache)
            });
            let choose = match overrides {
                Some(overrides) => overrides.replacement,
                None => std::convert::identity,
            };
            library::install(stack, globals.table().expect("the globals"), choose);
            let prelude = stack.compile(library::PRELUDE.as_bytes(), c"sandbox", globals);
            let parts =
                call_prelude(stack, prelude.expect("the prelude")).table().expect("its parts");
            let [new_globals, string_metatable, ranks, additions] =
                [1u8, 2, 3, 4].map(|position| stack.add_to_registry(stack.get(parts, position)));
            let internal = InternalTables { labels, walks, ranks, additions };
            let mut host = Host::new(link, rules, internal);
            host.check_mod_table = overrides.map(|it| it.check_mod_table);
            data.host.get_or_init(|| host.into());
            [new_globals, string_metatable]
        });
        Self {
            state,
            data,
            new_globals,
            string_metatable,
            string_methods_of: Cell::new(None),
            overrides,
        }
    }

    /// Gives `work` the main thread's stack, and the means to call scripts with it.
    #[inline(always)]
    pub fn open<T>(&mut self, work: impl FnOnce(&mut Stack, OpenVm) -> T) -> T {
        // SAFETY: the state is live, and `self` is borrowed throughout.
        unsafe { Stack::new(self.state) }.scope(|stack| work(stack, OpenVm(self)))
    }

    #[inline]
    pub fn host(&self) -> RefMut<'_, Host> {
        self.data.host()
    }

    /// Begins a new budget of instructions and of time.
    #[inline]
    pub fn renew_budget(&self) {
        self.data.meter.renew();
    }

    /// Like [`Self::renew_budget`], with fewer instructions than usual.
    #[inline]
    pub fn renew_budget_of(&self, instructions: u64) {
        self.data.meter.renew();
        _ = self.data.meter.charge(meter::MAX_INSTRUCTIONS - instructions);
    }

    /// Creates a script's globals and runs its top level. It becomes the host's current script.
    pub fn load(
        &mut self,
        world: &mut World,
        source: &Source,
        entry_point: EntryPoint,
        stream: RandomStream,
        settings: Settings,
    ) -> Result<(), GameError> {
        let chunk = Chunk::of_script(source);
        let lua_name = CString::new(format!("={}", chunk.name)).unwrap_or_default();
        self.open(|stack, vm| {
            vm.count_every(0);
            let globals = call_prelude(stack, stack.push(vm.0.new_globals));
            let strings =
                stack.add_to_registry(stack.get(globals.table().expect("new globals"), "string"));
            let index = vm.host().scripts.len();
            let rules = vm.host().rules;
            vm.host().scripts.push(Script {
                source: source.clone(),
                chunks: vec![chunk],
                api: rules,
                marks: Vec::new(),
                globals: stack.add_to_registry(globals),
                strings,
                modules: stack.add_to_registry(stack.new_table(0, 0)),
                sprites: None,
                assets: Vec::new(),
                stream,
                settings,
                manifest: None,
            });
            vm.switch_to(stack, index, entry_point);
            let top_level = stack.compile(source.text.as_bytes(), &lua_name, globals);
            let top_level = top_level.map_err(|error| explain::syntax_error(&vm.host(), &error))?;
            vm.host().script_mut().chunks[0].uses_of_locals = stack.uses_of_file_locals(top_level);

            let mut run = |stack: &mut Stack, callback: Option<InstructionCallback>| {
                vm.0.data.instruction_callback.set(callback);
                vm.count_every(if callback.is_some() { 1 } else { STRIDE });
                let result = vm.call(stack, world, index, entry_point, top_level, None);
                vm.0.data.instruction_callback.set(None);
                result.map(drop)
            };
            if let Some(overrides) = vm.0.overrides {
                let callback = (overrides.before_top_level)(&mut vm.host());
                run(stack, callback)?;
                (overrides.after_top_level)(stack, &mut vm.host());
                return Ok(());
            }
            library::complete_globals(stack, &vm.host());
            run(stack, None)
        })
    }

    /// Returns the current script's global function of this name.
    pub fn function(&mut self, name: &str) -> Option<RegistryRef> {
        self.open(|stack, vm| {
            let function = stack.get(stack.registry_table(vm.host().script().globals), name);
            (function.value() == LuaValue::Function).then(|| stack.add_to_registry(function))
        })
    }
}

impl OpenVm<'_> {
    #[inline]
    pub fn host(&self) -> RefMut<'_, Host> {
        self.0.host()
    }

    /// Calls a function on behalf of a script, and returns its first result. For `steer`, it
    /// returns a list of the first two, and for a watch that has a second, a list of them all.
    #[inline(always)]
    pub fn call<'a>(
        &self,
        stack: &mut Stack<'a>,
        world: &mut World,
        script: usize,
        entry_point: EntryPoint,
        function: Slot,
        argument: Option<Slot>,
    ) -> Result<Slot<'a>, GameError> {
        self.switch_to(stack, script, entry_point);
        let results = match entry_point {
            EntryPoint::Steer => 2,
            EntryPoint::Watch => ffi::LUA_MULTRET,
            _ => 1,
        };
        match self.run(stack, world, function, argument, results) {
            CallOutcome::Returned(result) => Ok(result),
            CallOutcome::Raised(error) => Err(self.runtime_error(stack, world, error)),
            CallOutcome::PassedLimit(limit) => Err(self.limit_error(stack, world, function, limit)),
        }
    }

    /// Makes the protected call, with the world lent to native functions and the meter running.
    #[inline(always)]
    fn run<'a>(
        &self,
        stack: &Stack<'a>,
        world: &mut World,
        function: Slot,
        argument: Option<Slot>,
        results: c_int,
    ) -> CallOutcome<'a> {
        let data = &*self.0.data;
        let meter = &data.meter;
        let mut status = ffi::LUA_OK;
        // Discard the work that the engine has counted so far, so that the script is not charged
        // for it.
        world.take_work();
        // SAFETY: errors stop at this protected call, which leaves one value either way.
        unsafe {
            let result = stack.push_with(|state| {
                assert!(state == self.0.state, "the stack of another Lua");
                stack.put(function);
                if let Some(argument) = argument {
                    stack.put(argument);
                }
                let call = || {
                    meter.allow_refusing(true);
                    status = ffi::lua_pcall(state, argument.is_some().into(), results, HANDLER);
                    meter.allow_refusing(false);
                };
                data.lend(world, || meter.while_running(call));
                if results != 1 && status == ffi::LUA_OK {
                    merge_results(state, stack.height() as c_int + 1, results);
                }
            });
            match meter.check(self.0.state) {
                Err(limit) => CallOutcome::PassedLimit(limit),
                Ok(()) if status == ffi::LUA_OK => CallOutcome::Returned(result),
                Ok(()) => CallOutcome::Raised(result),
            }
        }
    }

    #[cold]
    fn limit_error(&self, stack: &Stack, world: &World, function: Slot, limit: &str) -> GameError {
        let host = self.host();
        let info = stack.function_info(function);
        let function_start = (host.chunk_of(&info), *info.lines.start());
        let mut error = explain::limit_error(&host, function_start, limit, world.tick());
        if self.0.data.meter.was_stopped() {
            error.kind = GameErrorKind::Stopped;
        }
        error
    }

    /// Describes the value that a script raised, using its `__tostring` if it has one.
    #[cold]
    fn runtime_error(&self, stack: &mut Stack, world: &mut World, error: Slot) -> GameError {
        let to_string = stack.metamethod(error, "__tostring");
        let mut shown = error.value();
        if to_string.value() == LuaValue::Function {
            let trace = std::mem::take(&mut self.host().trace);
            self.host().is_game_over = true;
            if let CallOutcome::Returned(text) = self.run(stack, world, to_string, Some(error), 1) {
                shown = text.value();
            }
            self.host().trace = trace;
        }
        let message = match shown {
            LuaValue::Text(text) => {
                String::from_utf8_lossy(&text[..text.len().min(4096)]).into_owned()
            }
            _ => format!("error() was called with {}", error.value().describe()),
        };
        explain::runtime_error(&self.host(), stack, &message, world.tick())
    }

    /// Makes a script the current one. All strings share one metatable, so this also points their
    /// methods at that script's `string` table.
    #[inline(always)]
    fn switch_to(&self, stack: &mut Stack, script: usize, entry_point: EntryPoint) {
        let mut host = self.host();
        host.current = script;
        host.entry_point = entry_point;
        if self.0.string_methods_of.replace(Some(script)) != Some(script) {
            let metatable = self.0.string_metatable;
            let strings = host.script().strings;
            stack.scope(|stack| stack.set(stack.registry_table(metatable), "__index", strings));
        }
    }

    /// Has Lua call the meter after every so many instructions. 0 turns that off.
    fn count_every(&self, instructions: c_int) {
        let mask = if instructions > 0 { ffi::LUA_MASKCOUNT } else { 0 };
        // SAFETY: the hook finds `data` in the extra space, which was set when the state was made.
        unsafe { ffi::lua_sethook(self.0.state, Some(native::on_count), mask, instructions) };
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        // SAFETY: nothing is borrowed from the state, and mods have no finalizers to run.
        unsafe { ffi::lua_close(self.state) };
    }
}

/// Leaves one value in place of a call's results, as [`OpenVm::call`] describes.
///
/// # Safety
/// The results must be all that is on the stack from the index `first` on, and that index must be
/// one for which there is room. The allocator must refuse nothing.
#[inline(always)]
unsafe fn merge_results(state: *mut ffi::lua_State, first: c_int, wanted: c_int) {
    unsafe {
        let count = ffi::lua_gettop(state) - first + 1;
        if count == 1 {
            return;
        }
        let is_list = wanted == count || count > 1 && ffi::lua_isnil(state, first + 1) == 0;
        if !is_list || ffi::lua_checkstack(state, 1) == 0 {
            return ffi::lua_settop(state, first);
        }
        ffi::lua_createtable(state, count, 0);
        ffi::lua_insert(state, first);
        for position in (1..=count).rev() {
            ffi::lua_rawseti(state, first, position.into());
        }
    }
}

/// Calls a function of the prelude that uses no native function and cannot fail.
fn call_prelude<'a>(stack: &Stack<'a>, function: Slot) -> Slot<'a> {
    // SAFETY: a protected call leaves one value either way.
    unsafe {
        stack.push_with(|state| {
            stack.put(function);
            ffi::lua_pcall(state, 0, 1, 0);
        })
    }
}
