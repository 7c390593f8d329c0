//! A gamepad as a front end reports it: its buttons, its sticks, and what is printed on them.

use crate::engine::Dir;

/// Tells gamepads apart. Where it can, a front end gives a pad that comes back the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(pub u64);

/// What a front end sends when a gamepad appears, changes or goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadReport {
    pub id: PadId,
    /// It is `None` once the pad has been unplugged.
    pub state: Option<PadState>,
}

/// The face buttons are named by their places, since makers disagree on the letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    /// The d-pad. The left stick gives these presses too.
    Dpad(Dir),
    RightStick(Dir),
}

impl PadButton {
    /// The buttons that are not directions.
    pub const PLAIN: [Self; 10] = [
        Self::South,
        Self::East,
        Self::West,
        Self::North,
        Self::LeftBumper,
        Self::RightBumper,
        Self::LeftTrigger,
        Self::RightTrigger,
        Self::Select,
        Self::Start,
    ];

    /// Returns its bit in [`PadState::buttons`].
    fn bit(self) -> u16 {
        match self {
            Self::South => 1 << 0,
            Self::East => 1 << 1,
            Self::West => 1 << 2,
            Self::North => 1 << 3,
            Self::LeftBumper => 1 << 4,
            Self::RightBumper => 1 << 5,
            Self::LeftTrigger => 1 << 6,
            Self::RightTrigger => 1 << 7,
            Self::Select => 1 << 8,
            Self::Start => 1 << 9,
            Self::Dpad(Dir::Up) => 1 << 12,
            Self::Dpad(Dir::Down) => 1 << 13,
            Self::Dpad(Dir::Left) => 1 << 14,
            Self::Dpad(Dir::Right) => 1 << 15,
            Self::RightStick(_) => 0,
        }
    }

    /// Returns its name on a pad of this kind.
    pub fn label(self, kind: PadKind) -> &'static str {
        let [generic, xbox, playstation, nintendo] = match self {
            Self::South => ["A", "A", "Cross", "B"],
            Self::East => ["B", "B", "Circle", "A"],
            Self::West => ["X", "X", "Square", "Y"],
            Self::North => ["Y", "Y", "Triangle", "X"],
            Self::LeftBumper => ["LB", "LB", "L1", "L"],
            Self::RightBumper => ["RB", "RB", "R1", "R"],
            Self::LeftTrigger => ["LT", "LT", "L2", "ZL"],
            Self::RightTrigger => ["RT", "RT", "R2", "ZR"],
            Self::Select => ["Select", "View", "Share", "-"],
            Self::Start => ["Start", "Menu", "Options", "+"],
            Self::Dpad(_) => ["D-pad"; 4],
            Self::RightStick(Dir::Up) => ["R↑"; 4],
            Self::RightStick(Dir::Down) => ["R↓"; 4],
            Self::RightStick(Dir::Left) => ["R←"; 4],
            Self::RightStick(Dir::Right) => ["R→"; 4],
        };
        match kind {
            PadKind::Generic => generic,
            PadKind::Xbox => xbox,
            PadKind::PlayStation => playstation,
            PadKind::Nintendo => nintendo,
        }
    }
}

/// Decides what hints call the buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadKind {
    #[default]
    Generic,
    Xbox,
    PlayStation,
    Nintendo,
}

impl PadKind {
    /// Recognises a pad by its name or by its maker's USB number, in any of the forms in which
    /// browsers write them.
    pub fn from_description(description: &str) -> Self {
        let description = description.to_lowercase();
        let has_word = |words: &[&str]| {
            description.split(|c: char| !c.is_alphanumeric()).any(|word| words.contains(&word))
        };
        if has_word(&["045e", "45e", "xbox", "xinput"]) {
            Self::Xbox
        } else if has_word(&["054c", "54c", "dualshock", "dualsense", "playstation"]) {
            Self::PlayStation
        } else if has_word(&["057e", "57e", "nintendo"]) {
            Self::Nintendo
        } else {
            Self::Generic
        }
    }
}

/// How far a stick is pushed to the right and down, each from -100 to 100.
pub type Stick = [i8; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PadState {
    pub kind: PadKind,
    /// A bit for each button that is down, numbered as in the Gamepad API's standard layout.
    pub buttons: u16,
    pub left_stick: Stick,
    pub right_stick: Stick,
}

impl PadState {
    /// Returns the same pad with nothing pressed.
    pub fn released(self) -> Self {
        Self { kind: self.kind, ..Self::default() }
    }

    pub fn is_down(&self, button: PadButton) -> bool {
        self.buttons & button.bit() != 0
    }

    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    pub fn set(&mut self, button: PadButton, is_down: bool) {
        if is_down {
            self.buttons |= button.bit();
        } else {
            self.buttons &= !button.bit();
        }
    }

    /// Returns the d-pad as a stick or, if it is at rest, the left stick. Some pads report their
    /// d-pad as both, and that must be one press.
    pub(super) fn steering(&self) -> Stick {
        let push = |dir| if self.is_down(PadButton::Dpad(dir)) { 100 } else { 0 };
        let dpad = [push(Dir::Right) - push(Dir::Left), push(Dir::Down) - push(Dir::Up)];
        if dpad == [0, 0] { self.left_stick } else { dpad }
    }
}
