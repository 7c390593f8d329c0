//! What the API's functions know beside the world: who is calling, and what they have shown.

use super::error::{GameError, GameErrorKind};
use super::hook::EntryPoint;
use super::link::{Message, RunnerLink};
use super::manifest::Manifest;
use super::stack::{FunctionInfo, RegistryRef, Stack, StackFrame, Table};
use super::tokens::{at_word, field_offset};
use crate::engine::{RandomStream, RulesVersion, SpriteId};
use crate::frame::{Bitmap, Drawing};
use crate::level::settings::Settings;
use crate::text::{Problem, Source, printable_lines};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

/// What mods have shown and played since it was last taken.
#[derive(Debug, Default)]
pub struct ModOutput {
    pub drawing: Drawing,
    pub speech: Option<Arc<str>>,
    pub sounds: Vec<Arc<str>>,
}

/// One loaded mod or bot.
pub struct Script {
    pub source: Source,
    /// Its own file first, then the modules that it has required.
    pub chunks: Vec<Chunk>,
    /// The script has the functions, hooks and options that came in these rules or earlier ones.
    /// These are the game's rules, except where `old_rules.rs` says otherwise.
    pub api: RulesVersion,
    pub globals: RegistryRef,
    /// Its own `string` table.
    pub strings: RegistryRef,
    /// What `require` has given, by path.
    pub modules: RegistryRef,
    /// `None` until `mod.sprites` has been read.
    pub sprites: Option<BTreeMap<String, SpriteId>>,
    /// The paths of the images that those sprites were read from.
    pub images: Vec<String>,
    pub stream: RandomStream,
    /// Those that the player gave; once the manifest has been read, all of them.
    pub settings: Settings,
    pub manifest: Option<Manifest>,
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
    /// An error at a field of the `mod` table, which any of its files may have given.
    pub fn error_at_field(&self, field: &str, message: String) -> GameError {
        let (error, mut sources) =
            (Problem::error(message), self.chunks.iter().map(|it| &it.source));
        let problem = match sources.find_map(|it| Some((it, field_offset(&it.text, field)?))) {
            Some((source, offset)) => error.in_file(&source.file).at_offset(&source.text, offset),
            None => at_word(error, &self.source, field),
        };
        GameError { kind: GameErrorKind::Lua, problem }
    }
}

/// One file of Lua.
pub struct Chunk {
    /// What Lua calls it, the same on every machine.
    pub name: String,
    pub source: Source,
}

impl Chunk {
    /// Lua shortens a longer name in its messages.
    const NAME_BYTES: usize = 50;

    pub fn of_script(source: &Source) -> Self {
        let name = source.name.replace('\0', "");
        let ending = if source.others.is_empty() { ".lua" } else { "/init.lua" };
        let name = format!("{}{ending}", &name[..name.floor_char_boundary(Self::NAME_BYTES)]);
        Self { name, source: source.clone() }
    }

    pub fn of_module(script: &Source, path: &str) -> Self {
        let name = format!("{}/{path}", script.name).replace('\0', "");
        let name =
            name[name.ceil_char_boundary(name.len().saturating_sub(Self::NAME_BYTES))..].into();
        let folder = script.file.rfind(['/', '\\']).map_or("", |end| &script.file[..=end]);
        let text = String::from_utf8_lossy(script.others.get(path).map_or(&[], |bytes| bytes));
        Self { name, source: Source::new(&script.name, &format!("{folder}{path}"), &text) }
    }
}

/// Tables of the sandbox's own, which no script can reach.
#[derive(Clone, Copy)]
pub struct InternalTables {
    /// Weak: the number that `tostring` shows for each object.
    pub labels: RegistryRef,
    /// Weak: the sorted keys of each table that `next` is walking.
    pub walks: RegistryRef,
    /// The place of each of Lua's own functions in the order of keys.
    pub ranks: RegistryRef,
    /// The globals that API 2 adds, by name.
    pub additions: RegistryRef,
}

pub struct Host {
    pub link: Rc<RunnerLink>,
    pub rules: RulesVersion,
    pub scripts: Vec<Script>,
    pub current: usize,
    pub entry_point: EntryPoint,
    /// Set once the game's result is fixed, though Lua may still run to describe an error.
    pub is_game_over: bool,
    /// `None` when nobody is looking.
    pub output: Option<ModOutput>,
    pub draw_calls: u32,
    pub hud_lines: u32,
    printed: usize,
    pub internal: InternalTables,
    /// Those of all the scripts, with their names.
    pub sprites: Vec<(String, Bitmap)>,
    pub label_count: u64,
    /// Replaces the usual check of a `mod` table's fields. Only old rules set it.
    pub check_mod_table: Option<ModTableCheck>,
    /// Only old rules use it.
    pub free_work: FreeWork,
    /// The call stack where the last uncaught error or limit arose.
    pub trace: Vec<StackFrame>,
    /// A chunk's name and a line, for the error that is being raised to show in place of the call's.
    pub error_place: Option<(String, usize)>,
}

pub type ModTableCheck = fn(&mut Stack, Table, &Host) -> Result<(), FieldError>;

/// Work that a script was not charged for, within one instruction budget.
#[derive(Default)]
pub struct FreeWork {
    /// From [`RunnerLink::budget`].
    pub budget: u64,
    pub instructions: u64,
}

const MAX_PRINTED: usize = 1 << 20;

impl Host {
    pub fn new(link: Rc<RunnerLink>, rules: RulesVersion, internal: InternalTables) -> Self {
        Self {
            link,
            rules,
            scripts: Vec::new(),
            current: 0,
            entry_point: EntryPoint::TopLevel,
            is_game_over: false,
            output: None,
            draw_calls: 0,
            hud_lines: 0,
            printed: 0,
            internal,
            sprites: Vec::new(),
            label_count: 0,
            check_mod_table: None,
            free_work: FreeWork::default(),
            trace: Vec::new(),
            error_place: None,
        }
    }

    /// The one that runs, or ran last.
    #[inline]
    pub fn script(&self) -> &Script {
        &self.scripts[self.current]
    }

    #[inline]
    pub fn script_mut(&mut self) -> &mut Script {
        &mut self.scripts[self.current]
    }

    /// The running script's file that holds a function, or else its main file.
    pub fn chunk_of(&self, function: &FunctionInfo) -> &Chunk {
        let (chunks, name) = (&self.script().chunks, function.chunk.strip_prefix(b"="));
        chunks.iter().find(|chunk| Some(chunk.name.as_bytes()) == name).unwrap_or(&chunks[0])
    }

    pub fn print(&mut self, tick: u32, text: &[u8]) {
        if self.printed > MAX_PRINTED {
            return;
        }
        self.printed += text.len() + 1;
        let message = if self.printed > MAX_PRINTED {
            let notice = "past the limit of 1 MiB of `print` in a game; the rest is dropped";
            Message::Problem(Problem::warning(notice).in_file(&self.script().source.file))
        } else {
            Message::Print(printable_lines(&String::from_utf8_lossy(text)))
        };
        self.link.send(tick, message);
    }
}
