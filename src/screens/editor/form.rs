//! What the Level and Share forms have in common: the layout of their labels, help and hints.

use crate::render::Rect;
use crate::screens::Context;
use crate::ui::widgets::{Answer, Control, Form, Hint, split_bottom};
use crate::ui::{Command, Event, Ui};

/// The maximum length of a text field, in characters.
pub const TEXT_LIMIT: usize = 200;

/// A form's row: its id, its label and its help text.
pub type Field<Id> = (Id, &'static str, &'static str);

/// The fields that a form currently shows, with their controls.
pub struct Rows<Id> {
    fields: Vec<Field<Id>>,
    controls: Vec<Control>,
}

impl<Id: Copy> Rows<Id> {
    /// Builds the rows, and leaves out each field for which `control` returns `None`.
    pub fn of(fields: &[Field<Id>], control: impl Fn(Id) -> Option<Control>) -> Self {
        let (fields, controls) = fields.iter().filter_map(|&it| Some((it, control(it.0)?))).unzip();
        Self { fields, controls }
    }

    pub fn handle(&self, form: &mut Form, event: Event, ctx: &mut Context) -> Option<(Id, Answer)> {
        let (row, answer) = form.handle(&self.controls, event, ctx)?;
        ctx.play("click");
        Some((self.fields.get(row)?.0, answer))
    }

    /// Draws the form over the whole screen, and returns the space that is left beside the rows.
    /// `own_hints` are shown with those of the selected row.
    pub fn draw(&self, form: &mut Form, ui: &mut Ui, heading: &str, own_hints: &[Hint]) -> Rect {
        form.list.set_len(self.controls.len());
        let enter = |label| Hint::new(Command::Confirm, label).keys_only();
        let mut hints = match self.controls[form.selected()] {
            _ if form.is_typing() => Form::typing_hints(),
            Control::Text(_) => vec![enter("Type"), Hint::back()],
            Control::Number(..) => vec![Hint::sideways("Change"), enter("Type"), Hint::back()],
            Control::Choice(_) | Control::Switch(_) => vec![Hint::sideways("Change"), Hint::back()],
            Control::Button(_) => vec![enter("Choose"), Hint::back()],
        };
        if !form.is_typing() {
            let before_back = hints.len() - 1;
            hints.splice(before_back..before_back, own_hints.iter().cloned());
        }
        let content = ui.page(heading, &hints);
        let (panel, beside) = if ui.is_narrow() {
            content.split_top(content.h * 7 / 10)
        } else {
            content.split_left(470)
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
