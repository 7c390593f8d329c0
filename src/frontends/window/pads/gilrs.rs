//! Reads gamepads on Windows and macOS, through gilrs.

use crate::engine::Dir;
use crate::ui::input::{PadButton, PadId, PadKind, PadReport, PadState};
use gilrs::{Axis, Button, Gamepad, GamepadId, Gilrs, GilrsBuilder};

const BUTTONS: [(Button, PadButton); 14] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftBumper),
    (Button::RightTrigger, PadButton::RightBumper),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
    (Button::DPadUp, PadButton::Dpad(Dir::Up)),
    (Button::DPadDown, PadButton::Dpad(Dir::Down)),
    (Button::DPadLeft, PadButton::Dpad(Dir::Left)),
    (Button::DPadRight, PadButton::Dpad(Dir::Right)),
];

/// It holds `None` if the system's gamepad service is missing.
pub struct PadReader(Option<Gilrs>);

impl PadReader {
    pub fn start() -> Self {
        // Force feedback would keep a thread busy.
        Self(GilrsBuilder::new().with_force_feedback(false).build().ok())
    }

    pub fn poll(&mut self) -> Vec<PadReport> {
        let Some(gilrs) = &mut self.0 else { return Vec::new() };
        let mut reports = Vec::new();
        // There is a report for each event, so that a tap between two polls is not lost.
        while let Some(event) = gilrs.next_event() {
            let state = gilrs.connected_gamepad(event.id).map(state_of);
            reports.push(PadReport { id: pad_id(event.id), state });
        }
        reports
    }
}

fn pad_id(id: GamepadId) -> PadId {
    PadId(usize::from(id) as u64)
}

fn state_of(pad: Gamepad) -> PadState {
    // In gilrs, up is positive.
    let stick = |x, y| [pad.value(x), -pad.value(y)].map(|push| (push * 100.0) as i8);
    let description = format!("{:04x} {}", pad.vendor_id().unwrap_or(0), pad.name());
    let mut state = PadState {
        kind: PadKind::from_description(&description),
        buttons: 0,
        left_stick: stick(Axis::LeftStickX, Axis::LeftStickY),
        right_stick: stick(Axis::RightStickX, Axis::RightStickY),
    };
    for (theirs, ours) in BUTTONS {
        state.set(ours, pad.is_pressed(theirs));
    }
    state
}
