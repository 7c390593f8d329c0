//! The messages between the page's script and the WebAssembly module. `web/script/types.d.ts` has
//! the same types. A message is JSON, which may be followed by a payload of raw bytes.

use super::keys::KeyPress;
use crate::frontends::pane::{PaneFile, PaneProblem};
use crate::store::WriteState;
use crate::store::memory::{Batch, Stamp};
use crate::ui::input::{PadKind, PadState, TouchPhase};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Deserialize)]
#[serde(tag = "type")]
pub enum ToModule {
    /// The first message. The payload is the archive of the built-in levels, scripts and replays.
    BundledFiles,
    /// Files from the browser's storage. The payload is the contents of those that were read,
    /// concatenated.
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
    /// The payload is what a tab sent in [`FromModule::Rescue`] before it closed.
    Rescued,
    /// The tab has been hidden, and the browser may close it without another event.
    Hidden {
        /// Whether it is known to be closing.
        is_closing: bool,
    },
    /// Starts the game. The payload is the page's own HTML.
    Start {
        has_link: bool,
        may_block_downloads: bool,
    },
    Device {
        density: f32,
        has_touch: bool,
    },
    /// The payload is a file that was dropped, picked or linked to. A link has no name. Files that
    /// come together are opened once the last has arrived.
    Open {
        name: String,
        is_last: bool,
        /// If the file was dropped on the pane, the file that the pane is showing.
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
    /// A gamepad has appeared or changed or, if there is no state, has gone.
    Pad {
        index: u32,
        state: Option<BrowserPad>,
    },
    Blur,
    OpenPane,
    ClosePane,
    /// The payload is the new text of one of the pane's files.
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
    /// The browser did not start the download of this file.
    DownloadBlocked {
        name: String,
    },
    AskForLink,
    /// The payload is the clipboard's text.
    Paste,
    ClipboardRefused {
        is_paste: bool,
    },
    /// The payload is a worker's reply.
    Reply {
        worker: u32,
    },
    /// That worker has crashed.
    Lost {
        worker: u32,
    },
    /// Sent to the module inside a worker. The payload is the request to answer.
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
    /// Plays a sound. The payload is its samples: one channel of floats at 48 kHz.
    Sound {
        gain: f32,
        is_from_mod: bool,
    },
    StopModSounds,
    /// Replaces the music, or ends it if there is no `loop_start`. The payload is its samples.
    Music {
        loop_start: Option<usize>,
    },
    /// At 0 the music waits where it is.
    MusicGain {
        gain: f32,
    },
    /// Stores a batch of files. The payload is their contents, concatenated.
    Store(&'a Batch),
    Fetch {
        paths: Vec<PathBuf>,
    },
    /// The payload is the writes that are not stored yet, as text, for the script to keep in case
    /// the tab closes. It is empty once all are stored.
    Rescue {
        /// Whether some writes were too large to be included.
        is_partial: bool,
    },
    /// The payload is a file to download, or the next part of one.
    Download {
        name: &'a str,
        part: DownloadPart,
    },
    /// The payload is the text of the replay on screen, to make a link from.
    Link,
    /// The payload is text for the clipboard.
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

/// A gamepad, as the browser's Gamepad API gives it. See [`PadState`] for the fields.
#[derive(Deserialize)]
pub struct BrowserPad {
    name: String,
    buttons: u16,
    left_stick: [i8; 2],
    right_stick: [i8; 2],
}

impl From<BrowserPad> for PadState {
    fn from(BrowserPad { name, buttons, left_stick, right_stick }: BrowserPad) -> Self {
        Self { kind: PadKind::from_description(&name), buttons, left_stick, right_stick }
    }
}

/// Why the script has read the storage.
#[derive(Deserialize)]
pub enum FoundReason {
    /// The message lists everything in the storage.
    Everything,
    /// Another tab has changed these files.
    Changed,
    /// The message answers [`FromModule::Fetch`].
    Fetched,
    /// The batch with this number was not stored, because these files had changed in the meantime.
    Outdated(u64),
}

#[derive(Deserialize)]
pub struct FoundFile {
    pub path: PathBuf,
    pub exists: bool,
    /// The file's version, or `None` if it was not read.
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
    /// Whether the status is visible. If it only repeats the canvas, only screen readers get it.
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
