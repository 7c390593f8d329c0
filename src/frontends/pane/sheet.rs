//! The files of a game, as the pane lists them.

use super::{STARTER, STARTER_NAME};
use crate::level;
use crate::replay::Header;
use crate::screens::Shell;
use crate::store::{CopySource, File, Kind, LevelCopy, LoadRequest, Store};
use crate::text::Source;
use crate::text::folder::{self, MAIN_FILE};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The game on the screen.
#[derive(PartialEq)]
pub enum Subject {
    Files(Box<LoadRequest>),
    /// One that comes from a replay.
    Recorded(Box<Header>),
}

pub struct Sheet {
    pub level: LevelPlace,
    pub files: Vec<PaneFile>,
}

pub enum LevelPlace {
    Own(PathBuf),
    /// With the copy that a change to the level's text would write. The pane shows that one's text.
    ToCopy(Box<CopySource>, Box<LevelCopy>),
}

#[derive(Clone)]
pub struct PaneFile {
    pub label: String,
    pub text: Arc<str>,
    pub place: Place,
}

/// Where a change to a file goes.
#[derive(Clone)]
pub enum Place {
    Own(PathBuf),
    /// A mod that is not the user's. The path is that of a file in its folder, if not the main one.
    Borrowed(Source, Option<String>),
    /// The mod that is offered to a level with none. It has no file yet.
    Starter,
    LevelToCopy,
}

impl Subject {
    pub fn of(shell: &Shell) -> Option<Self> {
        match shell.request() {
            Some(request) => Some(Self::Files(request.into())),
            None => Some(Self::Recorded(shell.header()?.clone().into())),
        }
    }
}

impl Sheet {
    /// `before` is what the pane showed until now.
    pub fn read(store: &Store, subject: &Subject, before: Option<&Self>) -> Option<Self> {
        let request = match subject {
            Subject::Files(request) => request,
            Subject::Recorded(header) => {
                let mods = header.mods.iter().flat_map(|source| mod_files(source, None));
                return Self::to_copy(store, CopySource::of_game(header), mods.collect());
            }
        };
        let level = store.loader.find_level(&request.level).ok()?;
        if let Some(path) = level.path().filter(|path| path.starts_with(store.files.home())) {
            return Self::of_own_level(store, path, request, before);
        }
        let original = match store.loader.load_game(request).game {
            Ok(game) if !request.mods.is_empty() || !request.settings.is_empty() => {
                CopySource::of_game(&game.header)
            }
            _ => store.authoring.copy_source(&level).ok()?,
        };
        let mods = original.mods.iter().flat_map(|(_, it)| mod_files(it, own_path(store, it)));
        let mods = mods.collect();
        Self::to_copy(store, original, mods)
    }

    fn to_copy(store: &Store, original: CopySource, mods: Vec<PaneFile>) -> Option<Self> {
        let copy = store.authoring.plan_copy(&original).ok()?;
        let level = PaneFile {
            label: file_name(&copy.path),
            text: copy.text.as_str().into(),
            place: Place::LevelToCopy,
        };
        let files = in_order(or_starter(store, mods), level);
        Some(Self { level: LevelPlace::ToCopy(original.into(), copy.into()), files })
    }

    fn of_own_level(
        store: &Store,
        path: &Path,
        request: &LoadRequest,
        before: Option<&Self>,
    ) -> Option<Self> {
        let file = store.files.file(path);
        let source = file.source(Kind::Level).ok()?;
        let mods = match level::parse_with_errors(&source) {
            Ok(parsed) => {
                let listed = parsed.level.mods.iter();
                let listed =
                    listed.map(|entry| store.finder.find_from(&file, Kind::Mod, entry.as_ref()));
                let added = request.mods.iter().map(|given| store.finder.find(Kind::Mod, given));
                or_starter(store, files_of_mods(store, listed.chain(added).flatten()))
            }
            // While a typing slip hides the level's list of mods, those that can be saved stay.
            Err(_) => {
                let same_level =
                    before.filter(|it| matches!(&it.level, LevelPlace::Own(it) if it == path));
                let files = same_level.into_iter().flat_map(|sheet| &sheet.files);
                let is_own_mod =
                    |file: &&PaneFile| matches!(&file.place, Place::Own(it) if it != path);
                files.filter(is_own_mod).cloned().collect()
            }
        };
        let level =
            PaneFile { label: file_name(path), text: source.text, place: Place::Own(path.into()) };
        Some(Self { level: LevelPlace::Own(path.into()), files: in_order(mods, level) })
    }

    pub fn own_files(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().filter_map(|file| match &file.place {
            Place::Own(path) => Some(path.clone()),
            _ => None,
        })
    }
}

/// Of two mods with one name, a game loads only the first.
fn files_of_mods(store: &Store, mods: impl Iterator<Item = File>) -> Vec<PaneFile> {
    let mut names = Vec::new();
    let mut files = Vec::new();
    for file in mods {
        if names.contains(&file.name) {
            continue;
        }
        let main = file.path().filter(|path| path.starts_with(store.files.home()));
        // A mod that has grown past its limit must still be there to be cut down.
        let source = file.source(Kind::Mod).ok().or_else(|| {
            let text = store.files.read_verbatim(main?).ok()??;
            Some(Source::lua(&file.name, &text))
        });
        files.extend(source.iter().flat_map(|source| mod_files(source, main)));
        names.push(file.name);
    }
    files
}

/// The main file of a mod that was loaded from the user's folder.
fn own_path<'a>(store: &Store, source: &'a Source) -> Option<&'a Path> {
    Some(Path::new(&source.file))
        .filter(|path| path.starts_with(store.files.home()) && store.files.has_file(path))
}

/// The Lua files of a mod. `main` is the path of its main file, if it is the user's.
fn mod_files(source: &Source, main: Option<&Path>) -> Vec<PaneFile> {
    let name = &source.name;
    let place = |part: Option<&String>| match (main, part) {
        (Some(main), Some(part)) => Place::Own(main.with_file_name(part)),
        (Some(main), None) => Place::Own(main.into()),
        (None, _) => Place::Borrowed(source.clone(), part.cloned()),
    };
    let is_folder = !source.others.is_empty() || Path::new(&source.file).ends_with(MAIN_FILE);
    let label = if is_folder { format!("{name}/{MAIN_FILE}") } else { format!("{name}.lua") };
    let mut files = vec![PaneFile { label, text: source.text.clone(), place: place(None) }];
    for (part, bytes) in source.others.iter().filter(|(part, _)| folder::is_lua(part)) {
        let text = String::from_utf8_lossy(bytes).into();
        files.push(PaneFile { label: format!("{name}/{part}"), text, place: place(Some(part)) });
    }
    files
}

fn or_starter(store: &Store, mods: Vec<PaneFile>) -> Vec<PaneFile> {
    if !mods.is_empty() {
        return mods;
    }
    let label = format!("{}.lua", store.authoring.free_mod_name(STARTER_NAME));
    vec![PaneFile { label, text: STARTER.into(), place: Place::Starter }]
}

/// The mods' main files come first, then their other files, and then the level.
fn in_order(mut files: Vec<PaneFile>, level: PaneFile) -> Vec<PaneFile> {
    files.sort_by_key(|file| {
        file.label.contains('/') && !Path::new(&file.label).ends_with(MAIN_FILE)
    });
    files.push(level);
    files
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
