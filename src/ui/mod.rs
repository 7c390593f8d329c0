//! The toolkit that screens are made with: input, widgets and sound. It knows no screen.

pub mod clipboard;
pub mod clock;
mod device;
pub mod input;
pub mod sound;
pub mod toasts;
pub mod widgets;

pub use device::Device;
pub use input::{ActiveCommands, ClickTarget, Command, Event, Point};
pub use widgets::Ui;
#[cfg(not(target_family = "wasm"))]
pub use {clipboard::SystemClipboard, sound::speakers};
