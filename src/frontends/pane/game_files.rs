//! The files of a game, as the pane lists them.

use super::{STARTER, STARTER_NAME};
use crate::level;
use crate::replay::Header;
use crate::screens::Shell;
use crate::store::{CopySource, File, Kind, LevelCopy, LoadRequest, Store};
use crate::text::Source;
use crate::text::folder::{self, MAIN_FILE};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where the game on screen comes from.
#[derive(PartialEq)]
pub enum ShownGame {
    Files(Box<LoadRequest>),
    /// A replay, which holds its level and mods.
    Recorded(Box<Header>),
}

pub struct GameFiles {
    pub level: LevelLocation,
    pub files: Vec<PaneFile>,
}

pub enum LevelLocation {
    Own(PathBuf),
    /// The level is not the user's. This holds the original, and the copy that the first edit would
    /// write. The pane shows the copy's text.
    ToCopy(Box<CopySource>, Box<LevelCopy>),
}

#[derive(Clone, Serialize)]
pub struct PaneFile {
    /// Its name in the pane, such as `cave.ron`, `bats.lua` or `tomb/art/door.png`.
    pub label: String,
    pub kind: FileKind,
    /// Its text or, for an image or a sound, its bytes in base64.
    pub contents: Arc<str>,
    #[serde(skip)]
    pub target: SaveTarget,
}

/// The kinds of file, in the order in which the pane lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum FileKind {
    /// A mod's only file, or its `init.lua`.
    Main,
    /// Any other Lua file of a mod.
    Module,
    Level,
    Image,
    Sound,
}

impl FileKind {
    pub fn is_text(self) -> bool {
        !matches!(self, Self::Image | Self::Sound)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Main | Self::Module => "lua",
            Self::Level => "ron",
            Self::Image => "png",
            Self::Sound => "wav",
        }
    }
}

impl PaneFile {
    /// Returns the name of the mod that this file belongs to.
    pub fn mod_name(&self) -> &str {
        match self.label.split_once('/') {
            Some((name, _)) => name,
            None => self.label.strip_suffix(".lua").unwrap_or(&self.label),
        }
    }

    /// Returns its path within its mod's folder.
    pub fn path_in_mod(&self) -> &str {
        self.label.split_once('/').map_or(MAIN_FILE, |(_, path)| path)
    }
}

/// Where an edit to a file is saved.
#[derive(Clone)]
pub enum SaveTarget {
    Own(PathBuf),
    /// A mod that is not the user's. The path is that of a file in its folder, if not the main one.
    Borrowed(Source, Option<String>),
    /// The mod that is offered to a level with none. It has no file yet.
    Starter,
    LevelToCopy,
}

impl ShownGame {
    pub fn of(shell: &Shell) -> Option<Self> {
        match shell.request() {
            Some(request) => Some(Self::Files(request.into())),
            None => Some(Self::Recorded(shell.header()?.clone().into())),
        }
    }
}

impl GameFiles {
    /// Lists a game's files. `before` is what the pane has shown until now.
    pub fn read(store: &Store, game: &ShownGame, before: Option<&Self>) -> Option<Self> {
        let request = match game {
            ShownGame::Files(request) => request,
            ShownGame::Recorded(header) => {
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
            kind: FileKind::Level,
            contents: copy.text.as_str().into(),
            target: SaveTarget::LevelToCopy,
        };
        let files = in_order(or_starter(store, mods), level);
        Some(Self { level: LevelLocation::ToCopy(original.into(), copy.into()), files })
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
            // A typo in the level hides its list of mods, so keep showing the user's mods from before.
            Err(_) => {
                let same_level =
                    before.filter(|it| matches!(&it.level, LevelLocation::Own(it) if it == path));
                let files = same_level.into_iter().flat_map(|listing| &listing.files);
                let is_own_mod =
                    |file: &&PaneFile| matches!(&file.target, SaveTarget::Own(it) if it != path);
                files.filter(is_own_mod).cloned().collect()
            }
        };
        let level = PaneFile {
            label: file_name(path),
            kind: FileKind::Level,
            contents: source.text,
            target: SaveTarget::Own(path.into()),
        };
        Some(Self { level: LevelLocation::Own(path.into()), files: in_order(mods, level) })
    }

    /// Returns the path of the level, if it is the user's.
    pub fn own_level(&self) -> Option<&Path> {
        match &self.level {
            LevelLocation::Own(path) => Some(path),
            LevelLocation::ToCopy(..) => None,
        }
    }

    pub fn own_files(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().filter_map(|file| match &file.target {
            SaveTarget::Own(path) => Some(path.clone()),
            _ => None,
        })
    }
}

/// Lists the files of these mods. If two have the same name, only the first counts, as in a game.
fn files_of_mods(store: &Store, mods: impl Iterator<Item = File>) -> Vec<PaneFile> {
    let mut names = Vec::new();
    let mut files = Vec::new();
    for file in mods {
        if names.contains(&file.name) {
            continue;
        }
        let main = file.path().filter(|path| path.starts_with(store.files.home()));
        // A mod that has grown past its size limit must still be listed, so that it can be
        // shortened.
        let source = file.source(Kind::Mod).ok().or_else(|| {
            let text = store.files.read_verbatim(main?).ok()??;
            Some(Source::lua(&file.name, &text))
        });
        files.extend(source.iter().flat_map(|source| mod_files(source, main)));
        names.push(file.name);
    }
    files
}

/// Returns the path of a mod's main file, if it was loaded from the user's folder.
fn own_path<'a>(store: &Store, source: &'a Source) -> Option<&'a Path> {
    Some(Path::new(&source.file))
        .filter(|path| path.starts_with(store.files.home()) && store.files.has_file(path))
}

/// Lists a mod's files. `main` is the path of its main file, if it is the user's.
pub fn mod_files(source: &Source, main: Option<&Path>) -> Vec<PaneFile> {
    let name = &source.name;
    let target = |part: Option<&String>| match (main, part) {
        (Some(main), Some(part)) => SaveTarget::Own(main.with_file_name(part)),
        (Some(main), None) => SaveTarget::Own(main.into()),
        (None, _) => SaveTarget::Borrowed(source.clone(), part.cloned()),
    };
    let is_folder = !source.others.is_empty() || Path::new(&source.file).ends_with(MAIN_FILE);
    let label = if is_folder { format!("{name}/{MAIN_FILE}") } else { format!("{name}.lua") };
    let contents = source.text.clone();
    let mut files = vec![PaneFile { label, kind: FileKind::Main, contents, target: target(None) }];
    for (part, bytes) in source.others.iter() {
        let (kind, contents) = if folder::is_lua(part) {
            (FileKind::Module, String::from_utf8_lossy(bytes).into())
        } else {
            let kind = if folder::is_sound(part) { FileKind::Sound } else { FileKind::Image };
            (kind, BASE64_STANDARD.encode(bytes).into())
        };
        let label = format!("{name}/{part}");
        files.push(PaneFile { label, kind, contents, target: target(Some(part)) });
    }
    files
}

/// Offers a starter mod to a level that has none.
fn or_starter(store: &Store, mods: Vec<PaneFile>) -> Vec<PaneFile> {
    if !mods.is_empty() {
        return mods;
    }
    let label = format!("{}.lua", store.authoring.free_mod_name(STARTER_NAME));
    vec![PaneFile {
        label,
        kind: FileKind::Main,
        contents: STARTER.into(),
        target: SaveTarget::Starter,
    }]
}

fn in_order(mut files: Vec<PaneFile>, level: PaneFile) -> Vec<PaneFile> {
    files.push(level);
    files.sort_by_key(|file| file.kind);
    files
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
