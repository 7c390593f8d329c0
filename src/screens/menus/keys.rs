//! The screen for rebinding keys.

use crate::engine::{Dir, limits};
use crate::render::{Rect, Style};
use crate::screens::{Context, Screen, Transition};
use crate::text;
use crate::ui::input::{Bindings, Key};
use crate::ui::widgets::{Emphasis, Hint, List, ListEvent, columns, cycle, grid, split_right};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Ui};

/// There is a column for each player and then one for the game, in the order of
/// [`Bindings::commands`].
const COLUMNS: usize = limits::PLAYERS + 1;
/// The number of rows in a player's column. The game's column has fewer.
const ROWS: usize = Bindings::PER_PLAYER;
const ROW_HEIGHT: i32 = 54;

struct Keys {
    /// The list holds the selection. It is drawn only on screens that are too small for the table.
    list: List,
    is_table: bool,
    /// Whether the next key press will be bound to the selected command.
    listening: bool,
}

pub fn open() -> Box<dyn Screen> {
    Box::new(Keys { list: List::new(Bindings::commands().len()), is_table: true, listening: false })
}

impl Keys {
    fn bind(&self, key: Key, ctx: &mut Context) {
        let mut bindings = ctx.bindings.clone();
        let swapped = bindings.bind(Bindings::commands()[self.list.selected()], key);
        ctx.change_preferences(|it| it.keys = bindings.changes());
        ctx.play("select");
        if let Some(other) = swapped
            && let Some(its_key) = bindings.key(other)
        {
            ctx.notify(format!("{} is now on {}", Bindings::describe(other), its_key.label()));
        }
    }

    /// Moves the selection through the table, and wraps around at its edges.
    fn step(&mut self, across: i8, down: i8, ctx: &mut Context) {
        let column = cycle(self.list.selected() / ROWS, across, COLUMNS);
        let rows = ROWS.min(Bindings::commands().len() - column * ROWS);
        let row = (self.list.selected() % ROWS).min(rows - 1);
        self.list.select(column * ROWS + cycle(row, down, rows));
        ctx.play("click");
    }

    /// Draws a command's key in the middle of `cap`, and makes all of `cell` clickable.
    fn draw_key(&self, ui: &mut Ui, cell: Rect, cap: Rect, index: usize) {
        ui.clickable(cell, ClickTarget::Row(index));
        if index == self.list.selected() {
            ui.selection(cell);
        }
        if index == self.list.selected() && self.listening {
            return ui.text(cap, "?", ui.strong().colored(ui.theme.accent).centered());
        }
        let Some(key) = ui.keymap.usual_trigger(Bindings::commands()[index]) else { return };
        ui.key_cap(cap.centered(ui.cap_width(key), cap.h).offset(2, 0), key);
    }

    fn draw_list(&mut self, ui: &mut Ui, rect: Rect) {
        let selected = self.list.selected();
        self.list.draw(ui, rect, ROW_HEIGHT, |ui, index, row| {
            let command = Bindings::commands()[index];
            ui.text(row, &Bindings::describe(command), ui.body());
            if index == selected && self.listening {
                return ui.text(row, "Press a key", ui.strong().colored(ui.theme.accent).right());
            }
            let Some(key) = ui.keymap.usual_trigger(command) else { return };
            ui.key_cap(split_right(row, ui.cap_width(key)).1, key);
        });
    }

    fn draw_players(&self, ui: &mut Ui, panel: Rect) {
        ui.panel(panel);
        let (labels, table) = panel.inset(10, 10).split_left(96);
        for (player, column) in columns(table, limits::PLAYERS, 2).enumerate() {
            let top = column.split_top(40).0;
            let style = Style { size: 19.0, ..ui.strong() };
            ui.text(top, &format!("Player {}", player + 1), style.centered());
            ui.round(top.centered(56, 5).offset(0, 19), 2.5, ui.theme.players[player]);
            for (index, cell) in (player * ROWS..).zip(rows(column)) {
                self.draw_key(ui, cell, cell, index);
            }
        }
        for (command, row) in Bindings::commands().into_iter().zip(rows(labels)) {
            let label = text::label(Bindings::describe(command).trim_start_matches("Player 1 "));
            ui.text(row.split_left(12).1, &label, ui.body());
        }
    }

    fn draw_game(&self, ui: &mut Ui, panel: Rect) {
        ui.panel(panel);
        let column = panel.inset(10, 10);
        ui.text(column.split_top(40).0.inset(12, 0), "Game", Style { size: 19.0, ..ui.strong() });
        for (index, row) in (limits::PLAYERS * ROWS..Bindings::commands().len()).zip(rows(column)) {
            let command = Bindings::commands()[index];
            let width = ui.keymap.usual_trigger(command).map_or(0, |key| ui.cap_width(key));
            let (words, cap) = split_right(row.inset(12, 0), width);
            self.draw_key(ui, row, cap, index);
            ui.text(words, &Bindings::describe(command), ui.body());
        }
    }
}

fn advice(ctx: &Context) -> [&'static str; 2] {
    let together = if ctx.bindings.has_default_steering() {
        "Together, the keys furthest left steer the snake that starts furthest left, and so on."
    } else {
        "With steering keys of your own, each set steers the snake of its number."
    };
    [
        "Alone, you have the first two sets and the number pad. Extras are actions that mods name.",
        together,
    ]
}

/// Splits a column into its rows, below the heading.
fn rows(column: Rect) -> impl Iterator<Item = Rect> {
    grid(column.split_top(50).1, ROWS, 1, 0)
}

impl Screen for Keys {
    fn title(&self) -> String {
        "Keys".into()
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        if !self.listening {
            return ActiveCommands::menu().with([Command::Reset]);
        }
        let mut commands = ActiveCommands::new([Command::Back]).exclusive();
        commands.captures_keys = true;
        commands
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if self.listening {
            match (event, event.pressed()) {
                (Event::Click(_) | Event::PointerDown(_), _) | (_, Some(Command::Back)) => {}
                (Event::KeyCaptured(key), _) => self.bind(key, ctx),
                _ => return Transition::Stay,
            }
            self.listening = false;
            return Transition::Stay;
        }
        match (event, event.pressed()) {
            // A key that was just bound may still be held down, and must not move the selection.
            (Event::Command { repeat: true, .. }, _) => {}
            (_, Some(Command::Back)) => return Transition::Pop,
            (_, Some(Command::Move(Dir::Up))) if self.is_table => self.step(0, -1, ctx),
            (_, Some(Command::Move(Dir::Down))) if self.is_table => self.step(0, 1, ctx),
            (_, Some(Command::Move(Dir::Left))) => self.step(-1, 0, ctx),
            (_, Some(Command::Move(Dir::Right))) => self.step(1, 0, ctx),
            (_, Some(Command::Reset)) => {
                ctx.change_preferences(|it| it.keys.clear());
                ctx.notify("The keys are back to their defaults");
            }
            _ => self.listening = self.list.handle_as_menu(event, ctx) == Some(ListEvent::Chosen),
        }
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let hints = if self.listening {
            vec![Hint::new(Command::Back, "Cancel")]
        } else {
            vec![
                Hint::new(Command::Confirm, "Change").keys_only(),
                Hint::new(Command::Reset, "Reset all"),
                Hint::back(),
            ]
        };
        let content = ui.page("Keys", &hints);
        let row_height = ((content.h - 182) / ROWS as i32).min(ROW_HEIGHT);
        self.is_table = !ui.is_narrow() && row_height >= ui.tappable(30);
        if !self.is_table {
            return self.draw_list(ui, content);
        }
        let height = row_height * ROWS as i32 + 70;
        let (panels, below) = content.centered(content.w.min(1000), height + 112).split_top(height);
        let (players, game) = split_right(panels, panels.w * 30 / 100);
        self.draw_players(ui, split_right(players, 14).0);
        self.draw_game(ui, game);
        let (note, button) = below.split_top(68);
        if self.listening {
            let prompt = format!(
                "Press a key for “{}”",
                Bindings::describe(Bindings::commands()[self.list.selected()])
            );
            ui.text(note, &prompt, ui.strong().colored(ui.theme.accent).centered());
        } else {
            for (line, advice) in grid(note.inset(0, 11), 2, 1, 0).zip(advice(ctx)) {
                ui.text(line, advice, ui.small().centered());
            }
            let button = button.centered(220, 44);
            ui.button(
                button,
                "Reset all keys",
                ClickTarget::Command(Command::Reset),
                Emphasis::Plain,
            );
        }
    }
}
