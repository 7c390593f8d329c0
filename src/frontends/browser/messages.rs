//! The messages between the page's script and the WebAssembly module. `web/script/types.d.ts` has the
//! same types. A message is JSON, and a comment that begins "With" says what bytes follow it.

use super::keys::KeyPress;
use crate::frontends::pane::{PaneFile, PaneProblem};
use crate::store::WriteState;
use crate::store::memory::{Batch, Stamp};
use crate::ui::input::TouchPhase;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Deserialize)]
#[serde(tag = "type")]
pub enum ToModule {
    /// With the archive of the built-in levels, scripts and replays. It is the first message.
    BundledFiles,
    /// With the bytes of those files that were read, one after another.
    Found {
        reason: FoundReason,
        files: Vec<FoundFile>,
    },
    Stored {
        batch: u64,
    },
    NotStored {
        batch: u64,
    },
    NotFetched,
    /// With what a closed tab gave in [`FromModule::Rescue`].
    Rescued,
    /// The tab has been hidden, and the browser may close it without another event.
    Hidden,
    /// With the page's own text.
    Start {
        has_link: bool,
    },
    Device {
        density: f32,
        has_touch: bool,
    },
    /// With a file that was dropped, picked or linked to. A link has no name. Files that come
    /// together are opened once the last is there.
    Open {
        name: String,
        is_last: bool,
        /// If it was given to the pane, the file that the pane shows.
        pane_file: Option<String>,
    },
    Key(KeyPress),
    Layout {
        marks: Vec<(String, String)>,
        is_apple: bool,
    },
    Pointer {
        phase: TouchPhase,
        x: i32,
        y: i32,
        finger: Option<u32>,
    },
    Wheel {
        notches: i32,
    },
    Blur,
    OpenPane,
    ClosePane,
    /// With the new text of one of the pane's files.
    Edit {
        file: String,
    },
    NewMod,
    /// Adds a Lua file called `name` to the mod that `file` belongs to.
    NewFile {
        file: String,
        name: String,
    },
    RenameFile {
        file: String,
        name: String,
    },
    DeleteFile {
        file: String,
    },
    /// Downloads the level, or the whole mod that `file` belongs to.
    DownloadFile {
        file: String,
    },
    AskForBuiltInMods,
    DownloadPage,
    AskForLink,
    /// With the clipboard's text.
    Paste,
    ClipboardRefused {
        is_paste: bool,
    },
    /// With what a worker has answered.
    Reply {
        worker: u32,
    },
    /// That worker has crashed.
    Lost {
        worker: u32,
    },
    /// In a worker, with what it is to answer.
    Request {
        service: String,
    },
}

#[derive(Serialize)]
#[serde(tag = "type")]
pub enum FromModule<'a> {
    State(&'a State),
    /// A message that replaces the status line until the screen changes.
    Notice {
        text: String,
    },
    Print {
        text: String,
    },
    /// With its samples: one channel of floats at 48 kHz.
    Sound,
    /// With the bytes of its files, one after another.
    Store(&'a Batch),
    Fetch {
        paths: Vec<PathBuf>,
    },
    /// With the writes that are not stored yet, as text. It is empty once all are.
    Rescue,
    /// With a file for the user, or with the next part of one.
    Download {
        name: &'a str,
        part: DownloadPart,
    },
    /// With the text of the replay on show.
    Link,
    /// With text for the clipboard.
    Copy,
    AskForPaste,
    /// The files for the pane to show.
    Files {
        files: &'a [PaneFile],
        /// The file to switch to, if any.
        selected: Option<&'a str>,
        /// Whether that is the file on screen, under a new name.
        is_renamed: bool,
        /// Whether the level is the user's own. If not, the first change makes a copy.
        is_yours: bool,
    },
    BuiltInMods {
        files: Vec<PaneFile>,
    },
}

/// Why the script has read the storage.
#[derive(Deserialize)]
pub enum FoundReason {
    /// It lists all that the storage holds.
    Everything,
    /// Another tab has changed these files.
    Changed,
    /// It answers [`FromModule::Fetch`].
    Fetched,
    /// The batch of this number was not stored, because these files were not as it expected.
    Outdated(u64),
}

#[derive(Deserialize)]
pub struct FoundFile {
    pub path: PathBuf,
    pub exists: bool,
    /// `None` if the file was not read.
    pub stamp: Option<Stamp>,
    pub size: usize,
}

#[derive(Serialize)]
pub enum DownloadPart {
    More,
    Last,
    Cancelled,
}

/// What the page shows around the canvas.
#[derive(Default, PartialEq, Serialize)]
pub struct State {
    pub title: String,
    pub status: String,
    /// Whether the status is visible. If it only repeats the canvas, just screen readers get it.
    pub shows_status: bool,
    pub theme: &'static str,
    pub has_game: bool,
    /// Whether the screen has a level for the pane to show.
    pub has_files: bool,
    pub write_state: WriteState,
    pub is_pointing: bool,
    pub wants_text: bool,
    pub plays_with_ctrl: bool,
    /// The errors and warnings for the pane. There are none while it is closed.
    pub problems: Vec<PaneProblem>,
}
