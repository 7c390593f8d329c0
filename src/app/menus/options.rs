//! The options. Each change takes effect, and is saved, at once.

use super::preview::draw_two_lines;
use super::{NAME_LIMIT, SIDEWAYS, UP_AND_DOWN, back, cycle, enter, sideways};
use crate::app::widgets::{Hint, List, ListEvent, TextField, split_right};
use crate::app::{Context, Event, Key, Route, Screen, Spot, Transition, Ui, describe};
use crate::render::{Rect, Theme};
use crate::store::Pace;

#[derive(Clone, Copy)]
enum Row {
    Name,
    Pace,
    Theme,
    Sound,
    Volume,
    ReducedMotion,
    Keys,
}

const ROWS: [(Row, &str, &str); 7] = [
    (Row::Name, "Name", "What replays and the hall of fame call you"),
    (Row::Pace, "Pace", "Each pace has its own hall of fame"),
    (Row::Theme, "Theme", "Night or day"),
    (Row::Sound, "Sound", "Bites, bumps and fanfares"),
    (Row::Volume, "Volume", "How loud they are"),
    (Row::ReducedMotion, "Reduced motion", "No gliding, no effects, a still title"),
    (Row::Keys, "Keys", "Choose your own, for every player"),
];
const ROW_HEIGHT: i32 = 72;
/// In percent. Below the least, there is the switch.
const VOLUME_STEP: u8 = 10;

struct Options {
    list: List,
    naming: Option<TextField>,
}

pub fn open() -> Box<dyn Screen> {
    Box::new(Options { list: List::new(ROWS.len()), naming: None })
}

impl Options {
    fn change(&mut self, step: i8, ctx: &mut Context) -> Transition {
        match ROWS[self.list.selected()].0 {
            Row::Name => self.naming = Some(TextField::new(&ctx.preferences.player, NAME_LIMIT)),
            Row::Pace => {
                let pace = Pace::ALL[cycle(ctx.preferences.pace as usize, step, Pace::ALL.len())];
                ctx.change_preferences(|it| it.pace = pace);
            }
            Row::Theme => {
                let now = Theme::ALL.iter().position(|&theme| theme == ctx.theme()).unwrap_or(0);
                let theme = Theme::ALL[cycle(now, step, Theme::ALL.len())];
                ctx.change_preferences(|it| it.theme = theme.name.into());
            }
            Row::Sound => {
                let on = !ctx.preferences.sound;
                ctx.change_preferences(|it| it.sound = on);
            }
            Row::Volume => {
                let moved = ctx.preferences.volume.saturating_add_signed(step * VOLUME_STEP as i8);
                // A change that cannot be heard would seem to do nothing.
                let heard = (moved.clamp(VOLUME_STEP, 100), true);
                ctx.change_preferences(|it| (it.volume, it.sound) = heard);
            }
            Row::ReducedMotion => {
                let on = !ctx.preferences.reduced_motion;
                ctx.change_preferences(|it| it.reduced_motion = on);
            }
            Row::Keys => return enter(ctx, Route::Keys),
        }
        ctx.play("select");
        Transition::Stay
    }

    fn save_name(&mut self, ctx: &mut Context) {
        if let Some(field) = self.naming.take().filter(|field| !field.text().is_empty()) {
            ctx.change_preferences(|it| it.player = field.text().into());
        }
    }
}

impl Screen for Options {
    fn title(&self) -> String {
        "Options".into()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Some(field) = &mut self.naming {
            match (event, event.pressed()) {
                (_, Some(Key::Escape)) => self.naming = None,
                (Event::Click(_), _) | (_, Some(Key::Enter)) => self.save_name(ctx),
                _ => field.handle(event),
            }
            return Transition::Stay;
        }
        match (event, event.pressed().and(sideways(event))) {
            _ if event.pressed() == Some(Key::Escape) => Transition::Pop,
            (_, Some(step)) => self.change(step, ctx),
            (Event::Click(Spot::Adjust(row, step)), _) => {
                self.list.select(row);
                self.change(step, ctx)
            }
            _ if self.list.handle_as_menu(event, ctx) == Some(ListEvent::Chosen) => {
                self.change(1, ctx)
            }
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let hints = match self.naming {
            Some(_) => vec![Hint::new(Key::Enter, "Save"), Hint::new(Key::Escape, "Cancel")],
            None => vec![
                Hint::several(&UP_AND_DOWN, "Choose").keys_only(),
                Hint::several(&SIDEWAYS, "Change").keys_only(),
                back(),
            ],
        };
        let content = ui.page("Options", &hints);
        let row_height = if ui.is_narrow() {
            ROW_HEIGHT + 16
        } else {
            ((content.h - 24) / ROWS.len() as i32).clamp(54, ROW_HEIGHT)
        };
        let height = row_height * ROWS.len() as i32 + 24;
        let mut panel = content.centered(content.w.min(760), content.h.min(height));
        if ui.is_narrow() {
            // The name stays above a phone's keyboard.
            panel.y = content.y;
        }
        ui.panel(panel);
        let chosen = &ctx.preferences;
        self.list.draw(ui, panel.inset(12, 12), row_height, |ui, index, row| {
            let (kind, label, help) = ROWS[index];
            let value = if ui.is_narrow() {
                let (top, below) = row.centered(row.w, 66).split_top(42);
                ui.text(top, label, ui.strong());
                ui.text(below, help, ui.small());
                split_right(top, 240).1
            } else {
                let (words, value) = split_right(row.inset(6, 0), 240);
                draw_two_lines(ui, words, label, Ok(help));
                value
            };
            let switch = Spot::Adjust(index, 1);
            match kind {
                Row::Name => match &self.naming {
                    Some(field) => field.draw(ui, value),
                    None => ui.text(value, &chosen.player, ui.body().right()),
                },
                Row::Pace => ui.stepper(narrow(value), &describe::label(chosen.pace.name()), index),
                Row::Theme => ui.stepper(narrow(value), &describe::label(ctx.theme().name), index),
                Row::Sound => ui.switch(value, chosen.sound, switch),
                Row::Volume => ui.stepper(narrow(value), &format!("{}%", chosen.volume), index),
                Row::ReducedMotion => ui.switch(value, chosen.reduced_motion, switch),
                Row::Keys => ui.chevron(split_right(value, 32).1, 1, ui.theme.accent),
            }
        });
    }

    fn wants_text(&self) -> bool {
        self.naming.is_some()
    }

    fn leave(&mut self, ctx: &mut Context) {
        self.save_name(ctx);
    }
}

fn narrow(rect: Rect) -> Rect {
    split_right(rect, 170).1
}
