//! The replay browser's commands that need a file's contents. In a web page those may take a moment
//! to arrive, so each command reads in the background and finishes once it has them.

use super::{ReplayBrowser, enter};
use crate::screens::{Context, Edit, Job, ReplayExport, ReplayFormat, Route, Transition};
use crate::store::{File, Kind, Store};
use crate::text::Problem;
use std::time::Duration;

/// How long a command waits for its file. A file that is already available is read within this
/// time, so the command finishes during the input event. Some browsers allow clipboard writes only
/// then.
const TIMEOUT: Duration = Duration::from_millis(200);

/// What remains to be done for a command once its file has been read.
pub enum PendingAction {
    Open(Box<Route>),
    Copy(Box<ReplayExport>),
    Keep { name: String, text: String },
}

impl ReplayBrowser {
    pub(super) fn watch(&mut self, file: File, ctx: &mut Context) -> Transition {
        let reference = file.reference();
        let is_hidden_by_namesake = file.is_built_in()
            && !ctx
                .store
                .finder
                .find(Kind::Replay, &reference)
                .is_ok_and(|found| found.is_built_in());
        if is_hidden_by_namesake {
            return self.fetch(ctx, move |_| Ok(open(Route::WatchUnsaved(file.replay()?.into()))));
        }
        enter(ctx, Route::Watch(reference))
    }

    pub(super) fn race(&mut self, file: File, ctx: &mut Context) -> Transition {
        self.fetch(ctx, move |_| Ok(open(Route::Race(file.replay()?.into()))))
    }

    pub(super) fn edit(&mut self, file: File, ctx: &mut Context) -> Transition {
        self.fetch(ctx, move |_| Ok(open(Route::Edit(Edit::Game(file.replay()?.header.into())))))
    }

    pub(super) fn copy(&mut self, file: File, ctx: &mut Context) -> Transition {
        self.fetch(ctx, move |store| Ok(PendingAction::Copy(export_of(&file, store)?)))
    }

    pub(super) fn send(&mut self, file: File, ctx: &mut Context) -> Transition {
        self.fetch(ctx, move |store| Ok(open(Route::Send(export_of(&file, store)?))))
    }

    pub(super) fn paste(&mut self, ctx: &mut Context) -> Transition {
        let pasted = ctx.clipboard.read();
        let Some(text) = ctx.or_warn(pasted).flatten() else { return Transition::Stay };
        self.fetch(ctx, move |store| {
            let name = store.library.name_for_pasted(&text)?;
            // Load the stored replays that `save_received` will compare this one with.
            store.library.find_received(&name, &text);
            Ok(PendingAction::Keep { name, text: text.clone() })
        })
    }

    fn fetch(
        &mut self,
        ctx: &mut Context,
        read: impl Fn(&Store) -> Result<PendingAction, Problem> + Send + Sync + 'static,
    ) -> Transition {
        self.pending_command = Some(ctx.store.read_in_background(read));
        self.finish_fetching(TIMEOUT, ctx)
    }

    /// Finishes the pending command, if its file is read within `timeout`.
    pub(super) fn finish_fetching(&mut self, timeout: Duration, ctx: &mut Context) -> Transition {
        let Some(read) = self.pending_command.as_mut().and_then(|reading| reading.finish(timeout))
        else {
            return Transition::Stay;
        };
        self.pending_command = None;
        let done = read.flatten().and_then(|fetched| self.carry_out(fetched, ctx));
        ctx.or_warn(done).unwrap_or(Transition::Stay)
    }

    fn carry_out(
        &mut self,
        fetched: PendingAction,
        ctx: &mut Context,
    ) -> Result<Transition, Problem> {
        match fetched {
            PendingAction::Open(route) => Ok(enter(ctx, *route)),
            PendingAction::Copy(export) => {
                Ok(Transition::StartJob(Job::ExportReplay(export, ReplayFormat::Clipboard)))
            }
            PendingAction::Keep { name, text } => {
                let path = ctx.store.library.save_received(&name, &text)?;
                self.read_again(Some(path.clone()), ctx);
                Ok(enter(ctx, Route::WatchReceived(path)))
            }
        }
    }
}

/// Keeps the file's exact text, so that a replay in an older format is sent in that format.
fn export_of(file: &File, store: &Store) -> Result<Box<ReplayExport>, Problem> {
    Ok(Box::new(ReplayExport {
        replay: file.replay()?,
        name: file.name.clone(),
        is_own: file.path().is_some_and(|path| store.library.is_own_recording(path)),
        original_text: Some(file.read_text(Kind::Replay)?.value.text.to_string()),
    }))
}

fn open(route: Route) -> PendingAction {
    PendingAction::Open(Box::new(route))
}
