//! A folder mod as a zip, which is how a page downloads one whole, and can take it back.

use super::archive::Archive;
use super::saving::compress;
use crate::store::Date;
use crate::store::filesystem::parts::is_part;
use crate::store::names::stem;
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

/// If a zip holds one mod and nothing else, returns its Lua files and assets. Their paths start with
/// the name of the mod's folder, or with the zip's own name if the files are in no folder. Returns
/// `None` for any other zip, such as a backup.
pub fn mod_in_zip(file_name: &str, zip: Arc<Vec<u8>>) -> Option<Result<Vec<ZippedFile>, Problem>> {
    let archive = Archive::open_as_it_is(zip)?;
    let roots = archive.files.keys().filter_map(|path| path.strip_suffix(MAIN_FILE));
    let roots = roots.filter(|root| root.is_empty() || root.ends_with('/'));
    let root = roots.min_by_key(|root| root.len())?;
    if !archive.files.keys().all(|path| path.starts_with(root)) {
        return None;
    }
    let name = root.rsplit('/').nth(1).map_or_else(|| stem(file_name.as_ref()), String::from);
    let wanted = archive.files.iter().filter(|(path, _)| is_part(path[root.len()..].as_ref()));
    if let Err(limit) = folder::check_size(wanted.clone().map(|(_, entry)| entry.size as usize)) {
        return Some(Err(Problem::error(format!("this mod is {limit}")).in_file(name)));
    }
    let read = |path: &String| Ok((format!("{name}/{}", &path[root.len()..]), archive.read(path)?));
    Some(wanted.map(|(path, _)| read(path)).collect())
}
