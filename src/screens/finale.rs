//! The finale of the campaign or of a pack: a snake circles a full moon, above the medals won.

use super::catalogue::{PersonalBests, Series, series_of};
use super::stage::GameView;
use super::story::Story;
use super::{Context, Screen, Transition};
use crate::level::Medal;
use crate::render::{Face, Rect, Rgba, Style, sky};
use crate::store::LoadRequest;
use crate::text::{counted, printable};
use crate::ui::widgets::{Hint, grid, split_bottom};
use crate::ui::{ActiveCommands, Command, Event, Ui};
use std::path::Path;
use std::time::Duration;

/// How many seconds the moon takes to brighten.
const WAXING: f32 = 2.5;

struct FinaleScreen {
    name: String,
    /// The pack's own ending, which is shown in place of the moon.
    story: Option<Story>,
    requests: Vec<LoadRequest>,
    /// Whether each level is won, and its medal.
    levels: Vec<(bool, Option<Medal>)>,
    has_trials: bool,
    /// How long the animation has run, in seconds.
    age: f32,
    /// False with reduced motion, and while the window is in the background.
    is_animated: bool,
}

pub fn open(ctx: &mut Context, last_level: &Path) -> Box<dyn Screen> {
    let Series { name, info, levels: requests } =
        series_of(&ctx.store, last_level).unwrap_or_default();
    let story = info.map(|info| Story::ending(&info, &name));
    let is_animated = !ctx.preferences.reduced_motion;
    ctx.play("power");
    let mut screen = FinaleScreen {
        name: printable(&name),
        story,
        has_trials: requests.iter().any(|it| it.is_trial),
        requests,
        levels: Vec::new(),
        age: if is_animated { 0.0 } else { WAXING },
        is_animated,
    };
    screen.refresh(ctx);
    Box::new(screen)
}

impl FinaleScreen {
    /// Returns the heading, and a sentence on what is left to win.
    fn words(&self) -> (&'static str, String) {
        let unwon = self.levels.iter().filter(|it| !it.0).count() as u64;
        let short = self.levels.iter().filter(|it| it.1 != Some(Medal::Gold)).count() as u64;
        match (unwon, short) {
            (1.., _) => ("Journey’s end", format!("{} still to win.", counted(unwon, "level"))),
            _ if !self.has_trials => ("The moon is full", "Every level is won.".into()),
            (0, 0) => ("A golden moon", "Gold on every level. Nothing is left to prove.".into()),
            _ => (
                "The moon is full",
                format!("Every level is won. {} still to earn.", counted(short, "gold medal")),
            ),
        }
    }

    fn draw_moon(&self, ui: &mut Ui, room: Rect) {
        let theme = ui.theme;
        let (x, y) = room.center();
        let radius = (room.h as f32 * 0.36).min(room.w as f32 * 0.24);
        let light = if theme.is_dark { Rgba::hex(0xf7ecc8) } else { Rgba::hex(0xf2cf6b) };
        let waxed = (self.age / WAXING).min(1.0);
        let face = theme.panel.mix(light, 0.25 + 0.75 * waxed);
        // The snake's segments from tail to head: the index, centre, radius, and whether it is in
        // front of the moon.
        let parts = (0..=90).map(|part| {
            let angle = (self.age - WAXING) * 0.8 - 1.4 + part as f32 * 0.034;
            let across = angle.cos() * 1.65;
            let depth = angle.sin();
            let down = depth * 0.42 - across * 0.2 + (angle * 7.0).sin() * 0.035;
            let width = (0.035 + 0.085 * (part as f32 / 50.0).min(1.0)) * (1.0 + depth * 0.18);
            (part, (x + across * radius, y + down * radius), width * radius, depth > 0.0)
        });
        let draw_snake = |ui: &mut Ui, in_front: bool| {
            for (part, at, width, _) in parts.clone().filter(|it| it.3 == in_front) {
                let skin = theme.player(1).darken(if part / 5 % 2 == 0 { 0.0 } else { 0.12 });
                ui.circle(at, if part == 90 { width * 1.3 } else { width }, skin);
                if part == 90 {
                    for side in [-0.55, 0.55] {
                        let eye = (at.0 + side * width, at.1 - width * 0.55);
                        ui.circle(eye, width * 0.46, Rgba::hex(0xffffff));
                        ui.circle(eye, width * 0.24, Rgba::hex(0x14152b));
                    }
                }
            }
        };
        for halo in [1.3, 1.18, 1.08] {
            ui.circle((x, y), radius * halo, light.fade(0.07 * waxed));
        }
        draw_snake(ui, false);
        ui.circle((x, y), radius, face);
        for (dx, dy, size) in [
            (-0.35, -0.4, 0.2),
            (0.42, -0.18, 0.13),
            (0.1, 0.55, 0.17),
            (-0.55, 0.25, 0.09),
            (0.2, -0.68, 0.07),
        ] {
            ui.circle((x + dx * radius, y + dy * radius), size * radius, face.darken(0.1));
        }
        draw_snake(ui, true);
    }

    fn draw_levels(&self, ui: &mut Ui, room: Rect) {
        let count = self.levels.len().max(1);
        let fits = |side: &i32| (room.w / side * (room.h / side)) as usize >= count;
        let side = (4..=48).rfind(fits).unwrap_or(4);
        let rows = count.div_ceil((room.w / side).max(1) as usize);
        let across = count.div_ceil(rows);
        let places =
            grid(room.centered(across as i32 * side, rows as i32 * side), count, across, 0);
        for (place, &(is_won, medal)) in places.zip(&self.levels) {
            match medal {
                None if is_won => ui.check_mark(place, ui.theme.success),
                _ => ui.medal(place.inset(side / 10, side / 10), medal),
            }
        }
    }
}

impl Screen for FinaleScreen {
    fn title(&self) -> String {
        format!("The end of {}", self.name)
    }

    fn status(&self) -> String {
        if let Some(story) = &self.story {
            return story.status();
        }
        let (heading, rest) = self.words();
        format!("{heading}. {rest}")
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        Story::commands()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        self.is_animated = event != Event::FocusLost && !ctx.preferences.reduced_motion;
        let is_done = match (&mut self.story, event.pressed()) {
            (_, Some(Command::Back)) => true,
            (Some(story), _) => story.handle(event),
            (None, pressed) => matches!(pressed, Some(Command::Confirm | Command::AltConfirm)),
        };
        if is_done { Transition::Pop } else { Transition::Stay }
    }

    fn update(&mut self, elapsed: Duration, _: &mut Context) -> Transition {
        self.age += if self.is_animated { elapsed.as_secs_f32() } else { 0.0 };
        Transition::Stay
    }

    fn refresh(&mut self, ctx: &mut Context) {
        let progress = ctx.value_and_warn(ctx.store.profile.progress());
        let hall = ctx.value_and_warn(ctx.store.profile.hall_of_fame());
        let store = &ctx.store;
        let result = |request: &LoadRequest| {
            let header = store.loader.load_game(request).game.ok()?.header;
            let medal = PersonalBests::of(&header, &hall, ctx.preferences.pace).medal();
            Some((
                store.profile.is_won(&store.loader.find_level(&request.level).ok()?, &progress),
                medal,
            ))
        };
        self.levels = self.requests.iter().filter_map(result).collect();
        ctx.redraw();
    }

    fn is_animating(&self) -> bool {
        self.is_animated && self.story.is_none()
    }

    fn game_view(&self, _ctx: &Context) -> Option<GameView<'_>> {
        let story = self.story.as_ref()?;
        Some(story.terminal_view(story.hints("Go on")))
    }

    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        if let Some(story) = &mut self.story {
            let has_results = self.has_trials || self.levels.len() > 1;
            let height = if has_results { 64 } else { 0 };
            let footer = story.draw(ui, height, |story| story.hints("Go on"));
            if has_results {
                self.draw_levels(ui, footer.split_top(12).1);
            }
            return;
        }
        ui.fill(ui.bounds(), ui.theme.background);
        let hints = [Hint::new(Command::Confirm, "Go on")];
        let (room, edge) = ui.split_hints(ui.bounds(), &hints, (12, 11));
        ui.hints(edge.inset(12, 0), &hints);
        let (moon, words) = if ui.is_short() {
            room.split_left(room.w * 2 / 5)
        } else {
            split_bottom(room, if ui.is_narrow() { 330 } else { 250 })
        };
        let starry = ui.pixels(moon);
        sky(ui.canvas, starry, ui.theme);
        self.draw_moon(ui, moon);
        let words = words.centered((words.w - 24).min(700), words.h.min(330));
        let (heading, rest) = self.words();
        let (row, below) = words.split_top(28);
        ui.text(row, &self.name, ui.small().centered());
        let (row, below) = below.split_top(52);
        ui.text(row, heading, Style::new(Face::Bold, 42.0, ui.theme.accent).centered());
        let (row, below) = below.split_top(56);
        ui.wrapped(row, &rest, ui.body().centered());
        self.draw_levels(ui, below);
    }
}
