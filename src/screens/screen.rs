//! One thing on show: a menu, a game or a replay.

use super::{Context, Route};
use crate::replay::{Header, Replay};
use crate::screens::stage::GameView;
use crate::store::{File, LoadRequest};
use crate::ui::{ActiveCommands, Event, Ui};
use std::path::Path;
use std::time::Duration;

/// Only the screen on top of the stack gets events, updates and the canvas. None reads the clock.
pub trait Screen {
    /// What follows "Moonsnake - " in the window's title.
    fn title(&self) -> String;

    /// How things stand, in a sentence that can be read out.
    fn status(&self) -> String {
        self.title()
    }

    /// The header of the game or replay on show.
    fn header(&self) -> Option<&Header> {
        None
    }

    /// The files that the game or the level on show comes from, if it has any.
    fn request(&self) -> Option<LoadRequest> {
        None
    }

    /// Goes on with the same moves under other files. A screen that cannot returns false.
    fn switch_files(&mut self, _request: &LoadRequest, _ctx: &mut Context) -> bool {
        false
    }

    /// A file that this program had just saved has been given another name, because another tab
    /// had saved under the same one. Every open screen is told.
    fn file_moved(&mut self, _from: &Path, _to: &Path, _ctx: &mut Context) {}

    /// The replay on show, or the game as it would be saved if the player left now.
    fn replay(&self) -> Option<Replay> {
        None
    }

    /// Returns the commands that it takes just now. A key does nothing unless its command is here.
    fn commands(&self, ctx: &Context) -> ActiveCommands;

    /// The shell redraws afterwards, unless the event was a plain [`Event::PointerMove`].
    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition;

    /// Called after each batch of events, and at least 60 times a second. A screen that is not
    /// [moving](Self::is_moving) calls [`Context::redraw`] when its picture changes.
    fn update(&mut self, _elapsed: Duration, _ctx: &mut Context) -> Transition {
        Transition::Stay
    }

    /// How soon it needs an update, if that may be before the next frame.
    fn next_update(&self) -> Option<Duration> {
        None
    }

    /// Whether every frame differs from the last.
    fn is_animating(&self) -> bool {
        false
    }

    /// Must paint every pixel.
    fn draw(&mut self, ui: &mut Ui, ctx: &Context);

    /// What a front end without pixels can draw of it. Menus have nothing.
    fn game_view(&self, _ctx: &Context) -> Option<GameView<'_>> {
        None
    }

    /// Returns what this screen has for the one that opened it. It is called once, after `leave`.
    fn take_result(&mut self) -> Option<ScreenResult> {
        None
    }

    /// Called when the screen above it has closed, with that screen's result if it had one.
    fn resume(&mut self, _result: Option<ScreenResult>, _ctx: &mut Context) {}

    /// The settings, the scores or the progress have been saved, perhaps by another window.
    fn refresh(&mut self, _ctx: &mut Context) {}

    /// The program is about to close. A screen that would lose work returns false and asks the user
    /// what to do; the screens above it are then closed, and it stays open.
    fn may_close(&mut self, _ctx: &mut Context) -> bool {
        true
    }

    /// It is being taken off the stack, perhaps because the program is closing.
    fn leave(&mut self, _ctx: &mut Context) {}

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }

    #[cfg(test)]
    fn edited(&self) -> Option<Edited> {
        None
    }
}

/// What the editor holds, for a test to compare with the files.
#[cfg(test)]
pub struct Edited {
    pub path: std::path::PathBuf,
    pub text: std::sync::Arc<str>,
    pub is_unsaved: bool,
    /// Where it is drawn, in pixels.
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
}

/// Background work that goes on after the screen that asked for it has closed.
pub enum Job {
    /// Renders a replay as a GIF, and saves it under `name`.
    Gif { replay: Box<Replay>, name: String },
    /// Checks levels, and saves them as one file. With no `name`, it is called after the player.
    ExportLevels { name: Option<String>, levels: Vec<File>, format: LevelFormat },
}

/// The kinds of file that levels are sent as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelFormat {
    Pack,
    /// A web page that plays the levels.
    Page,
    /// The first level's own file, without its mods.
    Text,
}

impl Job {
    /// The job that exports one level under its own name.
    pub fn export_level(level: File, format: LevelFormat) -> Self {
        Self::ExportLevels { name: Some(level.name.clone()), levels: vec![level], format }
    }
}
