//! Writes a level as tidy RON that is easy to edit by hand.

use super::notation::{quoted, settings_block, struct_block};
use super::{Level, Trial, grid};
use crate::engine::Rules;
use crate::frame::Palette;

impl Level {
    /// Returns the text of a level file, ending in a newline. Fields that have their default value
    /// are left out.
    pub fn to_ron(&self) -> String {
        struct_block("Level", self.fields())
    }

    /// Returns each field's name, whether it must be written, and its value as RON.
    pub(super) fn fields(&self) -> [(&'static str, bool, String); 15] {
        let (rules, usual) = (self.rules, Rules::default());
        let rows = grid::rows(&self.map).into_iter().map(|row| format!("        \"{row}\",\n"));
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
            ("goal", rules.goal != usual.goal, format!("{:?}", rules.goal)),
            ("palette", self.palette != Palette::default(), quoted(self.palette.name())),
            ("trial", self.trial.is_some(), self.trial.map(Trial::to_ron).unwrap_or_default()),
            ("mods", !mods.is_empty(), format!("[{}]", mods.join(", "))),
            ("settings", !self.settings.is_empty(), settings_block(&self.settings)),
        ]
    }
}
