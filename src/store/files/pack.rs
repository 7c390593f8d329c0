//! A pack is a folder of levels, or a file that holds such a folder. It plays as a campaign.

use crate::level::TextKind;
use crate::page;
use crate::store::names::stem;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    /// The name of its folder, or of its file without the extension.
    pub name: String,
    pub(in crate::store) location: Location,
}

/// Where a pack is. The paths are as the user gave them, and may be relative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Folder(PathBuf),
    File(PathBuf),
    Bundled,
}

impl Pack {
    pub const EXTENSION: &str = "pack";

    pub fn has_extension(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Self::EXTENSION))
    }

    /// Whether a file that begins with `start` is a pack. If the text does not say, the extension
    /// decides.
    pub fn looks_like(path: &Path, start: &str) -> bool {
        match TextKind::of(start) {
            TextKind::Pack => true,
            TextKind::Level | TextKind::Replay => false,
            _ => Self::has_extension(path) || page::holds_pack(start),
        }
    }

    pub fn in_file(path: &Path) -> Self {
        Self { name: stem(path), location: Location::File(path.into()) }
    }

    /// Returns the pack's folder, if it is a folder.
    pub(in crate::store) fn folder(&self) -> Option<&Path> {
        if let Location::Folder(path) = &self.location { Some(path) } else { None }
    }

    /// Returns the pack's file, if it is a file.
    pub fn file(&self) -> Option<&Path> {
        if let Location::File(path) = &self.location { Some(path) } else { None }
    }
}
