//! Replaces `device.rs` on targets for which miniaudio cannot be built. It never opens.

pub enum AudioDevice {}

impl AudioDevice {
    pub fn start(_: impl FnMut(&mut [f32])) -> Option<Self> {
        None
    }
}
