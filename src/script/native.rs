//! How Lua calls Rust: one entry point that meters, checks access and raises errors.

use super::hook::{EntryPoint, Hook};
use super::host::Host;
use super::meter::{Meter, STRIDE};
use super::stack::{Pushable, Slot, Stack, StackFrame};
use super::value::LuaValue;
use crate::engine::{LimitError, RulesVersion, World};
use crate::level::settings::Value;
use mlua::ffi;
use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

/// What a call costs, in instructions, before any charge by size.
const CALL_COST: u64 = 8;
const PANICKED: &str = "Moonsnake itself failed here; please report it, with this mod";

/// A Rust function that Lua can call.
pub struct NativeFn {
    pub name: &'static str,
    pub access: Access,
    pub run: fn(&mut Call) -> CallResult,
}

/// What a function does, which decides who may call it and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Random,
    /// Speech and sound.
    Announce,
    Score,
    Change,
    /// Replaces the board, which no snake may be in the middle of moving on.
    Load,
    Draw,
}

pub enum CallError {
    /// An ordinary Lua error.
    Message(String),
    /// Ends the game, whatever catches it.
    Limit(&'static str),
}

pub type CallResult<T = ()> = Result<T, CallError>;

impl CallError {
    pub fn message(&self) -> &str {
        match self {
            Self::Message(message) => message,
            Self::Limit(limit) => limit,
        }
    }
}

impl From<LimitError> for CallError {
    fn from(limit: LimitError) -> Self {
        Self::Limit(limit.describe())
    }
}

impl From<String> for CallError {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

pub struct Call<'a> {
    /// It begins with the arguments.
    pub stack: Stack<'a>,
    pub world: &'a mut World,
    pub host: &'a mut Host,
    pub meter: &'a Meter,
    /// How many arguments Lua passed.
    pub count: usize,
    results: Cell<c_int>,
    /// Set to leave the call to Lua's own function, with these arguments replaced, by position.
    substitutes: Option<Vec<(usize, Value)>>,
}

impl Call<'_> {
    pub fn api(&self) -> RulesVersion {
        self.host.script().api
    }

    #[inline]
    pub fn charge(&self, instructions: usize) -> CallResult {
        self.meter.charge(instructions as u64).map_err(CallError::Limit)
    }

    /// Gives the call a result. Nothing else may be pushed after the first.
    #[inline(always)]
    pub fn push_result<'v>(&self, value: impl Into<Pushable<'v>>) -> CallResult {
        self.stack.push(value);
        self.results.set(self.results.get() + 1);
        Ok(())
    }

    /// Leaves the call to Lua's own function: upvalue 1.
    pub fn forward(&mut self) -> CallResult {
        self.forward_with(Vec::new())
    }

    pub fn forward_with(&mut self, substitutes: Vec<(usize, Value)>) -> CallResult {
        self.substitutes = Some(substitutes);
        Ok(())
    }
}

/// Looks at a script between two instructions, and tells whether it wants to again.
pub type InstructionCallback = fn(&mut Stack, &mut Host) -> bool;

/// What belongs to one Lua state. Any of its threads finds it through its extra space.
pub struct VmData {
    pub meter: Meter,
    pub host: OnceCell<RefCell<Host>>,
    pub instruction_callback: Cell<Option<InstructionCallback>>,
    /// Set only while a script runs.
    world: Cell<Option<NonNull<World>>>,
}

impl VmData {
    pub fn new(meter: Meter) -> Self {
        Self {
            meter,
            host: OnceCell::new(),
            instruction_callback: Cell::new(None),
            world: Cell::new(None),
        }
    }

    /// # Safety
    /// `state` must be a thread of a live `Vm`.
    #[inline]
    unsafe fn of<'a>(state: *mut ffi::lua_State) -> &'a Self {
        unsafe { &**ffi::lua_getextraspace(state).cast::<*const Self>() }
    }

    #[inline]
    pub fn host(&self) -> std::cell::RefMut<'_, Host> {
        self.host.get().expect("a host").borrow_mut()
    }

    /// Lets natives use the world for as long as `work` runs.
    #[inline]
    pub fn lend<T>(&self, world: &mut World, work: impl FnOnce() -> T) -> T {
        struct Loan<'a>(&'a VmData);
        impl Drop for Loan<'_> {
            #[inline]
            fn drop(&mut self) {
                self.0.world.set(None);
            }
        }
        self.world.set(Some(world.into()));
        let _loan = Loan(self);
        work()
    }

    /// Runs Rust code for Lua. No allocation is refused meanwhile, and no panic gets out.
    ///
    /// # Safety
    /// Lua must have called the caller, on this thread of this state.
    #[inline(always)]
    unsafe fn serve<T>(
        &self,
        state: *mut ffi::lua_State,
        work: impl FnOnce(Stack) -> Result<T, CallError>,
    ) -> Option<T> {
        unsafe {
            self.meter.allow_refusing(false);
            let done = catch_unwind(AssertUnwindSafe(|| work(Stack::new(state))));
            let done = done.unwrap_or(Err(CallError::Limit(PANICKED)));
            let done = done.map_err(|error| self.push_error(state, error)).ok();
            self.meter.allow_refusing(true);
            done
        }
    }

    /// For a limit, it also notes the place, and makes the thread fail at every later instruction.
    ///
    /// # Safety
    /// As for [`Self::serve`], and nothing may be borrowed from the stack.
    #[cold]
    unsafe fn push_error(&self, state: *mut ffi::lua_State, error: CallError) {
        let message = match &error {
            CallError::Message(message) => {
                // A call that fails may have worked for long, and has paid nothing.
                self.meter.must_stop();
                message
            }
            &CallError::Limit(limit) => {
                self.note_trace(&unsafe { Stack::new(state) });
                self.meter.spend(limit);
                unsafe { ffi::lua_sethook(state, Some(on_count), ffi::LUA_MASKCOUNT, 1) };
                limit
            }
        };
        // SAFETY: a failed check leaves Lua's spare slots, which are there for error messages.
        unsafe {
            ffi::lua_checkstack(state, 1);
            ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len());
        }
    }

    fn note_trace(&self, stack: &Stack) {
        let host = self.host.get().and_then(|host| host.try_borrow_mut().ok());
        if let Some(mut host) = host.filter(|_| self.meter.spent().is_none()) {
            host.trace = stack.frames().collect();
        }
    }
}

impl NativeFn {
    /// One that any script may call at any time.
    pub const fn read_only(name: &'static str, run: fn(&mut Call) -> CallResult) -> Self {
        Self { name, access: Access::Read, run }
    }

    /// A Lua function that runs this, and finds these values by [`Stack::upvalue`].
    pub fn closure<'a>(&'static self, stack: &Stack<'a>, upvalues: &[Slot]) -> Slot<'a> {
        let count = upvalues.len() as c_int + 1;
        // SAFETY: `enter` reads the pointer back as the `&'static NativeFn` that it is.
        unsafe {
            stack.push_with(|state| {
                assert!(count < 256 && ffi::lua_checkstack(state, count) != 0, "no room in Lua");
                ffi::lua_pushlightuserdata(state, std::ptr::from_ref(self).cast_mut().cast());
                upvalues.iter().for_each(|&upvalue| stack.put(upvalue));
                ffi::lua_pushcclosure(state, enter, count);
            })
        }
    }
}

// Lua jumps out of this function and the next on an error, so they own nothing.
unsafe extern "C-unwind" fn enter(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let data = VmData::of(state);
        match data.serve(state, |stack| answer(data, state, stack)) {
            Some(Some(results)) => results,
            Some(None) => {
                ffi::lua_tocfunction(state, ffi::lua_upvalueindex(2)).map_or(0, |own| own(state))
            }
            None => ffi::lua_error(state),
        }
    }
}

/// # Safety
/// Only Lua may call it, as the count hook of a `Vm`.
pub unsafe extern "C-unwind" fn on_count(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    unsafe {
        let data = VmData::of(state);
        let count = |mut stack: Stack| {
            let (meter, run) = (&data.meter, ffi::lua_gethookcount(state));
            meter.must_stop();
            meter.check(state).and_then(|()| meter.charge(run as u64)).map_err(CallError::Limit)?;
            if run < STRIDE {
                let look =
                    |look: &InstructionCallback| stack.scope(|stack| look(stack, &mut data.host()));
                data.instruction_callback.set(data.instruction_callback.get().filter(look));
                if data.instruction_callback.get().is_none() {
                    ffi::lua_sethook(state, Some(on_count), ffi::LUA_MASKCOUNT, STRIDE);
                }
            }
            Ok(())
        };
        if data.serve(state, count).is_none() {
            ffi::lua_error(state);
        }
    }
}

/// The message handler of every call into Lua: it sees the stack before that unwinds.
///
/// # Safety
/// Only Lua may call it, in a `Vm`.
pub unsafe extern "C-unwind" fn on_error(state: *mut ffi::lua_State) -> c_int {
    unsafe { VmData::of(state).note_trace(&Stack::new(state)) };
    1
}

/// Gives the number of results, or `None` to forward the call.
///
/// # Safety
/// Lua must have called a native, and `stack` must be all that there is of that call.
#[inline(always)]
unsafe fn answer(
    data: &VmData,
    state: *mut ffi::lua_State,
    stack: Stack,
) -> CallResult<Option<c_int>> {
    let (meter, count) = (&data.meter, stack.height());
    // SAFETY: `NativeFn::closure` stored the first upvalue.
    let native =
        unsafe { &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<NativeFn>() };
    unsafe { meter.check(state) }.map_err(CallError::Limit)?;
    // Only one native at a time can hold the host, and so the world.
    let host = &mut *data.host();
    // SAFETY: `lend` holds the only other reference to the world, without using it.
    let world = unsafe { data.world.get().expect("a game").as_mut() };
    let results = Cell::new(0);
    let mut call = Call { stack, world, host, meter, count, results, substitutes: None };
    match permit(native.access, call.host).and_then(|()| (native.run)(&mut call)) {
        Err(CallError::Message(message)) => {
            return Err(with_place(&mut call, native, &message).into());
        }
        done => done?,
    }
    meter.charge(CALL_COST + call.world.take_work()).map_err(CallError::Limit)?;
    let Some(substitutes) = call.substitutes.take() else {
        return Ok(Some(call.results.get().min(call.stack.height() as c_int)));
    };
    // SAFETY: the native has returned, so nothing is borrowed from its arguments any more.
    unsafe {
        ffi::lua_settop(state, count as c_int);
        for (position, value) in substitutes.iter().filter(|(at, _)| (1..=count).contains(at)) {
            Stack::new(state).push(value);
            ffi::lua_replace(state, *position as c_int);
        }
    }
    Ok(None)
}

#[inline]
fn permit(access: Access, host: &Host) -> CallResult {
    let reason = match (access, host.entry_point) {
        (Access::Read, _) => return Ok(()),
        _ if host.is_game_over => "the game is over",
        (Access::Random, EntryPoint::Hook(Hook::Draw)) => {
            "on_draw may not draw random numbers; draw them in on_tick and keep them in a variable"
        }
        (Access::Random, _) => return Ok(()),
        (_, entry_point) if entry_point.is_bot() => "a bot can only read the game",
        (Access::Announce, _) | (Access::Draw, EntryPoint::Hook(Hook::Draw)) => return Ok(()),
        (Access::Draw, _) => "drawing is allowed only in on_draw",
        (_, EntryPoint::Hook(Hook::Draw)) => "on_draw may not change the game; do that in on_tick",
        (Access::Load, EntryPoint::Hook(Hook::Start | Hook::Choice | Hook::Tick)) => return Ok(()),
        (Access::Load, _) => "a map can be loaded only in on_start, on_choice and on_tick",
        (Access::Change, EntryPoint::Hook(Hook::End)) => "on_end may change only scores",
        (Access::Score | Access::Change, _) => return Ok(()),
    };
    Err(CallError::Message(reason.into()))
}

/// Starts a message with `file:line:` as Lua's own errors do, and with the function's name.
#[cold]
fn with_place(call: &mut Call, native: &NativeFn, message: &str) -> String {
    let place = |caller: StackFrame| {
        Some((String::from_utf8_lossy(caller.chunk.strip_prefix(b"=")?).into(), caller.line))
    };
    let place = call.host.error_place.take().or_else(|| call.stack.frames().find_map(place));
    let place = place.map(|(chunk, line)| format!("{chunk}:{line}: "));
    // In `game:say()`, the first argument is the table that holds the function.
    let first = call.stack.at(1).filter(|_| call.count > 0).and_then(Slot::table);
    let used_colon = (first.zip(native.name.split_once('.'))).is_some_and(|(table, (_, name))| {
        call.stack.get(table, name).value() == LuaValue::Function
    });
    let message = if used_colon { "call it with a dot, not a colon" } else { message };
    let separator = if native.name.is_empty() { "" } else { ": " };
    format!("{}{}{separator}{message}", place.unwrap_or_default(), native.name)
}
