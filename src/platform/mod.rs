//! Time and background work, as a desktop or a browser offers them.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Work that runs Lua, and so goes on behind a [`Worker`], where it can be ended.
pub trait Service: 'static {
    type Request: Send + 'static;
    type Reply: Send + 'static;

    fn new(stop: Stop) -> Self;

    fn answer(&mut self, request: Self::Request, reply: &mut dyn FnMut(Self::Reply));
}

/// Set once nobody wants a service's work any more.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn set(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}
