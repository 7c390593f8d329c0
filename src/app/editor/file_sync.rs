//! Keeps a document and its file in step, and whatever is not saved in a draft.

use super::document::Document;
use crate::app::Context;
use crate::platform::Task;
use crate::replay::Replay;
use crate::store::{Store, Unsaved, ghost_path};
use crate::text::Problem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub struct FileSync {
    /// What the document and its file last agreed on.
    base: Arc<str>,
    pub exists: bool,
    /// While this is set, nothing is written to the file.
    pub trouble: Option<Trouble>,
    /// Whether the document is a blank one, because its file has never been read.
    is_placeholder: bool,
    /// The ghost of a copied level, until the copy's file is made.
    pub ghost: Option<Replay>,
    /// The last text that the draft or the file was given.
    drafted: Arc<str>,
    /// The writing of the draft.
    drafting: Option<Task<Result<(), Problem>>>,
}

pub enum Trouble {
    Broken(Problem),
    /// The file now holds this, and the document has changed too.
    BothChanged(String),
}

impl FileSync {
    /// For a document that has no file yet.
    pub fn new(document: &Document) -> Self {
        Self {
            base: document.text().clone(),
            exists: false,
            trouble: None,
            is_placeholder: false,
            ghost: None,
            drafted: document.text().clone(),
            drafting: None,
        }
    }

    /// Reads the document's file in its place, and takes up any work that was left unsaved.
    pub fn open(document: &mut Document, ctx: &mut Context) -> Self {
        let mut sync = Self { is_placeholder: true, ..Self::new(document) };
        let restored = ctx.store.draft_of(document.path()).and_then(|Unsaved { base, text }| {
            let mut restored = Document::new(document.path(), &base).ok()?;
            restored.replace(&text).ok().map(|()| (restored, base))
        });
        if let Some((restored, base)) = restored {
            *document = restored;
            sync = Self { base, ..Self::new(document) };
        }
        sync.reload(document, &ctx.store);
        if sync.is_unsaved(document) && sync.trouble.is_none() {
            ctx.notify("Your unsaved work is back");
        }
        sync
    }

    pub fn is_unsaved(&self, document: &Document) -> bool {
        *document.text() != self.base
    }

    /// Reads the file, and says whether the document has taken a change from it.
    pub fn reload(&mut self, document: &mut Document, store: &Store) -> bool {
        let before = document.text().clone();
        self.trouble =
            self.read_file(document, store).unwrap_or_else(|it| Some(Trouble::Broken(it)));
        self.is_placeholder &= self.trouble.is_some();
        *document.text() != before
    }

    fn read_file(
        &mut self,
        document: &mut Document,
        store: &Store,
    ) -> Result<Option<Trouble>, Problem> {
        let read = store.read_verbatim(document.path());
        self.exists = !matches!(read, Ok(None));
        let Some(text) = read?.filter(|text| **text != *self.base) else { return Ok(None) };
        if self.is_placeholder {
            *document = Document::new(document.path(), &text)?;
        } else if self.is_unsaved(document) && text != **document.text() {
            return Document::new(document.path(), &text).map(|_| Some(Trouble::BothChanged(text)));
        }
        document.replace(&text)?;
        self.base = document.text().clone();
        Ok(None)
    }

    /// Answers the question of [`Trouble::BothChanged`]. Undo leads to the side that was not chosen.
    pub fn choose(&mut self, keeps_own: bool, document: &mut Document, ctx: &mut Context) {
        let Some(Trouble::BothChanged(theirs)) = self.trouble.take() else { return };
        let own = document.text().clone();
        ctx.warn(document.replace(&theirs).err());
        self.base = theirs.into();
        if keeps_own {
            ctx.warn(document.replace(&own).err());
        }
        self.save(document, ctx);
    }

    /// Says whether the file now holds the document. If not, the draft does.
    pub fn save(&mut self, document: &mut Document, ctx: &mut Context) -> bool {
        self.await_draft(Duration::MAX, ctx);
        self.reload(document, &ctx.store);
        let written = self.trouble.is_none().then(|| self.write(document, &ctx.store));
        let is_saved = written.and_then(|written| ctx.or_warn(written)).is_some();
        self.write_draft(document, &ctx.store);
        self.await_draft(Duration::MAX, ctx);
        is_saved
    }

    fn write(&mut self, document: &Document, store: &Store) -> Result<(), Problem> {
        if self.is_unsaved(document) || !self.exists {
            store.write_verbatim(document.path(), document.text())?;
            (self.base, self.exists) = (document.text().clone(), true);
        }
        let Some(ghost) = self.ghost.take() else { return Ok(()) };
        store.write_numbered(&ghost_path(document.path()), ghost.to_text().as_bytes()).map(drop)
    }

    /// Call this in every update. A new level gets its file with its first change, so that it can
    /// be found again.
    pub fn update(&mut self, document: &mut Document, ctx: &mut Context) {
        self.await_draft(Duration::ZERO, ctx);
        if self.drafting.is_some() || Arc::ptr_eq(&self.drafted, document.text()) {
            return;
        }
        if self.exists || !self.is_unsaved(document) {
            self.write_draft(document, &ctx.store);
        } else {
            self.save(document, ctx);
        }
    }

    fn write_draft(&mut self, document: &Document, store: &Store) {
        self.drafted = document.text().clone();
        let unsaved = Unsaved { base: self.base.clone(), text: self.drafted.clone() };
        let (store, path) = (store.clone(), document.path().to_owned());
        self.drafting = Some(Task::start(move || match unsaved.text == unsaved.base {
            true => {
                store.drop_draft(&path);
                Ok(())
            }
            false => store.keep_draft(&path, &unsaved),
        }));
    }

    fn await_draft(&mut self, patience: Duration, ctx: &mut Context) {
        if let Some(written) = self.drafting.as_mut().and_then(|task| task.finish(patience)) {
            self.drafting = None;
            ctx.warn(written.flatten().err());
        }
    }

    /// Moves the file, with its ghost and the mods that it would otherwise lose.
    pub fn move_to(&mut self, path: PathBuf, document: &mut Document, ctx: &mut Context) {
        if path == document.path() || !self.save(document, ctx) {
            return;
        }
        let (store, from) = (&ctx.store, document.path());
        let mut mods = Ok(document.level().mods.clone());
        if path.parent() != from.parent() {
            mods = store.bring_mods(&store.file(from), &document.level().mods, &path);
        }
        let moved = mods.and_then(|mods| store.move_level(from, &path).map(|()| mods));
        let Some(mods) = ctx.or_warn(moved) else { return };
        document.set_path(path);
        ctx.warn(document.change(|level| level.mods = mods).err());
        self.save(document, ctx);
    }
}
