//! Finding, reading, writing and watching files.

mod browse;
mod bundled;
mod contest;
mod date;
mod digest;
mod disk;
mod file;
mod kind;
mod load;
mod lookup;
mod names;
mod pace;
mod preferences;
mod progress;
mod prune;
mod recorder;
mod saved;
mod scores;
mod templates;
#[cfg(test)]
mod tests;
mod unpack;
mod watch;
mod write;

pub use browse::{ListedReplay, ReplaySummary};
pub use bundled::files as bundled_files;
pub use contest::Contest;
pub use date::Date;
pub use disk::{create_folder, read_limited, write_atomic, write_new};
pub use file::File;
pub use kind::Kind;
pub use load::Request;
pub use names::safe_name;
pub use pace::Pace;
pub use preferences::Preferences;
pub use progress::Progress;
pub use recorder::{RecordError, Recorder};
pub use saved::Noted;
pub use scores::{HallOfFame, Score, Table};
pub use templates::Template;
pub use unpack::unpack;
pub use watch::Watcher;

use etcetera::BaseStrategy;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The places where files are looked for and kept. Making one touches no file.
#[derive(Clone, Debug)]
pub struct Store {
    home: Arc<Path>,
    cwd: Arc<Path>,
}

impl Store {
    /// Uses `$MOONSNAKE_HOME`, else the platform's data folder.
    pub fn from_env() -> Self {
        let chosen = std::env::var_os("MOONSNAKE_HOME").filter(|home| !home.is_empty());
        let native = || etcetera::base_strategy::choose_native_strategy().ok();
        let home = (chosen.map(PathBuf::from))
            .or_else(|| native().map(|folders| folders.data_dir().join("moonsnake")))
            .unwrap_or_else(|| ".moonsnake".into());
        Self::at(home, std::env::current_dir().unwrap_or_else(|_| ".".into()))
    }

    /// Relative paths, `home` included, start from `cwd`.
    pub fn at(home: impl AsRef<Path>, cwd: impl AsRef<Path>) -> Self {
        Self { home: cwd.as_ref().join(home).into(), cwd: cwd.as_ref().into() }
    }

    /// The user's folder, which may not exist yet.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Where the user's files of this kind go.
    pub fn user_folder(&self, kind: Kind) -> PathBuf {
        self.home.join(kind.folder())
    }
}
