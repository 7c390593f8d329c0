//! Reading a file within its size limit, and telling what it holds.

use super::spelling::with_paths_as_in_lua;
use super::{File, OtherParts, Storage};
use crate::page::Contents;
use crate::replay::Replay;
use crate::script::{may_be_sprite, string_literals};
use crate::store::files::bundled;
use crate::store::files::pack::Pack;
use crate::store::filesystem::failure;
use crate::store::filesystem::parts::Parts;
use crate::store::kind::Kind;
use crate::text::{Problem, Source, folder};
use crate::{page, replay, text};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl File {
    /// Reads and decodes a level or a script, within the size limit of `kind`.
    pub fn source(&self, kind: Kind) -> Result<Source, Problem> {
        Ok(self.source_and_warnings(kind)?.0)
    }

    /// Like [`Self::source`], with a warning for each file of which some is not text.
    pub fn source_and_warnings(&self, kind: Kind) -> Result<(Source, Vec<Problem>), Problem> {
        if let Storage::InPackFile(source, _) = &self.storage {
            return Ok((source.clone(), Vec::new()));
        }
        let parts = self.list_other_parts()?;
        let WithProblem { value: source, problem } = self.read_text(kind)?;
        let mut warnings = Vec::from_iter(problem);
        let too_large =
            || Problem::error(format!("this mod is {}", folder::TOO_LARGE)).in_file(self);
        let mut room = folder::MAX_BYTES.saturating_sub(source.text.len());
        let mut others = BTreeMap::new();
        let mut images = Vec::new();
        for (below, part) in parts {
            let path = Vec::from_iter(below.iter().map(|step| step.to_string_lossy())).join("/");
            if let Some(fault) = folder::path_error(&path) {
                let problem = Problem::error(format!("this file's path in its mod {fault}"));
                return Err(problem.in_file(part).note("rename it, or move it out of the folder"));
            }
            if !folder::is_lua(&path) {
                images.push((path, part));
                continue;
            }
            let WithProblem { value, problem } = part.read_text(kind)?;
            warnings.extend(problem);
            room = room.checked_sub(value.text.len()).ok_or_else(too_large)?;
            others.insert(path, Arc::<[u8]>::from(value.text));
        }
        let mut source = Source { others: others.into(), ..source };
        let sizes = images.iter().filter_map(|(_, image)| image.metadata()).map(|it| it.size);
        if sizes.fold(0, u64::saturating_add) > room as u64 {
            leave_out_unusable(&mut images, &source);
        }
        for (path, image) in images {
            let bytes = (image.first_bytes(room as u64 + 1))
                .map_err(|error| failure("cannot read this image", &image.shown, &error))?;
            room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
            Arc::make_mut(&mut source.others).insert(path, bytes.into());
        }
        Ok((with_paths_as_in_lua(source), warnings))
    }

    /// The files of a folder mod but its main one, each with its path from the mod's folder.
    fn list_other_parts(&self) -> Result<Vec<(PathBuf, Self)>, Problem> {
        let shown = |below: &Path| self.shown.with_file_name(below);
        let mut found = Vec::new();
        if let OtherParts::Bundled(dir) = self.other_parts {
            let parts = bundled::parts(dir, dir.path()).into_iter();
            found.extend(parts.map(|(below, bytes)| (below, Storage::Bundled(bytes))));
        } else if let (OtherParts::Beside, Storage::Stored(fs, main)) =
            (self.other_parts, &self.storage)
        {
            let root = main.parent().unwrap_or(main);
            let parts = Parts::of(&**fs, root);
            if let Some(fault) = parts.fault {
                let place = fault.file.as_ref().map_or(self.shown.clone(), |it| shown(it.as_ref()));
                return Err(fault.in_file(place.display()));
            }
            let storage = |below: &Path| Storage::Stored(Arc::clone(fs), root.join(below));
            found.extend(parts.files.iter().map(|below| (below.clone(), storage(below))));
        }
        found.retain(|(below, _)| Some(below.as_os_str()) != self.shown.file_name());
        let part = |(below, storage): (PathBuf, Storage)| {
            let file = Self {
                shown: shown(&below),
                storage,
                other_parts: OtherParts::None,
                ..self.clone()
            };
            (below, file)
        };
        Ok(found.into_iter().map(part).collect())
    }

    /// The text of this one file, with a warning if some of it is not text.
    pub fn read_text(&self, kind: Kind) -> Result<WithProblem<Source>, Problem> {
        let (bytes, file) = (self.bytes(kind)?, self.to_string());
        let (text, problem) = text::decode(&bytes, &file);
        // Text can grow as it is decoded, and a replay must be able to hold what was played.
        if text.len() as u64 > kind.max_bytes() {
            let limit = format!("{} MiB for a {}", kind.max_bytes() >> 20, kind.name());
            let refusal = Problem::error(format!("as UTF-8, this is past the limit of {limit}"));
            return Err(refusal.in_file(file).with_warning(problem.as_ref()));
        }
        Ok(WithProblem { value: Source::new(&self.name, &file, &text), problem })
    }

    pub fn replay(&self) -> Result<Replay, Problem> {
        Ok(self.replay_with_warning()?.value)
    }

    /// Like [`Self::replay`], with a warning if some of it is not text.
    pub fn replay_with_warning(&self) -> Result<WithProblem<Replay>, Problem> {
        self.replay_in(&self.bytes(Kind::Replay)?)
    }

    pub(in crate::store) fn replay_in(&self, bytes: &[u8]) -> Result<WithProblem<Replay>, Problem> {
        let file = self.to_string();
        let (text, problem) = text::decode_truncated(bytes, &file);
        let value = page::read_replay(&text, &file)
            .map_err(|error| error.with_warning(problem.as_ref()))?;
        Ok(WithProblem { value, problem })
    }

    /// Judges by how the file starts, and by its ending if that settles nothing.
    pub fn looks_like_replay(&self) -> bool {
        let start = self.first_words();
        replay::looks_like(&start) || page::looks_like(&start) || self.has_ending(Kind::Replay)
    }

    /// A level's page counts as a pack of one level.
    pub(in crate::store) fn looks_like_pack(&self) -> bool {
        let start = self.first_words();
        self.path().is_some()
            && (Pack::looks_like(&self.shown, &start) || page::holds_level(&start))
    }

    fn first_words(&self) -> String {
        // A host or a browser's extension may have put much before a page's contents.
        let enough = if page::has_ending(&self.shown) { 1 << 20 } else { 4096 };
        text::decode_truncated(&self.first_bytes(enough).unwrap_or_default(), "").0.into()
    }

    /// A damaged page counts too, so that its error is shown.
    pub(in crate::store) fn is_page_of_replay(&self) -> bool {
        let holds_one = |bytes: Vec<u8>| {
            let contents = Contents::of_page(&text::decode_truncated(&bytes, "").0);
            matches!(contents, Some(Ok(Contents::Replay { .. }) | Err(_)))
        };
        page::has_ending(&self.shown)
            && self.looks_like_replay()
            && self.bytes(Kind::Replay).map_or(true, holds_one)
    }

    /// Its kind by its ending, but a script is read to tell a bot from a mod.
    pub fn kind(&self) -> Option<Kind> {
        Kind::of(&self.shown).map(|kind| match kind {
            Kind::Mod => self.read_text(kind).map_or(kind, |it| Kind::of_script(&it.value.text)),
            _ => kind,
        })
    }

    /// All of it, if that is within the size limit of `kind`.
    pub(in crate::store) fn bytes(&self, kind: Kind) -> Result<Vec<u8>, Problem> {
        self.bytes_within(kind.name(), kind.max_bytes())
    }

    /// Errors call the file a `name`.
    pub(in crate::store) fn bytes_within(
        &self,
        name: &str,
        limit: u64,
    ) -> Result<Vec<u8>, Problem> {
        if self.metadata().is_none_or(|found| found.size <= limit) {
            // One byte more shows a file that has grown since it was measured.
            let bytes = (self.first_bytes(limit + 1)).map_err(|error| {
                failure(&format!("cannot read this {name}"), &self.shown, &error)
            })?;
            if bytes.len() as u64 <= limit {
                return Ok(bytes);
            }
        }
        let limit = format!("the limit for a {name} is {} MiB", limit >> 20);
        Err(Problem::error(format!("this file is too large: {limit}")).in_file(self))
    }

    fn first_bytes(&self, limit: u64) -> std::io::Result<Vec<u8>> {
        let bytes = match &self.storage {
            Storage::Stored(fs, path) => return fs.read(path, limit),
            Storage::Bundled(bytes) => bytes,
            Storage::InPackFile(source, _) => source.text.as_bytes(),
        };
        Ok(bytes[..bytes.len().min(limit as usize)].into())
    }
}

/// Leaves out the images that could never be sprites, such as screenshots, so that they do not count
/// against the mod's size. One that the Lua names stays, so that the error is about its size.
fn leave_out_unusable(images: &mut Vec<(String, File)>, lua: &Source) {
    const PNG_HEADER_BYTES: u64 = 64;
    let literals = string_literals(lua);
    images.retain(|(path, image)| {
        literals.contains(path)
            || image.first_bytes(PNG_HEADER_BYTES).is_ok_and(|start| may_be_sprite(&start))
    });
}

/// A value that can be used whatever happened, and what to tell the user, if anything.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct WithProblem<T> {
    pub value: T,
    pub problem: Option<Problem>,
}
