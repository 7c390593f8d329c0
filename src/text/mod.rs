//! Text from outside: decoding it, showing it safely, and pointing at a fault in it.

mod day;
mod decode;
pub mod folder;
mod names;
mod printable;
mod problem;
mod suggest;
mod words;

pub use day::Day;
pub use decode::{decode, decode_truncated};
pub use names::{composed, decomposed, name_key, same_name};
pub use printable::{printable, printable_lines};
pub use problem::{Problem, Severity};
pub use suggest::{closest, did_you_mean};
pub use words::{capitalized, counted, exact_seconds, label, seconds, seconds_to, short_seconds};

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The decoded text of one file, with `\n` line ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The file name less its ending; a mod's settings and random stream are keyed by it.
    pub name: String,
    /// What errors call the file. It never reaches a replay.
    pub file: String,
    pub text: Arc<str>,
    /// For a mod that is a folder, whose `init.lua` this is: its other files, by their paths there
    /// with `/` between the parts. Lua is decoded as `text` is, and images are as they were read.
    pub others: Arc<BTreeMap<String, Arc<[u8]>>>,
}

impl Source {
    pub fn new(name: &str, file: &str, text: &str) -> Self {
        Self { name: name.into(), file: file.into(), text: text.into(), others: Arc::default() }
    }

    /// A Lua file that is known only by name, such as one inside a replay.
    pub fn lua(name: &str, text: &str) -> Self {
        Self::new(name, &format!("{name}.lua"), text)
    }

    /// Like [`Self::lua`], for a mod that is a folder if it has other files.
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
