//! Sound effects by name. Nothing here waits for a device, or complains when there is none.

mod device;
mod tunes;

pub use device::speakers;

/// Starts the sound of a name. A name with no tune of its own gets a tone made from it.
pub type Sound = Box<dyn FnMut(&str)>;
