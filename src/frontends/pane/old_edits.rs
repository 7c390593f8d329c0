//! Migrates the edits that the first pages stored. They kept the pane's changed files, and only
//! those, in a hidden directory `edits/KEY/`, where `KEY` was the game's leaderboard key. Each such
//! directory becomes a level in the group "Yours".

use super::{STARTER, STARTER_NAME, with_text};
use crate::replay::Header;
use crate::screens::{Context, catalogue};
use crate::store::{CopySource, EditedFiles, Kind, LeaderboardKey, LoadRequest, Pace, Store};
use crate::text::folder::MAIN_FILE;
use crate::text::{Problem, Source, counted, same_name};
use std::path::Path;

/// The level to use for mods whose own level was received but never stored.
const PLAIN_LEVEL: &str = "box";

pub fn migrate_old_edits(ctx: &mut Context) {
    let folders = ctx.store.authoring.old_edits();
    if folders.is_empty() {
        return;
    }
    let games = known_games(&ctx.store);
    let mut count = 0;
    for edits in folders {
        match migrate(&ctx.store, &edits, &games) {
            Ok(()) => count += 1,
            Err(problem) => ctx.warn(problem),
        }
    }
    if count > 0 {
        let levels = counted(count, "level");
        ctx.notify_once_stored(format!("Your earlier edits are now under Yours, as {levels}"));
    }
}

/// Returns the game of each level, both in free play and as a trial.
fn known_games(store: &Store) -> Vec<Header> {
    let mut games = Vec::new();
    for (_, level) in catalogue::files(store) {
        for is_trial in [false, true] {
            let request = LoadRequest { is_trial, ..LoadRequest::new(level.reference()) };
            games.extend(store.loader.load_game(&request).game.map(|game| game.header));
        }
    }
    games
}

fn migrate(store: &Store, edits: &EditedFiles, games: &[Header]) -> Result<(), Problem> {
    let (levels, lua): (Vec<_>, Vec<_>) =
        edits.files.iter().partition(|(path, _)| Kind::Level.matches(Path::new(path)));
    let game = match find_game(&edits.key, &lua, games) {
        Some(game) => game.clone(),
        None => store.loader.load_game(&LoadRequest::new(PLAIN_LEVEL)).game?.header,
    };
    let mut original = CopySource::of_game(&game);
    original.name = format!("{}_edited", game.level_id);
    for (path, text) in lua {
        let (name, part) = split_mod_path(path);
        let listed = original.mods.iter().find(|(_, source)| same_name(&source.name, name));
        let source =
            listed.map(|(_, source)| source.clone()).unwrap_or_else(|| unedited(store, name));
        original.set_mod(with_text(source, part, text));
    }
    if let Some((path, text)) = levels.first() {
        original.name = format!("{}_edited", store.files.file(path).name);
        original.text = text.clone();
        // The pane listed this mod in a level that had none, even if it was never changed.
        if !original.mods.iter().any(|(_, source)| source.name == STARTER_NAME) {
            let is_listed = text.contains(&format!("\"{STARTER_NAME}\""));
            if is_listed {
                original.mods.push((STARTER_NAME.into(), Source::lua(STARTER_NAME, STARTER)));
            }
        }
        for (entry, source) in &mut original.mods {
            if text.contains(&format!("\"{}/\"", source.name)) {
                *entry = format!("{}/", source.name);
            }
        }
    }
    store.authoring.write_copy(&store.authoring.plan_copy(&original)?)?;
    store.authoring.remove_old_edits(edits)
}

/// Returns the game with this key. If there is none, because a level or a mod has changed, it
/// returns the first game that has all the edited mods.
fn find_game<'a>(key: &str, lua: &[&(String, String)], games: &'a [Header]) -> Option<&'a Header> {
    let has_mod = |game: &Header, path: &str| {
        game.mods.iter().any(|source| same_name(&source.name, split_mod_path(path).0))
    };
    let has_all = |game: &&Header| lua.iter().all(|(path, _)| has_mod(game, path));
    let by_key = games.iter().find(|game| {
        LeaderboardKey { id: key.into(), ..LeaderboardKey::of(game, Pace::Normal) }.is_game_of(game)
    });
    if by_key.is_some() || lua.is_empty() {
        return by_key;
    }
    games.iter().find(has_all)
}

/// Returns the mod that a file belongs to, and the file's path in that mod unless it is the main
/// file.
fn split_mod_path(path: &str) -> (&str, Option<&str>) {
    match path.split_once('/') {
        Some((name, MAIN_FILE)) => (name, None),
        Some((name, part)) => (name, Some(part)),
        None => (path.strip_suffix(".lua").unwrap_or(path), None),
    }
}

fn unedited(store: &Store, name: &str) -> Source {
    let found = store.finder.find(Kind::Mod, name.as_ref()).and_then(|file| file.source(Kind::Mod));
    let note = "-- This file was not stored. Open the game that it came in to get it back.\n";
    found.unwrap_or_else(|_| Source::lua(name, note))
}
