//! The page: one HTML file that holds Moonsnake itself, and a game to open on.

use crate::platform::blank_page;
use crate::replay::errors::{ASK_AGAIN, too_new};
use crate::replay::{self, Header, Log, Replay};
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::path::Path;

const VERSION: u32 = 1;
/// A page is read wherever a replay is.
pub const MAX_BYTES: u64 = replay::MAX_BYTES;
/// The contents follow this as JSON, up to the next `<`.
const OPENING: &str = r#"id="moonsnake-contents">"#;

/// What a page opens on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "opens", rename_all = "lowercase")]
pub enum Contents {
    Title,
    Replay {
        /// What to call its file.
        name: String,
        text: String,
    },
    /// The level and its mods, written as a replay with no entries.
    Level {
        text: String,
    },
    Pack {
        text: String,
    },
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

impl Contents {
    pub fn of_level(header: &Header) -> Self {
        Self::Level { text: Replay { header: header.clone(), log: Log::default() }.to_text() }
    }

    /// The whole page.
    pub fn to_page(&self) -> Result<Vec<u8>, Problem> {
        let json = serde_json::to_string(&Versioned { version: VERSION, contents: self });
        // With no `<` in it, no text can end the element or begin a comment.
        let json = json.map_err(|error| Problem::error(error.to_string()))?.replace('<', "\\u003c");
        let blank = blank_page();
        let [before, _, after] =
            split(&blank).ok_or_else(|| Problem::error("this page is damaged"))?;
        let page = [before, &json, after].concat().into_bytes();
        if page.len() as u64 > MAX_BYTES {
            return Err(Problem::error("with this game, a page would pass the limit of 256 MiB"));
        }
        Ok(page)
    }

    /// `None` if the text is no page of ours.
    pub fn of_page(text: &str) -> Option<Result<Self, Problem>> {
        looks_like(text).then(|| {
            let damaged =
                |cause| Problem::error(format!("this page is damaged: {cause}")).note(ASK_AGAIN);
            let [_, json, _] = split(text).ok_or_else(|| damaged("it is cut short".into()))?;
            // Mail may break a long line anywhere, and JSON has no use for a line end.
            let json = &json.replace(['\r', '\n'], "");
            let unread = |error: serde_json::Error| damaged(error.to_string());
            let Versioned::<serde::de::IgnoredAny> { version, .. } =
                serde_json::from_str(json).map_err(unread)?;
            if version > VERSION {
                return Err(too_new("this page has", version, VERSION));
            }
            Ok(serde_json::from_str::<Versioned<Self>>(json).map_err(unread)?.contents)
        })
    }
}

pub fn of_replay(replay: &Replay) -> Result<Vec<u8>, Problem> {
    Contents::Replay { name: replay.header.level_id.clone(), text: replay.to_text() }.to_page()
}

pub fn has_ending(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("html") || ending.eq_ignore_ascii_case("htm")
}

/// Whether `text` begins as a page of any version does.
pub fn looks_like(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains(OPENING)
}

/// Whether `start` is how a page that holds a pack begins.
pub fn holds_pack(start: &str) -> bool {
    looks_like(start) && start.contains(r#""opens":"pack""#)
}

/// Whether `start` is how a page that holds a level begins.
pub fn holds_level(start: &str) -> bool {
    looks_like(start) && start.contains(r#""opens":"level""#)
}

/// Reads a replay's own file, or a page that holds one.
pub fn read_replay(text: &str, file: &str) -> Result<Replay, Problem> {
    match Contents::of_page(text) {
        None => replay::parse(text, file),
        Some(Ok(Contents::Replay { text, .. })) => replay::parse(&text, file)
            .map_err(|problem| problem.note("lines are counted in the replay that the page holds")),
        Some(Ok(other)) => {
            let advice = match other {
                Contents::Title => "open it in a browser",
                _ => "play it with `moonsnake play FILE`, or in a browser",
            };
            Err(Problem::error("this page holds no replay").note(advice).in_file(file))
        }
        Some(Err(problem)) => Err(problem.in_file(file)),
    }
}

/// The text before the contents, the contents, and the text after.
fn split(page: &str) -> Option<[&str; 3]> {
    let (before, rest) = page.split_at(page.find(OPENING)? + OPENING.len());
    let (contents, after) = rest.split_at(rest.find('<')?);
    Some([before, contents, after])
}
