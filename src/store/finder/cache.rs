//! An index of a folder's entries by name, and a cache of such indexes.

use super::Finder;
use crate::store::filesystem::locked;
use crate::store::names::stem;
use crate::text::{composed, name_key};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// The cached listings, by the folder's path.
pub type ListingCache = Mutex<HashMap<PathBuf, Arc<Listing>>>;

#[derive(Debug, Default)]
pub struct Listing {
    /// The subfolders, sorted.
    pub folders: Vec<PathBuf>,
    /// Each entry's path and whether it is a folder, by the [`name_key`] of its name. A file's name
    /// has no extension here.
    by_name: HashMap<String, Vec<(PathBuf, bool)>>,
}

impl Listing {
    pub fn called(&self, name: &str) -> Vec<(PathBuf, bool)> {
        self.by_name.get(&name_key(name)).cloned().unwrap_or_default()
    }
}

impl Finder {
    /// Returns a finder that lists each folder only once. It does not see files that are added
    /// later.
    pub fn with_listing_cache(&self) -> Self {
        Self { listing_cache: Some(self.listing_cache.clone().unwrap_or_default()), ..self.clone() }
    }

    /// Lists a folder, from the cache if there is one. A folder that cannot be read is empty.
    pub(in crate::store) fn listing(&self, folder: &Path) -> Arc<Listing> {
        let read = || {
            let mut listing = Listing::default();
            for (path, is_folder) in self.files.entries(folder).unwrap_or_default() {
                let whole = || path.file_name().unwrap_or_default().to_string_lossy().into();
                let name = if is_folder { whole() } else { stem(&path) };
                listing.folders.extend(is_folder.then(|| path.clone()));
                listing.by_name.entry(name_key(&name)).or_default().push((path, is_folder));
            }
            Arc::new(listing)
        };
        match &self.listing_cache {
            Some(kept) => Arc::clone(locked(kept).entry(folder.into()).or_insert_with(read)),
            None => read(),
        }
    }

    /// Returns `path` with the accents in each folder's name composed or decomposed as they are on
    /// the disk.
    pub(super) fn with_stored_accents(&self, path: &Path) -> PathBuf {
        let mut stored = PathBuf::new();
        for part in path {
            let typed = stored.join(part);
            if part.is_ascii() || self.files.fs.is_taken(&self.files.cwd.join(&typed)) {
                stored = typed;
                continue;
            }
            let wanted = composed(&part.to_string_lossy());
            let listing = self.listing(&stored);
            let found = listing.folders.iter().find(|folder| {
                composed(&folder.file_name().unwrap_or_default().to_string_lossy()) == wanted
            });
            stored = found.cloned().unwrap_or(typed);
        }
        stored
    }
}
