//! Reads the gamepads. Each system's `PadReader` has `start`, which cannot fail, and `poll`, which
//! returns the reports that have come since the last call and never waits.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "gilrs.rs")]
#[cfg_attr(not(any(windows, target_os = "macos", target_os = "linux")), path = "none.rs")]
mod system;

pub use system::PadReader;
