//! Clocks, background work and the built-in files, as a desktop or a browser provides them.

#[cfg(target_family = "wasm")]
mod browser;
pub mod bundle;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;

use crate::text::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Work that runs Lua. It may never finish, so it runs in a [`Worker`], which can be stopped.
pub trait Service: 'static {
    /// The name by which a page starts this service in a Web Worker. Requests and replies are
    /// serialised there.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    const NAME: &str;
    type Request: Serialize + DeserializeOwned + Send + 'static;
    type Reply: Serialize + DeserializeOwned + Send + 'static;

    fn new(stop: Stop) -> Self;

    fn answer(&mut self, request: Self::Request, reply: &mut dyn FnMut(Self::Reply));
}

/// A shared flag that tells a service to stop, because its result is no longer wanted.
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

fn stopped_unexpectedly() -> Problem {
    Problem::error("work in the background stopped unexpectedly")
}
