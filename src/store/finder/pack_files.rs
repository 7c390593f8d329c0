//! Reading a pack's file.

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

/// What each pack's file held at this size and time, so that it is not parsed for every level.
pub type OpenPacks = Mutex<BTreeMap<PathBuf, (Option<Metadata>, Result<OpenPack, Problem>)>>;

#[derive(Clone, Debug)]
pub struct OpenPack {
    pub packed: Arc<PackContents>,
    /// Its levels, and then its mods.
    pub files: Arc<[File]>,
}

impl Finder {
    pub(in crate::store) fn read_pack_file(&self, path: &Path) -> Result<OpenPack, Problem> {
        let (file, mut opened) = (self.files.file(path), locked(&self.open_packs));
        let now = file.metadata();
        if let Some((_, open)) = opened.get(path).filter(|(then, _)| *then == now) {
            return open.clone();
        }
        let limit = if page::has_ending(path) { page::MAX_BYTES } else { MAX_BYTES };
        let open = PackContents::read(&file.bytes_within("pack", limit)?, &file.to_string()).map(
            |packed| {
                let levels = packed.levels.iter().map(|entry| {
                    let file = format!("{}.{}", entry.id, Kind::Level.ending());
                    Source::new(&entry.id, &file, &entry.level.to_ron())
                });
                let sources = levels.chain(packed.mods.iter().cloned());
                let files = sources.map(|source| self.files.packed_file(path, source)).collect();
                OpenPack { packed: packed.into(), files }
            },
        );
        opened.insert(path.into(), (now, open.clone()));
        open
    }

    /// A file that is replaced may keep its size and, on a coarse clock, its time.
    pub(in crate::store) fn forget_pack_file(&self, path: &Path) {
        locked(&self.open_packs).remove(path);
    }

    pub(in crate::store) fn packed_ghost(&self, pack: &Path, level: &str) -> Option<Replay> {
        let packed = self.read_pack_file(pack).ok()?.packed;
        packed.ghost(packed.levels.iter().find(|entry| entry.id == level)?)
    }

    /// Returns the mods that a level in a pack's file does not share with the pack's other levels.
    pub(super) fn own_mods_of(&self, level: &File) -> Arc<[File]> {
        let Some(path) = level.pack_file() else { return Arc::default() };
        let Ok(OpenPack { packed, .. }) = self.read_pack_file(path) else { return Arc::default() };
        let entry = packed.levels.iter().find(|entry| entry.id == level.name);
        let mods = entry.into_iter().flat_map(|entry| &entry.mods);
        mods.map(|source| self.files.packed_file(path, source.clone())).collect()
    }
}
