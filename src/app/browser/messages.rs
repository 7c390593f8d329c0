//! What the page's script and the module say to each other. `web/script/types.d.ts` lists the same.
//! A comment that begins "With" says what bytes follow the JSON.

use super::keys::KeyPress;
use crate::app::TouchPhase;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(tag = "type")]
pub enum ToModule {
    /// With a file from the browser's storage.
    Stored {
        path: String,
        modified: u64,
    },
    /// With the page's own text.
    Start {
        has_link: bool,
    },
    Device {
        density: f32,
        has_touch: bool,
    },
    /// With a file that was dropped, picked or linked to. Only the last of several is shown.
    Open {
        name: String,
        is_last: bool,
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
    /// With the new text of one of the pane's files.
    Edit {
        file: String,
    },
    /// Adds the mod that has this file of the pane's to the user's own, under `name`.
    KeepMod {
        file: String,
        name: String,
    },
    Revert,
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
    /// Stands in for the status until the next screen.
    Notice {
        text: String,
    },
    Print {
        text: String,
    },
    /// With its samples: one channel of floats at 48 kHz.
    Sound,
    /// With a file for the browser's storage.
    Store {
        path: &'a str,
        modified: u64,
    },
    Remove {
        path: &'a str,
    },
    /// With a file for the user.
    Download {
        name: &'a str,
    },
    /// With the text of the replay on show.
    Link,
    /// With text for the clipboard.
    Copy,
    AskForPaste,
    /// Names and texts for the pane.
    Files {
        files: Vec<(String, String)>,
    },
}

/// What the page shows around the picture.
#[derive(Default, PartialEq, Serialize)]
pub struct State {
    pub title: String,
    pub status: String,
    /// Otherwise the status only repeats the picture, and is for screen readers alone.
    pub shows_status: bool,
    pub theme: &'static str,
    pub has_game: bool,
    pub has_pane: bool,
    pub is_pointing: bool,
    pub wants_text: bool,
    pub plays_with_ctrl: bool,
    pub problem: Option<PaneProblem>,
}

#[derive(PartialEq, Serialize)]
pub struct PaneProblem {
    /// As the pane names it.
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
}
