//! How Lua calls Rust: one entry point that meters, checks access and raises errors.

use super::events::{ON_DRAW, ON_END};
use super::host::Host;
use super::meter::{Meter, STRIDE};
use super::pulse::Entry;
use super::stack::{Slot, Stack};
use crate::engine::{Limit, World};
use mlua::ffi;
use std::cell::{Cell, RefCell};
use std::ffi::c_int;

/// What a call costs, in instructions, before any charge by size.
const CALL_COST: u64 = 8;

/// A Rust function that Lua can call. It pushes its results.
pub struct Native {
    pub name: &'static str,
    pub access: Access,
    pub run: fn(&mut Call) -> Answer,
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
    Draw,
}

pub enum Refusal {
    /// An ordinary Lua error.
    Wrong(String),
    /// Ends the game, whatever catches it.
    Limit(&'static str),
}

pub type Answer<T = ()> = Result<T, Refusal>;

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit.describe())
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self::Wrong(message)
    }
}

pub struct Call<'a> {
    pub stack: Stack<'a>,
    pub world: &'a mut World,
    pub(super) host: &'a mut Host,
    meter: &'a Meter,
    /// How many arguments Lua passed.
    pub count: c_int,
    forwards: bool,
}

impl Call<'_> {
    #[inline]
    pub fn charge(&self, instructions: usize) -> Answer {
        self.meter.charge(instructions as u64).map_err(Refusal::Limit)
    }

    /// Leaves the call, with its arguments as they now stand, to Lua's own function: upvalue 1.
    pub fn forward(&mut self) -> Answer {
        self.forwards = true;
        Ok(())
    }
}

/// Reached from any Lua thread through its extra space.
pub(super) struct Shared {
    pub meter: Meter,
    pub host: RefCell<Host>,
    /// Set for as long as Lua code runs.
    pub world: Cell<*mut World>,
}

impl Shared {
    /// # Safety
    /// `state` must be a thread of a live `Vm`.
    #[inline]
    unsafe fn of<'a>(state: *mut ffi::lua_State) -> &'a Self {
        unsafe { &**ffi::lua_getextraspace(state).cast::<*const Self>() }
    }

    /// Notes where a limit was passed, and makes the thread fail at every later instruction.
    fn spend(&self, stack: Stack, limit: &'static str) {
        if self.meter.spent().is_none() {
            self.host.borrow_mut().trace = stack.levels().collect();
            self.meter.spend(limit);
        }
        // SAFETY: a `Stack` holds a live thread.
        unsafe { ffi::lua_sethook(stack.0, Some(count_instructions), ffi::LUA_MASKCOUNT, 1) };
        stack.push(limit);
    }
}

impl Stack<'_> {
    /// Pushes a Rust function, which takes the `upvalues` on top of the stack with it.
    pub fn push_native(self, native: &'static Native, upvalues: c_int) {
        // SAFETY: `enter` reads the pointer back as the `&'static Native` that it is.
        unsafe {
            ffi::lua_pushlightuserdata(self.0, std::ptr::from_ref(native).cast_mut().cast());
            ffi::lua_insert(self.0, -1 - upvalues);
            ffi::lua_pushcclosure(self.0, enter, upvalues + 1);
        }
    }
}

enum Reply {
    Results(c_int),
    Forward,
    /// The error is on the stack.
    Raise,
}

// Lua jumps out of this function and the next two on an error, so they own nothing.
unsafe extern "C-unwind" fn enter(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let shared = Shared::of(state);
        shared.meter.may_refuse.set(false);
        let reply = answer(shared, state);
        shared.meter.may_refuse.set(true);
        match reply {
            Reply::Results(count) => count,
            Reply::Forward => {
                ffi::lua_tocfunction(state, Stack::upvalue(1)).map_or(0, |f| f(state))
            }
            Reply::Raise => ffi::lua_error(state),
        }
    }
}

pub(super) unsafe extern "C-unwind" fn count_instructions(
    state: *mut ffi::lua_State,
    _: *mut ffi::lua_Debug,
) {
    unsafe {
        let shared = Shared::of(state);
        let meter = &shared.meter;
        if let Err(limit) = meter.check(state).and_then(|()| meter.charge(STRIDE as u64)) {
            meter.may_refuse.set(false);
            shared.spend(Stack::new(state), limit);
            meter.may_refuse.set(true);
            ffi::lua_error(state);
        }
    }
}

/// The message handler of every call into Lua: it sees the stack before that unwinds.
pub(super) unsafe extern "C-unwind" fn note_trace(state: *mut ffi::lua_State) -> c_int {
    let (shared, stack) = unsafe { (Shared::of(state), Stack::new(state)) };
    if shared.meter.spent().is_none() {
        shared.host.borrow_mut().trace = stack.levels().collect();
    }
    1
}

#[inline]
unsafe fn answer(shared: &Shared, state: *mut ffi::lua_State) -> Reply {
    // SAFETY: `push_native` stored the first upvalue. `Vm::call` set the world, and holds the only
    // reference to it without using it. No native runs Lua code, so none runs inside another.
    let (native, stack, world, allowed) = unsafe {
        let native = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<Native>();
        (native, Stack::new(state), &mut *shared.world.get(), shared.meter.check(state))
    };
    let (meter, count) = (&shared.meter, stack.height());
    let result = allowed.map_err(Refusal::Limit).and_then(|()| {
        let host = &mut *shared.host.borrow_mut();
        permit(native.access, host.entry)?;
        let mut call = Call { stack, world, host, meter, count, forwards: false };
        (native.run)(&mut call)?;
        meter.charge(CALL_COST + call.world.take_work()).map_err(Refusal::Limit)?;
        Ok(if call.forwards { Reply::Forward } else { Reply::Results(stack.height() - count) })
    });
    result.unwrap_or_else(|refusal| {
        let used_colon = count > 0 && stack.get(1) == Slot::Table && is_api_table(stack, native);
        stack.set_height(0);
        match refusal {
            Refusal::Wrong(_) if used_colon => {
                stack.push(locate(stack, native, "call it with a dot, not a colon").as_str());
            }
            Refusal::Limit(limit) => shared.spend(stack, limit),
            Refusal::Wrong(message) => stack.push(locate(stack, native, &message).as_str()),
        }
        Reply::Raise
    })
}

#[inline]
fn permit(access: Access, entry: Entry) -> Answer {
    let reason = match (access, entry) {
        (Access::Read, _) => return Ok(()),
        (Access::Random, Entry::Hook(ON_DRAW)) => {
            "on_draw may not draw random numbers; draw them in on_tick and keep them in a variable"
        }
        (Access::Random, _) => return Ok(()),
        (_, Entry::BotTopLevel | Entry::Steer) => "a bot can only read the game",
        (Access::Announce, _) | (Access::Draw, Entry::Hook(ON_DRAW)) => return Ok(()),
        (Access::Draw, _) => "drawing is allowed only in on_draw",
        (_, Entry::Hook(ON_DRAW)) => "on_draw may not change the game; do that in on_tick",
        (Access::Change, Entry::Hook(ON_END)) => "on_end may change only scores",
        (Access::Score | Access::Change, _) => return Ok(()),
    };
    Err(Refusal::Wrong(reason.into()))
}

/// Whether the first argument is the table that holds the function, as `game:say()` makes it.
fn is_api_table(stack: Stack, native: &Native) -> bool {
    native.name.split_once('.').is_some_and(|(_, name)| stack.field(1, name) == Slot::Function)
}

/// Starts a message with `file:line:` as Lua's own errors do, and with the function's name.
fn locate(stack: Stack, native: &Native, message: &str) -> String {
    let place = stack.levels().find_map(|level| {
        let chunk = String::from_utf8_lossy(level.chunk.strip_prefix(b"=")?).into_owned();
        Some(format!("{chunk}:{}: ", level.line))
    });
    let separator = if native.name.is_empty() { "" } else { ": " };
    format!("{}{}{separator}{message}", place.unwrap_or_default(), native.name)
}
