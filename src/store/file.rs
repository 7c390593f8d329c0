//! A file that was found, on disk or in the binary, and reading it.

use super::{Kind, disk};
use crate::replay::{self, Replay};
use crate::text::{self, Problem, Source};
use std::fmt;
use std::path::{Path, PathBuf};

/// It displays as errors should call it: by the path that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// The file name less its ending.
    pub name: String,
    /// The sub-folder that a search found it in, such as `campaign`; else empty.
    pub group: String,
    shown: PathBuf,
    content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Disk(PathBuf),
    Bundled(&'static [u8]),
}

impl File {
    pub(super) fn on_disk(cwd: &Path, shown: PathBuf, group: &str) -> Self {
        let content = Content::Disk(cwd.join(&shown));
        Self { name: stem(&shown), group: group.into(), shown, content }
    }

    pub(super) fn bundled(path: &Path, bytes: &'static [u8]) -> Self {
        let group = path.parent().map(stem).unwrap_or_default();
        let shown = path.file_name().unwrap_or_default().into();
        Self { name: stem(path), group, shown, content: Content::Bundled(bytes) }
    }

    /// Its full path, unless it is built in.
    pub fn path(&self) -> Option<&Path> {
        match &self.content {
            Content::Disk(path) => Some(path),
            Content::Bundled(_) => None,
        }
    }

    /// The path, or for a built-in file the name, that finds it again.
    pub fn reference(&self) -> PathBuf {
        self.path().unwrap_or(Path::new(&self.name)).into()
    }

    /// The folder that it lies in, as shown, unless it is built in.
    pub(super) fn folder(&self) -> Option<&Path> {
        self.path().and(self.shown.parent())
    }

    /// Reads and decodes a level or a script, within the size limit of `kind`.
    pub fn source(&self, kind: Kind) -> Result<Source, Problem> {
        let file = self.to_string();
        let text = text::decode(self.bytes(kind)?, &file)?;
        // UTF-16 can grow as it is decoded, and a replay must be able to hold what was played.
        if text.len() as u64 > kind.max_bytes() {
            let limit = format!("{} MiB for a {}", kind.max_bytes() >> 20, kind.name());
            return Err(Problem::error(format!("as UTF-8, this is past the limit of {limit}"))
                .in_file(file));
        }
        Ok(Source::new(&self.name, &file, &text))
    }

    pub fn replay(&self) -> Result<Replay, Problem> {
        let file = self.to_string();
        replay::parse(&text::decode_cut(self.bytes(Kind::Replay)?, &file)?, &file)
    }

    /// Judges by how the file starts, and by its ending if that settles nothing.
    pub fn looks_like_replay(&self) -> bool {
        const ENOUGH_BYTES: u64 = 4096;
        let start = self.path().and_then(|path| disk::read_start(path, ENOUGH_BYTES).ok());
        let text = start.and_then(|bytes| text::decode_cut(bytes, "").ok());
        text.is_some_and(|text| replay::looks_like(&text)) || Kind::Replay.matches(&self.shown)
    }

    /// Its kind by its ending, but a script is read to tell a bot from a mod.
    pub fn kind(&self) -> Option<Kind> {
        Kind::of(&self.shown).map(|kind| match kind {
            Kind::Mod => self.source(kind).map_or(kind, |source| Kind::of_script(&source.text)),
            _ => kind,
        })
    }

    fn bytes(&self, kind: Kind) -> Result<Vec<u8>, Problem> {
        match &self.content {
            Content::Bundled(bytes) => Ok(bytes.to_vec()),
            Content::Disk(path) => {
                disk::read_limited(path, kind).map_err(|problem| problem.in_file(self))
            }
        }
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown.display().fmt(f)
    }
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
