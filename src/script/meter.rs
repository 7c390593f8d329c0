//! Counts Lua's instructions and memory.
//!
//! Once a limit is passed the meter stays spent, and every instruction and native call raises
//! again, so no `pcall` can carry on.

use super::Pulse;
use super::spares::Spares;
use mlua::ffi;
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::Arc;

const INSTRUCTIONS: u64 = 20_000_000;
pub const MEMORY: usize = 128 << 20;
/// Instructions between two looks at the meter. Each coroutine counts its own.
pub const STRIDE: c_int = 250;

const OUT_OF_INSTRUCTIONS: &str =
    "past the limit of 20 million Lua instructions in one tick; is there a loop that never ends?";
pub const OUT_OF_MEMORY: &str = "past the limit of 128 MiB of Lua memory";
const ABANDONED: &str = "the game was closed";

pub struct Meter {
    instructions: Cell<u64>,
    memory: Cell<usize>,
    /// The size of an allocation that was refused, and has not succeeded on a second try.
    refused: Cell<Option<usize>>,
    /// False while Rust code runs, which an allocation error must not jump out of.
    pub may_refuse: Cell<bool>,
    spent: Cell<Option<&'static str>>,
    pub pulse: Arc<Pulse>,
    pub spares: Spares,
    pub allocator: (ffi::lua_Alloc, *mut c_void),
}

impl Meter {
    pub fn new(pulse: Arc<Pulse>, memory: usize, allocator: (ffi::lua_Alloc, *mut c_void)) -> Self {
        Self {
            instructions: Cell::new(0),
            memory: Cell::new(memory),
            refused: Cell::new(None),
            may_refuse: Cell::new(false),
            spent: Cell::new(None),
            pulse,
            spares: Spares::new(),
            allocator,
        }
    }

    /// Gives a fresh allowance of instructions.
    #[inline]
    pub fn renew(&self) {
        self.instructions.set(0);
    }

    #[inline]
    pub fn charge(&self, instructions: u64) -> Result<(), &'static str> {
        self.instructions.set(self.instructions.get().saturating_add(instructions));
        if self.instructions.get() > INSTRUCTIONS { Err(OUT_OF_INSTRUCTIONS) } else { Ok(()) }
    }

    /// The first limit that was passed.
    #[inline]
    pub fn spent(&self) -> Option<&'static str> {
        self.spent.get()
    }

    pub fn spend(&self, limit: &'static str) {
        self.spent.set(self.spent.get().or(Some(limit)));
    }

    /// Whether Lua may go on. Garbage does not count against the memory limit.
    ///
    /// # Safety
    /// `state` must be a live thread of the Lua that this meter counts.
    #[inline]
    pub unsafe fn check(&self, state: *mut ffi::lua_State) -> Result<(), &'static str> {
        if let Some(limit) = self.spent() {
            return Err(limit);
        }
        if self.memory.get() > MEMORY {
            // SAFETY: mods have no finalizers, so collecting runs none of their code.
            unsafe { ffi::lua_gc(state, ffi::LUA_GCCOLLECT) };
        }
        if self.memory.get() > MEMORY || self.refused.get().is_some() {
            return Err(OUT_OF_MEMORY);
        }
        if self.pulse.is_abandoned() { Err(ABANDONED) } else { Ok(()) }
    }
}

/// Lua's allocator. Between two checks it lets memory run to twice the limit, since it cannot
/// tell garbage from what is in use.
///
/// # Safety
/// `meter` must point to a `Meter`, and the rest is Lua's contract for allocators.
pub unsafe extern "C" fn allocate(
    meter: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    let meter = unsafe { &*meter.cast::<Meter>() };
    // For a new block Lua passes a type tag in place of the old size.
    let held = if block.is_null() { 0 } else { old_size };
    let total = meter.memory.get().saturating_sub(held).saturating_add(new_size);
    if new_size > held {
        if (new_size > MEMORY || total > 2 * MEMORY) && meter.may_refuse.get() {
            meter.refused.set(Some(new_size));
            return std::ptr::null_mut();
        }
        if meter.refused.get() == Some(new_size) {
            meter.refused.set(None);
        }
    }
    meter.memory.set(total);
    if block.is_null()
        && let Some(spare) = meter.spares.take(new_size)
    {
        return spare;
    }
    if new_size == 0 && unsafe { meter.spares.keep(block, held) } {
        return std::ptr::null_mut();
    }
    let (allocator, data) = meter.allocator;
    unsafe { allocator(data, block, old_size, new_size) }
}

/// What Lua's `^` calls; see `lua_config.h`.
#[unsafe(no_mangle)]
extern "C" fn moonsnake_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
