//! Writes and reads pages. A page is one HTML file that holds Moonsnake itself, and a game to open.

#[cfg(not(target_family = "wasm"))]
mod template;

#[cfg(target_family = "wasm")]
use crate::platform::blank_page;
use crate::replay::errors::{ASK_AGAIN, too_new};
use crate::replay::{self, Header, Log, Replay};
use crate::text::{Problem, printable};
use serde::{Deserialize, Serialize};
use std::path::Path;
#[cfg(not(target_family = "wasm"))]
use template::blank_page;

const VERSION: u32 = 1;
/// A page can be given wherever a replay can, so it has the same size limit.
pub const MAX_BYTES: u64 = replay::MAX_BYTES;
/// The page's contents follow this text as JSON, up to the next `<`.
const CONTENTS_START: &str = r#"id="moonsnake-contents">"#;

/// What a page shows when it is opened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "opens", rename_all = "lowercase")]
pub enum Contents {
    Title,
    Replay {
        /// The replay's file name, without an extension.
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

    /// Returns a whole page that holds these contents.
    pub fn to_page(&self) -> Result<Vec<u8>, Problem> {
        self.to_titled_page("Moonsnake")
    }

    /// Like [`Self::to_page`], with another name for the browser's tab and the page's heading.
    pub fn to_titled_page(&self, title: &str) -> Result<Vec<u8>, Problem> {
        let json = serde_json::to_string(&Versioned { version: VERSION, contents: self });
        // Escaping `<` keeps the text from ending the element or starting a comment.
        let json = json.map_err(|error| Problem::error(error.to_string()))?.replace('<', "\\u003c");
        let blank = blank_page();
        let [before, _, after] =
            split(&blank).ok_or_else(|| Problem::error("this page is damaged"))?;
        let page = [with_text(before, "title", title), json, with_text(after, "h1", title)]
            .concat()
            .into_bytes();
        if page.len() as u64 > MAX_BYTES {
            return Err(Problem::error("with this game, a page would pass the limit of 256 MiB"));
        }
        Ok(page)
    }

    /// Reads the contents of a page. Returns `None` if the text is not a Moonsnake page.
    pub fn of_page(text: &str) -> Option<Result<Self, Problem>> {
        looks_like(text).then(|| {
            let damaged =
                |cause| Problem::error(format!("this page is damaged: {cause}")).note(ASK_AGAIN);
            let [_, json, _] = split(text).ok_or_else(|| damaged("it is cut short".into()))?;
            // Mail may insert a line break anywhere. The JSON is written without any, so all can be
            // removed.
            let json = &json.replace(['\r', '\n'], "");
            let invalid_json = |error: serde_json::Error| damaged(error.to_string());
            let Versioned::<serde::de::IgnoredAny> { version, .. } =
                serde_json::from_str(json).map_err(invalid_json)?;
            if version > VERSION {
                return Err(too_new("this page has", version, VERSION));
            }
            Ok(serde_json::from_str::<Versioned<Self>>(json).map_err(invalid_json)?.contents)
        })
    }
}

pub fn of_replay(replay: &Replay) -> Result<Vec<u8>, Problem> {
    Contents::Replay { name: replay.header.level_id.clone(), text: replay.to_text() }.to_page()
}

pub fn has_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm")
}

/// Whether `text` begins as a page of any version does.
pub fn looks_like(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains(CONTENTS_START)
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

/// Returns `html` with `text`, escaped, as the content of its first element called `tag`.
fn with_text(html: &str, tag: &str, text: &str) -> String {
    let Some((before, rest)) = html.split_once(&format!("<{tag}>")) else { return html.into() };
    let after = &rest[rest.find('<').unwrap_or(0)..];
    let text = printable(text).replace('&', "&amp;").replace('"', "&quot;");
    format!("{before}<{tag}>{}{after}", text.replace('<', "&lt;").replace('>', "&gt;"))
}

/// Splits a page into the text before its contents, the contents, and the text after.
fn split(page: &str) -> Option<[&str; 3]> {
    let (before, rest) = page.split_at(page.find(CONTENTS_START)? + CONTENTS_START.len());
    let (contents, after) = rest.split_at(rest.find('<')?);
    Some([before, contents, after])
}
