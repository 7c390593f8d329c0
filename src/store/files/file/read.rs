//! Reads a [`File`] within its size limit, and detects what kind of file it is.

use super::spelling::with_paths_as_in_lua;
use super::{File, OtherParts, Storage};
use crate::level::PackInfo;
use crate::page::Contents;
use crate::platform::bundle::bundled_files;
use crate::replay::Replay;
use crate::script::{MAX_SHEET_SIDE, MAX_SMALL_SIDE, at_literal, longest_side, string_literals};
use crate::store::files::pack::Pack;
use crate::store::filesystem::io_error;
use crate::store::filesystem::parts::{Parts, is_part};
use crate::store::kind::Kind;
use crate::text::{Problem, Source, composed, folder};
use crate::{page, replay, text};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl File {
    /// Reads and decodes a level or a script, within the size limit of `kind`.
    pub fn source(&self, kind: Kind) -> Result<Source, Problem> {
        Ok(self.source_and_warnings(kind)?.0)
    }

    /// Like [`Self::source`], with a warning for each file that has bytes which cannot be decoded.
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
        let mut assets = Vec::new();
        for (below, part) in parts {
            let path = Vec::from_iter(below.iter().map(|step| step.to_string_lossy())).join("/");
            if let Some(error) = folder::path_error(&path) {
                let problem = Problem::error(format!("this file's path in its mod {error}"));
                return Err(problem.in_file(part).note("rename it, or move it out of the folder"));
            }
            if !folder::is_lua(&path) {
                assets.push((path, part));
                continue;
            }
            let WithProblem { value, problem } = part.read_text(kind)?;
            warnings.extend(problem);
            room = room.checked_sub(value.text.len()).ok_or_else(too_large)?;
            others.insert(path, Arc::<[u8]>::from(value.text));
        }
        let mut source = Source { others: others.into(), ..source };
        for max_side in [MAX_SHEET_SIDE, MAX_SMALL_SIDE] {
            let sizes = assets.iter().filter_map(|(_, asset)| asset.metadata()).map(|it| it.size);
            if sizes.fold(0, u64::saturating_add) > room as u64 {
                leave_out_unusable(&mut assets, max_side, &source);
            }
        }
        // If the mod is too large, the error is about its largest file.
        assets.sort_by_key(|(_, asset)| asset.metadata().map(|found| found.size));
        for (path, asset) in assets {
            let bytes = (asset.first_bytes(room as u64 + 1))
                .map_err(|error| io_error("cannot read this file", &asset.shown, &error))?;
            let left = room.checked_sub(bytes.len());
            room = left.ok_or_else(|| does_not_fit(&path, &asset, &source))?;
            Arc::make_mut(&mut source.others).insert(path, bytes.into());
        }
        Ok((with_paths_as_in_lua(source), warnings))
    }

    /// Returns a folder mod's files other than its main one, each with its path inside the folder.
    fn list_other_parts(&self) -> Result<Vec<(PathBuf, Self)>, Problem> {
        let mut parts = Vec::new();
        let mut add = |path: &Path, storage: Storage| {
            if Some(path.as_os_str()) != self.shown.file_name() {
                let part = Self::new(self.name.clone(), self.shown.with_file_name(path), storage);
                parts.push((path.to_path_buf(), part));
            }
        };
        match (self.other_parts, &self.storage) {
            (OtherParts::Bundled(folder), _) => {
                for file in bundled_files() {
                    if let Ok(path) = file.path.strip_prefix(folder)
                        && is_part(path)
                    {
                        add(path, Storage::Bundled(file.bytes));
                    }
                }
            }
            (OtherParts::Beside, Storage::Stored(fs, main_file)) => {
                let folder = main_file.parent().unwrap_or(main_file);
                let found = Parts::of(&**fs, folder);
                if let Some(error) = found.error {
                    return Err(match error.file.clone() {
                        Some(path) => error.in_file(self.shown.with_file_name(path).display()),
                        None => error.in_file(self),
                    });
                }
                for path in &found.files {
                    add(path, Storage::Stored(Arc::clone(fs), folder.join(path)));
                }
            }
            _ => {}
        }
        Ok(parts)
    }

    /// Reads this one file, without the other files of a folder mod. It comes with a warning if
    /// some bytes cannot be decoded.
    pub fn read_text(&self, kind: Kind) -> Result<WithProblem<Source>, Problem> {
        let bytes = self.bytes(kind)?;
        let file = self.to_string();
        let (text, problem) = text::decode(&bytes, &file);
        // Decoding can make a text longer, and it must still fit in a replay.
        if text.len() as u64 > kind.max_bytes() {
            let limit = format!("{} MiB for a {}", kind.max_bytes() >> 20, kind.name());
            let error = Problem::error(format!("as UTF-8, this is past the limit of {limit}"));
            return Err(error.in_file(file).with_warning(problem.as_ref()));
        }
        Ok(WithProblem { value: Source::new(&self.name, &file, &text), problem })
    }

    pub fn replay(&self) -> Result<Replay, Problem> {
        Ok(self.replay_with_warning()?.value)
    }

    /// Like [`Self::replay`], with a warning if some bytes cannot be decoded.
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

    /// Whether the file starts like a replay or a page, or has a replay's extension.
    pub fn looks_like_replay(&self) -> bool {
        let start = self.first_text();
        replay::looks_like(&start) || page::looks_like(&start) || self.has_extension(Kind::Replay)
    }

    /// Whether the file is a pack, or a page of one. A level's page counts as a pack of one level.
    pub(in crate::store) fn looks_like_pack(&self) -> bool {
        let start = self.first_text();
        self.path().is_some()
            && (Pack::looks_like(&self.shown, &start) || page::holds_level(&start))
    }

    /// Whether this is the `pack.ron` in which a pack describes itself. It has a level's extension,
    /// and is not a level.
    pub fn is_pack_info(&self) -> bool {
        let has_name =
            self.shown.file_name().is_some_and(|it| it.eq_ignore_ascii_case(PackInfo::FILE));
        let holds_info =
            |bytes: Vec<u8>| !PackInfo::is_level(&text::decode_truncated(&bytes, "").0);
        has_name && self.first_bytes(Kind::Level.max_bytes()).is_ok_and(holds_info)
    }

    fn first_text(&self) -> String {
        // A web host or a browser extension may have inserted a lot of text before a page's
        // contents.
        let enough = if page::has_extension(&self.shown) { 1 << 20 } else { 4096 };
        text::decode_truncated(&self.first_bytes(enough).unwrap_or_default(), "").0.into()
    }

    /// Whether the file is a page that holds a replay. A damaged page counts, so that its error is
    /// reported.
    pub(in crate::store) fn is_page_of_replay(&self) -> bool {
        let holds_one = |bytes: Vec<u8>| {
            let contents = Contents::of_page(&text::decode_truncated(&bytes, "").0);
            matches!(contents, Some(Ok(Contents::Replay { .. }) | Err(_)))
        };
        page::has_extension(&self.shown)
            && self.looks_like_replay()
            && self.bytes(Kind::Replay).map_or(true, holds_one)
    }

    /// Returns the kind that its extension stands for. A script is read, to tell a bot from a mod.
    pub fn kind(&self) -> Option<Kind> {
        Kind::of(&self.shown).map(|kind| match kind {
            Kind::Mod => self.read_text(kind).map_or(kind, |it| Kind::of_script(&it.value.text)),
            _ => kind,
        })
    }

    /// Reads the whole file, or fails if it is over the size limit of `kind`.
    pub(in crate::store) fn bytes(&self, kind: Kind) -> Result<Vec<u8>, Problem> {
        self.bytes_within(kind.name(), kind.max_bytes())
    }

    /// Reads the whole file, or fails if it is over `limit`. Errors call it a `name`, such as
    /// "pack".
    pub(in crate::store) fn bytes_within(
        &self,
        name: &str,
        limit: u64,
    ) -> Result<Vec<u8>, Problem> {
        if self.metadata().is_none_or(|found| found.size <= limit) {
            // Reading one more byte detects a file that has grown since it was measured.
            let bytes = (self.first_bytes(limit + 1)).map_err(|error| {
                io_error(&format!("cannot read this {name}"), &self.shown, &error)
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

/// Removes the files that would count towards the mod's size for nothing: images that are damaged or
/// have a side above `max_side`, such as screenshots, and sounds that the Lua has no way to name. A
/// file that the Lua names is kept.
fn leave_out_unusable(assets: &mut Vec<(String, File)>, max_side: usize, lua: &Source) {
    const PNG_HEADER_BYTES: u64 = 64;
    let literals = Vec::from_iter(string_literals(lua).iter().map(|literal| composed(literal)));
    let paths = Vec::from_iter(assets.iter().map(|(path, _)| composed(path)));
    let computes_sound_paths = (literals.iter())
        .any(|literal| literal.to_lowercase().ends_with("wav") && !paths.contains(literal));
    assets.retain(|(path, asset)| {
        if literals.contains(&composed(path)) {
            true
        } else if folder::is_sound(path) {
            let is_huge = asset.metadata().is_some_and(|it| it.size > folder::MAX_BYTES as u64);
            computes_sound_paths && !is_huge
        } else {
            let start = asset.first_bytes(PNG_HEADER_BYTES).unwrap_or_default();
            longest_side(&start).is_some_and(|side| side <= max_side)
        }
    });
}

/// Returns the error for an asset that takes its mod past the size limit.
fn does_not_fit(path: &str, asset: &File, lua: &Source) -> Problem {
    let mebibytes = asset.metadata().map_or(0, |found| found.size) as f64 / f64::from(1 << 20);
    let message = format!("`{path}` is {mebibytes:.1} MiB, so this mod is {}", folder::TOO_LARGE);
    let problem = at_literal(Problem::error(message), lua, path);
    if folder::is_sound(path) {
        problem.note("as 16-bit mono at 22,050 Hz, a minute of sound takes 2.5 MiB")
    } else {
        problem
    }
}

/// A value that is usable even if something went wrong, and the problem to tell the user about.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct WithProblem<T> {
    pub value: T,
    pub problem: Option<Problem>,
}
