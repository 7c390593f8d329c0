//! Turns what people do on their devices into named commands. Only this module knows devices.
//!
//! 1. A front end reports a [`DeviceEvent`], such as a key press, a click or a touch.
//! 2. The screen lists the [`Command`]s that it takes just now, as its [`ActiveCommands`].
//! 3. The [`InputMapper`] picks the command. It looks a key up in the [`Keymap`], and a click or a
//!    tap in the [`HitMap`] of the last frame.
//! 4. The screen receives an [`Event`].
//!
//! A gamepad is reported as a [`PadReport`] instead. [`Pads`] turns that into presses, which are
//! looked up in the `Keymap` too.
//!
//! Hints and buttons carry a command, and ask the same `Keymap` which key to show for it.

mod bindings;
mod command;
mod event;
mod key;
mod keymap;
pub mod layout;
mod mapper;
mod pad;
mod pad_map;
mod pads;
mod saved_bindings;
#[cfg(test)]
mod tests;
mod touch;

pub use bindings::Bindings;
pub use command::{ActiveCommands, Command, SwipeSteering, TextCommand};
pub use event::{ClickTarget, Event, HitMap, Point};
pub use key::{Key, Keystroke};
pub use keymap::{Keymap, Trigger};
pub use layout::Layout;
pub use mapper::{DeviceEvent, InputMapper};
pub use pad::{PadButton, PadId, PadKind, PadReport, PadState};
pub use pad_map::PadInUse;
pub use pads::{PadSeats, Pads};
pub use touch::TouchPhase;
