//! What a folder holds: all of it, or what has one name in any letter case.

use crate::store::Store;
use crate::store::file::stem;
use crate::store::filesystem::locked;
use crate::store::names::is_hidden;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// By the folder's path, as it is shown.
pub type Listings = Mutex<HashMap<PathBuf, Arc<Listing>>>;

#[derive(Debug, Default)]
pub struct Listing {
    /// Sorted.
    pub folders: Vec<PathBuf>,
    /// In lower case; for a file, less its ending.
    by_name: HashMap<String, Vec<(PathBuf, bool)>>,
}

impl Listing {
    pub fn called(&self, name: &str) -> Vec<(PathBuf, bool)> {
        self.by_name.get(&name.to_lowercase()).cloned().unwrap_or_default()
    }
}

impl Store {
    /// A store for one job that looks up many names. It lists each folder only once for them, and
    /// so does not find a file that is added meanwhile.
    pub fn listing_once(&self) -> Self {
        Self { listings: Some(self.listings.clone().unwrap_or_default()), ..self.clone() }
    }

    /// Empty for a folder that cannot be read.
    pub(super) fn listing(&self, folder: &Path) -> Arc<Listing> {
        let read = || {
            let mut listing = Listing::default();
            for (path, is_folder) in self.entries(folder).unwrap_or_default() {
                let whole = || path.file_name().unwrap_or_default().to_string_lossy().into();
                let name = if is_folder { whole() } else { stem(&path) };
                listing.folders.extend(is_folder.then(|| path.clone()));
                listing.by_name.entry(name.to_lowercase()).or_default().push((path, is_folder));
            }
            Arc::new(listing)
        };
        match &self.listings {
            Some(kept) => Arc::clone(locked(kept).entry(folder.into()).or_insert_with(read)),
            None => read(),
        }
    }

    /// What a folder holds, sorted, and whether each is a folder. Hidden files are left out.
    pub(in crate::store) fn entries(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let mut entries = self.fs.list(&self.cwd.join(folder))?;
        entries.retain(|(name, _)| !is_hidden(name));
        entries.sort();
        Ok(entries.into_iter().map(|(name, is_folder)| (folder.join(name), is_folder)).collect())
    }
}
