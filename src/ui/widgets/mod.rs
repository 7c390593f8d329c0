//! The widgets that screens are drawn with. They scale with the window, and can be clicked or
//! tapped.

mod controls;
mod details;
mod form;
mod hints;
mod layout;
mod list;
mod notices;
mod panels;
mod prompt;
mod text_field;
mod ui;

pub use controls::Emphasis;
pub use form::{Answer, Control, Form, cycle};
pub use hints::Hint;
pub use layout::{columns, grid, split_bottom, split_right};
pub use list::{List, ListEvent, SCROLL_BAR};
pub use prompt::Prompt;
pub use text_field::TextField;
pub use ui::Ui;
