//! What Rust knows about one mod or bot that has been loaded into a Lua state.

use super::error::{GameError, GameErrorKind};
use super::stack::{RegistryRef, UpvalueId};
use super::tokens::{at_word, field_offset};
use crate::engine::{Input, RandomStream, RulesVersion, SpriteId};
use crate::frame::Bitmap;
use crate::level::settings::{Setting, Settings};
use crate::text::{Problem, Source};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One loaded mod or bot.
pub struct Script {
    pub source: Source,
    /// The main file, followed by the modules that it has required.
    pub chunks: Vec<Chunk>,
    /// The script has the functions, hooks and options that came in these rules or earlier ones.
    /// These are the game's rules, except where `old_rules.rs` says otherwise.
    pub api: RulesVersion,
    pub globals: RegistryRef,
    /// The script's own copy of the `string` table.
    pub strings: RegistryRef,
    /// The cache of `require`: a table from each module's path to what it returned.
    pub modules: RegistryRef,
    /// The script's sprites by name. It is `None` until `mod.sprites` has been read.
    pub sprites: Option<BTreeMap<String, SpriteId>>,
    /// The paths of the files that its sprites and sounds were read from.
    pub assets: Vec<String>,
    /// What its `mod.marks` holds, sorted by letter.
    pub marks: Vec<DeclaredMark>,
    pub stream: RandomStream,
    /// At first only the values that the player gave. Reading the `mod` table adds the defaults.
    pub settings: Settings,
    pub manifest: Option<Manifest>,
}

/// What a mod declares in its `mod` table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub description: String,
    /// Sorted by key.
    pub settings: Vec<Setting>,
    /// The action keys that it lists, which may include the plain one.
    pub actions: Vec<Input>,
    /// The names of the mods that must load before it.
    pub requires: Vec<String>,
}

/// One entry of `mod.marks`.
pub struct DeclaredMark {
    pub letter: u8,
    pub name: String,
    pub sprite: Option<SpriteId>,
}

/// A letter of the map, with the name and the picture that the editor shows for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedMark {
    pub letter: u8,
    pub name: String,
    pub art: Option<Bitmap>,
}

/// What is wrong with a field of the `mod` table.
pub struct FieldError {
    pub field: String,
    pub message: String,
}

impl FieldError {
    pub fn new(field: &str, message: impl Into<String>) -> Self {
        Self { field: field.into(), message: message.into() }
    }
}

impl Script {
    /// Returns an error that points at a field of the `mod` table, in whichever file assigns it.
    pub fn error_at_field(&self, field: &str, message: String) -> GameError {
        let error = Problem::error(message);
        let mut sources = self.chunks.iter().map(|it| &it.source);
        let problem = match sources.find_map(|it| Some((it, field_offset(&it.text, field)?))) {
            Some((source, offset)) => error.in_file(&source.file).at_offset(&source.text, offset),
            None => at_word(error, &self.source, field),
        };
        GameError { kind: GameErrorKind::Lua, problem }
    }
}

/// One file of Lua.
pub struct Chunk {
    /// The name in Lua's error messages. It has no directory, so it is the same on every machine.
    pub name: String,
    pub source: Source,
    /// The upvalues through which its functions use the locals of its top level, for the debugger.
    pub uses_of_locals: Vec<UpvalueId>,
}

impl Chunk {
    /// Lua shortens a longer name in its messages.
    const MAX_NAME_BYTES: usize = 50;

    pub fn of_script(source: &Source) -> Self {
        let name = source.name.replace('\0', "");
        let ending = if source.others.is_empty() { ".lua" } else { "/init.lua" };
        let name = format!("{}{ending}", &name[..name.floor_char_boundary(Self::MAX_NAME_BYTES)]);
        Self { name, source: source.clone(), uses_of_locals: Vec::new() }
    }

    pub fn of_module(script: &Source, path: &str) -> Self {
        let name = format!("{}/{path}", script.name).replace('\0', "");
        let name =
            name[name.ceil_char_boundary(name.len().saturating_sub(Self::MAX_NAME_BYTES))..].into();
        let folder = script.file.rfind(['/', '\\']).map_or("", |end| &script.file[..=end]);
        let text = String::from_utf8_lossy(script.others.get(path).map_or(&[], |bytes| bytes));
        let source = Source::new(&script.name, &format!("{folder}{path}"), &text);
        Self { name, source, uses_of_locals: Vec::new() }
    }
}
