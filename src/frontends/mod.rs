//! The front ends: a window, the terminal and a web page. Each passes its input to the screens'
//! shell, and shows what the shell draws.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(any(test, target_family = "wasm"))]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
mod pane;
#[cfg(not(target_family = "wasm"))]
mod signals;
#[cfg(not(target_family = "wasm"))]
mod terminal;
#[cfg(not(target_family = "wasm"))]
mod window;

#[cfg(not(target_family = "wasm"))]
pub use {terminal::Terminal, window::Window};
