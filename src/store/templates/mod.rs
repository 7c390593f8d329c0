//! Starting files for a level, a mod and a bot, and the files that let an editor complete the API.

use super::kind::DEFINITIONS_FILE;
use super::names::{is_plain, safe_name, without_ending};
use super::{Kind, Store};
use crate::text::Problem;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Level,
    Mod,
    Bot,
}

impl Template {
    pub fn kind(self) -> Kind {
        [Kind::Level, Kind::Mod, Kind::Bot][self as usize]
    }

    pub fn text(self, name: &str) -> String {
        let texts = [include_str!("level.ron"), include_str!("mod.lua"), include_str!("bot.lua")];
        texts[self as usize].replace("NAME", name)
    }
}

impl Store {
    /// Writes a starting file in the user's folder. `name` may carry the file's ending.
    pub fn create(&self, template: Template, name: &str) -> Result<PathBuf, Problem> {
        let kind = template.kind();
        let name = without_ending(kind, name);
        if !is_plain(name) {
            let problem =
                Problem::error(format!("`{name}` cannot be the name of a {}", kind.name()));
            return Err(problem.note(format!("give a plain name, such as `{}`", safe_name(name))));
        }
        let folder = self.user_folder(kind);
        if let Some(file) = self.taken_in(&folder, kind, name) {
            let problem = Problem::error("this file already exists, and is left as it is");
            return Err(problem.in_file(file).note("edit it, or choose another name"));
        }
        let path = folder.join(format!("{name}.{}", kind.ending()));
        self.write_new(&path, template.text(name).as_bytes())?;
        Ok(path)
    }

    /// Puts `definitions` among the user's scripts, with LuaLS settings unless some are there.
    pub fn set_up_editor(&self, definitions: &str) -> Result<(), Problem> {
        let folder = self.user_folder(Kind::Mod);
        self.write(&folder.join(DEFINITIONS_FILE), definitions.as_bytes())?;
        let configs = [".luarc.json", ".luarc.jsonc"].map(|name| folder.join(name));
        if configs.iter().any(|config| self.fs.is_taken(config)) {
            return Ok(());
        }
        self.write_new(&configs[0], include_bytes!("luarc.json"))
    }
}
