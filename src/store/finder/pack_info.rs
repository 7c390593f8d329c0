//! Reads what a pack says about itself, wherever the pack is.

use super::Finder;
use crate::level::notation::{Place, may_have_comments};
use crate::level::{PackInfo, decode_cover};
use crate::store::files::{File, Location, Pack, WithProblem, bundled};
use crate::text::{self, Problem, did_you_mean, folder};
use std::path::Path;

/// A pack's description, or `None` if it has none or that cannot be read. If only the cover is
/// wrong, the rest comes with the problem.
pub type FoundInfo = WithProblem<Option<PackInfo>>;

const NOTHING: FoundInfo = WithProblem { value: None, problem: None };

impl Finder {
    pub fn info_of(&self, pack: &Pack) -> FoundInfo {
        match &pack.location {
            Location::Folder(folder) => self.info_in_folder(folder),
            Location::Bundled => bundled_info(Path::new(&pack.name)),
            Location::File(path) => {
                // A pack's file that cannot be read is reported where its levels are listed.
                let read = self.read_pack_file(path).ok();
                WithProblem { value: read.and_then(|it| it.contents.info.clone()), problem: None }
            }
        }
    }

    /// Returns the description of the pack that a level is in. A built-in game of one level is in
    /// no pack, and has its description in a folder of its own name, beside its file.
    pub fn info_of_level(&self, level: &File) -> FoundInfo {
        match self.pack_of(level) {
            Some(pack) => self.info_of(&pack),
            None if level.is_built_in() => bundled_info(&Path::new(&level.group).join(&level.name)),
            None => NOTHING,
        }
    }

    pub fn info_in_folder(&self, folder: &Path) -> FoundInfo {
        let Some(file) = self.info_file_in(folder) else { return NOTHING };
        read_info(&file, |cover| {
            let path = self.with_stored_accents(&folder.join(cover));
            if self.files.has_file(&path) {
                return Ok(self.files.file(path));
            }
            let images = self.images_in(folder);
            Err(did_you_mean(cover, images.iter().map(String::as_str)))
        })
    }

    /// Returns the folder's `pack.ron`, whose name may be in any letter case.
    pub fn info_file_in(&self, folder: &Path) -> Option<File> {
        let entries = self.listing(folder).called("pack").into_iter();
        entries.map(|(path, _)| self.files.file(path)).find(File::is_pack_info)
    }

    /// Returns the names of the PNG images that are directly in a folder, sorted.
    pub fn images_in(&self, folder: &Path) -> Vec<String> {
        let entries = self.files.entries(folder).unwrap_or_default();
        let files = entries.iter().filter(|(_, is_folder)| !is_folder);
        let names = files.filter_map(|(path, _)| path.file_name()?.to_str());
        names.filter(|name| folder::is_image(name)).map(String::from).collect()
    }
}

/// `folder` is relative to the built-in `levels` folder.
fn bundled_info(folder: &Path) -> FoundInfo {
    let Some(file) = bundled::among_level_files(&folder.join(PackInfo::FILE)) else {
        return NOTHING;
    };
    read_info(&file, |cover| {
        bundled::among_level_files(&folder.join(cover)).ok_or("it is not built in".into())
    })
}

/// `find_cover` returns the file at a path in the pack's folder, or else a hint.
fn read_info(file: &File, find_cover: impl Fn(&str) -> Result<File, String>) -> FoundInfo {
    let failed = |problem: Problem| WithProblem { value: None, problem: Some(problem) };
    let bytes = match file.bytes_within("pack's description", PackInfo::MAX_BYTES) {
        Ok(bytes) => bytes,
        Err(problem) => return failed(problem),
    };
    let (text, mut problem) = text::decode(&bytes, &file.to_string());
    let mut info = match PackInfo::parse(&text) {
        Ok(info) => info,
        Err(error) => return failed(error.in_file(file).with_warning(problem.as_ref())),
    };
    info.commented_text = may_have_comments(&text).then(|| text.to_string());
    if !info.cover.is_empty() {
        let missing = |hint| format!("the pack's folder has no image `{}`; {hint}", info.cover);
        match find_cover(&info.cover).map_err(missing).and_then(|cover| read_cover(&cover)) {
            Ok(png) => info.cover_png = Some(png.into()),
            Err(message) => {
                let error = Place::start(&text).within("cover").point(Problem::error(message));
                problem = Some(error.in_file(file));
            }
        }
    }
    WithProblem { value: Some(info), problem }
}

fn read_cover(cover: &File) -> Result<Vec<u8>, String> {
    let png =
        cover.bytes_within("cover", PackInfo::MAX_COVER_BYTES).map_err(|it| it.message.clone())?;
    decode_cover(&png).map(|_| png)
}
