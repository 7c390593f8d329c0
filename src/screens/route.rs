//! Where to go next, as plain data, so that no screen needs to know another.

use crate::replay::{Header, Replay};
use crate::store::{HighScore, LeaderboardKey, LoadRequest, Pace, PackUpdate};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Route {
    Title,
    Levels,
    Mods,
    Replays,
    HallOfFame,
    /// The hall of fame at an entry that is already saved, for the person who set it, counted from
    /// 0, to put a name to.
    NameEntry(Box<LeaderboardKey>, HighScore, usize),
    Options,
    Keys,
    SaveBackup,
    /// A zip's file name and bytes. Only a page opens one on a screen.
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
    RestoreBackup(String, Arc<Vec<u8>>),
    Instructions,
    /// Setting up a match, on this level if one is named.
    Match(Option<PathBuf>),
    Edit(Edit),
    /// The end of the series that this level is in.
    Finale(PathBuf),
    Play(LoadRequest, PlayOptions),
    /// The level that the title offers, with no menu beneath it.
    PlayNext,
    /// The question whether a pack should replace its other version. The pack is then played, with
    /// what the command line added if it was opened from there.
    UpdatePack(Box<PackUpdate>, Option<(LoadRequest, PlayOptions)>),
    /// A replay, by name or path.
    Watch(PathBuf),
    /// A game that has no file.
    WatchUnsaved(Box<Replay>),
    /// The game of a replay, with that replay as a ghost.
    Race(Box<Replay>),
    /// A replay's game from a tick on, into a new file.
    TakeOver(Box<Replay>, u32),
}

/// What the editor opens on.
#[derive(Clone, Debug)]
pub enum Edit {
    Nothing,
    /// By name or path. One that is built in or in a pack's file is copied, and one that is not
    /// there is begun.
    Level(PathBuf),
    CopyOf(PathBuf),
    /// A copy of this game's level, with its mods.
    Game(Box<Header>),
}

/// What the command line can add to a game.
#[derive(Clone, Debug, Default)]
pub struct PlayOptions {
    pub pace: Option<Pace>,
    pub record: Option<PathBuf>,
    /// Whether a restart keeps the request's seed and, in a daily game, its day.
    pub keeps_seed: bool,
}

impl Route {
    pub fn play(request: LoadRequest) -> Self {
        Self::Play(request, PlayOptions::default())
    }
}
