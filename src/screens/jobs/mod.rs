//! The background work that outlives a screen. The shell owns it, and a screen asks for it by
//! returning [`Transition::StartJob`](super::Transition::StartJob).

mod export_summary;
mod gif;
mod level_export;
mod receiving;

pub use export_summary::ExportSummary;
pub use gif::GifJob;
#[cfg(target_family = "wasm")]
pub use gif::GifMaker;
pub use receiving::Arrival;

use super::{Context, Job, ReplayExport, ReplayFormat};
use crate::page;
use level_export::LevelExportJob;
use receiving::ReceivedReplays;
use std::collections::VecDeque;

#[derive(Default)]
pub struct Jobs {
    /// One GIF is made at a time.
    pub gif: Option<GifJob>,
    /// Whether the last GIF could not be made or saved.
    pub has_gif_failed: bool,
    /// Only the first of these is running.
    level_exports: VecDeque<LevelExportJob>,
    /// The summary of the last level export, while it is on screen.
    pub export_summary: Option<ExportSummary>,
    pub received: ReceivedReplays,
    /// The text of a replay that the page should make a link of, until the page takes it.
    pub link: Option<String>,
}

impl Jobs {
    pub fn start(&mut self, job: Job, ctx: &mut Context) {
        match job {
            Job::ExportReplay(export, format) => self.export_replay(*export, format, ctx),
            Job::ExportLevels { name, levels, format } => {
                self.level_exports.extend(LevelExportJob::start(name, levels, format, ctx));
                self.update_level_exports(ctx);
            }
        }
    }

    fn export_replay(&mut self, mut export: ReplayExport, format: ReplayFormat, ctx: &mut Context) {
        export.sign(&ctx.preferences);
        let name = &export.name;
        match format {
            ReplayFormat::Gif { .. } if self.gif.is_some() => {
                ctx.notify("One GIF is made at a time")
            }
            ReplayFormat::Gif { from, to } => {
                self.gif = Some(GifJob::start(export.replay, name, (from, to), ctx.theme()));
                self.has_gif_failed = false;
            }
            ReplayFormat::Page => {
                ctx.save_export(name, "html", page::of_replay(&export.replay));
            }
            ReplayFormat::File => _ = ctx.save_export(name, "replay", Ok(export.text().into())),
            ReplayFormat::Clipboard => match ctx.clipboard.write(export.text()) {
                Ok(()) => ctx.notify("Copied. Paste it to a friend."),
                Err(problem) => ctx.warn(problem),
            },
            ReplayFormat::Link => self.link = Some(export.text()),
        }
    }

    /// Saves the file of each job that has finished. It never waits.
    pub fn update(&mut self, ctx: &mut Context) {
        self.update_gif(ctx);
        self.received.update(ctx);
        self.update_level_exports(ctx);
    }

    #[cfg(test)]
    pub fn is_exporting_levels(&self) -> bool {
        !self.level_exports.is_empty()
    }

    fn update_gif(&mut self, ctx: &mut Context) {
        let Some(job) = &mut self.gif else { return };
        let percent_before = job.percent;
        if let Some(bytes) = job.poll() {
            self.has_gif_failed = ctx.save_export(&job.name, "gif", bytes).is_none();
            self.gif = None;
        } else if job.percent != percent_before {
            ctx.redraw();
        }
    }

    fn update_level_exports(&mut self, ctx: &mut Context) {
        while let Some(job) = self.level_exports.pop_front_if(LevelExportJob::poll) {
            self.export_summary = job.finish(ctx);
        }
    }
}
