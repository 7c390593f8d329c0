//! Reads a pack's file, and caches the result.

use super::Finder;
use crate::page;
use crate::replay::Replay;
use crate::store::files::File;
use crate::store::filesystem::{Metadata, locked};
use crate::store::kind::Kind;
use crate::store::pack_format::{MAX_BYTES, PackContents};
use crate::text::{Problem, Source};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// The parsed packs by path, each with its file's size and time. Without this cache, a pack would
/// be parsed again for each of its levels.
pub type PackCache = Mutex<BTreeMap<PathBuf, (Option<Metadata>, Result<CachedPack, Problem>)>>;

#[derive(Clone, Debug)]
pub struct CachedPack {
    pub contents: Arc<PackContents>,
    /// Its levels, and then its mods.
    pub files: Arc<[File]>,
}

impl Finder {
    pub(in crate::store) fn read_pack_file(&self, path: &Path) -> Result<CachedPack, Problem> {
        let file = self.files.file(path);
        let mut opened = locked(&self.pack_cache);
        let now = file.metadata();
        if let Some((_, open)) = opened.get(path).filter(|(then, _)| *then == now) {
            return open.clone();
        }
        let limit = if page::has_extension(path) { page::MAX_BYTES } else { MAX_BYTES };
        let open = PackContents::read(&file.bytes_within("pack", limit)?, &file.to_string()).map(
            |contents| {
                let levels = contents.levels.iter().map(|entry| {
                    let file = format!("{}.{}", entry.id, Kind::Level.extension());
                    Source::new(&entry.id, &file, &entry.file_text())
                });
                let sources = levels.chain(contents.mods.iter().cloned());
                let files = sources.map(|source| self.files.file_in_pack(path, source)).collect();
                CachedPack { contents: contents.into(), files }
            },
        );
        opened.insert(path.into(), (now, open.clone()));
        open
    }

    /// Drops a pack from the cache. A replaced file may have the same size and, on a coarse clock,
    /// the same time.
    pub(in crate::store) fn forget_pack_file(&self, path: &Path) {
        locked(&self.pack_cache).remove(path);
    }

    pub(in crate::store) fn ghost_in_pack(&self, pack: &Path, level: &str) -> Option<Replay> {
        let contents = self.read_pack_file(pack).ok()?.contents;
        contents.ghost(contents.levels.iter().find(|entry| entry.id == level)?)
    }

    /// Returns the mods that a level in a pack's file does not share with the pack's other levels.
    pub(super) fn own_mods_of(&self, level: &File) -> Arc<[File]> {
        let Some(path) = level.pack_file() else { return Arc::default() };
        let Ok(CachedPack { contents, .. }) = self.read_pack_file(path) else {
            return Arc::default();
        };
        let entry = contents.levels.iter().find(|entry| entry.id == level.name);
        let mods = entry.into_iter().flat_map(|entry| &entry.mods);
        mods.map(|source| self.files.file_in_pack(path, source.clone())).collect()
    }
}
