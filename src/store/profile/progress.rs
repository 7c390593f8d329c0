//! Which levels have been won, what those in packs passed on, and on which days the daily game was played.

use super::leaderboard_key::{add_settings, level_digest, mod_digest};
use super::merge::merge_lists;
use super::migrations::NamedWins;
use super::{Profile, ProfileFile};
use crate::engine::Carry;
use crate::replay::Header;
use crate::script;
use crate::store::digest::Digest;
use crate::store::files::{File, WithProblem, bundled};
use crate::store::kind::Kind;
use crate::text::{Day, Problem, Source, folder, same_name};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// How many win keys of edited levels are remembered for one table of scores.
const MAX_CARRIED_KEYS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The [`win_keys`] of the levels that were won.
    #[serde(default)]
    wins: BTreeSet<String>,
    /// The win keys of edited levels that a recorded replay still wins, newest first. They are
    /// grouped by the id of that replay's table and capped, so that many edits do not make the file
    /// grow.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    carried: BTreeMap<String, Vec<String>>,
    /// Wins that an older format stored by name, and that [`NamedWins`] has not yet converted.
    #[serde(rename = "won", default, skip_serializing_if = "Vec::is_empty")]
    pub(super) named_wins: Vec<String>,
    /// The days on which the daily game was played.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    days: BTreeSet<Day>,
    /// The latest win of each level in a pack, by the level's id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pack_wins: BTreeMap<String, PackWin>,
}

/// A win that opens the next level of a pack. Unlike a medal, it must outlast any edit or update,
/// so it is found by the level's id as well as by its content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct PackWin {
    /// The data that it passed on.
    #[serde(default, skip_serializing_if = "Carry::is_empty")]
    carry: Carry,
    /// The level's [`win_keys`] at the time.
    keys: Vec<String>,
    /// The id of its table of scores, under which the keys of edited versions are kept.
    table_id: String,
    /// The names of the level's mods. They tell an edited pack from another that has its name.
    mods: Vec<String>,
}

impl ProfileFile for Progress {
    const NAME: &str = "progress";
    const VERSION: u32 = 3;
}

impl Progress {
    /// Whether a level with this map, these rules, mods and settings was won.
    pub fn has_won(&self, game: &Header) -> bool {
        win_keys(game).iter().any(|key| self.has_key(key))
    }

    /// Returns what the latest win of this level in a pack passed on, which may be empty. Returns
    /// `None` if it was never won in a pack.
    pub fn passed_on_by(&self, game: &Header) -> Option<&Carry> {
        let keys = win_keys(game);
        let has_same_content = |win: &&PackWin| {
            let edited = self.carried.get(&win.table_id).into_iter().flatten();
            win.keys.iter().chain(edited).any(|key| keys.contains(key))
        };
        let has_like_mods = |win: &&PackWin| {
            let is_listed = |it: &Source| win.mods.iter().any(|name| same_name(name, &it.name));
            win.mods.is_empty() || game.mods.is_empty() || game.mods.iter().any(is_listed)
        };
        // An update may have renumbered the levels, so their content comes before their ids.
        let by_id = self.pack_wins.get(&game.level_id);
        let by_content = by_id.into_iter().chain(self.pack_wins.values()).find(has_same_content);
        let win = by_content.or(by_id.filter(has_like_mods))?;
        Some(&win.carry)
    }

    pub(super) fn add_win(&mut self, game: &Header) {
        self.wins.extend(win_keys(game));
    }

    pub fn has_any_win(&self) -> bool {
        !self.wins.is_empty() || !self.named_wins.is_empty()
    }

    fn has_key(&self, key: &String) -> bool {
        self.wins.contains(key) || self.carried.values().any(|keys| keys.contains(key))
    }

    /// Returns how many days in a row were played, up to today. If today is not played yet, it
    /// counts up to yesterday.
    pub fn streak(&self, today: Day) -> usize {
        let last = today.0 - i32::from(!self.days.contains(&today));
        (0..).take_while(|back| self.days.contains(&Day(last - back))).count()
    }

    /// Returns all that either side has won or played. A named win that one side has converted
    /// stays converted.
    pub(super) fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let mut merged = theirs.clone();
        merged.wins.extend(ours.wins.iter().cloned());
        merged.days.extend(&ours.days);
        merged.named_wins = merge_lists(&base.named_wins, &ours.named_wins, &theirs.named_wins);
        for (level_id, win) in &ours.pack_wins {
            if base.pack_wins.get(level_id) != Some(win) {
                merged.pack_wins.insert(level_id.clone(), win.clone());
            }
        }
        for (table_id, keys) in &ours.carried {
            merged.carry(table_id, keys);
        }
        merged
    }

    fn carry(&mut self, table_id: &str, keys: &[String]) {
        let known = self.carried.entry(table_id.into()).or_default();
        known.retain(|key| !keys.contains(key));
        known.splice(..0, keys.iter().cloned());
        known.truncate(MAX_CARRIED_KEYS);
    }
}

/// Returns the keys that identify a win on this level. The first covers the code of every mod. If
/// some mods are built in, a second covers only their names, so that a fix to a built-in mod costs
/// nobody a win.
fn win_keys(game: &Header) -> Vec<String> {
    let key = |identify: &dyn Fn(&Source) -> String| {
        let mut digest = Digest::of(level_digest(&game.level).as_bytes());
        digest.add_numbers(&[game.mods.len() as u64]);
        game.mods.iter().for_each(|source| digest.add_text(&identify(source)));
        add_settings(&mut digest, &game.settings);
        digest.to_string()
    };
    let name_if_built_in = |source: &Source| {
        if is_built_in_mod(source) { source.name.clone() } else { code_digest(source) }
    };
    let mut keys = vec![key(&code_digest), key(&name_if_built_in)];
    keys.dedup();
    keys
}

/// Hashes a mod's Lua without its comments and layout, so that editing those keeps a win, even one
/// that has no replay.
fn code_digest(source: &Source) -> String {
    let mut digest = Digest::of(b"code");
    let mut add_file = |path: &str, lua: &str| {
        let tokens = script::tokens(lua);
        digest.add_text(path);
        digest.add_numbers(&[tokens.len() as u64]);
        tokens.iter().for_each(|token| digest.add_text(token.text));
    };
    add_file(folder::MAIN_FILE, &source.text);
    for (path, bytes) in source.others.iter().filter(|(path, _)| folder::is_lua(path)) {
        add_file(path, &String::from_utf8_lossy(bytes));
    }
    digest.to_string()
}

/// Whether this is a built-in mod, or has the name and the exact code of one.
pub fn is_built_in_mod(source: &Source) -> bool {
    let files = bundled::shared_files(Kind::Mod);
    let named = files.iter().filter(|file| file.name == source.name);
    let mut sources = named.filter_map(|file| file.source(Kind::Mod).ok());
    sources
        .any(|built_in| built_in.text == source.text && mod_digest(&built_in) == mod_digest(source))
}

impl Profile {
    pub fn progress(&self) -> WithProblem<Progress> {
        let mut read = self.read_file();
        self.convert_named_wins(&mut read.value);
        read
    }

    /// Migrates the progress file now, without waiting for a screen to read it. An old file names
    /// its levels, so this should happen before the user can rename or edit one.
    pub fn migrate_progress(&self) {
        self.convert_named_wins(&mut self.peek_file());
    }

    /// Converts the named wins in `progress`, and in the file that it was read from.
    fn convert_named_wins(&self, progress: &mut Progress) {
        let wins = NamedWins::resolve(progress, &self.finder, &self.loader);
        if !wins.is_empty() {
            wins.apply_to(progress);
            // If this fails, the names stay in the file, and the next read converts them again.
            _ = self.change_file(|stored| wins.apply_to(stored));
        }
    }

    #[must_use]
    pub fn mark_played(&self, day: Day) -> Option<Problem> {
        self.change_file(|progress: &mut Progress| progress.days.insert(day)).problem
    }

    pub fn is_won(&self, level: &File, progress: &Progress) -> bool {
        let has_wins = !progress.wins.is_empty() || !progress.carried.is_empty();
        has_wins
            && self.loader.level_header(level.reference()).is_ok_and(|game| progress.has_won(&game))
    }

    /// Marks the level of this name or path as won, in its current version.
    #[must_use]
    pub fn mark_won(&self, level: impl AsRef<Path>) -> Option<Problem> {
        match self.loader.level_header(level) {
            Ok(game) => self.mark_game_won(&game),
            Err(problem) => Some(problem),
        }
    }

    /// Marks as won every level that has exactly this game's map, rules, mods and settings.
    #[must_use]
    pub fn mark_game_won(&self, game: &Header) -> Option<Problem> {
        self.change_file(|progress: &mut Progress| progress.add_win(game)).problem
    }

    /// Keeps what a win of a level in a pack passed on, in place of any earlier win's. `table_id` is
    /// the id of the table that its score is in.
    #[must_use]
    pub fn save_pack_win(&self, game: &Header, table_id: &str, carry: &Carry) -> Option<Problem> {
        let win = PackWin {
            carry: carry.clone(),
            keys: win_keys(game),
            table_id: table_id.into(),
            mods: game.mods.iter().map(|source| source.name.clone()).collect(),
        };
        let save = |progress: &mut Progress| progress.pack_wins.insert(game.level_id.clone(), win);
        self.change_file(save).problem
    }

    /// Marks an edited level as won, because a replay from the table `table_id` still wins it.
    #[must_use]
    pub fn carry_win(&self, table_id: &str, game: &Header) -> Option<Problem> {
        let keys = win_keys(game);
        let stored: Progress = self.peek_file();
        if keys.iter().all(|key| stored.has_key(key)) {
            return None;
        }
        self.change_file(|progress: &mut Progress| progress.carry(table_id, &keys)).problem
    }
}
