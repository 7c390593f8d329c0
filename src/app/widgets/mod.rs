//! The pieces that screens are drawn from. They scale with the window and answer the mouse.

mod controls;
mod layout;
mod list;
mod notices;
mod panels;
mod text_field;
mod ui;

pub use controls::{Emphasis, Hint};
pub use layout::{columns, split_bottom, split_right};
pub use list::{List, ListEvent};
pub use text_field::TextField;
pub use ui::{Spots, Ui};
