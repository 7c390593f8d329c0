//! Finding, reading, writing and watching files.

mod attempts;
mod authoring;
pub mod backup;
mod belongings;
mod bundled;
mod contest;
mod copying;
mod daily;
mod date;
mod deleting;
mod digest;
mod drafts;
mod file;
mod filesystem;
mod kind;
mod library;
mod load;
mod lookup;
mod merge;
mod moving;
mod names;
#[cfg(any(test, target_family = "wasm"))]
mod old_edits;
mod pace;
mod packs;
mod preferences;
mod progress;
mod reading;
mod received;
mod recorder;
mod saved;
mod scores;
mod templates;
#[cfg(test)]
mod tests;
mod unpack;
mod watcher;
mod write;

pub use bundled::files as bundled_files;
pub use contest::{Contest, level_digest, mod_digest};
#[cfg(any(test, target_family = "wasm"))]
pub use copying::LevelCopy;
pub use copying::Original;
pub use daily::daily_twist;
pub use date::Date;
pub use deleting::{Deletable, Deletion};
pub use drafts::Unsaved;
pub use file::File;
pub use filesystem::WriteState;
#[cfg(test)]
pub use filesystem::faulty::{Faulty, Operation};
#[cfg(any(test, fuzzing, target_family = "wasm"))]
pub use filesystem::memory::{self, Memory, StoredFile};
pub use kind::Kind;
pub use library::{ListedReplay, ReplaySummary};
pub use load::{Request, ghost_path};
pub use names::safe_name;
#[cfg(any(test, target_family = "wasm"))]
pub use old_edits::EditedFiles;
pub use pace::Pace;
pub use packs::{Pack, PackUpdate, Packed, ghost_fault};
pub use preferences::Preferences;
pub use progress::{Progress, is_built_in_mod};
pub use reading::Reading;
pub use recorder::{RecordError, Recorder};
pub use saved::Noted;
pub use scores::{
    AddedMod, GameVersion, HallOfFame, Leaderboard, PlayedFrom, Review, Score, Table, Verdicts,
};
pub use templates::Template;
pub use unpack::Unpacked;
pub use watcher::Watcher;

use filesystem::FileSystem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The places where files are looked for and kept. Making one touches no file.
#[derive(Clone, Debug)]
pub struct Store {
    fs: Arc<dyn FileSystem>,
    home: Arc<Path>,
    cwd: Arc<Path>,
    summaries: Arc<library::Summaries>,
    open_packs: Arc<packs::OpenPacks>,
    /// See [`Self::listing_once`].
    listings: Option<Arc<lookup::Listings>>,
    /// It counts as a pack even outside a `levels` folder.
    opened_by_path: Option<Pack>,
}

impl Store {
    fn new(fs: impl FileSystem + 'static, home: &Path, cwd: &Path) -> Self {
        Self {
            fs: Arc::new(fs),
            home: cwd.join(home).into(),
            cwd: cwd.into(),
            summaries: Arc::default(),
            open_packs: Arc::default(),
            listings: None,
            opened_by_path: None,
        }
    }

    /// Whether `path` leads to a file, and not to a folder or to nothing.
    pub fn has_file(&self, path: &Path) -> bool {
        self.fs.metadata(&self.cwd.join(path)).is_ok_and(|found| !found.is_folder)
    }

    pub fn write_state(&self) -> WriteState {
        self.fs.write_state()
    }

    /// The user's folder, which may not exist yet.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Where GIFs and pages go.
    pub fn exports_folder(&self) -> PathBuf {
        self.home.join("exports")
    }

    /// Where the user's files of this kind go.
    pub fn user_folder(&self, kind: Kind) -> PathBuf {
        self.home.join(kind.folder())
    }
}
