//! Finds the folder mods among dropped files, each of which comes with its path.

use crate::store::{backup, check_path_in_mod};
use crate::text::folder::{self, MAIN_FILE, is_part};
use crate::text::{Problem, Source, decode};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A dropped file's path, which starts with the name of any folder that it was in, and its bytes.
pub type DroppedFile = (String, Vec<u8>);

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
        match backup::mod_in_zip(bytes.clone()) {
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
