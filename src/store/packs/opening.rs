//! Reading a pack's file.

use super::Pack;
use super::format::{MAX_BYTES, Packed};
use crate::page::{self, Contents};
use crate::replay::{self, Replay};
use crate::store::filesystem::{Metadata, locked};
use crate::store::{File, Kind, Store};
use crate::text::{self, Problem, Source};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// What each pack's file held at this size and time, so that it is not parsed for every level.
pub type OpenPacks = Mutex<BTreeMap<PathBuf, (Option<Metadata>, Result<OpenPack, Problem>)>>;

#[derive(Clone, Debug)]
pub struct OpenPack {
    pub packed: Arc<Packed>,
    /// Its levels, and then its mods.
    pub files: Arc<[File]>,
}

impl Packed {
    /// Reads a pack's own file, a message that holds one, or a page of a pack or a level.
    pub fn read(bytes: &[u8], file: &str) -> Result<Self, Problem> {
        let (text, warning) = text::decode_truncated(bytes, file);
        let read = match Contents::of_page(&text) {
            None => Self::parse(&text),
            Some(Ok(Contents::Pack { text })) => Self::parse(&text).map_err(|problem| {
                problem.note("lines are counted in the pack that the page holds")
            }),
            Some(Ok(Contents::Level { text })) => {
                replay::parse(&text, file).and_then(|replay| Self::of_level(replay.header))
            }
            Some(Ok(_)) => Err(Problem::error("this page holds no pack")),
            Some(Err(problem)) => Err(problem),
        };
        let packed =
            read.map_err(|problem| problem.in_file(file).with_warning(warning.as_ref()))?;
        // Bytes that are not text are an error in the pack, but not in a message around it.
        match warning.filter(|_| packed.has_lost_characters()) {
            Some(mut problem) => {
                problem.severity = text::Severity::Error;
                Err(problem)
            }
            None => Ok(packed),
        }
    }
}

impl Store {
    pub(super) fn open_pack(&self, path: &Path) -> Result<OpenPack, Problem> {
        let (file, mut opened) = (self.file(path), locked(&self.open_packs));
        let now = file.metadata();
        if let Some((_, open)) = opened.get(path).filter(|(then, _)| *then == now) {
            return open.clone();
        }
        let limit = if page::has_ending(path) { page::MAX_BYTES } else { MAX_BYTES };
        let open =
            Packed::read(&file.bytes_within("pack", limit)?, &file.to_string()).map(|packed| {
                let levels = packed.levels.iter().map(|entry| {
                    let file = format!("{}.{}", entry.id, Kind::Level.ending());
                    Source::new(&entry.id, &file, &entry.level.to_ron())
                });
                let sources = levels.chain(packed.mods.iter().cloned());
                let files = sources.map(|source| self.packed_file(path, source)).collect();
                OpenPack { packed: packed.into(), files }
            });
        opened.insert(path.into(), (now, open.clone()));
        open
    }

    /// A file that is replaced may keep its size and, on a coarse clock, its time.
    pub(super) fn forget_open_pack(&self, path: &Path) {
        locked(&self.open_packs).remove(path);
    }

    pub(in crate::store) fn packed_ghost(&self, pack: &Path, level: &str) -> Option<Replay> {
        let packed = self.open_pack(pack).ok()?.packed;
        packed.ghost(packed.levels.iter().find(|entry| entry.id == level)?)
    }

    /// Returns the mods that a level in a pack's file does not share with the pack's other levels.
    pub(in crate::store) fn own_mods_of(&self, level: &File) -> Arc<[File]> {
        let Some(path) = level.pack_file() else { return Arc::default() };
        let Ok(OpenPack { packed, .. }) = self.open_pack(path) else { return Arc::default() };
        let entry = packed.levels.iter().find(|entry| entry.id == level.name);
        let mods = entry.into_iter().flat_map(|entry| &entry.mods);
        mods.map(|source| self.packed_file(path, source.clone())).collect()
    }

    /// All that a pack needs to be played, and a warning for each thing that is left out.
    pub fn packed(&self, pack: &Pack) -> Result<(Packed, Vec<Problem>), Problem> {
        match pack.file() {
            Some(path) => Ok(((*self.open_pack(path)?.packed).clone(), Vec::new())),
            None => self.gather(&pack.name, &self.levels_in(pack)?),
        }
    }
}
