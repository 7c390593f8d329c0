//! The options screen. Each change is applied and saved at once.

use super::{NAME_LIMIT, enter};
use crate::render::{Rect, SnakeColor, Theme};
use crate::screens::{Context, Route, Screen, Transition};
use crate::store::Pace;
use crate::text;
use crate::ui::widgets::{Answer, Control, Form, Hint, cycle, split_right};
use crate::ui::{ActiveCommands, Command, Event, Ui};

#[derive(Clone, Copy)]
enum Row {
    Name,
    Pace,
    Theme,
    Sound,
    Volume,
    MusicVolume,
    ReducedMotion,
    SnakeColor,
    Keys,
    Backup,
}

const ROWS: [(Row, &str, &str); 10] = [
    (Row::Name, "Name", "What replays and the hall of fame call you"),
    (Row::Pace, "Pace", "Each pace has its own hall of fame"),
    (Row::Theme, "Theme", "Night or day"),
    (Row::Sound, "Sound", "Effects and music"),
    (Row::Volume, "Effects volume", "Bites, bumps and fanfares"),
    (Row::MusicVolume, "Music volume", "For games that have music"),
    (Row::ReducedMotion, "Reduced motion", "No gliding, no effects, a still title"),
    (Row::SnakeColor, "Snake colour", "For player 1. It changes only the look"),
    (Row::Keys, "Keys", "Choose your own, for every player"),
    (Row::Backup, "Save a backup", "All that you made and earned, as one zip"),
];
const ROW_HEIGHT: i32 = 72;
/// The step of both volumes, in percent. It is also the minimum for effects, since the sound has its
/// own switch.
const VOLUME_STEP: u8 = 10;

struct Options {
    form: Form,
}

pub fn open() -> Box<dyn Screen> {
    Box::new(Options { form: Form::new(NAME_LIMIT) })
}

fn controls(ctx: &Context) -> [Control; ROWS.len()] {
    let chosen = &ctx.preferences;
    ROWS.map(|(row, ..)| match row {
        Row::Name => Control::Text(chosen.player.clone()),
        Row::Pace => Control::Choice(text::label(chosen.pace.name())),
        Row::Theme => Control::Choice(text::label(ctx.theme().name)),
        Row::Sound => Control::Switch(chosen.sound),
        Row::Volume => Control::Choice(format!("{}%", chosen.volume)),
        Row::MusicVolume if chosen.music_volume() == 0 => Control::Choice("Off".into()),
        Row::MusicVolume => Control::Choice(format!("{}%", chosen.music_volume())),
        Row::ReducedMotion => Control::Switch(chosen.reduced_motion),
        Row::SnakeColor => Control::Choice(text::label(
            ctx.theme().chosen_color.map_or("default", SnakeColor::name),
        )),
        Row::Keys | Row::Backup => Control::Button(String::new()),
    })
}

fn change(row: Row, answer: Answer, ctx: &mut Context) -> Transition {
    let now = &ctx.preferences;
    match (row, answer) {
        (Row::Name, Answer::Typed(name)) if !name.is_empty() => {
            ctx.change_preferences(|it| it.player = name.clone());
        }
        (Row::Pace, Answer::Step(step)) => {
            let pace = Pace::ALL[cycle(now.pace as usize, step, Pace::ALL.len())];
            ctx.change_preferences(|it| it.pace = pace);
        }
        (Row::Theme, Answer::Step(step)) => {
            let now =
                Theme::ALL.iter().position(|&theme| theme.name == ctx.theme().name).unwrap_or(0);
            let theme = Theme::ALL[cycle(now, step, Theme::ALL.len())];
            ctx.change_preferences(|it| it.theme = theme.name.into());
        }
        (Row::Sound, _) => {
            let on = !now.sound;
            ctx.change_preferences(|it| it.sound = on);
        }
        (Row::Volume, Answer::Step(step)) => {
            let volume = now.volume.saturating_add_signed(step * VOLUME_STEP as i8);
            let volume = volume.clamp(VOLUME_STEP, 100);
            // Switch the sound on too, or the change would seem to do nothing.
            ctx.change_preferences(|it| {
                it.music_volume = Some(it.music_volume());
                it.volume = volume;
                it.sound = true;
            });
        }
        (Row::MusicVolume, Answer::Step(step)) => {
            let volume = now.music_volume().saturating_add_signed(step * VOLUME_STEP as i8);
            ctx.change_preferences(|it| {
                it.music_volume = Some(volume.min(100));
                it.sound |= volume > 0;
            });
            ctx.play_music_sample();
            return Transition::Stay;
        }
        (Row::ReducedMotion, _) => {
            let on = !now.reduced_motion;
            ctx.change_preferences(|it| it.reduced_motion = on);
        }
        (Row::SnakeColor, Answer::Step(step)) => {
            let colors = Vec::from_iter([None].into_iter().chain(SnakeColor::ALL.map(Some)));
            let now = colors.iter().position(|&it| it == ctx.theme().chosen_color).unwrap_or(0);
            let color = colors[cycle(now, step, colors.len())];
            ctx.change_preferences(|it| it.snake_color = color.map(|color| color.name().into()));
        }
        (Row::Keys, _) => return enter(ctx, Route::Keys),
        (Row::Backup, _) => return enter(ctx, Route::SaveBackup),
        _ => return Transition::Stay,
    }
    ctx.play("select");
    Transition::Stay
}

/// Draws a short snake in the chosen colour, at the right of `room`.
fn draw_sample(ui: &mut Ui, room: Rect) {
    let middle = split_right(room, 24).1.center();
    ui.stroke(middle, &[(-14.0, 0.0), (4.0, 0.0)], 13.0, ui.theme.player(1));
    ui.circle((middle.0 + 6.0, middle.1), 9.0, ui.theme.player(1));
}

impl Screen for Options {
    fn title(&self) -> String {
        "Options".into()
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        self.form.commands()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if event.pressed() == Some(Command::Back) {
            return Transition::Pop;
        }
        let answered = self.form.handle(&controls(ctx), event, ctx);
        answered.map_or(Transition::Stay, |(row, answer)| change(ROWS[row].0, answer, ctx))
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let hints = if self.form.is_typing() {
            Form::typing_hints()
        } else {
            vec![Hint::up_and_down(), Hint::sideways("Change"), Hint::back()]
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
            // Keep the name field above a phone's keyboard.
            panel.y = content.y;
        }
        ui.panel(panel);
        self.form.draw(ui, panel.inset(12, 12), row_height, &controls(ctx), |ui, index, row| {
            let (kind, label, help) = ROWS[index];
            let width = if matches!(kind, Row::Name) { 240 } else { 170 };
            if ui.is_narrow() {
                let (top, below) = row.centered(row.w, 66).split_top(42);
                ui.text(top, label, ui.strong());
                ui.text(below, help, ui.small());
                let (words, control) = split_right(top, width);
                if matches!(kind, Row::SnakeColor) {
                    draw_sample(ui, words);
                }
                return control;
            }
            let (words, control) = split_right(row.inset(6, 0), width);
            ui.two_lines(words, label, Ok(help));
            if matches!(kind, Row::SnakeColor) {
                draw_sample(ui, words);
            }
            control
        });
    }

    /// Saves a name that is still being typed.
    fn leave(&mut self, ctx: &mut Context) {
        if self.form.is_typing() {
            _ = self.handle(Event::press(Command::FinishTyping), ctx);
        }
    }
}
