//! Tests of the store, a file per topic, each in a temporary folder.

mod loading;
mod lookup;
mod recording;
mod saving;
mod watching;

use super::{Date, Request, Score, Store};
use crate::replay::{Header, Log, Replay};
use std::fs;
use std::path::{Path, PathBuf};

const LEVEL: &str = r#"Level(map: ["..>.*..", "..>...."])"#;

/// A working folder, with the user's folder in it as `home`.
struct Scene {
    root: tempfile::TempDir,
    store: Store,
}

impl Scene {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        Self { store: Store::at("home", root.path()), root }
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.path().join(name)
    }

    fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The header of a game on a level with this text.
    fn header(&self, level: &str) -> Header {
        self.store.load_game(&Request::new(self.write("plain.ron", level))).game.unwrap().header
    }

    fn replay(&self) -> Replay {
        Replay { header: self.header(LEVEL), log: Log::default() }
    }
}

fn score(score: i64) -> Score {
    Score {
        player: "Player".into(),
        score,
        length: 4,
        ticks: 50,
        date: Date(0),
        seed: 0,
        replay: None,
    }
}
