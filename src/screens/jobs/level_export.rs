//! Exports levels as one file: a pack, a page that plays it, or one level's text. Each level is
//! checked first, because whoever receives a broken one cannot fix it.

use super::export_summary::ExportSummary;
use crate::check::{BackgroundCheck, LevelCheck, Verdict, keep_only_what_is_sent};
use crate::level;
use crate::screens::{Context, LevelFormat};
use crate::store::{File, Kind, Pack, PackContents, Store, safe_name};
use crate::text::{Problem, Source};
use std::path::Path;

/// A file that is saved once each of its levels has passed the check.
pub struct LevelExportJob {
    output: Output,
    levels: Vec<File>,
    /// The result for each level that has been checked so far.
    verdicts: Vec<Verdict>,
    check: BackgroundCheck,
    store: Store,
}

enum Output {
    Pack(PackContents),
    Page(PackContents),
    LevelText(Source),
}

/// Tells the player that nothing was saved. `name` is the level or pack that has the error.
fn refuse(ctx: &mut Context, name: &str, error: &Problem) {
    let mut error = ctx.with_display_name(error);
    // A whole path would push the cause off a phone's screen.
    let file_name = error.file.as_deref().and_then(|file| Path::new(file).file_name());
    error.file = file_name.map(|it| it.display().to_string());
    ctx.toasts.clear();
    ctx.warn(Problem::error(format!("Nothing was saved, since “{name}” has a fault: {error}")));
}

impl LevelExportJob {
    /// Reads the levels and starts checking them. If they cannot be read, it tells the player why.
    pub fn start(
        name: Option<String>,
        levels: Vec<File>,
        format: LevelFormat,
        ctx: &mut Context,
    ) -> Option<Self> {
        let name = name.unwrap_or_else(|| format!("Levels by {}", ctx.preferences.player));
        let name = safe_name(&name);
        let pack = || ctx.store.packs.build(&name, &levels).map(|(packed, _)| packed);
        let output = match format {
            LevelFormat::Pack => pack().map(Output::Pack),
            LevelFormat::Page => pack().map(Output::Page),
            LevelFormat::Text => levels.first()?.source(Kind::Level).map(Output::LevelText),
        };
        let output = output.map_err(|problem| refuse(ctx, &name, &problem)).ok()?;
        ctx.notify("Checking the levels…");
        Some(Self {
            output,
            levels,
            verdicts: Vec::new(),
            check: BackgroundCheck::default(),
            store: ctx.store.with_listing_cache(),
        })
    }

    /// Returns true once every level has been checked, or one has an error.
    pub fn poll(&mut self) -> bool {
        while let Some(level) = self.levels.get(self.verdicts.len()) {
            if !self.check.is_busy() {
                self.check.start(LevelCheck::read(&self.store, level));
            }
            let Some(verdict) = self.check.poll() else { return false };
            let has_error = verdict.error().is_some();
            self.verdicts.push(verdict);
            if has_error {
                break;
            }
        }
        true
    }

    /// Saves the file unless a level has an error, and returns the list of what it holds.
    pub fn finish(mut self, ctx: &mut Context) -> Option<ExportSummary> {
        for (file, verdict) in self.levels.iter().zip(&self.verdicts) {
            if let Some(error) = verdict.error() {
                let level = file.source(Kind::Level).and_then(|source| level::parse(&source));
                refuse(ctx, level.as_ref().map_or(&file.name, |it| &it.name), error);
                return None;
            }
        }
        let mut stale_ghosts = Vec::new();
        if let Output::Pack(packed) | Output::Page(packed) = &mut self.output {
            keep_only_what_is_sent(packed, &self.verdicts);
            let stale = self.verdicts.iter().filter(|verdict| verdict.stale_ghost.is_some());
            stale_ghosts.extend(stale.map(|verdict| verdict.id.clone()));
        }
        let (saved, files) = match &self.output {
            Output::Pack(packed) => {
                let bytes = Ok(packed.to_text().into());
                (ctx.save_export(&packed.name, Pack::EXTENSION, bytes), packed.file_names())
            }
            Output::Page(packed) => {
                let bytes = packed.to_page();
                (ctx.save_export(&packed.name, "html", bytes), packed.file_names())
            }
            Output::LevelText(source) => {
                let extension = Kind::Level.extension();
                let saved =
                    ctx.save_export(&source.name, extension, Ok(source.text.as_bytes().into()));
                (saved, vec![format!("{}.{extension}", source.name)])
            }
        };
        saved.map(|path| ExportSummary::new(&path, files, stale_ghosts))
    }
}
