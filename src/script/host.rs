//! What the API's functions know beside the world: who is calling, and what they have shown.

use super::fault::{Fault, FaultKind};
use super::hook::Entrance;
use super::link::{Link, Message};
use super::manifest::Manifest;
use super::stack::{Caller, Kept, Outline};
use super::tokens::{at_word, field_offset};
use super::version::Api;
use crate::engine::{RandomStream, SpriteId};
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
    pub api: Api,
    pub globals: Kept,
    /// Its own `string` table.
    pub strings: Kept,
    /// What `require` has given, by path.
    pub modules: Kept,
    /// `None` until `mod.sprites` has been read.
    pub sprites: Option<BTreeMap<String, SpriteId>>,
    /// The paths of the images that those sprites were read from.
    pub images: Vec<String>,
    pub stream: RandomStream,
    /// Those that the player gave; once the manifest has been read, all of them.
    pub settings: Settings,
    pub manifest: Option<Manifest>,
}

impl Script {
    /// An error at a field of the `mod` table, which any of its files may have given.
    pub fn fault_at_field(&self, field: &str, message: String) -> Fault {
        let (error, mut sources) =
            (Problem::error(message), self.chunks.iter().map(|it| &it.source));
        let problem = match sources.find_map(|it| Some((it, field_offset(&it.text, field)?))) {
            Some((source, offset)) => error.in_file(&source.file).at_offset(&source.text, offset),
            None => at_word(error, &self.source, field),
        };
        Fault { kind: FaultKind::Lua, problem }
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
pub struct OwnTables {
    /// Weak: the number that `tostring` shows for each object.
    pub labels: Kept,
    /// Weak: the sorted keys of each table that `next` is walking.
    pub walks: Kept,
    /// The place of each of Lua's own functions in the order of keys.
    pub ranks: Kept,
    /// The globals that API 2 adds, by name.
    pub additions: Kept,
}

pub struct Host {
    pub link: Rc<Link>,
    /// The latest that a script may ask for.
    pub newest_api: Api,
    pub scripts: Vec<Script>,
    pub current: usize,
    pub entrance: Entrance,
    /// Set once the game's result is fixed, though Lua may still run to describe an error.
    pub is_sealed: bool,
    /// `None` when nobody is looking.
    pub output: Option<ModOutput>,
    pub draw_calls: u32,
    pub hud_lines: u32,
    printed: usize,
    pub own: OwnTables,
    /// Those of all the scripts, with their names.
    pub sprites: Vec<(String, Bitmap)>,
    pub label_count: u64,
    /// The call stack where the last uncaught error or limit arose.
    pub trace: Vec<Caller>,
    /// A chunk's name and a line, for the error that is being raised to show in place of the call's.
    pub blamed: Option<(String, usize)>,
}

const MOST_PRINTED: usize = 1 << 20;

impl Host {
    pub fn new(link: Rc<Link>, newest_api: Api, own: OwnTables) -> Self {
        Self {
            link,
            newest_api,
            scripts: Vec::new(),
            current: 0,
            entrance: Entrance::TopLevel,
            is_sealed: false,
            output: None,
            draw_calls: 0,
            hud_lines: 0,
            printed: 0,
            own,
            sprites: Vec::new(),
            label_count: 0,
            trace: Vec::new(),
            blamed: None,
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
    pub fn chunk_of(&self, function: &Outline) -> &Chunk {
        let (chunks, name) = (&self.script().chunks, function.chunk.strip_prefix(b"="));
        chunks.iter().find(|chunk| Some(chunk.name.as_bytes()) == name).unwrap_or(&chunks[0])
    }

    pub fn print(&mut self, tick: u32, text: &[u8]) {
        if self.printed > MOST_PRINTED {
            return;
        }
        self.printed += text.len() + 1;
        let message = if self.printed > MOST_PRINTED {
            let notice = "past the limit of 1 MiB of `print` in a game; the rest is dropped";
            Message::Problem(Problem::warning(notice).in_file(&self.script().source.file))
        } else {
            Message::Print(printable_lines(&String::from_utf8_lossy(text)))
        };
        self.link.tell(tick, message);
    }
}
