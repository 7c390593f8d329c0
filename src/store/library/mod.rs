//! The replay library: lists replays without playing them, and records, receives, renames and
//! deletes them.

mod attempts;
mod ownership;
mod received;
mod recorder;

pub use recorder::{RecordError, Recorder};

use super::date::Date;
use super::files::{File, Files, bundled};
use super::filesystem::{Metadata, io_error, locked};
use super::finder::Finder;
use super::kind::Kind;
use super::names::{why_not_portable, without_extension};
use super::profile::Profile;
use crate::engine::Outcome;
use crate::replay::{FinalScores, Header, Origin, Replay, Seat};
use crate::text::{Day, Problem, same_name};
use attempts::distinct_from_automatic;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

/// The replays that the user has recorded or received.
#[derive(Clone, Debug)]
pub struct Library {
    files: Files,
    finder: Finder,
    profile: Profile,
    summaries: Arc<Summaries>,
}

/// In a page, one listing asks the browser's storage for at most this many files.
const MAX_FETCHES: u64 = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct ListedReplay {
    pub file: File,
    /// When the file was last written. It is `None` for a built-in replay.
    pub date: Option<Date>,
    /// The summary, or the reason that the file cannot be read.
    pub summary: Result<Arc<ReplaySummary>, Problem>,
    /// The file's size and time when it was read.
    metadata: Option<Metadata>,
}

impl ListedReplay {
    /// Whether the file is still as it was when it was read.
    pub(super) fn is_up_to_date(&self) -> bool {
        self.metadata == self.file.metadata()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReplaySummary {
    pub level_id: String,
    pub level_name: String,
    pub mods: Vec<String>,
    pub seats: Vec<Seat>,
    pub origin: Origin,
    pub daily: Option<Day>,
    pub is_turn_based: bool,
    pub ticks: u32,
    /// The game time, if the file states it or it can be worked out.
    pub time_ms: Option<u64>,
    /// It is `None` if no result was recorded.
    pub outcome: Option<Outcome>,
    /// The time and the scores at the end, if the replay's format has them.
    pub final_scores: Option<FinalScores>,
    /// Whether the player won, as opposed to a bot or a mod's snake. If the file alone cannot tell,
    /// this stays empty until the replay has been simulated.
    pub has_player_won: OnceLock<bool>,
}

/// The cache of replays that have been read, by [`File::reference`].
pub(super) type Summaries = Mutex<HashMap<PathBuf, ListedReplay>>;

impl Library {
    pub(super) fn new(files: &Files, finder: &Finder, profile: &Profile) -> Self {
        Self {
            files: files.clone(),
            finder: finder.clone(),
            profile: profile.clone(),
            summaries: Arc::default(),
        }
    }

    /// Returns the saved replays, newest first, and then the built-in ones. Each file that is new
    /// or has changed since the last call is read whole, which can take a while.
    ///
    /// In a page this returns early if files must be fetched first. Call it through a `WatchedRead` or
    /// `Store::read_in_background`, which run it again until it is complete.
    pub fn list(&self) -> Vec<ListedReplay> {
        let misses_before = self.files.fs.cache_misses();
        let mut cache = locked(&self.summaries);
        let mut replays = Vec::new();
        for file in self.replay_files() {
            let cached = cache.get(&file.reference()).filter(|cached| cached.is_up_to_date());
            replays.push(match cached {
                Some(cached) => cached.clone(),
                None => read_listed(file, &mut cache),
            });
            if self.files.fs.cache_misses() - misses_before >= MAX_FETCHES {
                return replays;
            }
        }
        let present: HashSet<_> = replays.iter().map(|listed| listed.file.reference()).collect();
        cache.retain(|reference, _| present.contains(reference));
        replays.sort_by_key(|listed| Reverse(listed.metadata.and_then(|found| found.modified)));
        replays
    }

    /// Returns every replay in the `replays` folders and their subfolders, and then the built-in
    /// ones. Unlike in [`Finder::list`], no file hides another of the same name.
    fn replay_files(&self) -> Vec<File> {
        let built_in = bundled::files(Kind::Replay);
        let [working_root, user_root] = self.finder.roots(Kind::Replay);
        let mut files = self.replays_below(&user_root);
        let real_path = |root: &Path| self.files.fs.real_path(&self.files.cwd.join(root)).ok();
        if real_path(&working_root) != real_path(&user_root) {
            // When the game runs in its own repository, the built-in replays are on the disk too.
            let is_copy = |file: &File| {
                let twin = built_in.iter().find(|twin| twin.name == file.name);
                twin.is_some_and(|twin| twin.bytes(Kind::Replay) == file.bytes(Kind::Replay))
            };
            let others = self.replays_below(&working_root);
            files.extend(others.into_iter().filter(|file| !is_copy(file)));
        }
        files.extend(built_in);
        files
    }

    fn replays_below(&self, root: &Path) -> Vec<File> {
        let mut files = Vec::new();
        for (path, is_folder) in self.files.entries(root).unwrap_or_default() {
            if is_folder {
                let group = path.file_name().unwrap_or_default().to_string_lossy();
                let inside = self.finder.files_in(&path, Kind::Replay);
                files.extend(inside.into_iter().map(|file| file.in_group(&group)));
            } else if Kind::Replay.matches(&path) {
                files.push(self.files.file(path));
            }
        }
        files
    }

    /// Renames a replay, updates the scores that refer to it, and returns the new path. It never
    /// replaces a file.
    pub fn rename(&self, path: &Path, name: &str) -> Result<PathBuf, Problem> {
        let name = &*distinct_from_automatic(without_extension(Kind::Replay, name));
        if let Some(reason) = why_not_portable(name) {
            return Err(Problem::error(reason));
        }
        // Names that differ only in letter case would clash when the folder moves to another system.
        let is_rival = |file: &File| same_name(&file.name, name) && file.path() != Some(path);
        if self.finder.files_in(path.parent().unwrap_or(path), Kind::Replay).iter().any(is_rival) {
            return Err(Problem::error("another replay has that name"));
        }
        let renamed = path.with_file_name(format!("{name}.{}", Kind::Replay.extension()));
        self.move_file(path, &renamed)?;
        if let Err(problem) = self.profile.repoint_scores(path, Some(&renamed)) {
            return self.move_file(&renamed, path).and(Err(problem));
        }
        Ok(renamed)
    }

    /// Deletes a replay. The scores that refer to it stay, with no replay.
    pub fn delete(&self, path: &Path) -> Result<(), Problem> {
        self.files.fs.remove(path).map_err(|error| io_error("cannot delete it", path, &error))?;
        // If this fails, the scores refer to a missing file, which the screens handle.
        _ = self.profile.repoint_scores(path, None);
        Ok(())
    }

    /// Renames a file without replacing another. A rename would replace whatever is at `to`, so
    /// this first reserves that path with an empty file.
    fn move_file(&self, from: &Path, to: &Path) -> Result<(), Problem> {
        let fs = &self.files.fs;
        let cannot_rename = |error| io_error("cannot rename it", from, &error);
        // On a case-insensitive file system, both names may lead to the same file.
        let real = fs.real_path(from).map_err(cannot_rename)?;
        let is_same_file = !fs.is_link(from) && fs.real_path(to).is_ok_and(|other| other == real);
        if is_same_file || from == to {
            return fs.rename(from, to).map_err(cannot_rename);
        }
        fs.create(to, &[]).map_err(cannot_rename)?;
        fs.rename(from, to).inspect_err(|_| _ = fs.remove(to)).map_err(cannot_rename)
    }
}

/// Reads a replay, and caches the result if it will stay valid for as long as the file is
/// unchanged.
fn read_listed(file: File, cache: &mut HashMap<PathBuf, ListedReplay>) -> ListedReplay {
    let bytes = file.bytes(Kind::Replay);
    // A page knows a file's size and time only once it has been read.
    let metadata = file.metadata();
    // A file that could not be opened may open later, and one that has just grown was read in part.
    let is_cacheable = match (&bytes, metadata) {
        (Ok(bytes), Some(metadata)) => bytes.len() as u64 == metadata.size,
        (Ok(_), None) => file.is_built_in(),
        (Err(_), _) => false,
    };
    let replay = bytes.and_then(|bytes| file.replay_in(&bytes));
    let listed = ListedReplay {
        file,
        date: metadata.and_then(|found| found.modified).map(Date::from),
        summary: replay.map(|read| Arc::new(summary(read.value))),
        metadata,
    };
    if is_cacheable {
        cache.insert(listed.file.reference(), listed.clone());
    }
    listed
}

fn summary(Replay { header, log }: Replay) -> ReplaySummary {
    let ticks = log.last_tick();
    let final_scores = log.final_scores.last().copied();
    let stated_time = final_scores
        .filter(|final_scores| final_scores.tick == ticks)
        .map(|final_scores| final_scores.time_ms);
    let outcome = log.checkpoints.iter().rev().find_map(|checkpoint| checkpoint.outcome);
    let is_won = outcome == Some(Outcome::Won);
    ReplaySummary {
        has_player_won: if is_won && has_rivals(&header) { OnceLock::new() } else { is_won.into() },
        time_ms: stated_time.or_else(|| steady_interval(&header).map(|ms| ms * u64::from(ticks))),
        level_id: header.level_id,
        daily: header.daily,
        is_turn_based: header.level.turn_based,
        level_name: header.level.name,
        mods: header.mods.into_iter().map(|source| source.name).collect(),
        seats: header.seats,
        origin: header.origin,
        ticks,
        outcome,
        final_scores,
    }
}

/// Whether somebody other than the player could have won: a bot, or a snake that a mod names.
fn has_rivals(header: &Header) -> bool {
    let has_bots_and_people = (1..header.seats.len()).contains(&header.bots().count());
    has_bots_and_people || mods_mention(header, "winners")
}

/// Returns the length of every tick, or `None` if a mod's text mentions changing it.
fn steady_interval(header: &Header) -> Option<u64> {
    (!mods_mention(header, "set_interval")).then_some(header.level.rules.interval_ms.into())
}

fn mods_mention(header: &Header, word: &str) -> bool {
    header.mods.iter().any(|source| {
        let mut parts = source.others.values().filter_map(|bytes| str::from_utf8(bytes).ok());
        source.text.contains(word) || parts.any(|lua| lua.contains(word))
    })
}

impl Library {
    /// Returns a library that uses another finder, and shares this one's cache.
    pub(super) fn with_finder(&self, finder: &Finder) -> Self {
        Self { finder: finder.clone(), ..self.clone() }
    }
}
