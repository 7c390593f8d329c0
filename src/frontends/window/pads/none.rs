//! Stands in on systems whose gamepads Moonsnake cannot read.

use crate::ui::input::PadReport;

pub struct PadReader;

impl PadReader {
    pub fn start() -> Self {
        Self
    }

    pub fn poll(&mut self) -> Vec<PadReport> {
        Vec::new()
    }
}
