//! A folder mod as a zip, which is how a page downloads one whole, and can take it back.

use super::archive::Archive;
use super::saving::compress;
use crate::store::Date;
use crate::text::folder::{self, MAIN_FILE};
use crate::text::{Problem, Source};
use rawzip::ZipArchiveWriter;
use std::sync::Arc;

/// Returns a zip that holds the mod's folder.
pub fn zip_of_mod(source: &Source) -> Result<Vec<u8>, Problem> {
    let write = || {
        let mut zip = ZipArchiveWriter::new(Vec::new());
        let others = source.others.iter().map(|(path, bytes)| (&**path, &**bytes));
        for (path, bytes) in [(MAIN_FILE, source.text.as_bytes())].into_iter().chain(others) {
            compress(&mut zip, &format!("{}/{path}", source.name), Date::now(), bytes)?;
        }
        zip.finish()
    };
    write().map_err(|error| Problem::error(format!("cannot make a zip: {error}")))
}

/// A file's path and its bytes.
type ZippedFile = (String, Vec<u8>);

/// If a zip holds one mod's folder and nothing else, returns its Lua files and assets with their
/// paths. Returns `None` for any other zip, such as a backup.
pub fn mod_in_zip(zip: Arc<Vec<u8>>) -> Option<Result<Vec<ZippedFile>, Problem>> {
    let archive = Archive::open_as_it_is(zip).ok()?;
    let (name, _) = archive.files.keys().next()?.split_once('/')?;
    let inside = format!("{name}/");
    let is_one_folder = archive.files.keys().all(|path| path.starts_with(&inside));
    if !is_one_folder || !archive.files.contains_key(&format!("{inside}{MAIN_FILE}")) {
        return None;
    }
    let wanted = archive.files.iter().filter(|(it, _)| folder::is_part(it));
    if let Err(limit) = folder::check_size(wanted.clone().map(|(_, entry)| entry.size as usize)) {
        return Some(Err(Problem::error(format!("this mod is {limit}")).in_file(name)));
    }
    Some(wanted.map(|(path, _)| Ok((path.clone(), archive.read(path)?))).collect())
}
