//! From a name or a path to a file, and from a folder to the files in it.

use super::file::stem;
use super::files::failure;
use super::kind::is_definitions;
use super::names::is_hidden;
use super::{File, Kind, Store, bundled};
use crate::text::folder::MAIN_FILE;
use crate::text::{Problem, closest, did_you_mean, same_name};
use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf, is_separator};

/// The full paths that a search looked at, whether or not anything was there.
pub(super) type Tried = BTreeSet<PathBuf>;

/// A folder to search, as it is shown, and the group of the files in it.
struct Shelf {
    folder: PathBuf,
    group: String,
}

impl Store {
    /// The file that a name or a path stands for. Mods and bots are looked up alike.
    pub fn find(&self, kind: Kind, given: &Path) -> Result<File, Problem> {
        self.search(kind, given, None, &mut Tried::new())
    }

    /// Like [`Self::find`], for a name or a path that is written in the file `named_by`.
    pub fn find_from(&self, named_by: &File, kind: Kind, given: &Path) -> Result<File, Problem> {
        self.search(kind, given, named_by.folder(), &mut Tried::new())
    }

    /// Every file of this kind that its name finds, sorted by group and then by name. The parts
    /// of a folder mod are left out.
    pub fn list(&self, kind: Kind) -> Vec<File> {
        let (mut singles, mut folders) = (Vec::new(), Vec::new());
        for shelf in self.shelves(kind) {
            let holds_parts = self.folder_mod(kind, &shelf.folder).is_some();
            singles.extend(self.files_on(&shelf, kind).into_iter().map(|it| (it, holds_parts)));
            folders.extend(self.folder_mods_on(&shelf, kind, |_| true));
        }
        let rest = bundled::files(kind).into_iter();
        let (bundled_folders, bundled): (Vec<_>, Vec<_>) = rest.partition(File::is_folder_mod);
        let wholes = bundled.into_iter().chain(folders).chain(bundled_folders);
        let mut seen = HashSet::new();
        let mut files: Vec<File> = (singles.into_iter().chain(wholes.map(|file| (file, false))))
            .filter(|(file, is_part)| seen.insert(file.name.to_lowercase()) && !is_part)
            .filter_map(|(file, _)| (file.kind() == Some(kind)).then_some(file))
            .collect();
        files.sort_by_cached_key(|file| (file.group.to_lowercase(), file.name.to_lowercase()));
        files
    }

    /// The folders to watch for a change in [`Self::list`], whether or not they exist.
    pub fn folders(&self, kind: Kind) -> Vec<PathBuf> {
        vec![self.cwd.join(kind.folder()), self.user_folder(kind)]
    }

    /// The files with the ending of one of `kinds` at any depth in `folder`, sorted by path, and a
    /// problem for each folder that cannot be read. No folder is entered twice, a folder mod stands
    /// for all the Lua in it, and a page that holds a replay counts as one.
    pub fn walk(&self, folder: &Path, kinds: &[Kind]) -> Vec<Result<File, Problem>> {
        let mut found = Vec::new();
        let mut entered = HashSet::new();
        let mut waiting = vec![(folder.to_path_buf(), true, false)];
        while let Some((path, is_folder, mut is_in_mod)) = waiting.pop() {
            let mut wanted = kinds.iter().filter(move |kind| !(is_in_mod && kind.is_script()));
            if !is_folder {
                let file = self.file(&path);
                let is_wanted = wanted.any(|kind| kind.matches(&path))
                    || kinds.contains(&Kind::Replay) && file.is_page_of_replay();
                found.extend(is_wanted.then_some(Ok(file)));
                continue;
            }
            let is_new =
                self.files.real_path(&self.cwd.join(&path)).map(|real| entered.insert(real));
            match is_new.and_then(|is_new| if is_new { self.entries(&path) } else { Ok(vec![]) }) {
                Ok(entries) if entries.is_empty() => {}
                Ok(entries) => {
                    let whole = wanted.find_map(|&kind| self.folder_mod(kind, &path));
                    is_in_mod |= whole.is_some();
                    found.extend(whole.map(Ok));
                    let entries = entries.into_iter().rev();
                    waiting.extend(entries.map(|(path, is_folder)| (path, is_folder, is_in_mod)));
                }
                Err(error) => found.push(Err(failure("cannot read this folder", &path, &error))),
            }
        }
        found
    }

    pub(super) fn search(
        &self,
        kind: Kind,
        given: &Path,
        beside: Option<&Path>,
        tried: &mut Tried,
    ) -> Result<File, Problem> {
        if is_definitions(given) {
            let message =
                format!("this file describes the API to editors, and is no {}", kind.name());
            return Err(Problem::error(message).in_file(given.display()));
        }
        // A name that is nowhere else may still be a file in the working folder.
        let paths = || beside.map(|folder| folder.join(given)).into_iter().chain([given.into()]);
        let is_folder = given.to_string_lossy().ends_with(is_separator);
        let mut found = None;
        if is_folder {
            found = paths().find_map(|path| self.folder_by_path(kind, &path, tried));
        } else if is_name(given) {
            found = self.by_name(kind, given, beside, tried);
        }
        // Folders come after every single file, so that none takes a name away from a file.
        let mut file = (found.or_else(|| paths().find_map(|path| self.by_path(kind, path, tried))))
            .or_else(|| self.folder_by_name(kind, given, beside, tried))
            .or_else(|| paths().find_map(|path| self.folder_by_path(kind, &path, tried)))
            .ok_or_else(|| self.missing(kind, given, beside))?;
        if given.parent().and_then(Path::file_name).is_some() && !file.is_folder_mod() {
            let whole = file.folder().and_then(|folder| self.folder_mod(kind, folder));
            file = whole.filter(|whole| whole.path() == file.path()).unwrap_or(file);
        }
        if file.is_folder_mod() {
            tried.extend(file.path().and_then(Path::parent).map(PathBuf::from));
        }
        Ok(file)
    }

    fn by_name(
        &self,
        kind: Kind,
        name: &Path,
        beside: Option<&Path>,
        tried: &mut Tried,
    ) -> Option<File> {
        let mut shelves = beside.map(Shelf::plain).into_iter().chain(self.shelves(kind));
        let name = name.to_string_lossy();
        (shelves.find_map(|shelf| self.pick(&shelf, kind, &name, tried)))
            .or_else(|| bundled_as(kind, &name).filter(|file| !file.is_folder_mod()))
    }

    fn folder_by_name(
        &self,
        kind: Kind,
        name: &Path,
        beside: Option<&Path>,
        tried: &mut Tried,
    ) -> Option<File> {
        let name = (kind.is_script() && is_name(name)).then(|| name.to_string_lossy())?;
        let mut shelves = beside.map(Shelf::plain).into_iter().chain(self.shelves(kind));
        (shelves.find_map(|shelf| self.pick_folder(&shelf, kind, &name, tried)))
            .or_else(|| bundled_as(kind, &name))
    }

    /// The folder mod at `path`, which may differ in the letter case of its name.
    fn folder_by_path(&self, kind: Kind, path: &Path, tried: &mut Tried) -> Option<File> {
        if !kind.is_script() || path.as_os_str().is_empty() {
            return None;
        }
        self.folder_mod(kind, path).or_else(|| {
            let name = path.file_name()?.to_string_lossy();
            self.pick_folder(&Shelf::plain(path.parent()?), kind, &name, tried)
        })
    }

    fn pick_folder(
        &self,
        shelf: &Shelf,
        kind: Kind,
        name: &str,
        tried: &mut Tried,
    ) -> Option<File> {
        tried.insert(self.cwd.join(&shelf.folder).join(name).join(MAIN_FILE));
        let found = self.folder_mods_on(shelf, kind, |other| same_name(other, name));
        found.into_iter().min_by_key(|file| file.name != name)
    }

    /// Those with a wanted name. A group that is itself a mod has none: its folders are its parts.
    fn folder_mods_on(&self, shelf: &Shelf, kind: Kind, wants: impl Fn(&str) -> bool) -> Vec<File> {
        if !shelf.group.is_empty() && self.folder_mod(kind, &shelf.folder).is_some() {
            return Vec::new();
        }
        (self.entries(&shelf.folder).into_iter().flatten())
            .filter(|(path, is_folder)| {
                *is_folder && path.file_name().is_some_and(|name| wants(&name.to_string_lossy()))
            })
            .filter_map(|(path, _)| Some(self.folder_mod(kind, &path)?.in_group(&shelf.group)))
            .collect()
    }

    /// The mod that `folder` is, if scripts are sought and it has a main file.
    fn folder_mod(&self, kind: Kind, folder: &Path) -> Option<File> {
        let main = stem(MAIN_FILE.as_ref());
        let files = kind.is_script().then(|| self.files_in(folder, kind))?.into_iter();
        let file =
            files.filter(|it| same_name(&it.name, &main)).min_by_key(|it| it.name != main)?;
        let name = match folder.file_name() {
            Some(name) => name.to_owned(),
            None => self.files.real_path(&self.cwd.join(folder)).ok()?.file_name()?.to_owned(),
        };
        // In `scripts` itself, it is one mod among the others.
        (name != kind.folder()).then(|| file.with_its_folder(name.to_string_lossy().into()))
    }

    /// The file at `path`, which may lack its ending or differ in the letter case of its name.
    fn by_path(&self, kind: Kind, path: PathBuf, tried: &mut Tried) -> Option<File> {
        tried.insert(self.cwd.join(&path));
        if self.has_file(&path) {
            return Some(self.file(path));
        }
        let name = if kind.matches(&path) { path.file_stem() } else { path.file_name() }?;
        self.pick(&Shelf::plain(path.parent()?), kind, &name.to_string_lossy(), tried)
    }

    /// The file called `name` on one shelf; of several, the one in the same letter case.
    fn pick(&self, shelf: &Shelf, kind: Kind, name: &str, tried: &mut Tried) -> Option<File> {
        tried.insert(self.cwd.join(&shelf.folder).join(format!("{name}.{}", kind.ending())));
        let files = self.files_on(shelf, kind).into_iter();
        let file = files
            .filter(|file| same_name(&file.name, name))
            .min_by_key(|file| file.name != name)?;
        tried.insert(file.reference());
        Some(file)
    }

    /// In the order of search: the working folder's, then the user's, each before its sub-folders.
    fn shelves(&self, kind: Kind) -> Vec<Shelf> {
        let mut shelves = Vec::new();
        for root in [kind.folder().into(), self.user_folder(kind)] {
            shelves.push(Shelf::plain(&root));
            for (folder, _) in self.entries(&root).into_iter().flatten().filter(|entry| entry.1) {
                let group = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
                shelves.push(Shelf { folder, group });
            }
        }
        shelves
    }

    /// The file or the folder mod that has this name directly in `folder`.
    pub(super) fn taken_in(&self, folder: &Path, kind: Kind, name: &str) -> Option<File> {
        let (shelf, tried) = (Shelf::plain(folder), &mut Tried::new());
        self.pick(&shelf, kind, name, tried).or_else(|| self.pick_folder(&shelf, kind, name, tried))
    }

    pub(super) fn files_in(&self, folder: &Path, kind: Kind) -> Vec<File> {
        self.files_on(&Shelf::plain(folder), kind)
    }

    fn files_on(&self, shelf: &Shelf, kind: Kind) -> Vec<File> {
        (self.entries(&shelf.folder).into_iter().flatten())
            .filter(|(path, is_folder)| !is_folder && kind.matches(path))
            .map(|(path, _)| self.file(path).in_group(&shelf.group))
            .collect()
    }

    /// What a folder holds, sorted, and whether each is a folder. Hidden files are left out.
    fn entries(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let mut entries = self.files.list(&self.cwd.join(folder))?;
        entries.retain(|(name, _)| !is_hidden(name));
        entries.sort();
        Ok(entries.into_iter().map(|(name, is_folder)| (folder.join(name), is_folder)).collect())
    }

    fn missing(&self, kind: Kind, given: &Path, beside: Option<&Path>) -> Problem {
        let (what, typed) = (kind.name(), given.to_string_lossy());
        let path = beside.unwrap_or(Path::new("")).join(given);
        match self.files.metadata(&self.cwd.join(&path)) {
            Ok(_) if typed.is_empty() => {}
            Ok(_) => {
                let problem = Problem::error(format!("`{typed}` is a folder, not a {what}"));
                let hint = format!("a folder is a {what} if it holds an {MAIN_FILE}");
                return if kind.is_script() { problem.note(hint) } else { problem };
            }
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                return failure(&format!("cannot read this {what}"), &path, &error);
            }
            Err(_) => {}
        }
        let near = self.files_in(path.parent().unwrap_or(&path), kind);
        let listed = self.list(kind);
        if !is_name(given) {
            let paths = near.iter().map(|file| (&*file.name, file.to_string()));
            let names = listed.iter().map(|file| (&*file.name, file.name.clone()));
            let known: Vec<(&str, String)> = paths.chain(names).collect();
            let meant = closest(&stem(given), known.iter().map(|(name, _)| *name))
                .and_then(|meant| known.iter().find(|(name, _)| *name == meant));
            let hint = meant.map(|(_, how)| format!("; did you mean `{how}`?")).unwrap_or_default();
            return Problem::error(format!("cannot find the {what} `{typed}`: no such file{hint}"));
        }
        let is_called_so =
            |other: &Kind| self.list(*other).iter().any(|f| same_name(&f.name, &typed));
        let hint = match Kind::ALL.into_iter().find(is_called_so) {
            Some(other) => format!("that is the name of a {}", other.name()),
            None => did_you_mean(&typed, listed.iter().chain(&near).map(|file| &*file.name)),
        };
        let (folder, home) = (kind.folder(), self.user_folder(kind));
        let first = if beside.is_some() { "beside the level, " } else { "" };
        Problem::error(format!("cannot find the {what} `{typed}`; {hint}")).note(format!(
            "looked {first}in ./{folder}, in {} and among the built-in files",
            home.display()
        ))
    }
}

impl Shelf {
    fn plain(folder: &Path) -> Self {
        Self { folder: folder.into(), group: String::new() }
    }
}

fn bundled_as(kind: Kind, name: &str) -> Option<File> {
    bundled::files(kind).into_iter().find(|file| same_name(&file.name, name))
}

/// Whether `given` has neither a folder nor one of our endings.
pub(super) fn is_name(given: &Path) -> bool {
    given.file_name() == Some(given.as_os_str()) && Kind::of(given).is_none()
}
