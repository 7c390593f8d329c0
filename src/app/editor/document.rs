//! The level being edited. Its text is the truth, and all else is read from that or written to it.

use super::history::History;
use super::sheet::Sheet;
use crate::engine::Map;
use crate::level::{self, Draft, Level, rewrite};
use crate::text::{Problem, Source, decode};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Document {
    /// As its file has it, or will.
    text: Arc<str>,
    /// All but the map, which is left empty.
    level: Level,
    /// It runs ahead of the text during a stroke.
    pub sheet: Sheet,
    pub history: History,
    path: PathBuf,
}

/// The text as a game would read it from `path`.
pub fn source(path: &Path, verbatim: &str) -> Source {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Source::new(&name, &path.display().to_string(), &decode(verbatim.as_bytes(), "").0)
}

/// Any fault is borne that leaves a map to draw on.
fn read(path: &Path, text: &str) -> Result<(Level, Sheet), Problem> {
    let source = source(path, text);
    let Draft { level, faults } = level::draft(&source)?;
    match faults.into_iter().next() {
        Some(fault) if level.map.tiles.is_empty() => Err(fault),
        _ => Ok((Level { map: Map::default(), ..level }, Sheet::of_rows(&level::rows(&source)))),
    }
}

impl Document {
    pub fn new(path: &Path, text: &str) -> Result<Self, Problem> {
        let (level, sheet) = read(path, text)?;
        Ok(Self { text: text.into(), level, sheet, history: History::default(), path: path.into() })
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A level with no name of its own is called after its file.
    pub fn set_path(&mut self, path: PathBuf) {
        self.path = path;
        _ = self.show(&self.text.clone());
    }

    /// Writes what was painted on the sheet into the text, as one step.
    pub fn finish_stroke(&mut self) {
        if self.sheet.settle() {
            self.write_sheet();
        }
    }

    pub fn resize(&mut self, width: i32, height: i32) {
        self.sheet = self.sheet.resized(width, height);
        self.write_sheet();
    }

    fn write_sheet(&mut self) {
        let text = rewrite::with_map(&self.text, self.sheet.cells(), self.sheet.width as usize);
        if text != *self.text {
            self.history.record(&self.text, &text);
            self.text = text.into();
        }
    }

    /// Changes anything but the map.
    pub fn change(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), Problem> {
        let mut level = self.level.clone();
        change(&mut level);
        self.replace(&rewrite::with_fields(&self.text, &self.level, &level))
    }

    /// As a step that can be undone. A text that cannot be edited changes nothing.
    pub fn replace(&mut self, text: &str) -> Result<(), Problem> {
        let before = self.text.clone();
        if *text != *before {
            self.show(text)?;
            self.history.record(&before, text);
        }
        Ok(())
    }

    pub fn undo(&mut self) -> bool {
        self.history.undo(&self.text).is_some_and(|text| self.show(&text).is_ok())
    }

    pub fn redo(&mut self) -> bool {
        self.history.redo(&self.text).is_some_and(|text| self.show(&text).is_ok())
    }

    fn show(&mut self, text: &str) -> Result<(), Problem> {
        (self.level, self.sheet) = read(&self.path, text)?;
        self.text = text.into();
        Ok(())
    }
}
