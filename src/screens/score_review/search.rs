//! Finds the current version of a leaderboard's game, after its files were edited, renamed or
//! replaced.

use super::likeness::{self, NEAR_MAPS, NEAR_MODS};
use crate::level::{self, Level, settings::split_setting};
use crate::replay::Header;
use crate::screens::catalogue;
use crate::script::Settings;
use crate::store::{
    AddedMod, File, GameVersion, Kind, LeaderboardKey, LoadRequest, ScoreTable, Store,
    is_built_in_mod, level_digest, mod_digest,
};
use crate::text::{Source, same_name};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// How many of a table's replays are tried when learning which level and mods it was played with.
const REPLAYS_TRIED: usize = 3;

/// All the levels that are searched.
pub struct LevelIndex {
    all: Vec<KnownLevel>,
    /// The mods that were played since the program started, which a search by name may not find.
    played_mods: Vec<File>,
}

struct KnownLevel {
    file: File,
    id: String,
    /// Whether the menus list the level. If not, it is identified by its path.
    is_listed: bool,
    /// The level and its hash, read on first use. It is `None` if the level cannot be read.
    contents: OnceLock<Option<(Level, String)>>,
}

/// A game in which a table's scores may still count.
pub struct Candidate {
    pub version: GameVersion,
    pub game: Header,
    /// The same level without the player's own mods and settings.
    pub plain_game: Header,
    /// Whether it differs from the table's last version only in the text of built-in mods.
    pub differs_only_in_built_in_mods: bool,
    /// Whether its level or an added mod only resembles the table's. The table then follows it only
    /// if a score or a win still holds in it.
    pub is_guess: bool,
    pub files_to_watch: Vec<PathBuf>,
}

impl LevelIndex {
    pub fn list(store: &Store, played: &BTreeSet<PathBuf>, mods: &BTreeSet<PathBuf>) -> Self {
        let listed = catalogue::files(store).into_iter();
        let mut all = Vec::from_iter(listed.map(|(_, file)| KnownLevel::listed(store, file)));
        for file in played.iter().filter_map(|level| store.loader.find_level(level).ok()) {
            let is_known = all.iter().any(|known| known.file.reference() == file.reference());
            if !is_known && !file.is_built_in() {
                all.push(KnownLevel::unlisted(store, file));
            }
        }
        let played_mods =
            mods.iter().filter_map(|path| store.finder.find(Kind::Mod, path).ok()).collect();
        Self { all, played_mods }
    }
}

impl KnownLevel {
    fn listed(store: &Store, file: File) -> Self {
        Self { id: store.finder.level_id(&file), file, is_listed: true, contents: OnceLock::new() }
    }

    fn unlisted(store: &Store, file: File) -> Self {
        Self { is_listed: false, ..Self::listed(store, file) }
    }

    fn contents(&self) -> Option<&(Level, String)> {
        let read = || {
            let level = level::parse(&self.file.source(Kind::Level).ok()?).ok()?;
            let digest = level_digest(&level);
            Some((level, digest))
        };
        self.contents.get_or_init(read).as_ref()
    }

    fn digest(&self) -> Option<&str> {
        self.contents().map(|(_, digest)| digest.as_str())
    }
}

/// Returns the games in which the table's scores may count. The first is the one to show them
/// under. The list is empty if the level or an added mod is missing or unreadable.
pub fn candidates(store: &Store, levels: &LevelIndex, table: &ScoreTable) -> Vec<Candidate> {
    let last = table.latest.clone().unwrap_or_else(|| guessed_version(&table.leaderboard_key));
    let mut search = Search { store, levels, table, last, recorded: None };
    let mut found = search.in_place();
    if table.latest.is_none() && !found.iter().any(|it| search.is_unchanged(it)) {
        search.learn_digests_from_a_replay();
        found = search.in_place();
    }
    if !found.iter().any(|it| search.is_unchanged(it)) {
        // Prefer the unchanged game under a new name to whatever now has the old name.
        let mut renamed = search.with_the_same_map();
        if let Some(index) = renamed.iter().position(|it| search.is_unchanged(it)) {
            found.push(renamed.swap_remove(index));
        } else if found.is_empty() && search.is_gone() && !search.last.level_digest.is_empty() {
            found.extend(renamed.into_iter().next());
        }
    }
    if table.began_as_race && table.latest.is_none() {
        // A friend's Moonsnake may have another version of the built-in mods.
        let is_map_known = !search.last.level_digest.is_empty();
        found.retain(|it| {
            search.is_unchanged(it) || is_map_known && it.differs_only_in_built_in_mods
        });
    } else if found.is_empty() {
        found.extend(search.guess());
    }
    found.sort_by_key(|it| !search.is_unchanged(it));
    found.dedup_by(|one, other| one.version.leaderboard_key.id == other.version.leaderboard_key.id);
    found
}

/// Guesses the game's version for a table that was never reviewed. The digests are empty, and the
/// level's own mods and settings count as added ones.
fn guessed_version(leaderboard_key: &LeaderboardKey) -> GameVersion {
    let added = |name: &String| AddedMod { name: name.clone(), digest: String::new() };
    let mut version = GameVersion {
        leaderboard_key: leaderboard_key.clone(),
        level_digest: String::new(),
        level_path: None,
        added_mods: Vec::new(),
        added_settings: Settings::new(),
    };
    // A trial never has added mods or settings.
    if leaderboard_key.trial.is_none() {
        version.added_mods = leaderboard_key.mods.iter().map(added).collect();
        version.added_settings = leaderboard_key.settings.clone();
    }
    version
}

struct Search<'a> {
    store: &'a Store,
    levels: &'a LevelIndex,
    table: &'a ScoreTable,
    last: GameVersion,
    /// The header of one of the table's replays. It is read only to make a guess.
    recorded: Option<Header>,
}

impl Search<'_> {
    fn is_unchanged(&self, candidate: &Candidate) -> bool {
        candidate.version.leaderboard_key.id == self.last.leaderboard_key.id
            || self.table.leaderboard_key.is_game_of(&candidate.game)
    }

    /// Returns the games on the levels that have the same name or path as the table's level.
    fn in_place(&self) -> Vec<Candidate> {
        if let Some(level) = self.unlisted_level() {
            return Vec::from_iter(self.game_on(&level));
        }
        // Two levels with the same content share a table, so it may know two names.
        let mut ids =
            vec![&self.last.leaderboard_key.level_id, &self.table.leaderboard_key.level_id];
        ids.dedup();
        let best_of_name = |id: &String| {
            let games = self.levels_called(id).filter_map(|level| self.game_on(level));
            games.min_by_key(|candidate| !self.is_unchanged(candidate))
        };
        ids.into_iter().filter_map(best_of_name).collect()
    }

    fn unlisted_level(&self) -> Option<KnownLevel> {
        let file = self.store.loader.find_level(self.last.level_path.as_ref()?).ok()?;
        Some(KnownLevel::unlisted(self.store, file))
    }

    /// Returns the levels with this id. Once a table has been reviewed, only a level that the menus
    /// list can match, and none can if the table's level is identified by its path.
    fn levels_called(&self, id: &str) -> impl Iterator<Item = &KnownLevel> {
        self.levels.all.iter().filter(move |level| {
            let is_in_place = match &self.table.latest {
                Some(latest) => level.is_listed && latest.level_path.is_none(),
                None => true,
            };
            is_in_place && same_name(&level.id, id)
        })
    }

    fn is_gone(&self) -> bool {
        self.unlisted_level().is_none()
            && self.levels_called(&self.last.leaderboard_key.level_id).next().is_none()
    }

    /// Returns the games on the user's levels that have the table's map and rules, or on all of
    /// them if the table's digest is not known.
    fn with_the_same_map(&self) -> Vec<Candidate> {
        let wanted = self.last.level_digest.as_str();
        let own = self.levels.all.iter().filter(|level| !level.file.is_built_in());
        let alike = own.filter(|level| wanted.is_empty() || level.digest() == Some(wanted));
        alike.filter_map(|level| self.game_on(level)).collect()
    }

    /// Returns the game that is most like the table's, for when its level or an added mod was both
    /// renamed and edited.
    fn guess(&mut self) -> Option<Candidate> {
        self.recorded = self.read_a_header();
        let game = if self.is_gone() {
            self.game_on(self.most_similar_level()?)?
        } else {
            self.in_place().into_iter().next()?
        };
        Some(Candidate { is_guess: true, differs_only_in_built_in_mods: false, ..game })
    }

    /// Returns the user's level that has the same title as the table's, or else the nearest map.
    fn most_similar_level(&self) -> Option<&KnownLevel> {
        let likeness = |known: &KnownLevel| {
            let (level, _) = known.contents()?;
            let has_title = level.name == self.last.leaderboard_key.level_name;
            let recorded = self.recorded.as_ref();
            let of_map = recorded.map_or(0, |it| likeness::of_maps(&it.level.map, &level.map));
            (has_title || of_map >= NEAR_MAPS).then_some((has_title, of_map))
        };
        let own = self.levels.all.iter().filter(|level| !level.file.is_built_in());
        let similar = own.filter_map(|level| Some((likeness(level)?, level)));
        similar.max_by_key(|(likeness, _)| *likeness).map(|(_, level)| level)
    }

    fn most_similar_mod(&self, name: &str) -> Option<File> {
        let old = self.recorded.as_ref()?.mods.iter().find(|source| source.name == name)?;
        let own = self.store.finder.list(Kind::Mod).into_iter().filter(|it| !it.is_built_in());
        let rated = own
            .chain(self.levels.played_mods.iter().cloned())
            .filter_map(|file| Some((likeness::of_mods(old, &file.source(Kind::Mod).ok()?), file)));
        let (likeness, file) = rated.max_by_key(|(likeness, _)| *likeness)?;
        (likeness >= NEAR_MODS).then_some(file)
    }

    fn read_a_header(&self) -> Option<Header> {
        let paths =
            self.table.scores.iter().filter_map(|score| self.store.profile.replay_of(score));
        let mut paths = paths.filter(|path| self.store.files.has_file(path)).take(REPLAYS_TRIED);
        paths.find_map(|path| Some(self.store.files.file(path).replay().ok()?.header))
    }

    fn learn_digests_from_a_replay(&mut self) {
        let Some(header) = self.read_a_header() else { return };
        self.last.level_digest = level_digest(&header.level);
        for added in &mut self.last.added_mods {
            if let Some(source) = header.mods.iter().find(|it| it.name == added.name) {
                added.digest = mod_digest(source);
            }
        }
    }

    /// Loads the game on this level with the table's mods, settings, seats and pace.
    fn game_on(&self, level: &KnownLevel) -> Option<Candidate> {
        let played = &self.table.leaderboard_key;
        let plain = LoadRequest::new(level.file.reference());
        let mut loaded = self.store.loader.load_game(&plain);
        let plain_game = loaded.game.as_ref().ok()?.header.clone();
        let request =
            LoadRequest { players: played.players, ..self.with_additions(&plain, &plain_game)? };
        if request != plain {
            loaded = self.store.loader.load_game(&request);
        }
        let mut game = loaded.game.ok()?.header;
        match game.level.trial {
            Some(trial) if played.trial.is_some() => game.seed = trial.seed,
            _ => game.level.trial = None,
        }
        let added =
            |source: &Source| AddedMod { name: source.name.clone(), digest: mod_digest(source) };
        let version = GameVersion {
            leaderboard_key: LeaderboardKey::of(&game, played.pace),
            level_digest: level_digest(&game.level),
            level_path: if level.is_listed { None } else { Some(level.file.reference()) },
            added_mods: game.mods.iter().skip(plain_game.mods.len()).map(added).collect(),
            added_settings: request.settings,
        };
        let has_own_mod = !game.mods.iter().all(is_built_in_mod);
        Some(Candidate {
            differs_only_in_built_in_mods: !has_own_mod && self.has_the_same_parts(&version),
            is_guess: false,
            files_to_watch: if has_own_mod || !level.is_listed { loaded.files } else { Vec::new() },
            version,
            game,
            plain_game,
        })
    }

    /// Returns whether the level, the settings and the names of the mods are unchanged, as far as
    /// is known.
    fn has_the_same_parts(&self, version: &GameVersion) -> bool {
        let GameVersion { leaderboard_key: then, level_digest, .. } = &self.last;
        let now = &version.leaderboard_key;
        let trial = |leaderboard_key: &LeaderboardKey| {
            leaderboard_key.trial.map(|trial| (trial.seed, trial.measure))
        };
        !now.mods.is_empty()
            && (&now.mods, &now.settings, trial(now)) == (&then.mods, &then.settings, trial(then))
            && (level_digest.is_empty() || *level_digest == version.level_digest)
    }

    /// Adds the player's mods and settings to a request. Returns `None` if one of those mods is
    /// missing.
    fn with_additions(&self, plain: &LoadRequest, plain_game: &Header) -> Option<LoadRequest> {
        let mut request = plain.clone();
        // The settings still use each mod's old name, so keep the old and the new names side by
        // side.
        let mut old_mods = plain_game.mods.clone();
        let mut new_names = Vec::from_iter(plain_game.mods.iter().map(|it| it.name.clone()));
        for added in &self.last.added_mods {
            if plain_game.mods.iter().any(|own| same_name(&own.name, &added.name)) {
                continue;
            }
            let renamed_own = plain_game.mods.iter().find(|own| mod_digest(own) == added.digest);
            if let Some(own) = renamed_own {
                new_names.push(own.name.clone());
            } else {
                let file = self.find_mod(added)?;
                request.mods.push(file.reference());
                new_names.push(file.name);
            }
            old_mods.push(Source::lua(&added.name, ""));
        }
        for (key, value) in &self.last.added_settings {
            let Some((owner, setting)) = split_setting(key, &old_mods) else { continue };
            let key = format!("{}.{setting}", new_names[owner]);
            if plain_game.settings.get(&key) != Some(value) {
                request.settings.insert(key, value.clone());
            }
        }
        Some(request)
    }

    /// Finds a mod by its name or, if that fails, by its content.
    fn find_mod(&self, added: &AddedMod) -> Option<File> {
        let has_content =
            |file: &File| file.source(Kind::Mod).is_ok_and(|it| mod_digest(&it) == added.digest);
        let played = self.levels.played_mods.iter().cloned();
        let mut named = Vec::from_iter(played.clone().filter(|file| file.name == added.name));
        named.extend(self.store.finder.find(Kind::Mod, Path::new(&added.name)));
        if named.is_empty() {
            let renamed = played.chain(self.store.finder.list(Kind::Mod)).find(has_content);
            return renamed.or_else(|| self.most_similar_mod(&added.name));
        }
        named.into_iter().min_by_key(|file| !has_content(file))
    }
}
