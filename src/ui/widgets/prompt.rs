//! A question that covers a screen until it is answered.

use super::{Emphasis, TextField, Ui, columns, split_bottom};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event};

pub struct Prompt {
    heading: String,
    detail: String,
    /// The label of the button that says yes.
    action: &'static str,
    field: Option<TextField>,
    was_refused: bool,
}

impl Prompt {
    pub fn new(heading: &str, detail: &str, action: &'static str) -> Self {
        let (heading, detail) = (heading.into(), detail.into());
        Self { heading, detail, action, field: None, was_refused: false }
    }

    pub fn with_field(self, text: &str, limit: usize) -> Self {
        Self { field: Some(TextField::new(text, limit)), ..self }
    }

    pub fn heading(&self) -> &str {
        &self.heading
    }

    pub fn status(&self) -> String {
        format!("{} - {}", self.heading, self.detail)
    }

    /// `None` if it has no field.
    pub fn text(&self) -> Option<&str> {
        self.field.as_ref().map(TextField::text)
    }

    /// Says why the answer will not do.
    pub fn refuse(&mut self, reason: &str) {
        let (first, rest) = reason.split_at(reason.ceil_char_boundary(1));
        (self.detail, self.was_refused) = (format!("{}{rest}.", first.to_uppercase()), true);
    }

    pub fn commands(&self) -> ActiveCommands {
        let typing = if self.field.is_some() {
            ActiveCommands::text_field()
        } else {
            ActiveCommands::default()
        };
        typing.with([Command::Confirm, Command::Back])
    }

    /// Returns `Some(true)` if the event confirms, and `Some(false)` if it cancels.
    pub fn handle(&mut self, event: Event) -> Option<bool> {
        if let Some(field) = &mut self.field {
            field.handle(event);
        }
        match event.pressed()? {
            Command::Confirm => Some(true),
            Command::Back => Some(false),
            _ => None,
        }
    }

    pub fn draw(&self, ui: &mut Ui) {
        const WIDTH: i32 = 540;
        let style =
            ui.small().colored(if self.was_refused { ui.theme.danger } else { ui.theme.text });
        let room = WIDTH.min(ui.bounds().w) - 56;
        let detail = ui.paragraph_size(&self.detail, style, room, 9).1 + 22;
        let (field, buttons) = (if self.field.is_some() { 52 } else { 0 }, ui.tappable(48));
        let inside = ui.dialogue(WIDTH, 48 + 46 + field + detail + buttons);
        let (rest, buttons) = split_bottom(inside, buttons);
        let (top, rest) = rest.split_top(46);
        ui.text(top.offset(0, -6), &self.heading, ui.fitted(&self.heading, ui.heading(), top.w));
        let (line, rest) = rest.split_top(field);
        self.field.iter().for_each(|field| field.draw(ui, line.offset(0, -6)));
        ui.paragraph(rest, &self.detail, style);
        let choices = [
            ("Cancel", Command::Back, Emphasis::Plain),
            (self.action, Command::Confirm, Emphasis::Primary),
        ];
        for (rect, (label, command, emphasis)) in columns(buttons, 2, 12).zip(choices) {
            ui.button(rect, label, ClickTarget::Command(command), emphasis);
        }
    }
}
