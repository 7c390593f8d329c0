//! Replaces `device.rs` on targets for which miniaudio cannot be built. It never opens.

pub enum AudioDevice {}

impl AudioDevice {
    pub fn open(_: impl FnMut(&mut [f32])) -> Option<Self> {
        None
    }

    pub fn start(&mut self) -> Option<()> {
        match *self {}
    }

    pub fn stop(&mut self) -> Option<()> {
        match *self {}
    }
}
