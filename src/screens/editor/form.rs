//! The page around the Level and Share forms: labels, help and keys.

use crate::render::Rect;
use crate::screens::Context;
use crate::ui::widgets::{Answer, Control, Form, Hint, split_bottom};
use crate::ui::{Command, Event, Ui};

/// In characters.
pub const TEXT_LIMIT: usize = 200;

/// What a row sets, its label and its help.
pub type Field<Id> = (Id, &'static str, &'static str);

/// The fields that a form has just now, and the control of each.
pub struct Rows<Id> {
    fields: Vec<Field<Id>>,
    controls: Vec<Control>,
}

impl<Id: Copy> Rows<Id> {
    /// Leaves out each field that `control` has none for.
    pub fn of(fields: &[Field<Id>], control: impl Fn(Id) -> Option<Control>) -> Self {
        let (fields, controls) = fields.iter().filter_map(|&it| Some((it, control(it.0)?))).unzip();
        Self { fields, controls }
    }

    pub fn handle(&self, form: &mut Form, event: Event, ctx: &mut Context) -> Option<(Id, Answer)> {
        let (row, answer) = form.handle(&self.controls, event, ctx)?;
        ctx.play("click");
        Some((self.fields.get(row)?.0, answer))
    }

    /// Paints a whole page, and gives the room that is left beside the rows.
    pub fn draw(&self, form: &mut Form, ui: &mut Ui, heading: &str) -> Rect {
        form.list.set_len(self.controls.len());
        let enter = |label| Hint::new(Command::Confirm, label).keys_only();
        let hints = match self.controls[form.selected()] {
            _ if form.is_typing() => Form::typing_hints(),
            Control::Text(_) => vec![enter("Type"), Hint::back()],
            Control::Number(..) => vec![Hint::sideways("Change"), enter("Type"), Hint::back()],
            Control::Choice(_) | Control::Switch(_) => vec![Hint::sideways("Change"), Hint::back()],
            Control::Button(_) => vec![enter("Choose"), Hint::back()],
        };
        let content = ui.page(heading, &hints);
        let (panel, beside) = match ui.is_narrow() {
            true => content.split_top(content.h * 7 / 10),
            false => content.split_left(470),
        };
        ui.panel(panel);
        let (list, help) = split_bottom(panel.inset(10, 8), 58);
        ui.wrapped(help.inset(14, 0), self.fields[form.selected()].2, ui.small());
        form.draw(ui, list, 42, &self.controls, |ui, index, row| {
            let label = self.fields[index].1;
            ui.text(row, label, ui.strong());
            row.split_left(ui.width(label, ui.strong()) + 16).1
        });
        if ui.is_narrow() { beside.split_top(10).1 } else { beside.split_left(16).1 }
    }
}
