//! A level, a script or a replay, which may be in a folder, in a pack's file or built in.

mod read;
mod spelling;

pub use read::WithProblem;

use super::Files;
use crate::store::filesystem::{FileSystem, Metadata};
use crate::store::kind::Kind;
use crate::store::names::stem;
use crate::text::{Source, folder};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The built-in folder for the mods that work only in their own level.
const FOR_LEVELS: &str = "for_levels";

/// A handle to a file, which is not read until asked. It displays as the path that errors name. For
/// a folder mod, that is the path of its main file.
#[derive(Clone, Debug)]
pub struct File {
    /// The file name without its extension, or the name of a mod's folder.
    pub name: String,
    /// The subfolder that the search found it in, such as `campaign`. It is empty if there is none.
    pub group: String,
    /// The path as the user gave it, which may be relative.
    pub(in crate::store) shown: PathBuf,
    storage: Storage,
    other_parts: OtherParts,
    /// Whether this built-in file must be looked up as `GROUP/NAME`, because its bare name may find
    /// another file.
    needs_group: bool,
}

/// Where a folder mod's other files are.
#[derive(Clone, Copy, Debug)]
enum OtherParts {
    None,
    Beside,
    /// In this folder of the built-in files.
    Bundled(&'static Path),
    InPackFile,
}

#[derive(Clone, Debug)]
enum Storage {
    Stored(Arc<dyn FileSystem>, PathBuf),
    Bundled(&'static [u8]),
    /// The path is the one that it would have if the pack's file were a folder.
    InPackFile(Source, PathBuf),
}

impl Files {
    /// Returns a handle to exactly this path. It does not search, or check that the file exists.
    pub fn file(&self, path: impl Into<PathBuf>) -> File {
        let shown = path.into();
        let storage = Storage::Stored(Arc::clone(&self.fs), self.cwd.join(&shown));
        File::new(stem(&shown), shown, storage)
    }

    /// Returns a handle to a level or a mod inside the file `pack`. `source.file` is its path in
    /// the pack.
    pub(in crate::store) fn file_in_pack(&self, pack: &Path, source: Source) -> File {
        let shown = pack.join(&source.file);
        let path = self.cwd.join(pack).join(&source.file);
        let other_parts =
            if source.others.is_empty() { OtherParts::None } else { OtherParts::InPackFile };
        let source = Source { file: shown.display().to_string(), ..source };
        File {
            other_parts,
            ..File::new(source.name.clone(), shown, Storage::InPackFile(source, path))
        }
    }
}

impl File {
    fn new(name: String, shown: PathBuf, storage: Storage) -> Self {
        Self {
            name,
            group: String::new(),
            shown,
            storage,
            other_parts: OtherParts::None,
            needs_group: false,
        }
    }

    /// Makes [`Self::reference`] lead to this built-in file even if a stored one has its name.
    pub fn named_with_its_group(self) -> Self {
        Self { needs_group: true, ..self }
    }

    pub(in crate::store) fn in_group(self, group: &str) -> Self {
        Self { group: group.into(), ..self }
    }

    pub(in crate::store) fn bundled(path: &Path, bytes: &'static [u8]) -> Self {
        let shown = path.file_name().unwrap_or_default().into();
        Self::new(stem(path), shown, Storage::Bundled(bytes))
    }

    pub(super) fn bundled_folder(path: &'static Path, main_file: &'static [u8]) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let shown = Path::new(&name).join(folder::MAIN_FILE);
        let file = Self::new(name, shown, Storage::Bundled(main_file));
        Self { other_parts: OtherParts::Bundled(path), ..file }
    }

    /// Turns this main file into a handle to its whole folder, as the mod `name`.
    pub(in crate::store) fn with_its_folder(self, name: String) -> Self {
        Self { name, other_parts: OtherParts::Beside, ..self }
    }

    pub fn is_folder_mod(&self) -> bool {
        !matches!(self.other_parts, OtherParts::None)
    }

    /// Whether a mod belongs to a built-in level or pack, and so is not offered for others.
    pub fn is_for_one_level(&self) -> bool {
        self.group == FOR_LEVELS || self.needs_group
    }

    pub(in crate::store) fn has_extension(&self, kind: Kind) -> bool {
        kind.matches(&self.shown)
    }

    /// Returns the absolute path, or `None` if the file is built in or inside a pack's file.
    pub fn path(&self) -> Option<&Path> {
        match &self.storage {
            Storage::Stored(_, path) => Some(path),
            Storage::Bundled(_) | Storage::InPackFile(..) => None,
        }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.storage, Storage::Bundled(_))
    }

    /// Returns the path of the pack's file that holds this file, if one does.
    pub(in crate::store) fn pack_file(&self) -> Option<&Path> {
        match self.storage {
            Storage::InPackFile(..) => self.shown.parent(),
            _ => None,
        }
    }

    /// Returns a path, or for a built-in file a name, that finds this file again.
    pub fn reference(&self) -> PathBuf {
        match &self.storage {
            Storage::Stored(_, path) | Storage::InPackFile(_, path) => path.clone(),
            Storage::Bundled(_) if self.needs_group => Path::new(&self.group).join(&self.name),
            Storage::Bundled(_) => self.name.clone().into(),
        }
    }

    /// Returns the folder that contains it, or `None` if it has no [`Self::path`].
    pub(in crate::store) fn folder(&self) -> Option<&Path> {
        self.path().and(self.shown.parent())
    }

    /// Returns `None` if the file has no [`Self::path`], or does not exist.
    pub(in crate::store) fn metadata(&self) -> Option<Metadata> {
        let Storage::Stored(fs, path) = &self.storage else { return None };
        fs.metadata(path).ok()
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        (self.path(), &self.shown, &self.group) == (other.path(), &other.shown, &other.group)
    }
}

impl Eq for File {}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown.display().fmt(f)
    }
}
