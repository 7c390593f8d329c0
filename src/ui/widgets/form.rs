//! A form: a list of settings, each with a control. The screen owns the values.

use super::{Hint, List, ListEvent, TextField, Ui, split_right};
use crate::render::Rect;
use crate::ui::sound::PlaySound;
use crate::ui::{ActiveCommands, ClickTarget, Command, Event};

const WIDEST_STEPPER: i32 = 220;

pub enum Control {
    Text(String),
    Choice(String),
    /// A value that can be stepped or typed. It has the text to show, and the text that typing
    /// starts from.
    Number(String, String),
    Switch(bool),
    /// A button, with a remark to show beside its arrow.
    Button(String),
}

pub enum Answer {
    /// -1 asks for the previous value. 1 asks for the next, or presses a button or a switch.
    Step(i8),
    Typed(String),
}

pub struct Form {
    pub list: List,
    typing: Option<TextField>,
    /// The most characters that can be typed into a row.
    pub text_limit: usize,
}

/// Returns the index that is `step` places from `index`, wrapping around at the ends.
pub fn cycle(index: usize, step: i8, count: usize) -> usize {
    (index as isize + isize::from(step)).rem_euclid(count.max(1) as isize) as usize
}

impl Form {
    pub fn new(text_limit: usize) -> Self {
        Self { list: List::new(0), typing: None, text_limit }
    }

    pub fn selected(&self) -> usize {
        self.list.selected()
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn commands(&self) -> ActiveCommands {
        if self.is_typing() {
            return ActiveCommands::text_field()
                .with([Command::FinishTyping, Command::CancelTyping]);
        }
        ActiveCommands::menu()
    }

    pub fn typing_hints() -> Vec<Hint> {
        vec![Hint::new(Command::FinishTyping, "Done"), Hint::new(Command::CancelTyping, "Cancel")]
    }

    /// Returns the index of the row that the event changed, and how. Text that was left as it was
    /// is no change.
    pub fn handle(
        &mut self,
        controls: &[Control],
        event: Event,
        sound: &mut dyn PlaySound,
    ) -> Option<(usize, Answer)> {
        self.list.set_len(controls.len());
        if self.is_typing() {
            return self.handle_typing(event).map(|text| (self.selected(), Answer::Typed(text)));
        }
        if let Event::Click(ClickTarget::Adjust(row, step)) = event {
            self.list.select(row);
            return (row < controls.len()).then_some((row, Answer::Step(step)));
        }
        let is_chosen = self.list.handle_as_menu(event, sound) == Some(ListEvent::Chosen);
        let step = match controls.get(self.selected())? {
            Control::Text(text) | Control::Number(_, text) if is_chosen => {
                self.typing = Some(TextField::new(text, self.text_limit));
                None
            }
            _ if is_chosen => Some(1),
            Control::Text(_) | Control::Button(_) => None,
            Control::Number(..) => event.sideways(),
            // Repeats are ignored, since a held key would flicker through the few values.
            Control::Choice(_) | Control::Switch(_) => event.pressed().and(event.sideways()),
        };
        Some((self.selected(), Answer::Step(step?)))
    }

    /// Returns the text when the typing ends, if it was changed.
    fn handle_typing(&mut self, event: Event) -> Option<String> {
        if self.typing.as_mut()?.handle(event) {
            return None;
        }
        match (event, event.pressed()) {
            (_, Some(Command::CancelTyping)) => self.typing = None,
            (Event::Click(_) | Event::PointerDown(_), _) | (_, Some(Command::FinishTyping)) => {
                // The text may be a rounded number, which must not replace the value unless edited.
                let field = self.typing.take().filter(TextField::is_edited)?;
                return Some(field.text().into());
            }
            _ => {}
        }
        None
    }

    /// Draws the form. `draw_label` gets each visible row's index and area, and returns the area
    /// for the row's control.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        row_height: i32,
        controls: &[Control],
        mut draw_label: impl FnMut(&mut Ui, usize, Rect) -> Rect,
    ) {
        self.list.set_len(controls.len());
        let selected = self.selected();
        self.list.draw(ui, rect, row_height, |ui, index, row| {
            let room = draw_label(ui, index, row);
            match &self.typing {
                Some(field) if index == selected => field.draw(ui, room),
                _ => controls[index].draw(ui, room, index),
            }
        });
    }
}

impl Control {
    fn draw(&self, ui: &mut Ui, room: Rect, row: usize) {
        match self {
            Self::Text(text) if text.is_empty() => ui.text(room, "None", ui.small().right()),
            Self::Text(text) => ui.text(room, text, ui.body().right()),
            Self::Choice(text) | Self::Number(text, _) => {
                ui.stepper(split_right(room, room.w.min(WIDEST_STEPPER)).1, text, row)
            }
            Self::Switch(on) => ui.switch(room, *on, ClickTarget::Adjust(row, 1)),
            Self::Button(remark) => {
                let (words, arrow) = split_right(room, 32);
                ui.text(words, remark, ui.small().right());
                ui.chevron(arrow, 1, ui.theme.accent);
            }
        }
    }
}
