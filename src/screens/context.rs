//! The state and services that every screen shares: the store, preferences, sound and
//! notifications.

use crate::audio::Sound;
use crate::render::{SnakeColor, Theme};
use crate::runner::WatchSpec;
use crate::script::{Console, Message};
use crate::store::{Preferences, Store, WithProblem, WriteState, safe_name};
use crate::text::Problem;
use crate::ui::Device;
use crate::ui::clipboard::Clipboard;
use crate::ui::input::{Bindings, Pads};
use crate::ui::sound::{PlaySound, SoundPlayer, Soundtrack, Speakers};
use crate::ui::toasts::Toasts;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Context {
    pub store: Store,
    /// Change these only through [`Self::change_preferences`], which saves them.
    pub preferences: Preferences,
    /// The preferences as last read from their file. Any difference from `preferences` is this
    /// window's own change.
    stored_preferences: Preferences,
    pub bindings: Bindings,
    pub pads: Pads,
    pub toasts: Toasts,
    /// Receives the errors and `print` output of mods, in addition to what the screen shows.
    pub console: Console,
    /// Whether the front end is a terminal, which shows only games and replays, in whole cells.
    pub is_terminal: bool,
    pub device: Device,
    /// Whether this is a page in another site's frame, which may silently block its downloads.
    pub may_block_downloads: bool,
    /// Converts a path in an error to the name to show. A web page has no directories to show.
    pub display_file_name: fn(&str) -> String,
    pub clipboard: Box<dyn Clipboard>,
    pub(super) sound: SoundPlayer,
    /// The debugger's watches, and the index of the one that is marked on the timeline. They are
    /// kept here so that a game and its replay have the same ones.
    pub watches: Vec<WatchSpec>,
    pub marked_watch: usize,
    /// The message that [`Self::notify_once_stored`] is holding back.
    notice_once_stored: Option<String>,
    /// Whether the current screen is the only one on the stack.
    pub(super) is_last_screen: bool,
    /// Whether the screen must be drawn again.
    pub(super) needs_redraw: bool,
}

impl Context {
    pub fn new(store: Store, speakers: Speakers) -> Self {
        let WithProblem { value: preferences, problem } = store.profile.preferences();
        let mut ctx = Self {
            store,
            bindings: Bindings::load(&preferences.keys),
            stored_preferences: preferences.clone(),
            preferences,
            pads: Pads::default(),
            toasts: Toasts::default(),
            console: Arc::new(drop),
            is_terminal: false,
            device: Device::default(),
            may_block_downloads: false,
            display_file_name: str::to_owned,
            clipboard: Box::new(String::new()),
            sound: SoundPlayer::new(speakers),
            watches: Vec::new(),
            marked_watch: 0,
            notice_once_stored: None,
            is_last_screen: true,
            needs_redraw: true,
        };
        ctx.warn(problem);
        ctx
    }

    pub fn theme(&self) -> &'static Theme {
        let theme = Theme::by_name(&self.preferences.theme).unwrap_or(Theme::ALL[0]);
        theme
            .with_snake_color(self.preferences.snake_color.as_deref().and_then(SnakeColor::by_name))
    }

    /// Changes the preferences and saves them. The change takes effect even if saving fails. Only
    /// the changed fields are written, so another window's changes are kept.
    pub fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        change(&mut self.preferences);
        let problem = self.store.profile.change_preferences(|stored| {
            *stored = Preferences::merge(&self.stored_preferences, &self.preferences, stored);
        });
        self.warn(problem);
        self.reload_preferences();
        self.apply_preferences();
    }

    /// Merges in the preferences that other windows have changed.
    pub(super) fn reload_preferences(&mut self) {
        if let WithProblem { value: stored, problem: None } = self.store.profile.preferences()
            && stored != self.stored_preferences
        {
            self.preferences =
                Preferences::merge(&self.stored_preferences, &self.preferences, &stored);
            self.stored_preferences = stored;
            self.apply_preferences();
        }
    }

    fn apply_preferences(&mut self) {
        self.bindings = Bindings::load(&self.preferences.keys);
        self.redraw();
    }

    /// Plays the built-in sound of that name, unless the game is muted.
    pub fn play(&mut self, name: &str) {
        self.sound.play_built_in(name, self.gain(self.preferences.volume));
    }

    pub fn play_mod_effect(&mut self, sound: Arc<Sound>) {
        self.sound.play_mod_effect(sound, self.gain(self.preferences.volume));
    }

    /// Plays a few notes as loud as music would be.
    pub fn play_music_sample(&mut self) {
        self.sound.play_built_in("unlock", self.music_gain());
    }

    pub(super) fn follow_soundtrack(&mut self, soundtrack: Soundtrack) {
        if !self.preferences.sound {
            self.sound.stop_mod_effects();
        }
        self.sound.follow(soundtrack, self.music_gain());
    }

    fn music_gain(&self) -> f32 {
        // At the same volume, music stays below the effects.
        0.6 * self.gain(self.preferences.music_volume())
    }

    fn gain(&self, percent: u8) -> f32 {
        // Squared, so that the steps of the volume sound even.
        if self.preferences.sound { (f32::from(percent.min(100)) / 100.0).powi(2) } else { 0.0 }
    }

    pub fn toggle_sound(&mut self) {
        let on = !self.preferences.sound;
        self.change_preferences(|preferences| preferences.sound = on);
        self.notify(if on { "Sound on" } else { "Sound off" });
        self.play("select");
    }

    /// Returns the label for the Back key: `usual`, or "Quit" if it would close the program.
    pub fn back_label<'a>(&self, usual: &'a str) -> &'a str {
        if self.is_last_screen { "Quit" } else { usual }
    }

    /// Describes where a file is, as in "a.replay in Moonsnake's replays folder". In a web page it
    /// is only the file's name.
    pub fn describe_location(&self, path: &Path) -> String {
        let name = |path: &Path| path.file_name().map(|name| name.display().to_string());
        let file = name(path).unwrap_or_default();
        let folder = path.parent().unwrap_or(path);
        match name(folder) {
            None => file,
            Some(_) if self.device.is_page => file,
            Some(_) if folder == self.store.files.home() => format!("{file} in Moonsnake's folder"),
            Some(name) if folder.starts_with(self.store.files.home()) => {
                format!("{file} in Moonsnake's {name} folder")
            }
            Some(name) => format!("{file} in the folder “{name}”"),
        }
    }

    /// Says that a page has downloaded this file or, if that is not certain, that it has tried to.
    pub fn describe_download(&self, path: &Path) -> String {
        let name = self.describe_location(path);
        if self.may_block_downloads {
            format!("Asked the browser to download {name}")
        } else {
            format!("Downloaded {name}")
        }
    }

    /// Saves a file for the player to share, and tells them where it is or why saving failed. It
    /// goes to the `exports` directory, which a web page turns into a download.
    pub fn save_export(
        &mut self,
        name: &str,
        extension: &str,
        bytes: Result<Vec<u8>, Problem>,
    ) -> Option<PathBuf> {
        let wanted = self.store.files.exports_folder().join(safe_name(name) + "." + extension);
        let path =
            self.or_warn(bytes.and_then(|it| self.store.files.write_numbered(&wanted, &it)))?;
        if self.device.is_page {
            self.notify(self.describe_download(&path));
        } else {
            // Show the whole path, since the player has to find the file and its directory is often
            // hidden.
            let message = format!("Saved {}", path.display());
            (self.console)(Message::Print(message.clone()));
            self.notify(message);
        }
        Some(path)
    }

    /// Returns a copy of the problem, with its path converted by [`Self::display_file_name`].
    pub fn with_display_name(&self, problem: &Problem) -> Problem {
        let mut renamed = problem.clone();
        renamed.file = problem.file.as_deref().map(self.display_file_name);
        renamed
    }

    /// Shows a brief message (a toast) over the current screen.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.toasts.add(text.into(), false);
        self.redraw();
    }

    /// Like [`Self::notify`], for a message that says something was saved. In a web page, the
    /// message waits until the browser has stored the data.
    pub fn notify_once_stored(&mut self, text: impl Into<String>) {
        self.notice_once_stored = Some(text.into());
        self.notify_if_stored();
    }

    pub(super) fn notify_if_stored(&mut self) {
        if self.store.files.write_state() == WriteState::Stored
            && let Some(text) = self.notice_once_stored.take()
        {
            self.notify(text);
        }
    }

    /// Shows a problem, or an `Option` of one, for long enough to be read.
    pub fn warn(&mut self, problem: impl Into<Option<Problem>>) {
        if let Some(mut problem) = problem.into() {
            // For a file in the user's directory, show only its name.
            let is_own =
                |it: &&Path| it.parent().is_some_and(|it| it.starts_with(self.store.files.home()));
            let own = problem.file.as_deref().map(Path::new).filter(is_own);
            if let Some(name) = own.and_then(Path::file_name) {
                problem.file = Some(name.display().to_string());
            }
            self.toasts.add(problem.to_string(), true);
            self.redraw();
        }
    }

    /// Returns the value, or shows the error as a warning and returns `None`.
    pub fn or_warn<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.warn(problem)).ok()
    }

    /// Returns the value, and shows the problem that came with it, if there is one.
    pub fn value_and_warn<T>(&mut self, loaded: WithProblem<T>) -> T {
        self.warn(loaded.problem);
        loaded.value
    }

    /// Asks for the screen to be drawn again.
    pub fn redraw(&mut self) {
        self.needs_redraw = true;
    }
}

impl PlaySound for Context {
    fn play(&mut self, name: &str) {
        Context::play(self, name);
    }
}
