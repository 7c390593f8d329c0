//! The trait that every screen implements: each menu, the game, the viewer and the editor.

use super::{Context, ReplayExport, ReplayFormat, Route};
use crate::replay::{Header, Replay};
use crate::screens::stage::GameView;
use crate::store::{File, LoadRequest};
use crate::ui::sound::Soundtrack;
use crate::ui::{ActiveCommands, Event, Ui};
use std::path::Path;
use std::time::Duration;

/// Only the screen on top of the stack gets events and updates, and is drawn. A screen never reads
/// the clock, but is told how much time has passed.
pub trait Screen {
    /// Returns the text that follows "Moonsnake - " in the window's title.
    fn title(&self) -> String;

    /// Returns a sentence on the screen's state, for a screen reader.
    fn status(&self) -> String {
        self.title()
    }

    /// Returns the header of the game or replay on screen.
    fn header(&self) -> Option<&Header> {
        None
    }

    /// Returns the request that loads the game or level on screen, if it comes from files.
    fn request(&self) -> Option<LoadRequest> {
        None
    }

    /// Reloads the game from other files, and keeps the moves made so far. Returns false if the
    /// screen cannot do that.
    fn switch_files(&mut self, _request: &LoadRequest, _ctx: &mut Context) -> bool {
        false
    }

    /// Called on every open screen when a file that was just saved has been renamed, because
    /// another browser tab had saved one under the same name.
    fn file_moved(&mut self, _from: &Path, _to: &Path, _ctx: &mut Context) {}

    /// Returns the replay on screen, or the game as it would be saved if the player left now.
    fn replay(&self) -> Option<Replay> {
        None
    }

    /// Returns [`Self::replay`], with what is needed to send it.
    fn replay_to_send(&self, _ctx: &Context) -> Option<ReplayExport> {
        None
    }

    /// Returns the commands that the screen currently accepts. A key does nothing unless its
    /// command is here.
    fn commands(&self, ctx: &Context) -> ActiveCommands;

    /// Handles an input event. The shell redraws afterwards, unless the event was an
    /// [`Event::PointerMove`].
    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition;

    /// Called after each batch of events, and at least 60 times a second. A screen that is not
    /// [animating](Self::is_animating) must call [`Context::redraw`] when its appearance changes.
    fn update(&mut self, _elapsed: Duration, _ctx: &mut Context) -> Transition {
        Transition::Stay
    }

    /// Returns how soon the screen needs an update, if that may be before the next frame.
    fn next_update(&self) -> Option<Duration> {
        None
    }

    /// Returns whether the screen must be redrawn on every frame.
    fn is_animating(&self) -> bool {
        false
    }

    /// Returns the music that should be heard now. The shell asks after every update.
    fn soundtrack(&self) -> Soundtrack {
        Soundtrack::default()
    }

    /// Draws the screen. It must paint every pixel.
    fn draw(&mut self, ui: &mut Ui, ctx: &Context);

    /// Describes the screen for a front end without pixels, such as the terminal. Menus return
    /// `None`.
    fn game_view(&self, _ctx: &Context) -> Option<GameView<'_>> {
        None
    }

    /// Returns what this screen has for the one that opened it. It is called once, after `leave`.
    fn take_result(&mut self) -> Option<ScreenResult> {
        None
    }

    /// Called when the screen above it has closed, with that screen's result if it had one.
    fn resume(&mut self, _result: Option<ScreenResult>, _ctx: &mut Context) {}

    /// Called when the settings, the scores or the progress have been saved, perhaps by another
    /// window.
    fn refresh(&mut self, _ctx: &mut Context) {}

    /// Called when the program is about to close. A screen that would lose work returns false and
    /// asks the user what to do. The screens above it are then closed, and it stays open.
    fn may_close(&mut self, _ctx: &mut Context) -> bool {
        true
    }

    /// Called when the screen is taken off the stack, perhaps because the program is closing.
    fn leave(&mut self, _ctx: &mut Context) {}

    /// Offers the screen a PNG image that was dropped on the page. Returns whether it took it.
    fn take_image(&mut self, _png: &[u8], _ctx: &mut Context) -> bool {
        false
    }

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }

    #[cfg(test)]
    fn edited(&self) -> Option<Edited> {
        None
    }
}

/// The editor's state, for a test to compare with the files.
#[cfg(test)]
pub struct Edited {
    pub path: std::path::PathBuf,
    pub text: std::sync::Arc<str>,
    pub is_unsaved: bool,
    /// The board's rectangle on screen, in pixels.
    pub board: crate::render::Rect,
}

#[must_use]
pub enum Transition {
    Stay,
    Push(Route),
    /// Opens a screen in place of this one.
    Replace(Route),
    /// Popping the last screen quits.
    Pop,
    Quit,
    /// Stays on this screen, and has the shell start some work in the background.
    StartJob(Job),
}

/// What a screen that has closed hands to the screen that opened it.
pub enum ScreenResult {
    /// The latest run of a test game from which the editor can set the level's medals.
    MedalRun(Box<Replay>),
    /// A job that the closed screen asked a question about. The shell takes this result itself.
    StartJob(Job),
}

/// Background work that goes on after the screen that asked for it has closed.
pub enum Job {
    /// Saves or copies a replay to send. The shell first asks for the player's name if it lacks one.
    ExportReplay(Box<ReplayExport>, ReplayFormat),
    /// Checks levels, and saves them as one file. If `name` is `None`, the file is named after the
    /// player.
    ExportLevels { name: Option<String>, levels: Vec<File>, format: LevelFormat },
}

/// The formats in which levels can be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelFormat {
    Pack,
    /// A web page that plays the levels.
    Page,
    /// The first level's own file, without its mods.
    Text,
}

impl Job {
    /// Returns the job that exports one level under its own name.
    pub fn export_level(level: File, format: LevelFormat) -> Self {
        Self::ExportLevels { name: Some(level.name.clone()), levels: vec![level], format }
    }
}
