//! What the page's Mod pane shows, and where its changes go. The script draws it.
//!
//! The pane shows the level and the mods of the screen on top. A change to a file of the user's is
//! saved to that file, and the game or the editor reloads it as it would on a desktop. The first
//! change to any other file makes a copy under Yours, and the game goes on with that.

mod old_edits;
mod sheet;
#[cfg(test)]
mod tests;

pub use old_edits::bring_old_edits_into_yours;

use crate::replay::{Header, Seat};
use crate::screens::{Job, LevelFormat, Shell};
use crate::store::{CopySource, Kind, LevelCopy, LoadRequest, Store, Watcher};
use crate::text::{Problem, Source};
use sheet::{LevelPlace, Place, Sheet, Subject};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The text of a new mod. Its lines fit a phone.
const STARTER: &str = include_str!("starter.lua");
const STARTER_NAME: &str = "my_mod";

pub struct Pane {
    subject: Option<Subject>,
    sheet: Option<Sheet>,
    watcher: Watcher,
    /// Whether the script lacks what [`Self::files`] gives.
    has_news: bool,
    /// The file that the script should turn to.
    selected: Option<String>,
}

impl Pane {
    pub fn new(store: &Store) -> Self {
        Self {
            subject: None,
            sheet: None,
            watcher: store.files.watcher(),
            has_news: true,
            selected: None,
        }
    }

    /// Whether the screen on top has a level to show.
    pub fn is_available(shell: &Shell) -> bool {
        shell.request().is_some() || shell.header().is_some()
    }

    /// Follows the screen and the files. It tells whether [`Self::files`] has changed, apart from
    /// what was given to [`Self::edit`].
    pub fn update(&mut self, shell: &Shell) -> bool {
        let subject = Subject::of(shell);
        if self.watcher.changed() || subject != self.subject {
            self.subject = subject;
            self.read(&shell.ctx.store);
        }
        std::mem::take(&mut self.has_news)
    }

    /// The name and the text of each file: the mods, then their other files, then the level.
    pub fn files(&self) -> Vec<(&str, &str)> {
        let files = self.sheet.iter().flat_map(|sheet| &sheet.files);
        files.map(|file| (&*file.label, &*file.text)).collect()
    }

    pub fn take_selected(&mut self) -> Option<String> {
        self.selected.take()
    }

    pub fn is_yours(&self) -> bool {
        self.sheet.as_ref().is_some_and(|sheet| matches!(sheet.level, LevelPlace::Own(_)))
    }

    /// The name in the pane of the file that an error calls `file`.
    pub fn label_of(&self, file: &str) -> Option<&str> {
        let labels = self.files().into_iter().map(|(label, _)| label);
        labels.filter(|label| Path::new(file).ends_with(label)).max_by_key(|label| label.len())
    }

    pub fn edit(&mut self, label: &str, text: &str, shell: &mut Shell) -> Result<(), Problem> {
        let gone = || Problem::error("this file is no longer part of the game").in_file(label);
        let sheet = self.sheet.as_mut().ok_or_else(gone)?;
        let file = sheet.files.iter_mut().find(|file| file.label == label).ok_or_else(gone)?;
        file.text = text.into();
        match (file.place.clone(), &sheet.level) {
            (Place::Own(path), _) => {
                shell.ctx.store.files.write_with_folder(&path, text.as_bytes())
            }
            (Place::Borrowed(source, part), _) => {
                self.make_mod_private(with_text(source, part.as_deref(), text), shell)
            }
            (Place::Starter, _) => self.add_mod(text, shell),
            (Place::LevelToCopy, LevelPlace::ToCopy(_, planned)) => {
                let mut copy = LevelCopy::clone(planned);
                copy.text = text.into();
                self.switch_to_copy(&copy, shell)
            }
            (Place::LevelToCopy, LevelPlace::Own(_)) => Err(gone()),
        }
    }

    pub fn add_starter(&mut self, shell: &mut Shell) -> Result<(), Problem> {
        self.add_mod(STARTER, shell)
    }

    /// Checks the user's level, and saves a page that opens on it.
    pub fn save_page(&self, shell: &mut Shell) {
        if let Some(Sheet { level: LevelPlace::Own(path), .. }) = &self.sheet {
            let level = shell.ctx.store.files.file(path);
            shell.jobs.start(Job::export_level(level, LevelFormat::Page), &mut shell.ctx);
        }
    }

    /// A new mod goes among the user's, where other levels can use it too.
    fn add_mod(&mut self, text: &str, shell: &mut Shell) -> Result<(), Problem> {
        let store = shell.ctx.store.clone();
        let name = store.authoring.free_mod_name(STARTER_NAME);
        let file_name = format!("{name}.lua");
        let save = || {
            store.files.write_with_folder(
                &store.files.user_folder(Kind::Mod).join(&file_name),
                text.as_bytes(),
            )
        };
        match self.sheet.as_ref().map(|sheet| &sheet.level) {
            Some(LevelPlace::Own(level)) => {
                store.authoring.change_level(level, |level| level.mods.push(name))?;
                save()?;
            }
            Some(LevelPlace::ToCopy(..)) => {
                save()?;
                self.make_mod_private(Source::lua(&name, text), shell)?;
            }
            None => return Ok(()),
        }
        self.read(&store);
        self.selected = Some(file_name);
        self.has_news = true;
        Ok(())
    }

    /// Has the level use `source`. It gets a private copy, unless its name finds that very mod.
    fn make_mod_private(&mut self, source: Source, shell: &mut Shell) -> Result<(), Problem> {
        let store = shell.ctx.store.clone();
        match self.sheet.as_ref().map(|sheet| &sheet.level) {
            Some(LevelPlace::Own(level)) => {
                store.authoring.add_private_mod(level, &source)?;
                self.read(&store);
                Ok(())
            }
            Some(LevelPlace::ToCopy(original, _)) => {
                let mut original = CopySource::clone(original);
                original.set_mod(source);
                self.switch_to_copy(&store.authoring.plan_copy(&original)?, shell)
            }
            None => Ok(()),
        }
    }

    fn switch_to_copy(&mut self, copy: &LevelCopy, shell: &mut Shell) -> Result<(), Problem> {
        let store = shell.ctx.store.clone();
        store.authoring.write_copy(copy)?;
        let request = match shell.header() {
            Some(header) => request_like(header, copy.path.clone(), &store),
            None => LoadRequest::new(&copy.path),
        };
        self.subject = Some(Subject::Files(request.clone().into()));
        shell.play_instead(request);
        self.read(&store);
        self.has_news = true;
        let name = store.files.file(&copy.path).name;
        shell.ctx.notify_once_stored(format!("Your copy is under Yours, as {name}"));
        Ok(())
    }

    fn read(&mut self, store: &Store) {
        let before = self.sheet.take();
        self.sheet = self.subject.as_ref().and_then(|it| Sheet::read(store, it, before.as_ref()));
        let texts = |sheet: &Option<Sheet>| {
            let files = sheet.iter().flat_map(|sheet| &sheet.files);
            Vec::from_iter(files.map(|file| (file.label.clone(), file.text.clone())))
        };
        self.has_news |= texts(&before) != texts(&self.sheet);
        let own_files = self.sheet.iter().flat_map(Sheet::own_files);
        self.watcher.watch_files(&Vec::from_iter(own_files));
        // A new level or mod may take a name that is planned here, or be one that is missing.
        self.watcher.watch_folders(
            &[store.finder.folders(Kind::Level), store.finder.folders(Kind::Mod)].concat(),
        );
    }
}

/// A mod with another text in its main file, or in the file `part` of its folder.
fn with_text(mut source: Source, part: Option<&str>, text: &str) -> Source {
    match part {
        Some(part) => {
            _ = Arc::make_mut(&mut source.others).insert(part.into(), text.as_bytes().into())
        }
        None => source.text = text.into(),
    }
    source
}

/// The same seed and seats on another level. A person takes the first seat, and those of any bots
/// that are not installed.
fn request_like(header: &Header, level: PathBuf, store: &Store) -> LoadRequest {
    let known = store.finder.list(Kind::Bot);
    let installed = |seat: &Seat| known.iter().find(|file| Some(&*file.name) == seat.bot());
    let bots = header.seats[1..].iter().filter_map(installed).map(|it| it.reference()).collect();
    LoadRequest { seed: header.seed, players: header.players(), bots, ..LoadRequest::new(level) }
}
