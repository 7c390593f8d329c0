//! Keeps small blocks that Lua has freed, for its next allocations.
//!
//! Every event is a new table, and the collector frees them in batches too large for the system
//! allocator's own fast path.

use std::cell::Cell;
use std::ffi::c_void;

const LARGEST: usize = 128;
const MOST_BYTES: usize = 1 << 20;

/// A list for each size, linked through the first word of its blocks.
pub struct Spares {
    first: [Cell<*mut c_void>; LARGEST + 1],
    bytes: Cell<usize>,
}

impl Spares {
    pub fn new() -> Self {
        Self {
            first: std::array::from_fn(|_| Cell::new(std::ptr::null_mut())),
            bytes: Cell::new(0),
        }
    }

    #[inline]
    pub fn take(&self, size: usize) -> Option<*mut c_void> {
        let first = self.first.get(size).filter(|first| !first.get().is_null())?;
        self.bytes.set(self.bytes.get() - size);
        // SAFETY: `keep` wrote the link into a block that nothing else uses.
        Some(first.replace(unsafe { *first.get().cast() }))
    }

    /// Tells whether the block was kept.
    ///
    /// # Safety
    /// `block` must be `size` bytes from the allocator, which nothing uses any more.
    #[inline]
    pub unsafe fn keep(&self, block: *mut c_void, size: usize) -> bool {
        let fits = (size_of::<usize>()..=LARGEST).contains(&size) && self.bytes.get() < MOST_BYTES;
        if fits {
            unsafe { *block.cast() = self.first[size].replace(block) };
            self.bytes.set(self.bytes.get() + size);
        }
        fits
    }

    /// Every block with its size, to be freed.
    pub fn drain(&self) -> impl Iterator<Item = (*mut c_void, usize)> {
        (0..=LARGEST)
            .flat_map(move |size| std::iter::from_fn(move || Some((self.take(size)?, size))))
    }
}
