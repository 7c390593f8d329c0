//! The screen that saves or restores a backup. It shows the progress, and then a summary.

use crate::render::Rect;
use crate::screens::{Context, Screen, Transition};
use crate::script::Message;
use crate::store::WriteState;
use crate::store::backup::{RestoreJob, RestoreReport, SaveJob, SavedBackup};
use crate::text::{Problem, counted};
use crate::ui::widgets::{Hint, split_bottom};
use crate::ui::{ActiveCommands, Command, Event, Ui};
use std::sync::Arc;
use std::time::Duration;

/// The most problems, and the most renamed files, that the summary lists.
const MAX_LISTED: usize = 3;

/// Leaving the screen stops the job.
enum BackupScreen {
    Saving(Box<SaveJob>),
    Restoring(Box<RestoreJob>),
    Done { heading: &'static str, lines: Vec<String> },
}

pub fn save(ctx: &Context) -> Box<dyn Screen> {
    Box::new(match ctx.store.backups.start_saving() {
        Ok(job) => BackupScreen::Saving(Box::new(job)),
        Err(problem) => failed("The backup was not saved", &problem, ctx),
    })
}

pub fn restore(ctx: &Context, file_name: &str, zip: Arc<Vec<u8>>) -> Box<dyn Screen> {
    Box::new(match ctx.store.backups.start_restoring(file_name, zip) {
        Ok(job) => BackupScreen::Restoring(Box::new(job)),
        Err(problem) => failed("Nothing was restored", &problem, ctx),
    })
}

fn failed(heading: &'static str, problem: &Problem, ctx: &Context) -> BackupScreen {
    BackupScreen::Done { heading, lines: vec![ctx.with_display_name(problem).to_string()] }
}

fn saved(backup: &SavedBackup, ctx: &Context) -> BackupScreen {
    let files = counted(backup.files as u64, "file");
    let mut lines = if ctx.device.is_page {
        let download = ctx.describe_download(&backup.path);
        vec![format!("{download}, with {files}."), "To restore it, open it here.".into()]
    } else {
        let news = format!("Saved {files} in {}", backup.path.display());
        (ctx.console)(Message::Print(news.clone()));
        vec![news, "To restore it, run moonsnake FILE.zip, or open it in a page.".into()]
    };
    lines.extend(first_few(backup.problems.iter().map(|problem| format!("Left out {problem}"))));
    let heading = match (ctx.may_block_downloads, backup.problems.is_empty()) {
        (true, _) => "Check that the backup was downloaded",
        (false, true) => "Backup saved",
        (false, false) => "Backup saved in part",
    };
    BackupScreen::Done { heading, lines }
}

fn restored(report: &RestoreReport, ctx: &Context) -> BackupScreen {
    let mut lines = vec![report.summary()];
    lines.extend(first_few(
        report.problems.iter().map(|problem| ctx.with_display_name(problem).to_string()),
    ));
    lines.extend(first_few(report.renamed.iter().map(|(old, new)| format!("Kept {old} as {new}"))));
    let heading =
        if report.problems.is_empty() { "Backup restored" } else { "Backup restored in part" };
    BackupScreen::Done { heading, lines }
}

fn first_few(lines: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let hidden = lines.len().saturating_sub(MAX_LISTED);
    let mut shown = Vec::from_iter(lines.take(MAX_LISTED));
    if hidden > 0 {
        shown.push(format!("and {hidden} more"));
    }
    shown
}

impl BackupScreen {
    /// Returns the job's progress from 0 to 100, or `None` once it has ended.
    fn percent(&self) -> Option<usize> {
        let (done, total) = match self {
            Self::Saving(job) => job.progress(),
            Self::Restoring(job) => job.progress(),
            Self::Done { .. } => return None,
        };
        Some(done * 100 / total.max(1))
    }

    fn details(&self) -> String {
        match self {
            Self::Done { lines, .. } => lines.join("\n"),
            _ => format!("{}%", self.percent().unwrap_or_default()),
        }
    }
}

impl Screen for BackupScreen {
    fn title(&self) -> String {
        match self {
            Self::Saving(_) => "Saving a backup",
            Self::Restoring(_) => "Restoring a backup",
            Self::Done { heading, .. } => heading,
        }
        .into()
    }

    fn status(&self) -> String {
        format!("{} - {}", self.title(), self.details().replace('\n', " "))
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        ActiveCommands::new([Command::Confirm, Command::Back])
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        match (event.pressed(), &self) {
            (Some(Command::Back), Self::Restoring(_)) => {
                ctx.notify("Stopped. Open the backup again to restore the rest.");
                Transition::Pop
            }
            (Some(Command::Back), _) | (Some(Command::Confirm), Self::Done { .. }) => {
                Transition::Pop
            }
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, _: Duration, ctx: &mut Context) -> Transition {
        let ended = match self {
            Self::Saving(job) => match job.step() {
                Ok(backup) => backup.map(|backup| saved(&backup, ctx)),
                Err(problem) => Some(failed("The backup was not saved", &problem, ctx)),
            },
            Self::Restoring(job) => job.step().map(|report| restored(&report, ctx)),
            Self::Done { .. } => return Transition::Stay,
        };
        if let Some(ended) = ended {
            *self = ended;
        }
        ctx.redraw();
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let percent = self.percent();
        let back_hint =
            if percent.is_some() { Hint::new(Command::Back, "Stop") } else { Hint::back() };
        let content = ui.page("Backup", &[back_hint]);
        let mut details = self.details();
        if matches!(self, Self::Restoring(_))
            && ctx.store.files.write_state() == WriteState::Failing
        {
            details += "\nThe browser's storage takes no more. This goes on once it has room.";
        }
        let style = ui.small().colored(ui.theme.text);
        let width = content.w.min(760);
        let bar_height = if percent.is_some() { 24 } else { 0 };
        let height = 92 + ui.paragraph_size(&details, style, width - 48, 24).1 + bar_height;
        let panel = content.centered(width, height.min(content.h));
        ui.panel(panel);
        let (heading, rest) = panel.inset(24, 20).split_top(44);
        ui.text(heading, &self.title(), ui.fitted(&self.title(), ui.heading(), heading.w));
        let (words, bar) = split_bottom(rest, bar_height);
        ui.paragraph(words, &details, style);
        if let Some(percent) = percent {
            let track = bar.centered(bar.w, 10);
            ui.round(track, 5.0, ui.theme.border);
            ui.round(Rect { w: track.w * percent as i32 / 100, ..track }, 5.0, ui.theme.accent);
        }
    }
}
