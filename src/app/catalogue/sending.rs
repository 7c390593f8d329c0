//! Saves levels as one file to send: a pack, or a page that plays it.

use crate::app::Context;
use crate::page::Contents;
use crate::store::{File, Kind, Pack, safe_name};
use std::path::Path;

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
    ctx.warn(warnings.into_iter().next());
    match (packed.to_text(), as_page) {
        (text, true) => ctx.save(&name, "html", Contents::Pack { text }.to_page()),
        (text, false) => ctx.save(&name, Pack::ENDING, Ok(text.into())),
    };
}
