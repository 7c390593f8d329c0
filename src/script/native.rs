//! How Lua calls Rust. Every native function goes through one entry point, which charges for the
//! call, checks that it is allowed now, and raises its errors.

use super::hook::{EntryPoint, Hook};
use super::host::Host;
use super::meter::{Meter, STRIDE};
use super::snapshot;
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
    /// Shows a message or an effect, or plays a sound.
    Announce,
    Score,
    Change,
    /// Replaces the board. This is not allowed while snakes are moving.
    Load,
    Draw,
}

pub enum CallError {
    /// Becomes an ordinary Lua error, which `pcall` can catch.
    Message(String),
    /// Ends the game, even inside `pcall`.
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

/// One call from Lua to a native function, with all that the function may use.
pub struct Call<'a> {
    /// The arguments are at the bottom of this stack.
    pub stack: Stack<'a>,
    pub world: &'a mut World,
    pub host: &'a mut Host,
    pub meter: &'a Meter,
    /// How many arguments Lua passed.
    pub count: usize,
    results: Cell<c_int>,
    /// If this is set, Lua's own function is called next, with the arguments at these positions
    /// replaced.
    substitutes: Option<Vec<(usize, Value)>>,
}

impl Call<'_> {
    /// Returns the rules whose functions and options the calling script has.
    pub fn api(&self) -> RulesVersion {
        self.host.script().api
    }

    /// Charges the script for extra work, measured in Lua instructions.
    #[inline]
    pub fn charge(&self, instructions: usize) -> CallResult {
        self.meter.charge(instructions as u64).map_err(CallError::Limit)
    }

    /// Adds a value to the call's results. After the first result, push nothing but results.
    #[inline(always)]
    pub fn push_result<'v>(&self, value: impl Into<Pushable<'v>>) -> CallResult {
        self.stack.push(value);
        self.results.set(self.results.get() + 1);
        Ok(())
    }

    /// Passes the call on to the function of Lua's that this one replaces, which is upvalue 1.
    pub fn forward(&mut self) -> CallResult {
        self.forward_with(Vec::new())
    }

    /// Like [`Self::forward`], but first replaces the arguments at these positions.
    pub fn forward_with(&mut self, substitutes: Vec<(usize, Value)>) -> CallResult {
        self.substitutes = Some(substitutes);
        Ok(())
    }
}

/// Runs between two Lua instructions. It returns whether it should be called after the next one
/// too.
pub type InstructionCallback = fn(&mut Stack, &mut Host) -> bool;

/// The Rust data of one Lua state. Each of its coroutines has a pointer to this in its extra space.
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

    /// Runs Rust code that Lua has called. Meanwhile no allocation is refused, and a panic becomes
    /// an error. On an error, it pushes the message and returns `None`.
    ///
    /// # Safety
    /// Lua must have called the caller, on this thread of this state.
    #[inline(always)]
    unsafe fn run_rust<T>(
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

    /// Pushes an error's message. For a limit, it also saves the call stack, and makes every later
    /// instruction of this coroutine fail.
    ///
    /// # Safety
    /// As for [`Self::run_rust`], and nothing may be borrowed from the stack.
    #[cold]
    unsafe fn push_error(&self, state: *mut ffi::lua_State, error: CallError) {
        let message = match &error {
            CallError::Message(message) => {
                // A failed call is not charged for, however long it took, so ask the watchdog now.
                self.meter.must_stop();
                message
            }
            &CallError::Limit(limit) => {
                self.save_trace(&mut unsafe { Stack::new(state) });
                self.meter.record_limit(limit);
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

    /// Saves the call stack for the error report, and the variables for the debugger. What was
    /// saved for a limit is never replaced.
    fn save_trace(&self, stack: &mut Stack) {
        let host = self.host.get().and_then(|host| host.try_borrow_mut().ok());
        if let Some(mut host) = host
            && self.meter.exceeded_limit().is_none()
        {
            host.trace = stack.frames().collect();
            if host.takes_snapshot_at_error && !host.is_game_over {
                host.snapshot_at_error = Some(snapshot::take_with_calls(stack, &host));
            }
        }
    }
}

impl NativeFn {
    /// Makes a function that any script may call at any time.
    pub const fn read_only(name: &'static str, run: fn(&mut Call) -> CallResult) -> Self {
        Self { name, access: Access::Read, run }
    }

    /// Pushes a Lua function that runs this one. The values can be read with [`Stack::upvalue`].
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

// Lua leaves this function and the next with `longjmp` on an error, so they must own nothing that
// needs to be dropped.
unsafe extern "C-unwind" fn enter(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let data = VmData::of(state);
        match data.run_rust(state, |stack| call_native(data, state, stack)) {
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
            let meter = &data.meter;
            let stride = ffi::lua_gethookcount(state);
            meter.must_stop();
            meter.check(state).map_err(CallError::Limit)?;
            meter.charge(stride as u64).map_err(CallError::Limit)?;
            if stride < STRIDE {
                let callback = data.instruction_callback.get();
                let goes_on = callback
                    .is_some_and(|callback| stack.scope(|stack| callback(stack, &mut data.host())));
                if !goes_on {
                    data.instruction_callback.set(None);
                    ffi::lua_sethook(state, Some(on_count), ffi::LUA_MASKCOUNT, STRIDE);
                }
            }
            Ok(())
        };
        if data.run_rust(state, count).is_none() {
            ffi::lua_error(state);
        }
    }
}

/// The error handler of every call into Lua. It saves the call stack before Lua unwinds it.
///
/// # Safety
/// Only Lua may call it, in a `Vm`.
pub unsafe extern "C-unwind" fn on_error(state: *mut ffi::lua_State) -> c_int {
    unsafe { VmData::of(state).save_trace(&mut Stack::new(state)) };
    1
}

/// Runs the native function that Lua called. Returns the number of its results, or `None` if the
/// call is to be passed on to Lua's own function.
///
/// # Safety
/// Lua must have called a native, and `stack` must be all that there is of that call.
#[inline(always)]
unsafe fn call_native(
    data: &VmData,
    state: *mut ffi::lua_State,
    stack: Stack,
) -> CallResult<Option<c_int>> {
    let meter = &data.meter;
    let count = stack.height();
    // SAFETY: `NativeFn::closure` stored the first upvalue.
    let native =
        unsafe { &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<NativeFn>() };
    unsafe { meter.check(state) }.map_err(CallError::Limit)?;
    // The host is in a `RefCell`, so borrowing it proves that no other call is using the world.
    let host = &mut *data.host();
    // SAFETY: `lend` holds the only other reference to the world, without using it.
    let world = unsafe { data.world.get().expect("a game").as_mut() };
    let results = Cell::new(0);
    let mut call = Call { stack, world, host, meter, count, results, substitutes: None };
    match check_access(native.access, call.host).and_then(|()| (native.run)(&mut call)) {
        Err(CallError::Message(message)) => {
            return Err(locate_error(&mut call, native, &message).into());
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

/// Fails if a function of this kind may not be called from where the script is now.
#[inline]
fn check_access(access: Access, host: &Host) -> CallResult {
    let reason = match (access, host.entry_point) {
        (Access::Read, _) => return Ok(()),
        (_, EntryPoint::Watch) => "a watch can only read the game",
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

/// Prefixes a message with `file:line:`, as Lua's own errors have, and with the function's name.
#[cold]
fn locate_error(call: &mut Call, native: &NativeFn, message: &str) -> String {
    let place = |frame: StackFrame| {
        Some((String::from_utf8_lossy(frame.chunk.strip_prefix(b"=")?).into(), frame.line))
    };
    let place = call.host.error_place.take().or_else(|| call.stack.frames().find_map(place));
    let place = place.map(|(chunk, line)| format!("{chunk}:{line}: "));
    // In `game:say()`, the first argument is the table that holds the function.
    let first = if call.count > 0 { call.slot(1).table() } else { None };
    let used_colon = match (first, native.name.split_once('.')) {
        (Some(table), Some((_, key))) => call.stack.get(table, key).value() == LuaValue::Function,
        _ => false,
    };
    let message = if used_colon { "call it with a dot, not a colon" } else { message };
    let separator = if native.name.is_empty() { "" } else { ": " };
    format!("{}{}{separator}{message}", place.unwrap_or_default(), native.name)
}
