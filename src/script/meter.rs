//! Counts Lua's instructions and memory, and asks the watchdog whether it may go on.
//!
//! Once a limit is passed the meter stays spent, and every instruction and native call raises
//! again, so no `pcall` can carry on.

use super::link::RunnerLink;
use mlua::ffi;
use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::rc::Rc;

pub const MAX_INSTRUCTIONS: u64 = 20_000_000;
pub const MEMORY: usize = 128 << 20;
/// Instructions between two looks at the meter. Each coroutine counts its own.
pub const STRIDE: c_int = 250;
/// Filling a block this large takes longer than asking the watchdog.
const LARGE_BLOCK: usize = 1 << 20;
/// Each block has its serial number before it, which also aligns it for all that Lua stores.
const PREFIX: usize = size_of::<u64>();
/// Numbers below this are left for Lua's own functions, which have no block.
const FIRST_SERIAL: u64 = 1 << 10;

const OUT_OF_INSTRUCTIONS: &str =
    "past the limit of 20 million Lua instructions in one tick; is there a loop that never ends?";
pub const OUT_OF_MEMORY: &str = "past the limit of 128 MiB of Lua memory";

thread_local! {
    /// The meter of the Lua that runs on this thread, for C code that has no state at hand.
    static RUNNING: Cell<*const Meter> = const { Cell::new(std::ptr::null()) };
}

pub struct Meter {
    instructions: Cell<u64>,
    /// Without the blocks' prefixes.
    memory: Cell<usize>,
    serial: Cell<u64>,
    /// The size of an allocation that was refused, and has not succeeded on a second try.
    refused: Cell<Option<usize>>,
    /// False while Rust code runs, which an allocation error must not jump out of.
    may_refuse: Cell<bool>,
    spent: Cell<Option<&'static str>>,
    stop_reason: Cell<Option<&'static str>>,
    link: Rc<RunnerLink>,
}

impl Meter {
    pub fn new(link: Rc<RunnerLink>) -> Self {
        let (instructions, memory, refused, may_refuse, spent, stop_reason) = Default::default();
        let serial = Cell::new(FIRST_SERIAL);
        Self { instructions, memory, serial, refused, may_refuse, spent, stop_reason, link }
    }

    /// Gives a fresh allowance of instructions and of real time.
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

    /// The first limit that was passed.
    #[inline]
    pub fn spent(&self) -> Option<&'static str> {
        self.spent.get()
    }

    pub fn spend(&self, limit: &'static str) {
        self.spent.set(self.spent.get().or(Some(limit)));
    }

    /// Asks the watchdog, whose objection then stands.
    pub fn must_stop(&self) -> bool {
        self.stop_reason.set(self.stop_reason.get().or_else(|| self.link.stop_reason()));
        self.was_stopped()
    }

    pub fn was_stopped(&self) -> bool {
        self.stop_reason.get().is_some()
    }

    /// # Safety
    /// While it is on, no Rust frame may be above the last protected call unless it owns nothing.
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

    /// Whether Lua may go on. Garbage does not count against the memory limit.
    ///
    /// # Safety
    /// `state` must be a live thread of the Lua that this meter counts.
    #[inline]
    pub unsafe fn check(&self, state: *mut ffi::lua_State) -> Result<(), &'static str> {
        if let Some(limit) = self.spent().or(self.stop_reason.get()) {
            return Err(limit);
        }
        if self.memory.get() > MEMORY {
            // SAFETY: mods have no finalizers, so collecting runs none of their code.
            unsafe { ffi::lua_gc(state, ffi::LUA_GCCOLLECT) };
        }
        let is_full = self.memory.get() > MEMORY || self.refused.get().is_some();
        if is_full { Err(OUT_OF_MEMORY) } else { Ok(()) }
    }
}

/// Lua's allocator. Between two checks it lets memory run to twice the limit, since it cannot
/// tell garbage from what is in use.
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
        let is_too_much = new_size > MEMORY || total > 2 * MEMORY;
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
        // Tables, functions and coroutines never change size, so theirs stays.
        start.cast::<u64>().write(meter.serial.replace(meter.serial.get() + 1));
        start.add(PREFIX).cast()
    }
}

/// Larger for a block that was made later.
///
/// # Safety
/// `block` must be one that [`allocate`] gave, and that is not yet freed.
pub unsafe fn serial(block: *const c_void) -> u64 {
    unsafe { block.byte_sub(PREFIX).cast::<u64>().read() }
}

/// What the loops in Lua's own functions ask; see `lua_config.h`.
#[unsafe(no_mangle)]
extern "C" fn moonsnake_must_stop() -> c_int {
    // SAFETY: `while_running` borrows the meter for as long as this points to it.
    unsafe { RUNNING.get().as_ref() }.is_some_and(Meter::must_stop).into()
}
