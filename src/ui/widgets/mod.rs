//! The widgets that screens are drawn with. They scale with the window, and can be clicked or
//! tapped.

mod command_menu;
mod controls;
mod details;
mod form;
mod hints;
mod layout;
mod list;
mod notices;
mod pad_caps;
mod pad_keyboard;
mod panels;
mod prompt;
mod text_field;
mod ui;

pub use command_menu::{CommandMenu, MenuOutcome};
pub use controls::Emphasis;
pub use form::{Answer, Control, Form, cycle};
pub use hints::Hint;
pub use layout::{columns, grid, split_bottom, split_right, step_in_grid};
pub use list::{List, ListEvent, SCROLL_BAR};
pub use pad_keyboard::PadKeyboard;
pub use prompt::Prompt;
pub use text_field::TextField;
pub use ui::Ui;
