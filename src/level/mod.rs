//! The level format: reading, checking, writing and importing levels.

mod file;
pub mod grid;
mod import;
mod kind;
mod lint;
pub mod notation;
mod pack_info;
mod places;
mod regions;
pub mod rewrite;
#[cfg(test)]
pub mod samples;
pub mod settings;
mod signature;
#[cfg(test)]
mod tests;
mod trial;

pub use file::{LevelFile, ParsedLevel, too_many_mods};
pub use import::{Imported, import};
pub use kind::TextKind;
pub use lint::{lint, unreachable_floor};
pub use pack_info::{PackInfo, decode_cover};
pub use places::{cell_of, locate};
pub use signature::{REPLAY_SIGNATURE, Signature};
pub use trial::{Measure, Medal, Trial};

use crate::engine::{Goal, Map, Rules};
use crate::frame::Palette;
use crate::text::{Problem, Source};
use notation::{Place, quoted, settings_block, struct_block};
use serde::{Deserialize, Serialize};
use settings::Settings;

pub const MAX_BYTES: u64 = 4 << 20;
/// The limit on the words of a custom goal, in characters.
const MAX_GOAL_TEXT: usize = 200;

/// A level that has been parsed and validated.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    /// The author and the description are empty if the file leaves them out.
    pub author: String,
    pub description: String,
    pub map: Map,
    pub rules: Rules,
    /// The words of a custom goal. It is empty for any other.
    pub goal_text: String,
    pub turn_based: bool,
    /// The names or paths of its mods, in load order.
    pub mods: Vec<String>,
    pub settings: Settings,
    pub palette: Palette,
    pub trial: Option<Trial>,
}

/// Parses a level, and fails with its first error.
pub fn parse(source: &Source) -> Result<Level, Problem> {
    parse_with_errors(source)?.finish()
}

/// Parses a level and collects all its invalid values. It fails only on a syntax error.
pub fn parse_with_errors(source: &Source) -> Result<ParsedLevel, Problem> {
    let in_file = |problem: Problem| problem.in_file(&source.file);
    let file = read(&source.text).map_err(in_file)?;
    let ParsedLevel { level, errors } = file.into_parsed(&source.name, Place::start(&source.text));
    Ok(ParsedLevel { level, errors: errors.into_iter().map(in_file).collect() })
}

fn read(text: &str) -> Result<LevelFile, Problem> {
    if text.len() as u64 > MAX_BYTES {
        return Err(Problem::error("this file is past the limit of 4 MiB for a level"));
    }
    let start = Place::start(text);
    let (file, end) = notation::read(start).map_err(|parse_error| match TextKind::of(text) {
        TextKind::Level => file::with_example(parse_error.problem, text),
        kind => kind.mistaken_for("a level", text).unwrap_or(parse_error.problem),
    })?;
    match end.past_blanks() {
        extra if extra.rest().is_empty() => Ok(file),
        extra => Err(extra.point(Problem::error("this comes after the level's last `)`"))),
    }
}

/// Returns the rows of a level's map exactly as they are written, even if they are invalid.
pub fn rows(source: &Source) -> Vec<String> {
    Place::start(&source.text).field("map").and_then(Place::value).unwrap_or_default()
}

impl Level {
    /// Returns the text of a level file, ending in a newline. Fields that have their default value
    /// are left out.
    pub fn to_ron(&self) -> String {
        struct_block("Level", self.fields())
    }

    /// Returns each field's name, whether it must be written, and its value as RON.
    fn fields(&self) -> [(&'static str, bool, String); 15] {
        let rules = self.rules;
        let usual = Rules::default();
        let rows = grid::rows(&self.map).into_iter().map(|row| format!("        \"{row}\",\n"));
        let goal = match rules.goal {
            Goal::Custom => format!("Custom({})", quoted(&self.goal_text)),
            other => format!("{other:?}"),
        };
        let mods: Vec<String> = self.mods.iter().map(|name| quoted(name)).collect();
        [
            ("name", true, quoted(&self.name)),
            ("author", !self.author.is_empty(), quoted(&self.author)),
            ("description", !self.description.is_empty(), quoted(&self.description)),
            ("map", true, format!("[\n{}    ]", String::from_iter(rows))),
            ("length", rules.length != usual.length, rules.length.to_string()),
            ("interval_ms", rules.interval_ms != usual.interval_ms, rules.interval_ms.to_string()),
            ("food", rules.food != usual.food, rules.food.to_string()),
            ("wrap", rules.wrap != usual.wrap, rules.wrap.to_string()),
            ("tail_chase", rules.tail_chase != usual.tail_chase, rules.tail_chase.to_string()),
            ("turn_based", self.turn_based, self.turn_based.to_string()),
            ("goal", rules.goal != usual.goal, goal),
            ("palette", self.palette != Palette::default(), quoted(self.palette.name())),
            ("trial", self.trial.is_some(), self.trial.map(Trial::to_ron).unwrap_or_default()),
            ("mods", !mods.is_empty(), format!("[{}]", mods.join(", "))),
            ("settings", !self.settings.is_empty(), settings_block(&self.settings)),
        ]
    }
}
