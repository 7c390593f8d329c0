//! Lets a front end close cleanly when the process is asked to stop.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::stop_requested;
