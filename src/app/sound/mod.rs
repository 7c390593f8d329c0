//! Sound effects by name. Nothing here waits for a device, or complains when there is none.

#[cfg(not(target_family = "wasm"))]
mod device;
mod tunes;

#[cfg(not(target_family = "wasm"))]
pub use device::speakers;
#[cfg(target_family = "wasm")]
pub use tunes::samples;

/// Starts the sound of a name, at a share of its full loudness. A name with no tune of its own gets a tone made from it.
pub type Sound = Box<dyn FnMut(&str, f32)>;
