//! The toolkit that screens are made with: input, widgets and sound. It knows no screen.

pub mod bindings;
pub mod clipboard;
pub mod clock;
mod device;
pub mod input;
pub mod sound;
pub mod toasts;
pub mod touch;
pub mod widgets;

pub use bindings::{Action, Bindings};
pub use device::Device;
pub use input::{ClickTarget, Event, Key, Point};
#[cfg(any(test, target_family = "wasm"))]
pub use touch::TouchPhase;
pub use widgets::Ui;
#[cfg(not(target_family = "wasm"))]
pub use {clipboard::SystemClipboard, sound::speakers};
