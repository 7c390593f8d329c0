//! Sound effects, played by name. Nothing here blocks on the audio device, or fails without one.

#[cfg(not(target_family = "wasm"))]
// These targets must match those of `maudio-sys` in `Cargo.toml`.
#[cfg_attr(
    not(all(
        target_abi = "",
        any(
            all(target_arch = "x86_64", not(target_env = "musl")),
            all(target_arch = "aarch64", any(windows, target_os = "linux", target_os = "macos")),
            all(target_arch = "x86", target_os = "linux", target_env = "gnu")
        )
    )),
    path = "no_device.rs"
)]
mod device;
#[cfg(not(target_family = "wasm"))]
mod speakers;
mod tunes;

#[cfg(not(target_family = "wasm"))]
pub use speakers::speakers;
#[cfg(target_family = "wasm")]
pub use tunes::samples;

/// Starts the sound with this name, at a gain from 0 to 1.
pub type Sound = Box<dyn FnMut(&str, f32)>;

/// Plays sound effects by name, at the player's volume. Widgets make their clicks through it.
pub trait PlaySound {
    fn play(&mut self, name: &str);
}
