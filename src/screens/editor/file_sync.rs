//! Keeps a document in sync with its file. Every finished change is saved to the file. A draft
//! holds only the changes that could not be saved, after a failed write or during a conflict.

use super::document::Document;
use crate::platform::Task;
use crate::replay::Replay;
use crate::screens::Context;
use crate::store::{LevelDraft, Store, ghost_path};
use crate::text::Problem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// How long to wait before a file that could not be read or written is tried again.
const RETRY_AFTER: Duration = Duration::from_secs(2);

pub struct FileSync {
    /// The text that the document and its file last agreed on.
    base: Arc<str>,
    pub exists: bool,
    /// Whether this editor has opened or created the file. Until it has, a file that appears under
    /// the same name is someone else's.
    is_claimed: bool,
    /// While this is set, nothing is written to the file.
    pub error: Option<SyncError>,
    /// Why the last save failed, if it did.
    pub failure: Option<Problem>,
    /// Whether the document is a blank one, because its file has never been read.
    is_placeholder: bool,
    /// The ghost of a copied level, until it has been written beside the copy.
    pub ghost: Option<Replay>,
    /// The draft that this editor wrote or restored. Any other belongs to another window.
    draft: Option<Draft>,
    /// The text that the last save was given, whether or not it worked.
    attempted: Arc<str>,
    since_attempt: Duration,
    /// The thread that is writing `attempted`. It returns whether the write succeeded.
    writing: Option<Task<bool>>,
    /// Whether the background write failed. [`Self::update`] then saves again to find the cause.
    needs_full_save: bool,
}

pub enum SyncError {
    /// The file cannot be read or parsed.
    Broken(Problem),
    /// Both the file and the document have changed. This is the file's new text.
    BothChanged(String),
}

struct Draft {
    level: PathBuf,
    text: Arc<str>,
}

impl FileSync {
    /// Creates the state for a document that has no file yet.
    pub fn new(document: &Document) -> Self {
        Self {
            base: document.text().clone(),
            exists: false,
            is_claimed: false,
            error: None,
            failure: None,
            is_placeholder: false,
            ghost: None,
            draft: None,
            attempted: document.text().clone(),
            since_attempt: Duration::ZERO,
            writing: None,
            needs_full_save: false,
        }
    }

    /// Replaces the document with what its file holds, and restores any draft of it.
    pub fn open(document: &mut Document, ctx: &mut Context) -> Self {
        let mut sync = Self { is_placeholder: true, ..Self::new(document) };
        if let Some(LevelDraft { base, text }) = ctx.store.drafts.load(document.path())
            && let Ok(mut restored) = Document::new(document.path(), &base)
        {
            let unchanged = Self::new(&restored);
            if restored.replace(&text).is_ok() {
                let draft = Draft { level: document.path().into(), text };
                sync = Self { draft: Some(draft), ..unchanged };
                *document = restored;
            }
        }
        sync.is_claimed = true;
        sync.reload(document, &ctx.store);
        sync.is_claimed = sync.exists;
        if sync.is_unsaved(document) && sync.error.is_none() {
            ctx.notify("Your unsaved work is back");
        }
        sync
    }

    pub fn is_unsaved(&self, document: &Document) -> bool {
        *document.text() != self.base
    }

    /// Whether the document has changes that are in neither its file nor a draft.
    pub fn is_at_risk(&self, document: &Document) -> bool {
        let is_drafted = self.draft.as_ref().is_some_and(|draft| draft.text == *document.text());
        self.is_unsaved(document) && !is_drafted
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// Reads the file, and loads any change into the document.
    pub fn reload(&mut self, document: &mut Document, store: &Store) {
        self.finish_writing(Duration::MAX, store);
        if !self.is_claimed {
            return;
        }
        self.error =
            self.read_file(document, store).unwrap_or_else(|it| Some(SyncError::Broken(it)));
        if self.error.is_none() {
            self.is_placeholder = false;
        }
    }

    fn read_file(
        &mut self,
        document: &mut Document,
        store: &Store,
    ) -> Result<Option<SyncError>, Problem> {
        let read = store.files.read_verbatim(document.path());
        self.exists = !matches!(read, Ok(None));
        let Some(text) = read?.filter(|text| **text != *self.base) else { return Ok(None) };
        if self.is_placeholder {
            *document = Document::new(document.path(), &text)?;
        } else if self.is_unsaved(document) && text != **document.text() {
            return Document::new(document.path(), &text)
                .map(|_| Some(SyncError::BothChanged(text)));
        }
        document.replace(&text)?;
        self.base = document.text().clone();
        Ok(None)
    }

    /// Resolves a [`SyncError::BothChanged`] conflict. Undo then leads to the version that was not
    /// chosen.
    pub fn resolve_conflict(
        &mut self,
        keeps_own: bool,
        document: &mut Document,
        ctx: &mut Context,
    ) {
        let Some(SyncError::BothChanged(theirs)) = self.error.take() else { return };
        let own = document.text().clone();
        ctx.warn(document.replace(&theirs).err());
        self.base = theirs.into();
        if keeps_own {
            ctx.warn(document.replace(&own).err());
        }
        self.save(document, ctx);
    }

    /// Starts to write a change to an existing file, on another thread so that a large map or a
    /// slow disk drops no frame. It leaves the document alone, so it may be called during a stroke.
    pub fn write_in_background(&mut self, document: &Document, store: &Store) {
        self.finish_writing(Duration::ZERO, store);
        let is_ready =
            self.exists && self.error.is_none() && !self.is_writing() && !self.needs_full_save;
        if !is_ready || !self.has_new_text(document) || !self.is_unsaved(document) {
            return;
        }
        self.attempted = document.text().clone();
        let change = LevelDraft { base: self.base.clone(), text: self.attempted.clone() };
        let path = document.path().to_owned();
        let thread_store = store.clone();
        self.writing = Some(Task::start(move || thread_store.drafts.apply_change(&path, &change)));
        // A web page has no threads, so there the write has already finished.
        self.finish_writing(Duration::ZERO, store);
    }

    fn finish_writing(&mut self, timeout: Duration, store: &Store) {
        let Some(result) = self.writing.as_mut().and_then(|task| task.finish(timeout)) else {
            return;
        };
        self.writing = None;
        if result == Ok(true) {
            self.base = self.attempted.clone();
            self.failure = None;
            self.drop_draft(store);
        } else {
            self.needs_full_save = true;
        }
    }

    fn has_new_text(&self, document: &Document) -> bool {
        !Arc::ptr_eq(&self.attempted, document.text())
    }

    /// Does the saving that [`Self::write_in_background`] does not: a new level's first change,
    /// drafts, and retries. Call it in every update between strokes.
    pub fn update(&mut self, elapsed: Duration, document: &mut Document, ctx: &mut Context) {
        if self.is_writing() {
            return;
        }
        self.since_attempt += elapsed;
        let is_stuck = self.failure.is_some() || matches!(self.error, Some(SyncError::Broken(_)));
        let is_retry_due = is_stuck && self.since_attempt >= RETRY_AFTER;
        if self.needs_full_save || is_retry_due || self.has_new_text(document) {
            self.save_changes(document, ctx);
        }
    }

    /// Saves at once, and returns whether the file now holds the document. It creates a file even
    /// for a new level with no changes, and may change the document's path.
    pub fn save(&mut self, document: &mut Document, ctx: &mut Context) -> bool {
        self.reload(document, &ctx.store);
        // An explicit save reports its failure, even if the same failure was reported before.
        self.failure = None;
        self.write_or_draft(document, ctx);
        self.error.is_none() && self.failure.is_none()
    }

    /// Like [`Self::save`], but a level that has neither a file nor changes is left without one.
    pub fn save_changes(&mut self, document: &mut Document, ctx: &mut Context) {
        self.reload(document, &ctx.store);
        if self.exists || self.is_unsaved(document) {
            return self.write_or_draft(document, ctx);
        }
        self.note_attempt(document);
        self.failure = None;
        self.drop_draft(&ctx.store);
    }

    fn note_attempt(&mut self, document: &Document) {
        self.attempted = document.text().clone();
        self.since_attempt = Duration::ZERO;
        self.needs_full_save = false;
    }

    fn write_or_draft(&mut self, document: &mut Document, ctx: &mut Context) {
        if self.error.is_none() {
            let failure = self.write(document, &ctx.store).err();
            if failure != self.failure {
                ctx.warn(failure.clone());
            }
            self.failure = failure;
        }
        self.note_attempt(document);
        if self.is_unsaved(document) {
            self.write_draft(document, &ctx.store);
        } else {
            self.drop_draft(&ctx.store);
        }
    }

    fn write(&mut self, document: &mut Document, store: &Store) -> Result<(), Problem> {
        if !self.exists {
            let path = store.authoring.create_level(document.path(), document.text())?;
            if path != document.path() {
                document.set_path(path);
            }
            self.exists = true;
            self.is_claimed = true;
        } else if self.is_unsaved(document) {
            store.files.write_verbatim(document.path(), document.text())?;
        }
        self.base = document.text().clone();
        if let Some(ghost) = &self.ghost {
            store.files.write_numbered(&ghost_path(document.path()), ghost.to_text().as_bytes())?;
            self.ghost = None;
        }
        Ok(())
    }

    /// Saves a draft. If that fails too, the work [is at risk](Self::is_at_risk), and leaving asks
    /// first.
    fn write_draft(&mut self, document: &Document, store: &Store) {
        let level = document.path();
        let stored = store.drafts.load(level).map(|stored| stored.text);
        if stored.is_some() && stored != self.draft.as_ref().map(|own| own.text.clone()) {
            // The stored draft belongs to another window, so leave it alone.
            self.draft = None;
            return;
        }
        let unsaved = LevelDraft { base: self.base.clone(), text: document.text().clone() };
        if store.drafts.save(level, &unsaved).is_ok() {
            self.draft = Some(Draft { level: level.into(), text: unsaved.text });
        }
    }

    fn drop_draft(&mut self, store: &Store) {
        let Some(Draft { level, text }) = &self.draft else { return };
        let is_replaced = store.drafts.load(level).is_some_and(|stored| stored.text != *text);
        if is_replaced || store.drafts.remove(level).is_ok() {
            self.draft = None;
        }
    }

    /// Moves the file, with its ghost and the mods that it would otherwise lose.
    pub fn move_to(&mut self, path: PathBuf, document: &mut Document, ctx: &mut Context) {
        if path == document.path() || !self.save(document, ctx) {
            return;
        }
        let moved = ctx.store.authoring.move_level(document.path(), &path);
        let Some(text) = ctx.or_warn(moved) else { return };
        // Undo must not bring back a list of mods that the level can no longer find.
        if text != **document.text()
            && let Ok(relisted) = Document::new(&path, &text)
        {
            *document = relisted;
            self.base = document.text().clone();
        }
        self.follow(path, document, &ctx.store);
    }

    /// Switches to the file's new path, after the file has been moved.
    pub fn follow(&mut self, path: PathBuf, document: &mut Document, store: &Store) {
        self.finish_writing(Duration::MAX, store);
        document.set_path(path);
        self.reload(document, store);
    }
}
