//! A file that was found, in a folder, in a pack's file or in the binary, and reading it.

use super::files::parts::Parts;
use super::files::{Files, Metadata, failure};
use super::{Kind, Noted, Pack, Store, bundled};
use crate::page::{self, Contents};
use crate::replay::{self, Replay};
use crate::text::{self, Problem, Source, folder};
use include_dir::Dir;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The group of the mods that are of no use outside their own level.
const FOR_LEVELS: &str = "for_levels";

/// It displays as errors should call it: by the path that led to it. A mod that is a folder is
/// given by its main file.
#[derive(Clone, Debug)]
pub struct File {
    /// The file name less its ending, or the name of a mod's folder.
    pub name: String,
    /// The sub-folder that a search found it in, such as `campaign`; else empty.
    pub group: String,
    shown: PathBuf,
    content: Content,
    rest: Rest,
    /// Whether a built-in file is found again as `GROUP/NAME`.
    needs_group: bool,
}

/// Where the other files of a mod that is a folder are.
#[derive(Clone, Copy, Debug)]
enum Rest {
    None,
    Beside,
    Bundled(&'static Dir<'static>),
    Packed,
}

#[derive(Clone, Debug)]
enum Content {
    Stored(Arc<dyn Files>, PathBuf),
    Bundled(&'static [u8]),
    /// With the path that it would have if the pack's file were a folder.
    Packed(Source, PathBuf),
}

impl Store {
    /// Whatever is at exactly this path. Nothing is looked for, and nothing read yet.
    pub fn file(&self, path: impl Into<PathBuf>) -> File {
        let shown = path.into();
        let content = Content::Stored(Arc::clone(&self.files), self.cwd.join(&shown));
        File::new(stem(&shown), shown, content)
    }

    /// A level or a mod that the file `pack` holds. The `file` of `source` is its path there.
    pub(super) fn packed_file(&self, pack: &Path, source: Source) -> File {
        let (shown, path) = (pack.join(&source.file), self.cwd.join(pack).join(&source.file));
        let rest = if source.others.is_empty() { Rest::None } else { Rest::Packed };
        let source = Source { file: shown.display().to_string(), ..source };
        File { rest, ..File::new(source.name.clone(), shown, Content::Packed(source, path)) }
    }
}

impl File {
    fn new(name: String, shown: PathBuf, content: Content) -> Self {
        Self { name, group: String::new(), shown, content, rest: Rest::None, needs_group: false }
    }

    /// A built-in file, such that no other of the same name is found in its place.
    pub fn named_with_its_group(self) -> Self {
        Self { needs_group: true, ..self }
    }

    pub(super) fn in_group(self, group: &str) -> Self {
        Self { group: group.into(), ..self }
    }

    pub(super) fn bundled(path: &Path, bytes: &'static [u8]) -> Self {
        let group = path.parent().map(stem).unwrap_or_default();
        let shown = path.file_name().unwrap_or_default().into();
        Self { group, ..Self::new(stem(path), shown, Content::Bundled(bytes)) }
    }

    pub(super) fn bundled_folder(dir: &'static Dir, main_file: &'static [u8]) -> Self {
        let file = Self::bundled(dir.path(), main_file);
        let (name, shown) = (file.to_string(), file.shown.join(folder::MAIN_FILE));
        Self { name, shown, rest: Rest::Bundled(dir), ..file }
    }

    /// The mod whose main file this is.
    pub(super) fn with_its_folder(self, name: String) -> Self {
        Self { name, rest: Rest::Beside, ..self }
    }

    pub fn is_folder_mod(&self) -> bool {
        !matches!(self.rest, Rest::None)
    }

    pub fn is_for_one_level(&self) -> bool {
        self.group == FOR_LEVELS || self.needs_group
    }

    pub(super) fn has_ending(&self, kind: Kind) -> bool {
        kind.matches(&self.shown)
    }

    /// Its full path, unless it is built in or in a pack's file.
    pub fn path(&self) -> Option<&Path> {
        match &self.content {
            Content::Stored(_, path) => Some(path),
            Content::Bundled(_) | Content::Packed(..) => None,
        }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.content, Content::Bundled(_))
    }

    /// The pack's file that it is in, as shown, if it is a level.
    pub(super) fn holder(&self) -> Option<&Path> {
        self.shown.parent().filter(|_| matches!(self.content, Content::Packed(..)))
    }

    /// The path, or for a built-in file the name, that finds it again.
    pub fn reference(&self) -> PathBuf {
        match &self.content {
            Content::Stored(_, path) | Content::Packed(_, path) => path.clone(),
            Content::Bundled(_) if self.needs_group => Path::new(&self.group).join(&self.name),
            Content::Bundled(_) => self.name.clone().into(),
        }
    }

    /// The folder that it lies in, as shown, if it has a path.
    pub(super) fn folder(&self) -> Option<&Path> {
        self.path().and(self.shown.parent())
    }

    /// `None` for one that has no path, or is gone.
    pub(super) fn metadata(&self) -> Option<Metadata> {
        let Content::Stored(files, path) = &self.content else { return None };
        files.metadata(path).ok()
    }

    /// Reads and decodes a level or a script, within the size limit of `kind`.
    pub fn source(&self, kind: Kind) -> Result<Source, Problem> {
        Ok(self.source_and_warnings(kind)?.0)
    }

    /// Like [`Self::source`], with a warning for each file of which some is not text.
    pub fn source_and_warnings(&self, kind: Kind) -> Result<(Source, Vec<Problem>), Problem> {
        if let Content::Packed(source, _) = &self.content {
            return Ok((source.clone(), Vec::new()));
        }
        let parts = self.other_parts()?;
        let Noted { value: source, problem } = self.noted_source(kind)?;
        let (mut others, mut warnings) = (BTreeMap::new(), Vec::from_iter(problem));
        let mut room = folder::MOST_BYTES.saturating_sub(source.text.len());
        for (below, part) in parts {
            let path = Vec::from_iter(below.iter().map(|step| step.to_string_lossy())).join("/");
            if let Some(fault) = folder::path_fault(&path) {
                let problem = Problem::error(format!("this file's path in its mod {fault}"));
                return Err(problem.in_file(part).note("rename it, or move it out of the folder"));
            }
            let bytes: Arc<[u8]> = if folder::is_lua(&path) {
                let Noted { value, problem } = part.noted_source(kind)?;
                warnings.extend(problem);
                value.text.into()
            } else {
                let read = part.start(room as u64 + 1);
                read.map_err(|error| failure("cannot read this image", &part.shown, &error))?.into()
            };
            room = room.checked_sub(bytes.len()).ok_or_else(|| {
                Problem::error(format!("this mod is {}", folder::TOO_LARGE)).in_file(self)
            })?;
            others.insert(path, bytes);
        }
        Ok((Source { others: others.into(), ..source }, warnings))
    }

    /// Each with its path from the mod's folder.
    fn other_parts(&self) -> Result<Vec<(PathBuf, Self)>, Problem> {
        let shown = |below: &Path| self.shown.with_file_name(below);
        let mut found = Vec::new();
        if let Rest::Bundled(dir) = self.rest {
            let parts = bundled::parts(dir, dir.path()).into_iter();
            found.extend(parts.map(|(below, bytes)| (below, Content::Bundled(bytes))));
        } else if let (Rest::Beside, Content::Stored(files, main)) = (self.rest, &self.content) {
            let root = main.parent().unwrap_or(main);
            let parts = Parts::of(&**files, root);
            if let Some(fault) = parts.fault {
                let place = fault.file.as_ref().map_or(self.shown.clone(), |it| shown(it.as_ref()));
                return Err(fault.in_file(place.display()));
            }
            let content = |below: &Path| Content::Stored(Arc::clone(files), root.join(below));
            found.extend(parts.files.iter().map(|below| (below.clone(), content(below))));
        }
        found.retain(|(below, _)| Some(below.as_os_str()) != self.shown.file_name());
        let part = |(below, content): (PathBuf, Content)| {
            let file = Self { shown: shown(&below), content, rest: Rest::None, ..self.clone() };
            (below, file)
        };
        Ok(found.into_iter().map(part).collect())
    }

    /// The text of this one file, with a warning if some of it is not text.
    pub fn noted_source(&self, kind: Kind) -> Result<Noted<Source>, Problem> {
        let (bytes, file) = (self.bytes(kind)?, self.to_string());
        let (text, problem) = text::decode(&bytes, &file);
        // Text can grow as it is decoded, and a replay must be able to hold what was played.
        if text.len() as u64 > kind.max_bytes() {
            let limit = format!("{} MiB for a {}", kind.max_bytes() >> 20, kind.name());
            let refusal = Problem::error(format!("as UTF-8, this is past the limit of {limit}"));
            return Err(refusal.in_file(file).after(problem.as_ref()));
        }
        Ok(Noted { value: Source::new(&self.name, &file, &text), problem })
    }

    pub fn replay(&self) -> Result<Replay, Problem> {
        Ok(self.noted_replay()?.value)
    }

    /// Like [`Self::replay`], with a warning if some of it is not text.
    pub fn noted_replay(&self) -> Result<Noted<Replay>, Problem> {
        self.replay_in(&self.bytes(Kind::Replay)?)
    }

    pub(super) fn replay_in(&self, bytes: &[u8]) -> Result<Noted<Replay>, Problem> {
        let file = self.to_string();
        let (text, problem) = text::decode_cut(bytes, &file);
        let value =
            page::read_replay(&text, &file).map_err(|error| error.after(problem.as_ref()))?;
        Ok(Noted { value, problem })
    }

    /// Judges by how the file starts, and by its ending if that settles nothing.
    pub fn looks_like_replay(&self) -> bool {
        let start = self.first_words();
        replay::looks_like(&start) || page::looks_like(&start) || self.has_ending(Kind::Replay)
    }

    pub(super) fn looks_like_pack(&self) -> bool {
        self.path().is_some() && Pack::looks_like(&self.shown, &self.first_words())
    }

    fn first_words(&self) -> String {
        const ENOUGH_BYTES: u64 = 4096;
        text::decode_cut(&self.start(ENOUGH_BYTES).unwrap_or_default(), "").0.into()
    }

    /// A damaged page counts too, so that it is not passed over in silence.
    pub(super) fn is_page_of_replay(&self) -> bool {
        let holds_one = |bytes: Vec<u8>| {
            let contents = Contents::of_page(&text::decode_cut(&bytes, "").0);
            matches!(contents, Some(Ok(Contents::Replay { .. }) | Err(_)))
        };
        page::has_ending(&self.shown)
            && self.looks_like_replay()
            && self.bytes(Kind::Replay).map_or(true, holds_one)
    }

    /// Its kind by its ending, but a script is read to tell a bot from a mod.
    pub fn kind(&self) -> Option<Kind> {
        Kind::of(&self.shown).map(|kind| match kind {
            Kind::Mod => self.noted_source(kind).map_or(kind, |it| Kind::of_script(&it.value.text)),
            _ => kind,
        })
    }

    /// All of it, if that is within the size limit of `kind`.
    pub(super) fn bytes(&self, kind: Kind) -> Result<Vec<u8>, Problem> {
        self.bytes_within(kind.name(), kind.max_bytes())
    }

    /// `name` is what such a file is called.
    pub(super) fn bytes_within(&self, name: &str, limit: u64) -> Result<Vec<u8>, Problem> {
        if self.metadata().is_none_or(|found| found.size <= limit) {
            // One byte more shows a file that has grown since it was measured.
            let bytes = (self.start(limit + 1)).map_err(|error| {
                failure(&format!("cannot read this {name}"), &self.shown, &error)
            })?;
            if bytes.len() as u64 <= limit {
                return Ok(bytes);
            }
        }
        let limit = format!("the limit for a {name} is {} MiB", limit >> 20);
        Err(Problem::error(format!("this file is too large: {limit}")).in_file(self))
    }

    fn start(&self, limit: u64) -> std::io::Result<Vec<u8>> {
        let bytes = match &self.content {
            Content::Stored(files, path) => return files.read(path, limit),
            Content::Bundled(bytes) => bytes,
            Content::Packed(source, _) => source.text.as_bytes(),
        };
        Ok(bytes[..bytes.len().min(limit as usize)].into())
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

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
