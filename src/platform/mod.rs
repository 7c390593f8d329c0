//! Time and background work, as a desktop or a browser offers them.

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

/// Work that runs Lua, and so goes on behind a [`Worker`], where it can be ended.
pub trait Service: 'static {
    /// What a page asks for it by. Requests and replies go to and fro as bytes there.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    const NAME: &str;
    type Request: Serialize + DeserializeOwned + Send + 'static;
    type Reply: Serialize + DeserializeOwned + Send + 'static;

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

fn lost() -> Problem {
    Problem::error("work in the background stopped unexpectedly")
}
