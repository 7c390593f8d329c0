//! A list of things to set, each with its control.

use crate::app::menus::{SIDEWAYS, back, sideways};
use crate::app::widgets::{Hint, List, ListEvent, TextField, split_bottom, split_right};
use crate::app::{Context, Event, Key, Spot, Ui};
use crate::render::Rect;

/// In characters.
const TEXT_LIMIT: usize = 200;

pub struct Row<Id> {
    id: Id,
    label: &'static str,
    help: &'static str,
    control: Control,
}

impl<Id: Copy> Row<Id> {
    /// Those of a table of labels and help that `control` has one for.
    pub fn all(
        table: &[(Id, &'static str, &'static str)],
        control: impl Fn(Id) -> Option<Control>,
    ) -> Vec<Self> {
        let row = |&(id, label, help)| Some(Self { id, label, help, control: control(id)? });
        table.iter().filter_map(row).collect()
    }
}

pub enum Control {
    Text(String),
    Choice(String),
    /// It steps, and can be typed too: as it shows, and as the typing begins.
    Number(String, String),
    Switch(bool),
    /// With a remark.
    Button(String),
}

pub enum Answer {
    /// A press of a button or a switch is a step on.
    Step(i8),
    Typed(String),
}

pub struct Form {
    list: List,
    typing: Option<TextField>,
}

impl Form {
    pub fn new() -> Self {
        Self { list: List::new(0), typing: None }
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn handle<Id: Copy>(
        &mut self,
        rows: Vec<Row<Id>>,
        event: Event,
        ctx: &mut Context,
    ) -> Option<(Id, Answer)> {
        self.list.set_len(rows.len());
        if let Some(field) = &mut self.typing {
            match (event, event.pressed()) {
                (_, Some(Key::Escape)) => self.typing = None,
                (Event::Click(_) | Event::MouseDown(_), _) | (_, Some(Key::Enter)) => {
                    let (field, row) = (self.typing.take()?, &rows[self.list.selected()]);
                    return match &row.control {
                        Control::Text(old) | Control::Number(_, old) if old != field.text() => {
                            Some((row.id, Answer::Typed(field.text().into())))
                        }
                        _ => None,
                    };
                }
                _ => field.handle(event),
            }
            return None;
        }
        let mut step = sideways(event);
        if let Event::Click(Spot::Adjust(row, toward)) = event {
            self.list.select(row);
            step = Some(toward);
        }
        let is_chosen = self.list.handle_as_menu(event, ctx) == Some(ListEvent::Chosen);
        let step = match &rows.get(self.list.selected())?.control {
            Control::Text(text) | Control::Number(_, text) if is_chosen => {
                self.typing = Some(TextField::new(text, TEXT_LIMIT));
                None
            }
            _ if is_chosen => Some(1),
            Control::Text(_) | Control::Button(_) => None,
            _ => step,
        };
        Some((rows[self.list.selected()].id, Answer::Step(step?))).inspect(|_| ctx.play("click"))
    }

    /// Paints a whole page, and gives the room that is left beside the rows.
    pub fn draw<Id>(&mut self, ui: &mut Ui, heading: &str, rows: &[Row<Id>]) -> Rect {
        let hints = match self.typing {
            Some(_) => vec![Hint::new(Key::Enter, "Done"), Hint::new(Key::Escape, "Cancel")],
            None => vec![
                Hint::several(&SIDEWAYS, "Change").keys_only(),
                Hint::new(Key::Enter, "Type or choose").keys_only(),
                back(),
            ],
        };
        let content = ui.page(heading, &hints);
        let (panel, beside) = match ui.is_narrow() {
            true => content.split_top(content.h * 7 / 10),
            false => content.split_left(470),
        };
        ui.panel(panel);
        let (list, help) = split_bottom(panel.inset(10, 8), 58);
        self.list.set_len(rows.len());
        let selected = self.list.selected();
        ui.wrapped(help.inset(14, 0), rows[selected].help, ui.small());
        self.list.draw(ui, list, 42, |ui, index, row| {
            let Row { label, control, .. } = &rows[index];
            ui.text(row, label, ui.strong());
            let value = row.split_left(ui.width(label, ui.strong()) + 16).1;
            match (self.typing.as_ref().filter(|_| index == selected), control) {
                (Some(field), _) => field.draw(ui, value),
                (_, Control::Text(text)) if text.is_empty() => {
                    ui.text(value, "None", ui.small().right())
                }
                (_, Control::Text(text)) => ui.text(value, text, ui.body().right()),
                (_, Control::Choice(text) | Control::Number(text, _)) => {
                    ui.stepper(split_right(value, 220).1, text, index)
                }
                (_, Control::Switch(on)) => ui.switch(value, *on, Spot::Adjust(index, 1)),
                (_, Control::Button(remark)) => {
                    let (words, arrow) = split_right(value, 32);
                    ui.text(words, remark, ui.small().right());
                    ui.chevron(arrow, 1, ui.theme.accent);
                }
            }
        });
        if ui.is_narrow() { beside.split_top(10).1 } else { beside.split_left(16).1 }
    }
}
