//! Utilities for untrusted text: decoding it, printing it safely, and reporting errors in it.

mod day;
mod decode;
pub mod folder;
mod names;
mod printable;
mod problem;
mod words;

pub use day::Day;
pub use decode::{decode, decode_truncated};
pub use names::{closest, composed, decomposed, did_you_mean, name_key, same_name};
pub use printable::{printable, printable_lines};
pub use problem::{Problem, Severity};
pub use words::{capitalized, counted, exact_seconds, label, seconds, seconds_to, short_seconds};

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The decoded text of a level, mod or bot, with `\n` line endings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The file name without its extension. A mod's settings and random numbers are keyed by it.
    pub name: String,
    /// The file name to show in error messages. It is never written to a replay.
    pub file: String,
    pub text: Arc<str>,
    /// The other files of a folder mod, in which case `text` is its `init.lua`. Each key is a path
    /// within the folder, separated by `/`. Lua files are decoded like `text`; images and sounds
    /// are raw bytes.
    pub others: Arc<BTreeMap<String, Arc<[u8]>>>,
}

impl Source {
    pub fn new(name: &str, file: &str, text: &str) -> Self {
        Self { name: name.into(), file: file.into(), text: text.into(), others: Arc::default() }
    }

    /// Makes the source of a Lua file that has a name but no path, such as a mod inside a replay.
    pub fn lua(name: &str, text: &str) -> Self {
        Self::new(name, &format!("{name}.lua"), text)
    }

    /// Like [`Self::lua`], but makes a folder mod if `others` is not empty.
    pub fn lua_with(name: &str, text: &str, others: BTreeMap<String, Arc<[u8]>>) -> Self {
        if others.is_empty() {
            return Self::lua(name, text);
        }
        let file = format!("{name}/{}", folder::MAIN_FILE);
        Self { others: others.into(), ..Self::new(name, &file, text) }
    }

    /// Returns the names of a mod's files, such as `bats.lua`, or `big/init.lua` and `big/a.png`.
    pub fn file_names(&self) -> Vec<String> {
        let name = &self.name;
        let single = format!("{name}.lua");
        let is_folder = self.file.ends_with(folder::MAIN_FILE) && !self.file.ends_with(&single);
        if self.others.is_empty() && !is_folder {
            return vec![single];
        }
        let paths = [folder::MAIN_FILE].into_iter().chain(self.others.keys().map(String::as_str));
        paths.map(|path| format!("{name}/{path}")).collect()
    }
}
