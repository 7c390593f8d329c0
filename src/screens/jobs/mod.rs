//! The background work that outlives a screen. The shell owns it, and a screen asks for it by
//! returning [`Transition::StartJob`](super::Transition::StartJob).

mod export_summary;
mod gif;
mod level_export;

pub use export_summary::ExportSummary;
pub use gif::GifJob;
#[cfg(target_family = "wasm")]
pub use gif::GifMaker;

use super::{Context, Job};
use level_export::LevelExportJob;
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
}

impl Jobs {
    pub fn start(&mut self, job: Job, ctx: &mut Context) {
        match job {
            Job::Gif { .. } if self.gif.is_some() => ctx.notify("One GIF is made at a time"),
            Job::Gif { replay, name } => {
                self.gif = Some(GifJob::start(*replay, &name, ctx.theme()));
                self.has_gif_failed = false;
            }
            Job::ExportLevels { name, levels, format } => {
                self.level_exports.extend(LevelExportJob::start(name, levels, format, ctx));
                self.update_level_exports(ctx);
            }
        }
    }

    /// Saves the file of each job that has finished. It never waits.
    pub fn update(&mut self, ctx: &mut Context) {
        self.update_gif(ctx);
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
