//! A route names a screen to open. It is plain data, so that no screen needs to import another.

use super::ReplayExport;
use crate::replay::{Header, Replay};
use crate::store::{HighScore, LeaderboardKey, LoadRequest, Pace, Pack, PackUpdate};
use crate::ui::Command;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Route {
    Title,
    Levels,
    Mods,
    Replays,
    HallOfFame,
    /// The hall of fame, at the score of this replay if it has one.
    ScoreOf(Box<Replay>),
    /// The hall of fame, with a name field open on a saved entry. The number is the person who set
    /// the score, counted from 0.
    NameEntry(Box<LeaderboardKey>, HighScore, usize),
    Options,
    Keys,
    SaveBackup,
    /// Restores a backup, given the zip's file name and bytes. Only a web page does this on a
    /// screen.
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
    RestoreBackup(String, Arc<Vec<u8>>),
    Instructions,
    /// The match setup, with this level selected if one is given.
    Match(Option<PathBuf>),
    Edit(Edit),
    /// The finale of the series that this level is in.
    Finale(PathBuf),
    Play(LoadRequest, PlayOptions),
    /// The cover of a pack that describes itself, from which the pack is played with what the
    /// command line added, if it was opened from there.
    Cover(Box<Pack>, Option<(LoadRequest, PlayOptions)>),
    /// The cover of this level's pack, and then the level in its place.
    Introduction(LoadRequest),
    /// Plays the level that the title screen would offer, without opening that screen.
    PlayNext,
    /// Asks whether a pack should replace its installed version, and then plays it. The request and
    /// options are the command line's, if the pack was opened from there.
    UpdatePack(Box<PackUpdate>, Option<(LoadRequest, PlayOptions)>),
    /// The viewer, on a replay that is given by name or path.
    Watch(PathBuf),
    /// The viewer, on a replay that has just come from outside and been saved at this path.
    WatchReceived(PathBuf),
    /// Asks in which form to send a replay.
    Send(Box<ReplayExport>),
    /// The viewer, on a replay that has no file.
    WatchUnsaved(Box<Replay>),
    /// The viewer, paused at the end of a game so far, with the debugger open. It begins by carrying
    /// out the command, which goes back from there.
    LookBack(Box<Replay>, Command),
    /// Plays a replay's game, with that replay as the ghost.
    Race(Box<Replay>),
    /// Continues a replay's game from a tick, and records it to a new file.
    TakeOver(Box<Replay>, u32),
}

/// What the editor opens.
#[derive(Clone, Debug)]
pub enum Edit {
    /// A blank level.
    Nothing,
    /// A level, by name or path. It is copied if it is built in or inside a pack file, and created
    /// if it does not exist.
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
