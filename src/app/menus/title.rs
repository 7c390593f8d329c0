//! The first screen.

use super::backdrop::Backdrop;
use super::{UP_AND_DOWN, enter, logo};
use crate::app::catalogue::{Offer, next_level};
use crate::app::widgets::{Hint, List, ListEvent, split_right};
use crate::app::{Action, Context, Event, Key, Route, Screen, Transition, Ui};
use crate::render::{Rect, Style};
use std::time::Duration;

#[derive(Clone)]
enum Choice {
    Play,
    Open(Route),
    Quit,
}

static MENU: [(&str, Choice); 8] = [
    ("Play", Choice::Play),
    ("Levels", Choice::Open(Route::Levels)),
    ("Mods", Choice::Open(Route::Mods)),
    ("Replays", Choice::Open(Route::Replays)),
    ("Hall of fame", Choice::Open(Route::HallOfFame)),
    ("Options", Choice::Open(Route::Options)),
    ("How to play", Choice::Open(Route::Instructions)),
    ("Quit", Choice::Quit),
];

struct Title {
    list: List,
    next: Option<Offer>,
    backdrop: Option<Backdrop>,
    /// The bot rests while the player is in another window, or has asked for less motion.
    is_watched: bool,
}

pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    Box::new(Title {
        list: List::new(MENU.len()),
        next: next_level(ctx),
        backdrop: Backdrop::start(),
        is_watched: !ctx.preferences.reduced_motion,
    })
}

/// A page cannot be quit.
fn menu_length(ctx: &Context) -> usize {
    MENU.len() - usize::from(ctx.device.is_page)
}

impl Title {
    fn choose(&self, ctx: &mut Context) -> Transition {
        match (&MENU[self.list.selected()].1, &self.next) {
            (Choice::Play, Some(offer)) => enter(ctx, Route::play(offer.usual_request(ctx))),
            (Choice::Play, None) => enter(ctx, Route::Levels),
            (Choice::Open(route), _) => enter(ctx, route.clone()),
            (Choice::Quit, _) => Transition::Quit,
        }
    }

    fn draw_menu(&mut self, ui: &mut Ui, rect: Rect, length: usize) {
        self.list.set_len(length);
        let selected = self.list.selected();
        self.list.draw(ui, rect, (rect.h / length as i32).max(40), |ui, index, row| {
            let (label, choice) = &MENU[index];
            let (mut ink, mut note) = (ui.theme.text, ui.small().right());
            if index == selected {
                ui.round(row.inset(-14, 0), 10.0, ui.theme.accent);
                (ink, note.color) = (ui.theme.on_accent, ui.theme.on_accent);
            }
            let row = row.inset(6, 0);
            ui.text(row, label, Style { size: 24.0, ..ui.strong().colored(ink) });
            if let (Choice::Play, Some(offer)) = (choice, &self.next) {
                ui.text(row.split_left(70).1, offer.name(), note);
            }
        });
    }
}

impl Screen for Title {
    fn title(&self) -> String {
        "Title".into()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        self.is_watched = event != Event::FocusLost && !ctx.preferences.reduced_motion;
        self.list.set_len(menu_length(ctx));
        match (self.list.handle_as_menu(event, ctx), event.pressed()) {
            (Some(ListEvent::Chosen), _) | (_, Some(Key::Space)) => self.choose(ctx),
            _ if ctx.device.is_page => Transition::Stay,
            // One Esc too many on the way out of a menu should not close the window.
            (_, Some(Key::Escape)) if self.list.selected() + 1 < MENU.len() => {
                self.list.select(MENU.len() - 1);
                Transition::Stay
            }
            (_, Some(Key::Escape)) => Transition::Quit,
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        let elapsed = if self.is_watched { elapsed } else { Duration::ZERO };
        if self.backdrop.as_mut().is_some_and(|backdrop| backdrop.advance(elapsed)) {
            ctx.redraw();
        }
        Transition::Stay
    }

    fn is_moving(&self) -> bool {
        self.is_watched && self.backdrop.is_some()
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        if !self.backdrop.as_mut().is_some_and(|backdrop| backdrop.draw(ui)) {
            ui.fill(ui.bounds(), ui.theme.floor[0]);
        }
        let sound = if ctx.preferences.sound { "Mute" } else { "Sound on" };
        let hints = [
            Hint::several(&UP_AND_DOWN, "Choose").keys_only(),
            Hint::new(Key::Enter, MENU[self.list.selected()].0).keys_only(),
            Hint::new(ctx.bindings.key(Action::Mute), sound),
        ];
        let (stage, edge) = ui.split_hints(ui.bounds(), &hints, (12, 11));
        if !ui.has_rail() {
            ui.fill(edge.split_top(4).1, ui.theme.background.fade(0.85));
        }
        ui.hints(edge.inset(12, 0).offset(0, 2), &hints);

        let width = (stage.w * 33 / 100).clamp(360, 440);
        let side = if ui.is_narrow() { stage } else { stage.split_left(width + stage.w / 9).0 };
        let card = match ui.is_short() {
            true => stage.centered((stage.w - 16).min(780), stage.h - 16),
            false => side.centered(width, (side.h - 40).min(600)),
        };
        ui.round(card, 24.0, ui.theme.background.fade(0.88));
        ui.outline(card, 24.0, 1.0, ui.theme.border);
        let size = (width.min(card.w - 340 * i32::from(ui.is_short())) - 64) as f32 / logo::WIDTH;
        let (top, menu) = match ui.is_short() {
            true => (card.center().1 - size / 2.0, split_right(card, 360).1.inset(14, 12)),
            false => {
                (card.y as f32 + size * 1.75, card.split_top((size * 3.4) as i32).1.inset(20, 16))
            }
        };
        logo::draw(ui, ((card.x + 32) as f32, top), size);
        self.draw_menu(ui, menu, menu_length(ctx));
    }

    fn resume(&mut self, ctx: &mut Context) {
        self.next = next_level(ctx);
        self.is_watched = !ctx.preferences.reduced_motion;
    }
}
