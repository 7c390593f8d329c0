//! What every screen shares.

use super::widgets::Toasts;
use super::{Bindings, Sound};
use crate::render::Theme;
use crate::script::Console;
use crate::store::{Noted, Preferences, Store};
use crate::text::Problem;
use rand::TryRng;
use std::sync::Arc;

pub struct Context {
    pub store: Store,
    /// Change them through [`Self::change_preferences`], or they are not kept.
    pub preferences: Preferences,
    pub bindings: Bindings,
    pub toasts: Toasts,
    /// Takes mods' errors and `print` output, beside what the screen shows of them.
    pub console: Console,
    /// False in a terminal, which shows only games and replays.
    pub has_menus: bool,
    sound: Sound,
    stale: bool,
}

impl Context {
    pub fn new(store: Store, sound: Sound) -> Self {
        let Noted { value: preferences, problem } = store.preferences();
        let (bindings, toasts) = (Bindings::load(&preferences.keys), Toasts::default());
        let (console, has_menus, stale) = (Arc::new(drop), true, true);
        let mut ctx =
            Self { store, preferences, bindings, toasts, console, has_menus, sound, stale };
        ctx.warn(problem);
        ctx
    }

    pub fn theme(&self) -> &'static Theme {
        Theme::by_name(&self.preferences.theme).unwrap_or(Theme::ALL[0])
    }

    /// Takes effect at once, even if it cannot be saved.
    pub fn change_preferences(&mut self, change: impl Fn(&mut Preferences)) {
        change(&mut self.preferences);
        self.bindings = Bindings::load(&self.preferences.keys);
        let problem = self.store.change_preferences(change);
        self.warn(problem);
        self.redraw();
    }

    /// Plays the sound of that name, unless the game is muted.
    pub fn play(&mut self, name: &str) {
        if self.preferences.sound {
            self.sound.play(name);
        }
    }

    pub fn toggle_sound(&mut self) {
        let on = !self.preferences.sound;
        self.change_preferences(|preferences| preferences.sound = on);
        self.notify(if on { "Sound on" } else { "Sound off" });
        self.play("select");
    }

    /// Shows a brief message over whatever screen is up.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.toasts.add(text.into(), false);
        self.redraw();
    }

    /// Shows a problem, or an `Option` of one, for long enough to be read.
    pub fn warn(&mut self, problem: impl Into<Option<Problem>>) {
        if let Some(problem) = problem.into() {
            self.toasts.add(problem.to_string(), true);
            self.redraw();
        }
    }

    /// The value, after showing the problem that came with it, if any.
    pub fn accept<T>(&mut self, noted: Noted<T>) -> T {
        self.warn(noted.problem);
        noted.value
    }

    /// Asks for the screen to be drawn again.
    pub fn redraw(&mut self) {
        self.stale = true;
    }

    pub(super) fn is_stale(&self) -> bool {
        self.stale
    }

    pub(super) fn mark_fresh(&mut self) {
        self.stale = false;
    }
}

/// A seed for a game that was given none.
pub fn random_seed() -> u64 {
    let from_clock = |_| std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    rand::rngs::SysRng.try_next_u64().unwrap_or_else(from_clock)
}
