//! The model behind the page's Mod pane: which files it shows, and where edits are saved. The
//! page's script draws it.
//!
//! The pane shows the level and the mods of the screen on top. An edit to one of the user's files
//! is saved to that file, and the game or the editor reloads it as it would on a desktop. The first
//! edit to any other file makes a copy in the group "Yours", and the game continues with that copy.

pub mod dropped;
mod game_files;
mod mod_files;
mod old_edits;
mod problems;
#[cfg(test)]
mod tests;

pub use game_files::PaneFile;
pub use old_edits::migrate_old_edits;
pub use problems::PaneProblem;

use crate::replay::{Header, Seat};
use crate::screens::{Job, LevelFormat, Shell};
use crate::store::{CopySource, Kind, LevelCopy, LoadRequest, Store, Watcher, bundled_files};
use crate::text::folder::MAIN_FILE;
use crate::text::{Problem, Source};
use game_files::{FileKind, GameFiles, LevelLocation, SaveTarget, ShownGame};
use problems::Problems;
use std::path::PathBuf;
use std::sync::Arc;

/// The text of a new mod. Its lines are short enough for a phone.
const STARTER: &str = include_str!("starter.lua");
const STARTER_NAME: &str = "my_mod";

pub struct Pane {
    game: Option<ShownGame>,
    listing: Option<GameFiles>,
    watcher: Watcher,
    /// Whether [`Self::files`] has changed since [`Self::update`] last returned.
    has_changed: bool,
    /// The file that the script should show next.
    selection: Option<Selection>,
    problems: Problems,
}

pub struct Selection {
    pub label: String,
    /// Whether it is the file that was on screen, under a new name.
    pub is_renamed: bool,
}

impl Pane {
    pub fn new(store: &Store) -> Self {
        Self {
            game: None,
            listing: None,
            watcher: store.files.watcher(),
            has_changed: true,
            selection: None,
            problems: Problems::default(),
        }
    }

    /// Whether the screen on top has a level to show.
    pub fn is_available(shell: &Shell) -> bool {
        shell.request().is_some() || shell.header().is_some()
    }

    /// Updates the list after a change of screen or of the files. Returns whether [`Self::files`]
    /// has changed, other than through [`Self::edit`].
    pub fn update(&mut self, shell: &Shell) -> bool {
        if self.watcher.changed() || ShownGame::of(shell) != self.game {
            self.follow_screen(shell);
        }
        self.problems.update();
        std::mem::take(&mut self.has_changed)
    }

    pub fn files(&self) -> &[PaneFile] {
        self.listing.as_ref().map_or(&[], |listing| &listing.files)
    }

    pub fn take_selection(&mut self) -> Option<Selection> {
        self.selection.take()
    }

    /// Whether the level is the user's own. If not, the first change makes a copy.
    pub fn is_yours(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| matches!(listing.level, LevelLocation::Own(_)))
    }

    /// Returns the errors and warnings about the files as they are now.
    pub fn problems(&self, shell: &Shell) -> Vec<PaneProblem> {
        self.problems.list(self.files(), shell)
    }

    /// Adds a warning that the running game gave.
    pub fn add_warning(&mut self, warning: Problem) {
        self.problems.add_warning(warning);
    }

    /// Saves a new text for one of the files.
    pub fn edit(&mut self, label: &str, text: &str, shell: &mut Shell) -> Result<(), Problem> {
        let gone = || no_longer_listed(label);
        let listing = self.listing.as_mut().ok_or_else(gone)?;
        let file = listing.files.iter_mut().find(|file| file.label == label).ok_or_else(gone)?;
        file.contents = text.into();
        self.problems.forget_warnings();
        match (file.target.clone(), &listing.level) {
            (SaveTarget::Own(path), _) => {
                shell.ctx.store.files.write_with_folder(&path, text.as_bytes())
            }
            (SaveTarget::Borrowed(source, part), _) => {
                self.make_mod_private(with_text(source, part.as_deref(), text), shell)
            }
            (SaveTarget::Starter, _) => self.add_mod(Source::lua(STARTER_NAME, text), shell),
            (SaveTarget::LevelToCopy, LevelLocation::ToCopy(_, planned)) => {
                let mut copy = LevelCopy::clone(planned);
                copy.text = text.into();
                self.switch_to_copy(&copy, shell)
            }
            (SaveTarget::LevelToCopy, LevelLocation::Own(_)) => Err(gone()),
        }
    }

    pub fn add_starter(&mut self, shell: &mut Shell) -> Result<(), Problem> {
        self.add_mod(Source::lua(STARTER_NAME, STARTER), shell)
    }

    /// Lists the Lua files of the built-in mods and bots, for reading.
    pub fn built_in_files() -> Vec<PaneFile> {
        let scripts = [Kind::Mod, Kind::Bot].into_iter().flat_map(|kind| {
            bundled_files(kind).into_iter().filter_map(move |file| file.source(kind).ok())
        });
        let mut files = Vec::from_iter(scripts.flat_map(|it| game_files::mod_files(&it, None)));
        files.retain(|file| file.kind.is_text());
        files.sort_by(|a, b| a.label.cmp(&b.label));
        files.dedup_by(|a, b| a.label == b.label);
        files
    }

    /// Checks the user's level, and saves a page that opens on it.
    pub fn save_page(&self, shell: &mut Shell) {
        if let Some(GameFiles { level: LevelLocation::Own(path), .. }) = &self.listing {
            let level = shell.ctx.store.files.file(path);
            shell.jobs.start(Job::export_level(level, LevelFormat::Page), &mut shell.ctx);
        }
    }

    /// Adds a mod to the level, under a name that is free. It is saved among the user's mods, where
    /// other levels can use it too.
    fn add_mod(&mut self, mut source: Source, shell: &mut Shell) -> Result<(), Problem> {
        let store = shell.ctx.store.clone();
        source.name = store.authoring.free_mod_name(&source.name);
        let name = source.name.clone();
        match self.listing.as_ref().map(|listing| &listing.level) {
            Some(LevelLocation::Own(level)) => {
                store.authoring.change_level(level, |level| level.mods.push(name.clone()))?;
                store.authoring.create_mod(&source)?;
            }
            Some(LevelLocation::ToCopy(..)) => {
                store.authoring.create_mod(&source)?;
                self.make_mod_private(source, shell)?;
            }
            None => return Ok(()),
        }
        self.read(&store);
        self.select(&name, MAIN_FILE);
        Ok(())
    }

    /// Has the script show the file at `path` in a mod's folder.
    fn select(&mut self, mod_name: &str, path: &str) {
        let label = self.file_in_mod(mod_name, path).map(|file| file.label.clone());
        self.selection = label.map(|label| Selection { label, is_renamed: false });
        self.has_changed = true;
    }

    fn file_in_mod(&self, mod_name: &str, path: &str) -> Option<&PaneFile> {
        let mut of_mods = self.files().iter().filter(|file| file.kind != FileKind::Level);
        of_mods.find(|file| file.mod_name() == mod_name && file.path_in_mod() == path)
    }

    /// Makes the level use `source`. The level gets a private copy, unless the mod's name already
    /// leads to the same text.
    fn make_mod_private(&mut self, source: Source, shell: &mut Shell) -> Result<(), Problem> {
        let store = shell.ctx.store.clone();
        match self.listing.as_ref().map(|listing| &listing.level) {
            Some(LevelLocation::Own(level)) => {
                store.authoring.add_private_mod(level, &source)?;
                self.read(&store);
                Ok(())
            }
            Some(LevelLocation::ToCopy(original, _)) => {
                let mut original = CopySource::clone(original);
                original.set_mod(source);
                self.switch_to_copy(&store.authoring.plan_copy(&original)?, shell)
            }
            None => Ok(()),
        }
    }

    /// Saves a copy of the level in "Yours", and continues the game with it.
    fn switch_to_copy(&mut self, copy: &LevelCopy, shell: &mut Shell) -> Result<(), Problem> {
        let store = shell.ctx.store.clone();
        store.authoring.write_copy(copy)?;
        let request = match shell.header() {
            Some(header) => request_like(header, copy.path.clone(), &store),
            None => LoadRequest::new(&copy.path),
        };
        self.game = Some(ShownGame::Files(request.clone().into()));
        shell.play_instead(request);
        self.read(&store);
        self.has_changed = true;
        let name = store.files.file(&copy.path).name;
        shell.ctx.notify_once_stored(format!("Your copy is under Yours, as {name}"));
        Ok(())
    }

    fn follow_screen(&mut self, shell: &Shell) {
        self.game = ShownGame::of(shell);
        self.read(&shell.ctx.store);
    }

    fn read(&mut self, store: &Store) {
        let before = self.listing.take();
        self.listing =
            self.game.as_ref().and_then(|it| GameFiles::read(store, it, before.as_ref()));
        let texts = |listing: &Option<GameFiles>| {
            let files = listing.iter().flat_map(|listing| &listing.files);
            Vec::from_iter(files.map(|file| (file.label.clone(), file.contents.clone())))
        };
        if texts(&before) != texts(&self.listing) {
            self.has_changed = true;
            self.problems.forget_warnings();
        }
        self.problems.check(store, self.listing.as_ref().and_then(GameFiles::own_level));
        let own_files = self.listing.iter().flat_map(GameFiles::own_files);
        self.watcher.watch_files(&Vec::from_iter(own_files));
        // A new level or mod may take the name that is planned for a copy, or supply a mod that is
        // missing.
        self.watcher.watch_folders(
            &[store.finder.folders(Kind::Level), store.finder.folders(Kind::Mod)].concat(),
        );
    }
}

fn no_longer_listed(label: &str) -> Problem {
    Problem::error("this file is no longer part of the game").in_file(label)
}

/// Returns a mod with another text in its main file, or in the file `part` of its folder.
fn with_text(mut source: Source, part: Option<&str>, text: &str) -> Source {
    match part {
        Some(part) => {
            _ = Arc::make_mut(&mut source.others).insert(part.into(), text.as_bytes().into())
        }
        None => source.text = text.into(),
    }
    source
}

/// Returns a request for the same seed and seats on another level. People take the first seat, and
/// the seats of any bots that are not installed.
fn request_like(header: &Header, level: PathBuf, store: &Store) -> LoadRequest {
    let known = store.finder.list(Kind::Bot);
    let installed = |seat: &Seat| known.iter().find(|file| Some(&*file.name) == seat.bot());
    let bots = header.seats[1..].iter().filter_map(installed).map(|it| it.reference()).collect();
    LoadRequest { seed: header.seed, players: header.players(), bots, ..LoadRequest::new(level) }
}
