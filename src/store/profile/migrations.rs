//! Migrations for the scores and the progress that Moonsnake 0.1.0 and 0.2.0 stored, in formats 1
//! and 2. The rest of the profile knows only the current format.
//!
//! | Old data | Becomes | When |
//! | --- | --- | --- |
//! | A daily table's id, which covered the text of its mods | An id that covers their names | When `scores.json` is parsed |
//! | A win that is stored by the level's name | A win that is stored by the level's content | When `progress.json` is read |
//! | A table's id that covers a mod's images, or a turn-based level's pace | It stays, since a hash cannot be converted | [`matches_old_id`] recognises it |
//!
//! `store/tests/released.rs` tests these on folders that the released versions wrote.

use super::leaderboard_key::{LeaderboardKey, id_covering};
use super::progress::Progress;
use super::scores::HallOfFame;
use crate::replay::Header;
use crate::store::files::File;
use crate::store::finder::Finder;
use crate::store::kind::Kind;
use crate::store::loader::Loader;
use crate::text::folder;
use std::path::Path;

/// Gives each daily table the id that the current format has for it.
pub fn update_daily_ids(hall: &mut HallOfFame) {
    for table in &mut hall.tables {
        if let Some(id) = table.leaderboard_key.daily_id() {
            table.leaderboard_key.id = id;
        }
    }
}

/// Whether `key` has the id that formats 1 and 2 gave to `game`. That id covered every file of a
/// folder mod, images included. Sound files were not part of a mod then.
pub fn matches_old_id(key: &LeaderboardKey, game: &Header) -> bool {
    key.id == id_covering(game, key.pace, |path| !folder::is_sound(path))
}

/// The wins stored by name whose levels could be loaded, each with its level's game.
pub struct NamedWins(Vec<(String, Header)>);

impl NamedWins {
    /// Loads the level that each name in `progress` means now. A name whose level is missing or
    /// broken is left out, and so stays in the file until that level loads.
    pub fn resolve(progress: &Progress, finder: &Finder, loader: &Loader) -> Self {
        if progress.named_wins.is_empty() {
            return Self(Vec::new());
        }
        let finder = finder.with_listing_cache();
        let levels = levels_by_id(&finder);
        let mut wins = Vec::new();
        for name in &progress.named_wins {
            let with_this_id = levels.iter().filter(|(id, _)| id == name);
            let mut files = Vec::from_iter(with_this_id.map(|(_, file)| file.clone()));
            files.extend(stored_level_called(name, &finder));
            for file in files {
                if let Ok(game) = loader.level_header(file.reference()) {
                    wins.push((name.clone(), game));
                }
            }
        }
        Self(wins)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces each name with a win on its level's content.
    pub fn apply_to(&self, progress: &mut Progress) {
        for (name, game) in &self.0 {
            progress.named_wins.retain(|stored| stored != name);
            progress.add_win(game);
        }
    }
}

/// Returns every level, with its [`Finder::level_id`] in lower case, which is how format 2 stored a
/// win.
fn levels_by_id(finder: &Finder) -> Vec<(String, File)> {
    let with_id = |file: File| (finder.level_id(&file).to_lowercase(), file);
    finder.all_levels().into_iter().map(with_id).collect()
}

/// Format 1 stored a level's file name alone, even for a level in a folder.
fn stored_level_called(name: &str, finder: &Finder) -> Option<File> {
    let file = finder.find(Kind::Level, Path::new(name)).ok()?;
    let is_match = file.path().is_some() && file.name.to_lowercase() == name;
    is_match.then_some(file)
}
