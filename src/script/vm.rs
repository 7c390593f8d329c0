//! One Lua state: loading scripts into sandboxes of their own, and calling them.

use super::fault::{self, Fault, FaultKind};
use super::host::{Console, Host, Script};
use super::meter::{self, Meter, STRIDE};
use super::native::{self, Shared};
use super::pulse::Entry;
use super::stack::{Kept, Slot, Stack, TOP};
use super::{Pulse, Settings, library};
use crate::engine::{Stream, World};
use crate::text::{Problem, Source};
use mlua::chunk::ChunkMode;
use mlua::{Function, LightUserData, Lua, LuaOptions, StdLib, Table, ffi};
use std::cell::{Cell, RefCell, RefMut};
use std::ffi::c_int;
use std::rc::Rc;
use std::sync::Arc;

/// Lua shortens a longer chunk name in its messages.
const CHUNK_BYTES: usize = 50;
/// Where the message handler stays on the main thread's stack.
const HANDLER: c_int = 1;

pub(super) struct Vm {
    new_globals: Function,
    lua: Lua,
    state: *mut ffi::lua_State,
    /// Lua holds pointers to this, so it must not move.
    shared: Rc<Shared>,
    string_metatable: Kept,
    /// The script whose `string` table the methods of strings now come from.
    strings_of: Option<usize>,
}

impl Vm {
    pub fn new(console: Console, pulse: Arc<Pulse>) -> Result<Self, Fault> {
        Self::build(console, pulse).map_err(cannot_start)
    }

    fn build(console: Console, pulse: Arc<Pulse>) -> mlua::Result<Self> {
        use_plain_locale();
        let libraries = StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE;
        let lua = Lua::new_with(libraries | StdLib::UTF8, LuaOptions::new())?;
        let state = lua.state();
        // SAFETY: `lua` outlives this function's use of it.
        let stack = unsafe { Stack::new(state) };
        // The one metatable under which `lua_config.h` lets a table be weak.
        let weak = lua.create_table_from([("__mode", "k")])?;
        lua.set_type_metatable::<LightUserData>(Some(weak.clone()));
        let weak_table = || {
            let table = lua.create_table()?;
            table.set_metatable(Some(weak.clone()))?;
            keep(&lua, table)
        };
        let host = Host {
            scripts: Vec::new(),
            current: 0,
            entry: Entry::TopLevel,
            stage: None,
            draw_calls: 0,
            hud_lines: 0,
            console,
            printed: 0,
            labels: weak_table()?,
            walks: weak_table()?,
            label_count: 0,
            trace: Vec::new(),
        };
        let globals = keep(&lua, lua.globals())?;
        stack.push_kept(globals);
        library::install(stack, stack.height());
        stack.set_height(0);
        let prelude = lua.load(library::PRELUDE).set_name("sandbox");
        let (new_globals, string_metatable): (Function, Table) = prelude.call(())?;
        let string_metatable = keep(&lua, string_metatable)?;

        let mut data = std::ptr::null_mut();
        // SAFETY: the pointers given to Lua are to `shared`, which `drop` detaches before it goes.
        let shared = unsafe {
            let allocator = (ffi::lua_getallocf(state, &mut data), data);
            let meter = Meter::new(pulse, lua.used_memory(), allocator);
            let world = Cell::new(std::ptr::null_mut());
            let shared = Rc::new(Shared { meter, host: RefCell::new(host), world });
            *ffi::lua_getextraspace(state).cast() = Rc::as_ptr(&shared);
            let meter = std::ptr::from_ref(&shared.meter);
            ffi::lua_setallocf(state, meter::allocate, meter.cast_mut().cast());
            ffi::lua_pushcfunction(state, native::note_trace);
            shared
        };
        Ok(Self { new_globals, lua, state, shared, string_metatable, strings_of: None })
    }

    /// The main thread's stack.
    #[inline]
    pub fn stack<'a>(&self) -> Stack<'a> {
        // SAFETY: callers use it, and what they read from it, only while they hold this `Vm`.
        unsafe { Stack::new(self.state) }
    }

    #[inline]
    pub fn host(&self) -> RefMut<'_, Host> {
        self.shared.host.borrow_mut()
    }

    #[inline]
    pub fn renew_budget(&self) {
        self.shared.meter.renew();
    }

    /// Gives a script its own globals, and runs its top level. Returns its index.
    pub fn load(
        &mut self,
        world: &mut World,
        source: &Source,
        entry: Entry,
        stream: Stream,
        settings: Settings,
    ) -> Result<usize, Fault> {
        let index = self.host().scripts.len();
        self.shared.meter.pulse.enter(index, entry, 0);
        self.count_instructions(false);
        let globals: Table = self.new_globals.call(()).map_err(cannot_start)?;
        self.count_instructions(true);
        let name = source.name.replace('\0', "");
        let chunk = format!("{}.lua", &name[..name.floor_char_boundary(CHUNK_BYTES)]);
        let code =
            self.lua.load(&*source.text).set_mode(ChunkMode::Text).set_name(format!("={chunk}"));
        let compiled = code.set_environment(globals.clone()).into_function();
        let strings = globals.raw_get::<Table>("string").and_then(|table| keep(&self.lua, table));
        let (strings, globals) = (strings.map_err(cannot_start)?, keep(&self.lua, globals));
        let globals = globals.map_err(cannot_start)?;
        let source = source.clone();
        let script = Script { source, chunk, globals, strings, stream, settings, manifest: None };
        self.host().scripts.push(script);
        (self.host().current, self.host().entry) = (index, entry);
        let compiled = compiled.map_err(|error| match error {
            mlua::Error::SyntaxError { message, .. } => fault::of_syntax(&self.host(), &message),
            other => cannot_start(other),
        })?;
        let top_level = keep(&self.lua, compiled).map_err(cannot_start)?;
        self.call(world, index, entry, top_level, None)?;
        self.stack().pop();
        Ok(index)
    }

    /// One of a script's global functions.
    pub fn function(&self, script: usize, name: &str) -> Option<Kept> {
        let stack = self.stack();
        stack.push_kept(self.host().scripts.get(script)?.globals);
        let globals = stack.height();
        let function = (stack.push_field(globals, name) == Slot::Function).then(|| stack.keep());
        stack.set_height(globals - 1);
        function
    }

    fn count_instructions(&self, on: bool) {
        let mask = if on { ffi::LUA_MASKCOUNT } else { 0 };
        // SAFETY: the hook finds `shared` in the extra space, which `build` has set.
        unsafe { ffi::lua_sethook(self.state, Some(native::count_instructions), mask, STRIDE) };
    }

    /// Calls a script's function, with the value at `argument` if given, and pushes its result.
    #[inline]
    pub fn call(
        &mut self,
        world: &mut World,
        script: usize,
        entry: Entry,
        function: Kept,
        argument: Option<c_int>,
    ) -> Result<(), Fault> {
        let (stack, tick) = (self.stack(), world.tick());
        self.switch_to(script, entry);
        let Shared { meter, world: shared_world, .. } = &*self.shared;
        meter.pulse.enter(script, entry, tick);
        stack.push_kept(function);
        argument.inspect(|&argument| stack.push_copy(argument));
        // The rules' own work is not the script's to pay for.
        world.take_work();
        shared_world.set(world);
        meter.may_refuse.set(true);
        // SAFETY: errors stop at this protected call, and `world` stays borrowed throughout.
        let status = unsafe { ffi::lua_pcall(self.state, argument.is_some().into(), 1, HANDLER) };
        meter.may_refuse.set(false);
        // SAFETY: this is the meter's own state.
        match unsafe { meter.check(self.state) } {
            Ok(()) if status == ffi::LUA_OK => Ok(()),
            Ok(()) => Err(fault::of_error(&self.host(), stack, stack.get(TOP), tick)),
            Err(limit) => Err(fault::of_limit(&self.host(), stack.lines_of(function), limit, tick)),
        }
    }

    /// All strings share one metatable, so their methods follow the script that runs.
    #[inline]
    fn switch_to(&mut self, script: usize, entry: Entry) {
        let mut host = self.shared.host.borrow_mut();
        (host.current, host.entry) = (script, entry);
        if self.strings_of.replace(script) != Some(script) {
            let stack = self.stack();
            stack.push_kept(self.string_metatable);
            stack.push("__index");
            stack.push_kept(host.scripts[script].strings);
            stack.store(stack.height() - 2);
            stack.pop();
        }
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.count_instructions(false);
        let (allocator, data) = self.shared.meter.allocator;
        // SAFETY: this is the allocator that made every block, and mlua frees its data by it.
        unsafe {
            ffi::lua_setallocf(self.state, allocator, data);
            for (block, size) in self.shared.meter.spares.drain() {
                allocator(data, block, size, 0);
            }
        }
    }
}

/// Lua's numbers, letter classes and string order follow the C locale, which a window library or
/// a program that embeds this one may have changed. This sets it for the present thread alone.
fn use_plain_locale() {
    // SAFETY: the name is a C string, and a null from `newlocale` makes `uselocale` a mere query.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::uselocale(libc::newlocale(libc::LC_ALL_MASK, c"C".as_ptr(), std::ptr::null_mut()));
    }
}

fn keep(lua: &Lua, value: impl mlua::IntoLua) -> mlua::Result<Kept> {
    // A dropped key's slot is reused, so the value goes under a reference of Lua's own.
    let mut kept = Kept(ffi::LUA_REFNIL);
    // SAFETY: `exec_raw` hands over a live state with the value on top.
    unsafe { lua.exec_raw::<()>(value, |state| kept = Stack::new(state).keep()) }?;
    Ok(kept)
}

fn cannot_start(error: mlua::Error) -> Fault {
    Fault {
        kind: FaultKind::Setup,
        problem: Problem::error(format!("Lua could not start: {error}")),
    }
}
