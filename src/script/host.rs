//! The state that API functions need besides the world: the loaded scripts, which of them is
//! running, and what they have drawn, said and printed.

use super::data::Snapshot;
use super::hook::EntryPoint;
use super::link::{Message, RunnerLink};
use super::loaded_script::{Chunk, FieldError, Script};
use super::stack::{FunctionInfo, RegistryRef, Stack, StackFrame, Table};
use super::views::Views;
use crate::audio::GameSounds;
use crate::engine::RulesVersion;
use crate::frame::{BoardLook, Drawing, GameEvent, SoundName, SpriteSet};
use crate::text::{Problem, printable_lines};
use std::rc::Rc;
use std::sync::Arc;

/// What the mods have drawn, said and played since the runner last took it.
#[derive(Debug, Default)]
pub struct ModOutput {
    pub drawing: Drawing,
    /// For each of the drawing's HUD lines, the index of the last script that wrote in it.
    pub hud_writers: Vec<usize>,
    /// Set if a mod has called `board.set_look`.
    pub board_look: Option<BoardLook>,
    pub bursts: Vec<GameEvent>,
    /// The strongest shake, in cells.
    pub shake: Option<f32>,
    pub speech: Option<Arc<str>>,
    pub sounds: Vec<SoundName>,
    /// The argument of the last call to `game.music`, if there was a call.
    pub music: Option<Option<SoundName>>,
}

/// Lua tables that the sandbox uses itself. No script can reach them.
#[derive(Clone, Copy)]
pub struct InternalTables {
    /// A weak table from each object to the number that `tostring` shows for it.
    pub labels: RegistryRef,
    /// A weak table from each table that `next` is walking to its sorted keys.
    pub walks: RegistryRef,
    /// A table from each of Lua's own functions to its place in the order of keys.
    pub ranks: RegistryRef,
    /// The globals from `additions.lua`, by name.
    pub additions: RegistryRef,
}

pub struct Host {
    pub link: Rc<RunnerLink>,
    pub rules: RulesVersion,
    pub scripts: Vec<Script>,
    /// The index in `scripts` of the one that is running, or that ran last.
    pub current: usize,
    pub entry_point: EntryPoint,
    /// Set while an error's `__tostring` runs, which may only read the game.
    pub is_game_over: bool,
    /// Set by `board.load`, until `on_new_map` has been called.
    pub has_new_map: bool,
    /// `None` if the game is not being shown.
    pub output: Option<ModOutput>,
    /// Set during ticks that nobody will see. A game's last tick is drawn even so.
    pub skips_drawing: bool,
    /// These two count the calls in the current tick, for the limits.
    pub draw_calls: u32,
    pub hud_lines: u32,
    /// How many bytes the scripts have printed.
    printed: usize,
    pub internal: InternalTables,
    /// The sprites of all scripts.
    pub sprites: SpriteSet,
    /// The name of each sprite, by its id.
    pub sprite_names: Vec<String>,
    pub sound_bank: SoundBank,
    /// How many objects `tostring` has numbered.
    pub label_count: u64,
    /// Replaces the usual check of a `mod` table's fields. Only old rules set it.
    pub check_mod_table: Option<ModTableCheck>,
    /// Only old rules use it.
    pub free_work: FreeWork,
    /// The call stack where the last uncaught error or limit arose.
    pub trace: Vec<StackFrame>,
    /// A chunk's name and a line. If a native function sets this, its error points there and not at
    /// the call.
    pub error_place: Option<(String, usize)>,
    pub takes_snapshot_at_error: bool,
    /// The variables as they were when `trace` was saved.
    pub snapshot_at_error: Option<Snapshot>,
    /// Set only in the state of a watch.
    pub views: Option<Views>,
}

/// The sounds that the mods have declared so far.
#[derive(Default)]
pub struct SoundBank {
    pub sounds: GameSounds,
    pub usage: SoundUsage,
    /// The unknown names that have been warned of.
    pub warned_of: Vec<String>,
}

/// How much of each limit those sounds take.
#[derive(Default)]
pub struct SoundUsage {
    pub sounds: usize,
    pub note_bytes: usize,
    pub file_bytes: usize,
    pub seconds: f64,
    pub note_seconds: f64,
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
            has_new_map: false,
            output: None,
            skips_drawing: false,
            draw_calls: 0,
            hud_lines: 0,
            printed: 0,
            internal,
            sprites: SpriteSet::default(),
            sprite_names: Vec::new(),
            sound_bank: SoundBank::default(),
            label_count: 0,
            check_mod_table: None,
            free_work: FreeWork::default(),
            trace: Vec::new(),
            error_place: None,
            takes_snapshot_at_error: false,
            snapshot_at_error: None,
            views: None,
        }
    }

    /// Returns the script that is running, or that ran last.
    #[inline]
    pub fn script(&self) -> &Script {
        &self.scripts[self.current]
    }

    #[inline]
    pub fn script_mut(&mut self) -> &mut Script {
        &mut self.scripts[self.current]
    }

    /// Returns the running script's file that defines a function, or else its main file.
    pub fn chunk_of(&self, function: &FunctionInfo) -> &Chunk {
        let chunks = &self.script().chunks;
        let name = function.chunk.strip_prefix(b"=");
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
