//! Saves levels as one file to send: a pack, or a page that plays it. Whoever is sent a level that
//! cannot start has no way to mend it, so each is checked first, as `moonsnake pack` does.

use crate::app::Context;
use crate::level;
use crate::page::Contents;
use crate::runner::{Game, Session};
use crate::script::Message;
use crate::store::{File, Kind, Pack, Packed, safe_name};
use crate::text::Problem;
use std::path::Path;
use std::time::Duration;

/// A pack that is saved once the mods of each level have started.
pub struct Sending {
    packed: Packed,
    as_page: bool,
    /// How many levels have started well.
    passed: usize,
    /// Of the level after those.
    session: Option<Session>,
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
    let Some((packed, warnings)) = ctx.or_warn(ctx.store.gather(&name, levels)) else { return };
    if let Some(refusal) = levels.iter().find_map(fault_in_map) {
        return ctx.warn(refusal);
    }
    ctx.warn(warnings.into_iter().next());
    ctx.notify("Checking the levels…");
    ctx.sendings.push(Sending { packed, as_page, passed: 0, session: None });
    follow_sendings(ctx);
}

/// Saves or refuses each whose check has ended.
pub fn follow_sendings(ctx: &mut Context) {
    while let Some(checked) = ctx.sendings.first_mut().and_then(Sending::poll) {
        let Sending { packed, as_page, .. } = ctx.sendings.remove(0);
        match (checked.map(|()| packed.to_text()), as_page) {
            (Err(refusal), _) => ctx.warn(refusal),
            (Ok(text), true) => {
                _ = ctx.save(&packed.name, "html", Contents::Pack { text }.to_page())
            }
            (Ok(text), false) => _ = ctx.save(&packed.name, Pack::ENDING, Ok(text.into())),
        }
    }
}

fn fault_in_map(file: &File) -> Option<Problem> {
    let source = file.source(Kind::Level).ok()?;
    let level = level::parse(&source).ok()?;
    let error = level::lint(&level, &source).into_iter().find(Problem::is_error)?;
    Some(refusal(&level.name, &error.message))
}

fn refusal(level: &str, cause: &str) -> Problem {
    Problem::error(format!("Nothing was saved, since “{level}” has a fault: {cause}"))
}

impl Sending {
    /// `None` while a level is still starting.
    fn poll(&mut self) -> Option<Result<(), Problem>> {
        for entry in &self.packed.levels[self.passed..] {
            if !entry.level.mods.is_empty() {
                let start = || Session::live(Game::of(self.packed.header(entry)));
                self.session.get_or_insert_with(start).poll(Duration::ZERO);
                let mut session = self.session.take_if(|session| !session.is_busy())?;
                let reported = session.take_messages().into_iter().find_map(|(_, it)| match it {
                    Message::Problem(problem) if problem.is_error() => Some(problem),
                    _ => None,
                });
                if let Some(error) = session.fault().map(|it| &it.problem).or(reported.as_ref()) {
                    return Some(Err(refusal(&entry.level.name, &error.to_string())));
                }
            }
            self.passed += 1;
        }
        Some(Ok(()))
    }
}
