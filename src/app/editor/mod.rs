//! The level editor.

use super::{Context, Edit, Screen};

pub fn open(_ctx: &mut Context, _start: Edit) -> Box<dyn Screen> {
    todo!()
}
