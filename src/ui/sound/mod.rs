//! Plays sound effects and music. Nothing here blocks on the audio device, or fails without one.

mod cache;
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
mod mixer;
mod player;
#[cfg(not(target_family = "wasm"))]
mod speakers;
#[cfg(test)]
mod tests;

#[cfg(any(test, target_family = "wasm"))]
pub use player::SpeakerCommand;
pub use player::{SoundPlayer, Soundtrack, SoundtrackState, Speakers};
#[cfg(not(target_family = "wasm"))]
pub use speakers::speakers;
#[cfg(target_family = "wasm")]
pub use {cache::ClipCache, player::MAX_EFFECTS};

/// Plays sound effects by name, at the player's volume. Widgets make their clicks through it.
pub trait PlaySound {
    fn play(&mut self, name: &str);
}
