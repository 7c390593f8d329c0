//! Changes the `pack.ron` and the cover of a pack's folder. Paths are absolute.

use super::Authoring;
use crate::level::{PackInfo, decode_cover};
use crate::store::filesystem::io_error;
use crate::text::{self, Problem, folder};
use std::path::Path;

const BLANK: &str = "Pack(\n)\n";

impl Authoring {
    /// Changes the description as its file has it now, and keeps the file's comments and layout.
    /// A file that cannot be parsed is left as it is, and one with nothing left in it is removed.
    pub fn change_pack_info(
        &self,
        folder: &Path,
        change: impl FnOnce(&mut PackInfo),
    ) -> Result<(), Problem> {
        let existing = self.finder.info_file_in(folder).map(|file| file.reference());
        let path = existing.clone().unwrap_or_else(|| folder.join(PackInfo::FILE));
        if existing.is_none() && self.files.fs.is_taken(&path) {
            let message = "a level in this pack is called `pack`; give its file another name first";
            return Err(Problem::error(message));
        }
        let parse = |verbatim: &str| {
            let info = PackInfo::parse(&text::decode(verbatim.as_bytes(), "").0);
            info.map_err(|problem| problem.in_file(path.display()))
        };
        let text = self.files.read_verbatim(&path)?.unwrap_or_else(|| BLANK.into());
        let before = parse(&text)?;
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(());
        }
        let text =
            if existing.is_some() { before.rewritten(&text, &after) } else { after.to_ron() };
        parse(&text)?;
        if text.split_whitespace().eq(BLANK.split_whitespace()) {
            let removed = self.files.fs.remove(&path);
            return removed.map_err(|error| io_error("cannot delete this file", &path, &error));
        }
        self.files.write_verbatim(&path, &text)
    }

    /// Makes an image the pack's cover. It is saved in the folder under a free name, unless the
    /// folder has the same image already.
    pub fn add_cover(&self, folder: &Path, png: &[u8]) -> Result<(), Problem> {
        if png.len() as u64 > PackInfo::MAX_COVER_BYTES {
            return Err(Problem::error("the cover is past the limit of 2 MiB"));
        }
        decode_cover(png).map_err(Problem::error)?;
        let is_same = |name: &String| {
            let read = self.files.fs.read(&folder.join(name), png.len() as u64 + 1);
            read.is_ok_and(|bytes| bytes == png)
        };
        let name = match self.cover_choices(folder).into_iter().find(is_same) {
            Some(name) => name,
            None => {
                let path = self.files.write_numbered(&folder.join(PackInfo::COVER_FILE), png)?;
                path.file_name().unwrap_or_default().to_string_lossy().into()
            }
        };
        self.change_pack_info(folder, |info| info.cover = name)
    }

    /// Like [`Self::add_cover`], for a path that the user typed. It may be relative to the folder.
    pub fn add_cover_from(&self, folder: &Path, typed: &str) -> Result<(), Problem> {
        let path = folder.join(typed.trim_matches(['"', '\'']));
        self.add_cover(
            folder,
            &self.files.file(path).bytes_within("cover", PackInfo::MAX_COVER_BYTES)?,
        )
    }

    /// Returns the paths of the PNG images in the folder and in the folders directly inside it.
    pub fn cover_choices(&self, folder: &Path) -> Vec<String> {
        let mut choices = self.finder.images_in(folder);
        for inner in &self.finder.listing(folder).folders {
            let name = inner.file_name().unwrap_or_default().to_string_lossy();
            choices.extend(self.finder.images_in(inner).iter().map(|it| format!("{name}/{it}")));
        }
        choices.retain(|path| folder::path_error(path).is_none());
        choices
    }
}
