//! Finds the packs and the folder mods among dropped files, each of which comes with its path.

use crate::level::PackInfo;
use crate::store::{Kind, Memory, Pack, PackContents, Store, backup, check_path_in_mod};
use crate::text::folder::{self, MAIN_FILE, is_part};
use crate::text::{Problem, Source, decode};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

/// A dropped file's path, which starts with the name of any folder that it was in, and its bytes.
pub type DroppedFile = (String, Vec<u8>);

/// Removes each pack's folder from `files`, and returns those packs, each with its warnings. A
/// folder is a pack if it has a `pack.ron`, or several levels that can be read. Files that came
/// in no folder are one if a `pack.ron` is among them.
pub fn take_packs(
    files: &mut Vec<DroppedFile>,
) -> Vec<Result<(PackContents, Vec<Problem>), Problem>> {
    let is_level = |path: &str| Kind::Level.matches(Path::new(path));
    let levels = files.iter().filter(|(path, _)| is_level(path));
    // A folder sorts before the folders inside it.
    let folders = BTreeSet::from_iter(levels.map(|(path, _)| split_folder(path).0.to_owned()));
    let mut packs = Vec::new();
    for folder in folders {
        let own = Vec::from_iter(files.iter().filter(|(path, _)| split_folder(path).0 == folder));
        let name = split_folder(folder.trim_end_matches('/')).1;
        let is_described = own.iter().any(|file| is_pack_info(file));
        let is_folder_of_levels = own.iter().filter(|(path, _)| is_level(path)).count() > 1
            && !["", Kind::Level.folder()].contains(&name)
            && !own.iter().any(|(path, _)| split_folder(path).1 == MAIN_FILE);
        if !is_described && !is_folder_of_levels {
            continue;
        }
        let is_inside = |(path, _): &DroppedFile| {
            path.starts_with(&folder) && !Pack::has_extension(Path::new(path))
        };
        let parts = files.iter().filter(|file| is_inside(file));
        let pack = build_pack(name, parts.map(|(path, bytes)| (&path[folder.len()..], &bytes[..])));
        if is_described || pack.is_ok() {
            files.retain(|file| !is_inside(file));
            packs.push(pack);
        }
    }
    packs
}

/// Splits a path after its last slash.
fn split_folder(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

pub fn is_pack_info((path, bytes): &DroppedFile) -> bool {
    split_folder(path).1.eq_ignore_ascii_case(PackInfo::FILE)
        && !PackInfo::is_level(&decode(bytes, path).0)
}

/// Puts the files into a store of their own, and builds the pack as from a folder on a disk.
/// `name` is empty if they came in no folder.
fn build_pack<'a>(
    name: &str,
    parts: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> Result<(PackContents, Vec<Problem>), Problem> {
    let store = Store::in_memory(&Memory::default());
    let folder = Path::new(if name.is_empty() { "pack" } else { name });
    for (path, bytes) in parts {
        store.files.write_with_folder(&folder.join(path), bytes)?;
    }
    let unnamed = || Problem::error("this folder has no name").in_file(name);
    let pack = store.finder.pack_in_folder(folder).ok_or_else(unnamed)?;
    let with_dropped_path = |mut problem: Problem| {
        problem.file = problem.file.take().map(|file| file.trim_start_matches('/').into());
        problem
    };
    let (mut contents, warnings) = store.packs.contents_of(&pack).map_err(with_dropped_path)?;
    if let Some(title) = contents.title().filter(|_| name.is_empty()) {
        contents.name = title.into();
    }
    Ok((contents, warnings.into_iter().map(with_dropped_path).collect()))
}

/// Removes each folder that has an `init.lua`, and each zip of such a folder, from `files`, and
/// returns them as mods. Any levels in those folders stay in `files`.
pub fn take_folder_mods(files: &mut Vec<DroppedFile>) -> Result<Vec<Source>, Problem> {
    unzip_mods(files)?;
    let main_suffix = format!("/{MAIN_FILE}");
    let mut mods = Vec::new();
    // The outermost folder comes first, since a mod's modules may be called `init.lua` too.
    while let Some(root) = (files.iter())
        .filter_map(|(path, _)| path.strip_suffix(&main_suffix))
        .min_by_key(|root| root.len())
    {
        let name = root.rsplit('/').next().unwrap_or(root).to_owned();
        let prefix = format!("{root}/");
        let is_inside = |(path, _): &mut DroppedFile| path.starts_with(&prefix) && is_part(path);
        let parts = files.extract_if(.., is_inside);
        let parts = parts.map(|(path, bytes)| (path[prefix.len()..].to_owned(), bytes));
        mods.push(folder_mod(&name, parts.collect())?);
    }
    Ok(mods)
}

/// Replaces each zip of a mod with the files in it.
fn unzip_mods(files: &mut Vec<DroppedFile>) -> Result<(), Problem> {
    for (path, bytes) in std::mem::take(files) {
        // A backup can be huge, so it is not copied.
        let bytes = Arc::new(bytes);
        match backup::mod_in_zip(&path, bytes.clone()) {
            Some(unzipped) => files.extend(unzipped?),
            None => files.push((path, Arc::unwrap_or_clone(bytes))),
        }
    }
    Ok(())
}

fn folder_mod(name: &str, parts: Vec<DroppedFile>) -> Result<Source, Problem> {
    folder::check_size(parts.iter().map(|(_, bytes)| bytes.len()))
        .map_err(|limit| Problem::error(format!("this mod is {limit}")).in_file(name))?;
    let mut text = String::new();
    let mut others = BTreeMap::new();
    for (path, bytes) in parts {
        if path == MAIN_FILE {
            text = decode(&bytes, &path).0.into();
            continue;
        }
        check_path_in_mod(&path)?;
        let bytes = if folder::is_lua(&path) {
            decode(&bytes, &path).0.as_bytes().into()
        } else {
            bytes.into()
        };
        others.insert(path, bytes);
    }
    Ok(Source::lua_with(name, &text, others))
}
