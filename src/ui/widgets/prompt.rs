//! A modal dialog that asks for a yes or a no, and may have a text field.

use super::{Emphasis, TextField, Ui, columns, split_bottom};
use crate::text::capitalized;
use crate::ui::{ActiveCommands, ClickTarget, Command, Event};

pub struct Prompt {
    heading: String,
    detail: String,
    /// The label of the button that confirms.
    action: &'static str,
    field: Option<TextField>,
    was_refused: bool,
}

impl Prompt {
    pub fn new(heading: &str, detail: &str, action: &'static str) -> Self {
        Self {
            heading: heading.into(),
            detail: detail.into(),
            action,
            field: None,
            was_refused: false,
        }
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

    /// Returns the text in its field, or `None` if it has no field.
    pub fn text(&self) -> Option<&str> {
        self.field.as_ref().map(TextField::text)
    }

    /// Replaces the detail with the reason why the answer was not accepted.
    pub fn refuse(&mut self, reason: &str) {
        self.detail = capitalized(reason) + ".";
        self.was_refused = true;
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
        let detail_height = ui.paragraph_size(&self.detail, style, room, 9).1 + 22;
        let field_height = if self.field.is_some() { 52 } else { 0 };
        let button_height = ui.tappable(48);
        let inside = ui.dialogue(WIDTH, 48 + 46 + field_height + detail_height + button_height);
        let (rest, buttons) = split_bottom(inside, button_height);
        let (top, rest) = rest.split_top(46);
        ui.text(top.offset(0, -6), &self.heading, ui.fitted(&self.heading, ui.heading(), top.w));
        let (line, rest) = rest.split_top(field_height);
        if let Some(field) = &self.field {
            field.draw(ui, line.offset(0, -6));
        }
        ui.paragraph(rest, &self.detail, style);
        let choices = [
            ("Cancel", Command::Back, Emphasis::Plain),
            (self.action, Command::Confirm, Emphasis::Primary),
        ];
        for (rect, (label, command, emphasis)) in columns(buttons, 2, 12).zip(choices) {
            ui.button(rect, label, ClickTarget::Command(command), emphasis);
            // With a field, the pad's buttons work the keyboard on screen instead.
            if ui.shows_pad() && self.field.is_none() {
                ui.key_caps(rect.inset(10, 0), &[command]);
            }
        }
    }
}
