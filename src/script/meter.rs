//! Counts Lua's instructions and memory, and asks the watchdog whether it may go on.
//!
//! Once a limit has been passed, every later instruction and native call raises the error again, so
//! a script cannot carry on by catching it with `pcall`.

use super::link::RunnerLink;
use mlua::ffi;
use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::rc::Rc;

pub const MAX_INSTRUCTIONS: u64 = 20_000_000;
pub const MAX_MEMORY: usize = 128 << 20;
/// How many instructions Lua runs between two calls of the meter. Each coroutine counts its own.
pub const STRIDE: c_int = 250;
/// Before allocating more than this, ask the watchdog. Filling the block takes longer than asking.
const LARGE_BLOCK: usize = 1 << 20;
/// The size of the serial number before each block. It is also enough alignment for all that Lua
/// stores.
const PREFIX: usize = size_of::<u64>();
/// Lower numbers are reserved for Lua's own C functions, which have no block.
const FIRST_SERIAL: u64 = 1 << 10;

pub const OUT_OF_INSTRUCTIONS: &str =
    "past the limit of 20 million Lua instructions in one tick; is there a loop that never ends?";
pub const OUT_OF_MEMORY: &str = "past the limit of 128 MiB of Lua memory";

thread_local! {
    /// The meter of the Lua state that is running on this thread, for C code that has no pointer to
    /// it.
    static RUNNING: Cell<*const Meter> = const { Cell::new(std::ptr::null()) };
}

pub struct Meter {
    instructions: Cell<u64>,
    /// The bytes that Lua has allocated, not counting the serial numbers.
    memory: Cell<usize>,
    serial: Cell<u64>,
    /// The size of an allocation that was refused, and has not succeeded on a second try.
    refused: Cell<Option<usize>>,
    /// False while Rust code runs, because Lua would `longjmp` out of that code if an allocation
    /// failed.
    may_refuse: Cell<bool>,
    exceeded_limit: Cell<Option<&'static str>>,
    stop_reason: Cell<Option<&'static str>>,
    link: Rc<RunnerLink>,
}

impl Meter {
    pub fn new(link: Rc<RunnerLink>) -> Self {
        Self {
            instructions: Cell::new(0),
            memory: Cell::new(0),
            serial: Cell::new(FIRST_SERIAL),
            refused: Cell::new(None),
            may_refuse: Cell::new(false),
            exceeded_limit: Cell::new(None),
            stop_reason: Cell::new(None),
            link,
        }
    }

    /// Begins a new budget of instructions and of time.
    #[inline]
    pub fn renew(&self) {
        self.instructions.set(0);
        self.link.begin_budget();
    }

    #[inline]
    pub fn charge(&self, instructions: u64) -> Result<(), &'static str> {
        self.instructions.set(self.instructions.get().saturating_add(instructions));
        if self.instructions.get() > MAX_INSTRUCTIONS { Err(OUT_OF_INSTRUCTIONS) } else { Ok(()) }
    }

    /// Returns the first limit that was passed.
    #[inline]
    pub fn exceeded_limit(&self) -> Option<&'static str> {
        self.exceeded_limit.get()
    }

    pub fn record_limit(&self, limit: &'static str) {
        self.exceeded_limit.set(self.exceeded_limit.get().or(Some(limit)));
    }

    /// Asks the watchdog whether to stop. Once it has said so, the answer stays true.
    pub fn must_stop(&self) -> bool {
        self.stop_reason.set(self.stop_reason.get().or_else(|| self.link.stop_reason()));
        self.was_stopped()
    }

    pub fn was_stopped(&self) -> bool {
        self.stop_reason.get().is_some()
    }

    /// # Safety
    /// While refusing is on, the Rust frames above the last protected call must own nothing.
    #[inline]
    pub unsafe fn allow_refusing(&self, on: bool) {
        self.may_refuse.set(on);
    }

    /// Lets Lua's own functions find this meter for as long as `work` runs.
    #[inline]
    pub fn while_running<T>(&self, work: impl FnOnce() -> T) -> T {
        struct RestoreOnDrop(*const Meter);
        impl Drop for RestoreOnDrop {
            #[inline]
            fn drop(&mut self) {
                RUNNING.set(self.0);
            }
        }
        let _restore = RestoreOnDrop(RUNNING.replace(self));
        work()
    }

    /// Fails if Lua must stop. It collects garbage before it reports the memory limit.
    ///
    /// # Safety
    /// `state` must be a live thread of the Lua that this meter counts.
    #[inline]
    pub unsafe fn check(&self, state: *mut ffi::lua_State) -> Result<(), &'static str> {
        if let Some(limit) = self.exceeded_limit().or(self.stop_reason.get()) {
            return Err(limit);
        }
        if self.memory.get() > MAX_MEMORY {
            // SAFETY: mods have no finalizers, so collecting runs none of their code.
            unsafe { ffi::lua_gc(state, ffi::LUA_GCCOLLECT) };
        }
        let is_full = self.memory.get() > MAX_MEMORY || self.refused.get().is_some();
        if is_full { Err(OUT_OF_MEMORY) } else { Ok(()) }
    }
}

/// Lua's allocator. It cannot tell garbage from live data, so it lets memory reach twice the limit,
/// and leaves the limit itself to [`Meter::check`].
///
/// It writes a serial number before each block. `lua_config.h` hashes objects by that number in the
/// states that have this allocator, and `pairs` orders them by it.
///
/// # Safety
/// `meter` must point to a `Meter`, and the rest is Lua's contract for allocators.
#[unsafe(export_name = "moonsnake_allocate")]
pub unsafe extern "C" fn allocate(
    meter: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    let meter = unsafe { &*meter.cast::<Meter>() };
    // For a new block Lua passes a type tag in place of the old size.
    let held = if block.is_null() { 0 } else { old_size };
    let total = (meter.memory.get() - held).saturating_add(new_size);
    if new_size > held {
        let is_too_much = new_size > MAX_MEMORY || total > 2 * MAX_MEMORY;
        if meter.may_refuse.get() && (is_too_much || new_size > LARGE_BLOCK && meter.must_stop()) {
            meter.refused.set(Some(new_size));
            return std::ptr::null_mut();
        }
        if meter.refused.get() == Some(new_size) {
            meter.refused.set(None);
        }
    }
    meter.memory.set(total);
    let layout = |size: usize| {
        Layout::from_size_align(size.saturating_add(PREFIX), PREFIX).expect("a block's size")
    };
    // SAFETY: a block that is not null came from here, with the size that Lua gives.
    unsafe {
        let start = match (held, new_size) {
            (0, 0) => return std::ptr::null_mut(),
            (_, 0) => {
                alloc::dealloc(block.byte_sub(PREFIX).cast(), layout(held));
                return std::ptr::null_mut();
            }
            (0, _) => alloc::alloc(layout(new_size)),
            _ => {
                alloc::realloc(block.byte_sub(PREFIX).cast(), layout(held), layout(new_size).size())
            }
        };
        if start.is_null() {
            alloc::handle_alloc_error(layout(new_size));
        }
        // Resizing gives a block a new number, but tables, functions and coroutines are never
        // resized.
        start.cast::<u64>().write(meter.serial.replace(meter.serial.get() + 1));
        start.add(PREFIX).cast()
    }
}

/// Returns a block's serial number, which is higher for a block that was allocated later.
///
/// # Safety
/// `block` must be one that [`allocate`] gave, and that is not yet freed.
pub unsafe fn serial(block: *const c_void) -> u64 {
    unsafe { block.byte_sub(PREFIX).cast::<u64>().read() }
}

/// The long loops in Lua's C functions call this to ask the watchdog; see `lua_config.h`.
#[unsafe(no_mangle)]
extern "C" fn moonsnake_must_stop() -> c_int {
    // SAFETY: `while_running` borrows the meter for as long as this points to it.
    unsafe { RUNNING.get().as_ref() }.is_some_and(Meter::must_stop).into()
}
