//! Saves levels as one file to send: a pack, a page that plays it, or one level's text. Whoever is
//! sent a level that cannot start has no way to mend it, so each is checked first.

use crate::check::{BackgroundCheck, LevelCheck, Verdict, keep_only_what_is_sent};
use crate::level;
use crate::page::Contents;
use crate::screens::Context;
use crate::screens::receipt::Receipt;
use crate::store::{File, Kind, Pack, Packed, Store, safe_name};
use crate::text::{Problem, Source};
use std::path::Path;

/// A file that is saved once each of its levels has passed the check.
pub struct Sending {
    output: Output,
    levels: Vec<File>,
    /// Those on the levels that have been checked so far.
    verdicts: Vec<Verdict>,
    check: BackgroundCheck,
    store: Store,
}

enum Output {
    Pack(Packed),
    Page(Packed),
    LevelText(Source),
}

/// The levels that lie in `folder`.
pub fn save_pack(ctx: &mut Context, folder: &Path, as_page: bool) {
    let Some(pack) = ctx.store.pack_in_folder(folder) else { return };
    let name = Some(&*pack.name).filter(|&name| name != Kind::Level.folder());
    if let Some(levels) = ctx.or_warn(ctx.store.levels_in(&pack)) {
        save_levels(ctx, name, &levels, as_page);
    }
}

/// With no name of their own, they are called after the player.
pub fn save_levels(ctx: &mut Context, name: Option<&str>, levels: &[File], as_page: bool) {
    let name = safe_name(name.unwrap_or(&format!("Levels by {}", ctx.preferences.player)));
    match ctx.store.gather(&name, levels) {
        Ok((packed, _)) if as_page => start(ctx, Output::Page(packed), levels),
        Ok((packed, _)) => start(ctx, Output::Pack(packed), levels),
        Err(problem) => refuse(ctx, &name, &problem),
    }
}

/// Saves a copy of the level's own file, without its mods.
pub fn save_level_text(ctx: &mut Context, level: File) {
    match level.source(Kind::Level) {
        Ok(source) => start(ctx, Output::LevelText(source), &[level]),
        Err(problem) => refuse(ctx, &level.name, &problem),
    }
}

fn start(ctx: &mut Context, output: Output, levels: &[File]) {
    ctx.notify("Checking the levels…");
    ctx.sendings.push(Sending {
        output,
        levels: levels.into(),
        verdicts: Vec::new(),
        check: BackgroundCheck::default(),
        store: ctx.store.listing_once(),
    });
    follow_sendings(ctx);
}

/// Saves or refuses each whose check has ended.
pub fn follow_sendings(ctx: &mut Context) {
    while ctx.sendings.first_mut().is_some_and(Sending::poll) {
        ctx.sendings.remove(0).finish(ctx);
    }
}

/// `name` is that of the level or the pack that has the error.
fn refuse(ctx: &mut Context, name: &str, error: &Problem) {
    let mut error = ctx.placed(error);
    // A whole path would push the cause off a phone's screen.
    let file_name = error.file.as_deref().and_then(|file| Path::new(file).file_name());
    error.file = file_name.map(|it| it.display().to_string());
    ctx.toasts.clear();
    ctx.warn(Problem::error(format!("Nothing was saved, since “{name}” has a fault: {error}")));
}

impl Sending {
    /// Returns true once every level has been checked, or one has an error.
    fn poll(&mut self) -> bool {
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

    fn finish(mut self, ctx: &mut Context) {
        for (file, verdict) in self.levels.iter().zip(&self.verdicts) {
            if let Some(error) = verdict.error() {
                let level = file.source(Kind::Level).and_then(|source| level::parse(&source));
                return refuse(ctx, level.as_ref().map_or(&file.name, |it| &it.name), error);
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
                (ctx.save(&packed.name, Pack::ENDING, bytes), packed.file_names())
            }
            Output::Page(packed) => {
                let bytes = Contents::Pack { text: packed.to_text() }.to_page();
                (ctx.save(&packed.name, "html", bytes), packed.file_names())
            }
            Output::LevelText(source) => {
                let ending = Kind::Level.ending();
                let saved = ctx.save(&source.name, ending, Ok(source.text.as_bytes().into()));
                (saved, vec![format!("{}.{ending}", source.name)])
            }
        };
        ctx.receipt = saved.map(|path| Receipt::new(&path, files, stale_ghosts));
    }
}
