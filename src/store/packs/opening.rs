//! Reading a pack's file, and taking a pack in among the user's.

use super::format::{MAX_BYTES, Packed};
use super::{Location, Pack};
use crate::page::{self, Contents};
use crate::replay::{self, Replay};
use crate::store::filesystem::{Metadata, locked};
use crate::store::names::portable_name;
use crate::store::{File, Kind, Store};
use crate::text::{self, Problem, Source};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// What each pack's file held at this size and time, so that it is not parsed for every level.
pub type OpenPacks = Mutex<BTreeMap<PathBuf, (Option<Metadata>, Result<OpenPack, Problem>)>>;

#[derive(Clone, Debug)]
pub struct OpenPack {
    packed: Arc<Packed>,
    /// Its levels, and then its mods.
    pub files: Arc<[File]>,
}

impl Packed {
    /// Reads a pack's own file, a message that holds one, or a page of a pack or a level.
    pub fn read(bytes: &[u8], file: &str) -> Result<Self, Problem> {
        let (text, warning) = text::decode_cut(bytes, file);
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
        let packed = read.map_err(|problem| problem.in_file(file).after(warning.as_ref()))?;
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

    pub(in crate::store) fn packed_ghost(&self, pack: &Path, level: &str) -> Option<Replay> {
        let packed = self.open_pack(pack).ok()?.packed;
        packed.ghost(packed.levels.iter().find(|entry| entry.id == level)?)
    }

    /// Readies a pack for play, installing it if it is a file outside the `levels` folders. Gives
    /// the pack to play, and the path of the copy if one was made. The original is played, so that
    /// saving it reloads the game, unless the copy needed another name.
    pub fn take_in(&mut self, pack: &Pack) -> Result<(Pack, Option<PathBuf>), Problem> {
        let is_installed = |path: &Path| Pack::has_ending(path) && self.is_offered(pack);
        let Some(path) = pack.file().filter(|path| !is_installed(path)) else {
            self.opened_by_path = Some(pack.clone());
            return Ok((pack.clone(), None));
        };
        let (kept, is_new) = self.install(&self.open_pack(path)?.packed, path)?;
        let copy = kept.file().filter(|_| is_new).map(PathBuf::from);
        Ok((if kept.name == pack.name { pack.clone() } else { kept }, copy))
    }

    /// Writes a pack that came in the file `origin` among the user's levels, unless they have it,
    /// and tells whether it did. Where another pack has its name, it gets a number.
    pub fn install(&self, packed: &Packed, origin: &Path) -> Result<(Pack, bool), Problem> {
        let own = Pack::has_ending(origin).then(|| Pack::in_file(origin).name);
        let base = portable_name(own.as_ref().unwrap_or(&packed.name));
        let (folder, mut name) = (self.user_folder(Kind::Level), base.clone());
        for number in 2.. {
            let mut namesakes = self.possible_packs();
            namesakes.retain(|pack| text::same_name(&pack.name, &name));
            if namesakes.is_empty() {
                break;
            }
            let is_it = |pack: &Pack| self.packed(pack).is_ok_and(|(it, _)| it.plays_like(packed));
            if let Some(same) = namesakes.into_iter().find(is_it) {
                return Ok((same, false));
            }
            name = format!("{base}_{number}");
        }
        let path = folder.join(format!("{name}.{}", Pack::ENDING));
        self.write_new(&path, packed.to_text().as_bytes())?;
        Ok((Pack { name, location: Location::File(path) }, true))
    }

    /// All that a pack needs to be played, and a warning for each thing that is left out.
    pub fn packed(&self, pack: &Pack) -> Result<(Packed, Vec<Problem>), Problem> {
        match pack.file() {
            Some(path) => Ok(((*self.open_pack(path)?.packed).clone(), Vec::new())),
            None => self.gather(&pack.name, &self.levels_in(pack)?),
        }
    }
}
