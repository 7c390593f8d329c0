//! What the API's functions know beside the world: who is calling, and what they have shown.

use super::pulse::Entry;
use super::stack::{Kept, Level};
use super::{Manifest, Settings};
use crate::engine::Stream;
use crate::frame::Drawing;
use crate::text::{Problem, Source, printable_lines};
use std::sync::Arc;

/// Something for the person who runs a mod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// Already safe for a terminal.
    Print(String),
    Problem(Problem),
}

/// Takes messages at once, so that those before a stuck call are not lost.
pub type Console = Arc<dyn Fn(Message) + Send + Sync>;

/// What mods have shown and played since it was last taken.
#[derive(Debug, Default)]
pub struct Stage {
    pub drawing: Drawing,
    pub speech: Option<Arc<str>>,
    pub sounds: Vec<Arc<str>>,
}

/// One loaded mod or bot.
pub(super) struct Script {
    pub source: Source,
    /// What Lua calls it, the same on every machine.
    pub chunk: String,
    pub globals: Kept,
    /// Its own `string` table.
    pub strings: Kept,
    pub stream: Stream,
    /// By key alone: first what the player gave, then, with the manifest, every setting's value.
    pub settings: Settings,
    pub manifest: Option<Manifest>,
}

pub(super) struct Host {
    pub scripts: Vec<Script>,
    pub current: usize,
    pub entry: Entry,
    /// `None` when nobody is looking.
    pub stage: Option<Stage>,
    pub draw_calls: u32,
    pub hud_lines: u32,
    pub console: Console,
    pub printed: usize,
    /// Weak tables, from a value to the number that `tostring` shows, and to `next`'s keys.
    pub labels: Kept,
    pub walks: Kept,
    pub label_count: u64,
    /// The call stack where the last uncaught error or limit arose.
    pub trace: Vec<Level>,
}

const MOST_PRINTED: usize = 1 << 20;

impl Host {
    pub fn script(&mut self) -> &mut Script {
        &mut self.scripts[self.current]
    }

    pub fn print(&mut self, text: &[u8]) {
        if self.printed > MOST_PRINTED {
            return;
        }
        self.printed += text.len() + 1;
        (self.console)(if self.printed > MOST_PRINTED {
            let notice = "past the limit of 1 MiB of `print` in a game; the rest is dropped";
            Message::Problem(
                Problem::warning(notice).in_file(&self.scripts[self.current].source.file),
            )
        } else {
            Message::Print(printable_lines(&String::from_utf8_lossy(text)))
        });
    }
}
