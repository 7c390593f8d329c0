//! Choosing a key for each action.

use super::{cycle, describe, sideways};
use crate::app::widgets::{Emphasis, Hint, columns, split_right};
use crate::app::{Action, Context, Event, Key, Screen, Spot, Transition, Ui};
use crate::engine::Dir;
use crate::render::Rect;

/// [`Action::all`] lists them in this order, the same number in each.
const COLUMNS: [&str; 3] = ["Player 1", "Player 2", "Game"];
const ROWS: usize = 5;
const ROW_HEIGHT: i32 = 54;
const RESET: Key = Key::Delete;

struct Keys {
    selected: usize,
    listening: bool,
}

pub fn open(_ctx: &mut Context) -> Box<dyn Screen> {
    Box::new(Keys { selected: 0, listening: false })
}

impl Keys {
    fn bind(&self, key: Key, ctx: &mut Context) {
        let mut bindings = ctx.bindings.clone();
        let swapped = bindings.bind(Action::all()[self.selected], key);
        ctx.change_preferences(|it| it.keys = bindings.changes());
        ctx.play("select");
        if let Some(other) = swapped {
            ctx.notify(format!("{} is now on {}", other.describe(), bindings.key(other)));
        }
    }

    fn step(&mut self, across: i8, down: i8, ctx: &mut Context) {
        let column = cycle(self.selected / ROWS, across, COLUMNS.len());
        self.selected = column * ROWS + cycle(self.selected % ROWS, down, ROWS);
        ctx.play("click");
    }

    fn draw_row(&self, ui: &mut Ui, row: Rect, index: usize, key: Key) {
        ui.spot(row, Spot::Row(index));
        if index == self.selected {
            ui.selection(row);
        }
        let row = row.inset(14, 0);
        if index == self.selected && self.listening {
            return ui.text(row, "Press a key…", ui.strong().colored(ui.theme.accent));
        }
        let label = match Action::all()[index] {
            Action::Player(_, input) => describe::label(input.name()),
            action => action.describe(),
        };
        let (words, cap) = split_right(row, ui.caps_width(&[key]));
        ui.text(words, &label, ui.body());
        ui.key_cap(cap, key);
    }
}

impl Screen for Keys {
    fn title(&self) -> String {
        "Keys".into()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if self.listening {
            match (event, event.pressed()) {
                (Event::Click(_) | Event::MouseDown(_), _) | (_, Some(Key::Escape)) => {}
                (_, Some(key)) => self.bind(key, ctx),
                _ => return Transition::Stay,
            }
            self.listening = false;
            return Transition::Stay;
        }
        // A key that was just bound may still be held, and must not go on to move or reset.
        match (event, event.pressed()) {
            (_, Some(Key::Escape)) => return Transition::Pop,
            (_, Some(Key::Enter)) => self.listening = true,
            (Event::Click(Spot::Row(index)), _) => (self.selected, self.listening) = (index, true),
            (Event::Hover(Spot::Row(index)), _) => self.selected = index,
            (_, Some(Key::Arrow(Dir::Up))) => self.step(0, -1, ctx),
            (_, Some(Key::Arrow(Dir::Down))) => self.step(0, 1, ctx),
            (_, Some(Key::Arrow(_))) => self.step(sideways(event).unwrap_or(0), 0, ctx),
            (_, Some(RESET)) => {
                ctx.change_preferences(|it| it.keys.clear());
                ctx.notify("The keys are back to their defaults");
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let hints = match self.listening {
            true => vec![Hint::new(Key::Escape, "Cancel")],
            false => vec![
                Hint::new(Key::Enter, "Change"),
                Hint::new(RESET, "Reset all"),
                Hint::new(Key::Escape, "Back"),
            ],
        };
        let content = ui.page("Keys", &hints).1;
        let height = ROW_HEIGHT * ROWS as i32 + 70;
        let (panels, below) = content.centered(content.w.min(1000), height + 100).split_top(height);
        for (column, panel) in columns(panels, COLUMNS.len(), 14).enumerate() {
            ui.panel(panel);
            let (top, mut rest) = panel.inset(10, 10).split_top(50);
            let ink = ui.theme.players.get(column).copied().unwrap_or(ui.theme.muted);
            ui.circle(top.split_left(42).0.center(), 7.0, ink);
            ui.text(top.split_left(38).1, COLUMNS[column], ui.strong());
            for index in column * ROWS..(column + 1) * ROWS {
                let row;
                (row, rest) = rest.split_top(ROW_HEIGHT);
                self.draw_row(ui, row, index, ctx.bindings.key(Action::all()[index]));
            }
        }
        let (note, button) = below.split_top(56);
        ui.text(note, "Playing alone, you have both players' keys.", ui.small().centered());
        if !self.listening {
            ui.button(
                button.centered(220, 44),
                "Reset all keys",
                Spot::Key(RESET),
                Emphasis::Plain,
            );
        }
    }

    fn captures_keys(&self) -> bool {
        self.listening
    }
}
