//! What every screen shares.

use super::clipboard::Clipboard;
use super::export::{Export, GifJob};
use super::sound::Sound;
use super::toasts::Toasts;
use super::{Bindings, Key};
use crate::render::Theme;
use crate::replay::Replay;
use crate::script::Console;
use crate::store::{Noted, Preferences, Store, safe_name};
use crate::text::Problem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In a page's user folder, this holds a folder for each game that was edited in the pane.
pub const WORKSHOP: &str = "workshop";

/// What the screens are shown on. A front end may change it between frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Device {
    /// Pixels of the canvas to a CSS pixel.
    pub density: f32,
    pub has_touch: bool,
    /// A web page has no folders, no command line and nothing to quit.
    pub is_page: bool,
}

impl Default for Device {
    fn default() -> Self {
        Self { density: 1.0, has_touch: false, is_page: false }
    }
}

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
    pub device: Device,
    /// The best win of an unsaved level by a person alone, for the editor to take.
    pub proof: Option<Replay>,
    pub clipboard: Box<dyn Clipboard>,
    sound: Sound,
    stale: bool,
}

impl Context {
    pub fn new(store: Store, sound: Sound) -> Self {
        let Noted { value: preferences, problem } = store.preferences();
        let (bindings, toasts) = (Bindings::load(&preferences.keys), Toasts::default());
        let mut ctx = Self {
            store,
            preferences,
            bindings,
            toasts,
            export: Export::None,
            console: Arc::new(drop),
            has_menus: true,
            device: Device::default(),
            proof: None,
            clipboard: Box::new(String::new()),
            sound,
            stale: true,
        };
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
            // The ear hears the square as an even scale.
            (self.sound)(name, (f32::from(self.preferences.volume.min(100)) / 100.0).powi(2));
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
        if let Some((gif, name)) = made.map(|gif| (gif, job.name.clone())) {
            self.export = self.save(&name, "gif", gif).map_or(Export::Failed, Export::Saved);
        }
    }

    /// Saves a web page that opens on the replay.
    pub fn save_page(&mut self, replay: &Replay, name: &str) -> Option<PathBuf> {
        self.save(name, "html", crate::page::of_replay(replay))
    }

    pub fn save_replay(&mut self, replay: &Replay, name: &str) -> Option<PathBuf> {
        self.save(name, "replay", Ok(replay.to_text().into()))
    }

    /// Writes to `exports`, which a page turns into a download, and says how that went.
    pub fn save(
        &mut self,
        name: &str,
        ending: &str,
        bytes: Result<Vec<u8>, Problem>,
    ) -> Option<PathBuf> {
        let wanted = self.store.exports_folder().join(safe_name(name) + "." + ending);
        let path = self.or_warn(bytes.and_then(|it| self.store.write_numbered(&wanted, &it)))?;
        let verb = if self.device.is_page { "Downloaded" } else { "Saved" };
        self.notify(format!("{verb} {}", self.whereabouts(&path)));
        Some(path)
    }

    /// A file's name and, in words, its folder. A page has no folders.
    pub fn whereabouts(&self, path: &Path) -> String {
        let name = |path: &Path| path.file_name().map(|name| name.display().to_string());
        let (file, folder) = (name(path).unwrap_or_default(), path.parent().unwrap_or(path));
        match name(folder).filter(|_| !self.device.is_page) {
            None => file,
            Some(_) if folder == self.store.home() => format!("{file} in Moonsnake's folder"),
            Some(name) if folder.starts_with(self.store.home()) => {
                format!("{file} in Moonsnake's {name} folder")
            }
            Some(name) => format!("{file} in the folder “{name}”"),
        }
    }

    /// What to call a file that is being worked on: its path, or in a page its name alone.
    pub fn place(&self, path: &Path) -> String {
        let name = path.file_name().filter(|_| self.device.is_page);
        name.unwrap_or(path.as_os_str()).display().to_string()
    }

    /// The problem, with its file called as [`Self::place`] would, but for a mod's own folder.
    pub fn placed(&self, problem: &Problem) -> Problem {
        let mut placed = problem.clone();
        let workshop = self.store.home().join(WORKSHOP);
        placed.file =
            problem.file.as_ref().map(Path::new).map(|file| match file.strip_prefix(&workshop) {
                Ok(inside) if self.device.is_page => {
                    PathBuf::from_iter(inside.iter().skip(1)).display().to_string()
                }
                _ if file.is_relative() => file.display().to_string(),
                _ => self.place(file),
            });
        placed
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
        if let Some(mut problem) = problem.into() {
            let path = problem.file.as_deref().map(Path::new);
            let own =
                path.filter(|it| it.parent().is_some_and(|it| it.starts_with(self.store.home())));
            if let Some(name) = own.and_then(Path::file_name) {
                problem.file = Some(name.display().to_string());
            }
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
