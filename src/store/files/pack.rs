//! A pack is a folder of levels, or a file that holds such a folder. It plays as a campaign.

use crate::level::TextKind;
use crate::page;
use crate::store::names::stem;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    /// Its folder's name, or its file's less the ending.
    pub name: String,
    pub(in crate::store) location: Location,
}

/// The paths are as they are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Folder(PathBuf),
    File(PathBuf),
    Bundled,
}

impl Pack {
    pub const ENDING: &str = "pack";

    pub fn has_ending(path: &Path) -> bool {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(Self::ENDING))
    }

    /// Judges a file by how it starts, and by its ending if that settles nothing.
    pub fn looks_like(path: &Path, start: &str) -> bool {
        match TextKind::of(start) {
            TextKind::Pack => true,
            TextKind::Level | TextKind::Replay => false,
            _ => Self::has_ending(path) || page::holds_pack(start),
        }
    }

    pub fn in_file(path: &Path) -> Self {
        Self { name: stem(path), location: Location::File(path.into()) }
    }

    /// The folder that it is, if it is one.
    pub(in crate::store) fn folder(&self) -> Option<&Path> {
        if let Location::Folder(path) = &self.location { Some(path) } else { None }
    }

    /// The file that holds it, if one does.
    pub fn file(&self) -> Option<&Path> {
        if let Location::File(path) = &self.location { Some(path) } else { None }
    }
}
