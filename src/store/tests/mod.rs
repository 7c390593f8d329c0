//! Tests of the store, with a file for each topic. They run in memory, unless they test the disk.

mod authoring;
mod backup;
mod folder_mods;
mod loading;
mod lookup;
mod memory;
mod merging;
mod pack_info;
mod packs;
mod recording;
mod released;
mod saving;
mod tabs;
mod watching;

use super::{Date, HighScore, LoadRequest, Memory, Store, StoredFile};
use crate::replay::{Header, Log, Replay};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

const LEVEL: &str = r#"Level(map: ["..>.*..", "..>...."])"#;

/// A working folder, with the user's folder in it as `home`.
struct Scene {
    store: Store,
    /// The in-memory file system, which is unused when the store is on the disk.
    memory: Memory,
    folder: Option<tempfile::TempDir>,
}

impl Scene {
    fn new() -> Self {
        let memory = Memory::default();
        Self { store: Store::in_memory(&memory), memory, folder: None }
    }

    fn on_disk() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { store: Store::at("home", folder.path()), folder: Some(folder), ..Self::new() }
    }

    fn both() -> [Self; 2] {
        [Self::new(), Self::on_disk()]
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.store.files.cwd.join(name)
    }

    /// Writes a file. On the disk it writes in place, as many editors do.
    fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        self.store.files.create_folder(path.parent().unwrap()).unwrap();
        match self.folder {
            Some(_) => fs::write(&path, content).unwrap(),
            None => self.store.files.write(&path, content.as_ref()).unwrap(),
        }
        path
    }

    /// Writes a file in memory, with a modification time of this many seconds after 1970.
    fn put(&self, name: &str, content: impl Into<Vec<u8>>, seconds: u64) -> PathBuf {
        let modified = UNIX_EPOCH + Duration::from_secs(seconds);
        self.memory.put(name, StoredFile { bytes: content.into(), modified }).unwrap();
        self.path(name)
    }

    fn bytes(&self, name: impl AsRef<Path>) -> Vec<u8> {
        self.store.files.fs.read(&self.path(name), u64::MAX).unwrap()
    }

    fn read(&self, name: impl AsRef<Path>) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// Returns the paths of the files and the empty folders in `folder`, at any depth.
    fn tree(&self, folder: impl AsRef<Path>) -> Vec<String> {
        let below = |(path, is_folder): (PathBuf, bool)| {
            let name = path.file_name().unwrap().to_str().unwrap();
            match is_folder.then(|| self.tree(&path)) {
                None => vec![name.into()],
                Some(inner) if inner.is_empty() => vec![format!("{name}/")],
                Some(inner) => inner.iter().map(|it| format!("{name}/{it}")).collect(),
            }
        };
        self.store.files.entries(folder.as_ref()).unwrap().into_iter().flat_map(below).collect()
    }

    /// Returns the header of a game on a level with this text.
    fn header(&self, level: &str) -> Header {
        self.store
            .loader
            .load_game(&LoadRequest::new(self.write("plain.ron", level)))
            .game
            .unwrap()
            .header
    }

    fn replay(&self) -> Replay {
        Replay { header: self.header(LEVEL), log: Log::default() }
    }
}

fn score(score: i64) -> HighScore {
    HighScore {
        player: "Player".into(),
        score,
        length: 4,
        ticks: 50,
        time_ms: None,
        date: Date(0),
        seed: 0,
        replay: None,
        received: None,
    }
}
