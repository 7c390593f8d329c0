//! Stands in for the device where miniaudio cannot be built.

pub enum AudioDevice {}

impl AudioDevice {
    pub fn open(_: impl FnMut(&mut [f32])) -> Option<Self> {
        None
    }

    pub fn set_playing(&mut self, _: bool) -> Option<()> {
        match *self {}
    }
}
