//! What every screen shares.

use super::export::{Export, GifJob};
use super::sound::Sound;
use super::toasts::Toasts;
use super::{Bindings, Key};
use crate::render::Theme;
use crate::replay::Replay;
use crate::script::Console;
use crate::store::{Noted, Preferences, Store, safe_name};
use crate::text::Problem;
use std::sync::Arc;

pub struct Context {
    pub store: Store,
    /// Change them through [`Self::change_preferences`], or they are not kept.
    pub preferences: Preferences,
    pub bindings: Bindings,
    pub toasts: Toasts,
    /// It outlasts the screen that started it.
    pub export: Export,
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
        let export = Export::None;
        let mut ctx =
            Self { store, preferences, bindings, toasts, export, console, has_menus, sound, stale };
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
            (self.sound)(name);
        }
    }

    pub fn toggle_sound(&mut self) {
        let on = !self.preferences.sound;
        self.change_preferences(|preferences| preferences.sound = on);
        self.notify(if on { "Sound on" } else { "Sound off" });
        self.play("select");
    }

    /// Starts a GIF, to be saved under `name`, unless one is under way.
    pub fn make_gif(&mut self, replay: Replay, name: &str) {
        match self.export {
            Export::Running(_) => self.notify("One GIF is made at a time"),
            _ => self.export = Export::Running(GifJob::start(replay, name, self.theme())),
        }
    }

    /// Takes in the GIF's progress, and saves it once it is made.
    pub(super) fn follow_gif(&mut self) {
        let Export::Running(job) = &mut self.export else { return };
        let (before, made) = (job.percent, job.poll());
        self.stale |= job.percent != before;
        let path = || self.store.home().join("exports").join(safe_name(&job.name) + ".gif");
        match made.map(|gif| self.store.write_numbered(&path(), &gif?)) {
            Some(Ok(path)) => {
                self.notify(format!("Saved {}", path.display()));
                self.export = Export::Saved(path);
            }
            Some(Err(problem)) => {
                self.warn(problem);
                self.export = Export::Failed;
            }
            None => {}
        }
    }

    /// The key that cancels a GIF. No screen uses it, and it gives way to the player's bindings.
    pub fn cancel_key(&self) -> Key {
        let mut keys = [Key::Backspace].into_iter().chain((1..=12).map(Key::Function));
        keys.find(|&key| !self.bindings.uses(key)).unwrap_or(Key::Backspace)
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

    /// The value, or nothing after showing why there is none.
    pub fn or_warn<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.warn(problem)).ok()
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
