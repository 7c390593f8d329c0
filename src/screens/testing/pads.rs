//! Simulated gamepads. They send the shell the same reports as a front end does.

use super::Driver;
use crate::engine::Dir;
use crate::ui::input::{PadButton, PadId, PadKind, PadReport, PadState};

/// Returns the button that has this name on an unbranded pad, or the d-pad's `"Up"` and so on.
pub fn pad_button(name: &str) -> PadButton {
    let dir = Dir::ALL.into_iter().find(|dir| format!("{dir:?}") == name);
    let plain = PadButton::PLAIN.into_iter().find(|it| it.label(PadKind::Generic) == name);
    dir.map(PadButton::Dpad).or(plain).unwrap()
}

impl Driver {
    pub fn set_pad(&mut self, pad: u64, state: PadState) {
        self.shell.handle_pad(PadReport { id: PadId(pad), state: Some(state) });
    }

    pub fn unplug(&mut self, pad: u64) {
        self.shell.handle_pad(PadReport { id: PadId(pad), state: None });
    }

    pub fn hold(&mut self, pad: u64, name: &str) {
        let mut state = PadState::default();
        state.set(pad_button(name), true);
        self.set_pad(pad, state);
    }

    /// Presses and releases buttons by name, with spaces between: `"Down Down A"`.
    pub fn pad(&mut self, pad: u64, names: &str) {
        for name in names.split(' ') {
            self.hold(pad, name);
            self.set_pad(pad, PadState::default());
        }
    }

    /// Opens the menu of commands, and chooses the entry with this label.
    #[track_caller]
    pub fn choose_by_pad(&mut self, pad: u64, label: &str) {
        self.draw();
        self.pad(pad, "Select");
        self.draw();
        // The menu has at most four columns, and a step past the end of a row or column wraps.
        let columns = [["Down"; 40].as_slice(), &["Up"; 40], &["Right"]].concat();
        for step in columns.repeat(4) {
            if self.shell.status() == format!("More: {label}") {
                return self.pad(pad, "A");
            }
            self.pad(pad, step);
        }
        panic!("the menu has no {label:?}");
    }
}
