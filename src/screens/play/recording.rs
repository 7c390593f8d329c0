//! Writes a game to the user's folder as it is played, and to the file that `--record` names.

use crate::replay::{Entry, Replay};
use crate::screens::Context;
use crate::script::Message;
use crate::store::{RecordError, Recorder};
use crate::text::Problem;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Recording {
    /// The path that `--record` names.
    named_path: Option<PathBuf>,
    named: Option<Recorder>,
    /// Records to the user's replay directory.
    automatic: Option<Recorder>,
    /// Whether the automatic file must be preserved, so that the next write starts a new one.
    is_kept: bool,
    has_begun: bool,
    /// The last write error. It is remembered so that a full disk is reported once, not on every
    /// tick.
    last_failure: Option<Problem>,
    size_error: Option<Problem>,
}

impl Recording {
    pub fn new(named_path: Option<PathBuf>) -> Self {
        Self { named_path, ..Self::default() }
    }

    /// Returns whether the game has been written yet. Only looking at a level creates no file.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Writes the whole game over its earlier recording or, after [`Self::keep`], to a new file.
    pub fn write(&mut self, replay: &Replay, ctx: &mut Context) {
        if std::mem::take(&mut self.is_kept) {
            self.automatic = None;
        }
        self.amend(replay, ctx);
    }

    /// Writes the whole game over its earlier recording, even after [`Self::keep`].
    pub fn amend(&mut self, replay: &Replay, ctx: &mut Context) {
        self.has_begun = true;
        let automatic = match &mut self.automatic {
            Some(recorder) => recorder.rewrite(replay),
            None => Recorder::automatic(&ctx.store.files, replay)
                .map(|made| self.automatic = Some(made)),
        };
        self.report(automatic, ctx);
        self.write_named(replay, ctx);
    }

    /// Writes only the file that `--record` names.
    pub fn write_named(&mut self, replay: &Replay, ctx: &mut Context) {
        let named = match (&mut self.named, &self.named_path) {
            (Some(recorder), _) => recorder.rewrite(replay),
            (None, Some(path)) => {
                Recorder::named(&ctx.store.files, path, replay).map(|made| self.named = Some(made))
            }
            (None, None) => Ok(()),
        };
        self.report(named, ctx);
    }

    pub fn append(&mut self, entries: &[Entry], ctx: &mut Context) {
        let recorders = self.automatic.iter_mut().chain(&mut self.named);
        let results: Vec<_> = recorders.map(|recorder| recorder.append(entries)).collect();
        if results.contains(&Err(RecordError::TooLarge)) {
            self.size_error = Some(RecordError::TooLarge.into());
            return;
        }
        for result in results {
            self.report(result, ctx);
        }
    }

    pub fn append_stop_reason(&mut self, reason: &str, ctx: &mut Context) {
        let recorders = self.automatic.iter_mut().chain(&mut self.named);
        for result in Vec::from_iter(recorders.map(|it| it.append_stop_reason(reason))) {
            self.report(result, ctx);
        }
    }

    /// Returns an error once the replay has reached its size limit. The game must then stop.
    pub fn size_error(&self) -> Option<&Problem> {
        self.size_error.as_ref()
    }

    /// Lets the game go on, after a reload or an undo has made it shorter.
    pub fn clear_size_error(&mut self) {
        self.size_error = None;
    }

    /// Protects the automatic file from being overwritten, since a high score may point to it.
    pub fn keep(&mut self) {
        self.is_kept = true;
    }

    /// Prepares for another game. Returns the recorder of the previous game's automatic file.
    pub fn reset(&mut self) -> Option<Recorder> {
        let fresh = Self::new(self.named_path.take());
        std::mem::replace(self, fresh).automatic
    }

    /// Goes back to a game that [`Self::reset`] left, so that the next write is to its file.
    pub fn continue_in(&mut self, automatic: Option<Recorder>) {
        self.reset();
        self.automatic = automatic;
    }

    pub fn file_moved(&mut self, from: &Path, to: &Path) {
        if let Some(recorder) = self.automatic.as_mut().filter(|recorder| recorder.path() == from) {
            recorder.set_path(to);
        }
    }

    /// Returns the path to show to the player.
    pub fn path(&self) -> Option<&Path> {
        self.named.as_ref().map(Recorder::path).or(self.lasting_path())
    }

    /// Returns the path that a high score can point to, because no later game overwrites it.
    pub fn lasting_path(&self) -> Option<&Path> {
        self.automatic.as_ref().map(Recorder::path)
    }

    fn report(&mut self, result: Result<(), RecordError>, ctx: &mut Context) {
        let Err(problem) = result.map_err(Problem::from) else { return };
        if self.last_failure.as_ref().is_none_or(|last| last.message != problem.message) {
            ctx.warn(problem.clone());
            (ctx.console)(Message::Problem(problem.clone()));
        }
        self.last_failure = Some(problem);
    }
}
