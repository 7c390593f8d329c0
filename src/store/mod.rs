//! Everything that touches files. A [`Store`] is a handle to the parts that do the work.
//!
//! `names`, `kind`, `digest`, `date` and `filesystem` are the base that all parts share. `memory`
//! is the page's file system, and sits above `profile` because it merges the profile's files when
//! two tabs have changed them.

mod authoring;
mod background;
pub mod backup;
mod date;
mod digest;
mod drafts;
mod files;
mod filesystem;
mod finder;
mod kind;
mod library;
mod loader;
#[cfg(any(test, fuzzing, target_family = "wasm"))]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, unused_imports))]
pub mod memory;
mod names;
mod pack_format;
mod packs;
mod profile;
mod templates;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use crate::replay::Pace;
pub use authoring::{Authoring, CopySource, DeleteTarget, DeletionPlan, Unpacked};
#[cfg(any(test, target_family = "wasm"))]
pub use authoring::{EditedFiles, LevelCopy, check_mod_name, check_path_in_mod, rename_settings};
pub use background::BackgroundRead;
pub use backup::Backups;
pub use date::Date;
pub use drafts::{Drafts, LevelDraft};
pub use files::bundled::files as bundled_files;
pub use files::{File, Files, Pack, Watcher, WithProblem};
pub use filesystem::WriteState;
pub use finder::Finder;
pub use kind::Kind;
pub use library::{Library, ListedReplay, RecordError, Recorder, ReplaySummary};
pub use loader::{LoadRequest, Loader, daily_twist, ghost_path};
#[cfg(any(test, fuzzing, target_family = "wasm"))]
#[cfg_attr(fuzzing, allow(unused_imports))]
pub use memory::{Memory, StoredFile};
pub use names::safe_name;
pub use pack_format::PackContents;
pub use packs::{PackUpdate, Packs, stale_ghost_warning};
pub use profile::{
    AddedMod, GameVersion, HallOfFame, HighScore, KeptWin, Leaderboard, LeaderboardKey, PlayedFrom,
    Preferences, Profile, Progress, Recheck, ScoreTable, TableUpdate, is_built_in_mod,
    level_digest, mod_digest, received_id,
};
pub use templates::Template;
#[cfg(test)]
pub use testing::{Faulty, Operation};

use crate::text::Problem;
use filesystem::FileSystem;
use std::path::{Path, PathBuf};

/// The parts of the store. Each uses only parts that are listed above it. Creating a store touches
/// no file, and its clones share their caches.
#[derive(Clone, Debug)]
pub struct Store {
    /// Reads, writes and watches files by path.
    pub files: Files,
    /// Turns names into files, and lists levels, mods, replays and packs.
    pub finder: Finder,
    /// Loads a game or a replay with all that it needs.
    pub loader: Loader,
    /// The player's settings, scores and progress.
    pub profile: Profile,
    /// The recorded and received replays.
    pub library: Library,
    /// The editor's unsaved work.
    pub drafts: Drafts,
    /// Creates, copies, moves and deletes levels and mods.
    pub authoring: Authoring,
    /// Builds, installs and updates packs.
    pub packs: Packs,
    /// Saves and restores the user's folder as a zip.
    pub backups: Backups,
}

impl Store {
    /// A store on the disk. The user's folder is `$MOONSNAKE_HOME`, or else is in the platform's
    /// data folder.
    #[cfg(not(target_family = "wasm"))]
    pub fn from_env() -> Self {
        let cwd = std::env::current_dir().unwrap_or_else(|_| ".".into());
        Self::at(filesystem::disk::user_folder(), cwd)
    }

    /// A store on the disk. Relative paths, `home` included, start from `cwd`.
    #[cfg(not(target_family = "wasm"))]
    pub fn at(home: impl AsRef<Path>, cwd: impl AsRef<Path>) -> Self {
        Self::new(filesystem::disk::Disk, home.as_ref(), cwd.as_ref())
    }

    /// A store in memory. The working folder is `/`, and the user's folder is `/home`.
    #[cfg(any(test, fuzzing, target_family = "wasm"))]
    pub fn in_memory(memory: &Memory) -> Self {
        Self::new(memory.clone(), Path::new(memory::HOME), Path::new("/"))
    }

    fn new(fs: impl FileSystem + 'static, home: &Path, cwd: &Path) -> Self {
        let files = Files::new(fs, home, cwd);
        let finder = Finder::new(&files);
        Self::from_parts(files, finder)
    }

    fn from_parts(files: Files, finder: Finder) -> Self {
        let loader = Loader::new(&files, &finder);
        let profile = Profile::new(&files, &finder, &loader);
        let drafts = Drafts::new(&files, &finder);
        Self {
            library: Library::new(&files, &finder, &profile),
            authoring: Authoring::new(&files, &finder, &loader, &drafts),
            packs: Packs::new(&files, &finder),
            backups: Backups::new(&files, &profile, &drafts),
            files,
            finder,
            loader,
            profile,
            drafts,
        }
    }

    fn with_finder(&self, finder: Finder) -> Self {
        let library = self.library.with_finder(&finder);
        Self { library, ..Self::from_parts(self.files.clone(), finder) }
    }

    /// Returns a store for one job that looks up many names. It lists each folder only once, so it
    /// does not find a file that is added during the job.
    pub fn with_listing_cache(&self) -> Self {
        self.with_finder(self.finder.with_listing_cache())
    }

    /// Makes a pack ready to play, and installs it if it is a file outside the `levels` folders.
    /// Returns the pack to play, and the path of the installed copy if one was made.
    ///
    /// The original is played, so that saving it reloads the game, unless the copy has another name.
    pub fn open_pack(&mut self, pack: &Pack) -> Result<(Pack, Option<PathBuf>), Problem> {
        let Some(path) = self.packs.file_to_install(pack) else {
            *self = self.with_finder(self.finder.with_pack(pack));
            return Ok((pack.clone(), None));
        };
        let (installed, is_new) =
            self.packs.install(&self.finder.read_pack_file(path)?.contents, path)?;
        let copy = if is_new { installed.file().map(PathBuf::from) } else { None };
        Ok((if installed.name == pack.name { pack.clone() } else { installed }, copy))
    }
}
