//! Gathers the files that a game or a replay needs.

mod daily;

pub use daily::daily_twist;

use super::files::{File, Files, bundled};
use super::finder::{Finder, Tried, is_name};
use super::kind::Kind;
use super::names::stem;
use crate::engine::limits;
use crate::level;
use crate::level::Level;
use crate::platform::random_seed;
use crate::replay::{Header, Replay, Seat};
use crate::runner::Game;
use crate::script::{Settings, split_setting};
use crate::text::{Day, Problem, Source, closest, name_key, same_name};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Loads a game, a mod or a replay, with every file that it needs.
#[derive(Clone, Debug)]
pub struct Loader {
    files: Files,
    finder: Finder,
}

impl Loader {
    pub(super) fn new(files: &Files, finder: &Finder) -> Self {
        Self { files: files.clone(), finder: finder.clone() }
    }
}

/// A game as a person asks for it. The level, the mods and the bots are names or paths.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadRequest {
    pub level: PathBuf,
    /// Loaded after the level's own.
    pub mods: Vec<PathBuf>,
    /// These win over the level's.
    pub settings: Settings,
    pub seed: u64,
    pub players: u8,
    /// They take the last seats, in order, so there are no more of them than players.
    pub bots: Vec<PathBuf>,
    /// Whether the seed of the level's trial takes the place of `seed`.
    pub is_trial: bool,
    /// If given, names find only built-in levels and mods, so that everyone plays the same.
    pub daily: Option<Day>,
    /// Whether the editor is trying the level out. Such a game leaves no score.
    pub is_test: bool,
    /// The editor's text, in place of what the level's file holds.
    pub unsaved: Option<Arc<str>>,
}

#[derive(Clone, Debug)]
pub struct LoadedGame {
    pub game: Result<Game, Problem>,
    /// Every path whose saving could change `game`. Some do not exist, and some are mods' folders.
    pub files: Vec<PathBuf>,
}

impl LoadRequest {
    /// One player on `level`, with seed 0 and nothing added.
    pub fn new(level: impl Into<PathBuf>) -> Self {
        let (mods, settings, bots, daily, unsaved) = Default::default();
        let (level, is_trial) = (level.into(), false);
        Self {
            level,
            mods,
            settings,
            seed: 0,
            players: 1,
            bots,
            is_trial,
            daily,
            is_test: false,
            unsaved,
        }
    }

    /// One player, with nothing added: the level's trial if it has one, or else a fresh seed.
    pub fn for_level(file: &File, level: Option<&Level>) -> Self {
        let is_trial = level.is_some_and(|level| level.trial.is_some());
        Self { seed: random_seed(), is_trial, ..Self::new(file.reference()) }
    }
}

impl Loader {
    pub fn load_game(&self, request: &LoadRequest) -> LoadedGame {
        let mut loader = GameLoad::new(self);
        let game = match loader.game(request) {
            Ok(game) => Ok(Game { warnings: loader.warnings, ..game }),
            Err(error) => Err(loader.warnings.iter().map(Some).fold(error, Problem::with_warning)),
        };
        LoadedGame { game, files: loader.tried.into_iter().collect() }
    }

    /// A game on the level with its own mods and settings, and none of the player's.
    pub fn level_header(&self, level: impl AsRef<Path>) -> Result<Header, Problem> {
        Ok(self.load_game(&LoadRequest::new(level.as_ref())).game?.header)
    }

    /// One mod, by name or path, and the warnings from reading it.
    pub fn load_mod(&self, given: &Path) -> Result<(Source, Vec<Problem>), Problem> {
        GameLoad::new(self).find(Kind::Mod, given, None)?.source_and_warnings(Kind::Mod)
    }

    pub fn load_replay(&self, given: &Path) -> Result<Replay, Problem> {
        self.finder.find(Kind::Replay, given)?.replay()
    }

    /// The replay of the same name beside a level, if there is one.
    pub fn ghost_of(&self, level: &Path) -> Option<Result<Replay, Problem>> {
        let level = self.find_level(level).ok()?;
        let ghost = match (level.path(), level.pack_file()) {
            (_, Some(pack)) => return self.finder.packed_ghost(pack, &level.name).map(Ok),
            (Some(path), _) => {
                Some(self.files.file(ghost_path(path))).filter(|it| it.metadata().is_some())
            }
            (None, None) => bundled::ghost_of(&level),
        };
        Some(ghost?.replay())
    }

    /// Like [`Finder::find`], but a pack stands for its first level.
    pub fn find_level(&self, given: &Path) -> Result<File, Problem> {
        GameLoad::new(self).level(given)
    }
}

/// Where a level's ghost lies, if it has one.
pub fn ghost_path(level: &Path) -> PathBuf {
    level.with_extension(Kind::Replay.ending())
}

struct GameLoad {
    files: Files,
    finder: Finder,
    tried: Tried,
    mods: Vec<Source>,
    warnings: Vec<Problem>,
    is_daily: bool,
}

impl GameLoad {
    fn new(loader: &Loader) -> Self {
        Self {
            files: loader.files.clone(),
            finder: loader.finder.with_listing_cache(),
            tried: Tried::new(),
            mods: Vec::new(),
            warnings: Vec::new(),
            is_daily: false,
        }
    }

    fn game(&mut self, request: &LoadRequest) -> Result<Game, Problem> {
        self.is_daily = request.daily.is_some();
        let (file, source) = match &request.unsaved {
            Some(text) => {
                let file = self.files.file(&request.level);
                let source = Source::new(&file.name, &file.to_string(), text);
                (file, source)
            }
            None => {
                let file = self.level(&request.level)?;
                let source = self.read(&file, Kind::Level)?;
                (file, source)
            }
        };
        let mut level = level::parse(&source)?;
        let in_level = |word: &str, problem: Problem| match problem.file {
            Some(_) => problem,
            None => level::locate(&source, word, problem),
        };

        let mut seen = HashSet::new();
        for name in std::mem::take(&mut level.mods) {
            if seen.insert(name_key(&name)) {
                self.add_mod(Path::new(&name), Some(&file)).map_err(|p| in_level(&name, p))?;
            }
        }
        let own_mods = self.mods.len();
        for given in &request.mods {
            self.add_mod(given, None)?;
        }

        let mut settings = Settings::new();
        for (key, value) in std::mem::take(&mut level.settings) {
            settings.insert(self.real_key(&key).map_err(|p| in_level(&key, p))?, value);
        }
        let own_settings = settings.clone();
        for (key, value) in &request.settings {
            settings.insert(self.real_key(key)?, value.clone());
        }

        let seed = match (request.is_trial, level.trial) {
            (false, _) => request.seed,
            (true, Some(trial)) => trial.seed,
            (true, None) => {
                let hint = "it needs a line such as `trial: (seed: 7, gold: 41.5, silver: 50, bronze: 70),`";
                return Err(Problem::error("this level has no trial").in_file(&file).note(hint));
            }
        };
        // Medals are for the level as it was made.
        level.trial.take_if(|_| self.mods.len() > own_mods || settings != own_settings);

        let (players, starts) = (request.players, level.map.starts.len());
        if usize::from(players) > starts {
            let message =
                format!("{players} players need a start each, and this level has {starts}");
            let hint = "each of ^ v < > in the map is one player's start";
            return Err(Problem::error(message).in_file(&file).note(hint));
        }
        let mut seats = vec![Seat::default(); players.into()];
        let mut bots: [Option<Source>; limits::PLAYERS] = Default::default();
        let last_seats = seats.len().saturating_sub(request.bots.len())..seats.len();
        for (seat, given) in last_seats.zip(&request.bots) {
            let bot = self.find(Kind::Bot, given, None)?;
            let bot = self.read(&bot, Kind::Bot)?;
            (seats[seat], bots[seat]) = (Seat::Bot(bot.name.clone()), Some(bot));
        }
        let (daily, mods) = (request.daily, std::mem::take(&mut self.mods));
        let plain = Header::plain(&self.finder.level_id(&file), level);
        let header = Header { seed, seats, mods, settings, daily, ..plain };
        Ok(Game { bots, ..Game::of(header) })
    }

    fn level(&mut self, given: &Path) -> Result<File, Problem> {
        let found = self.find(Kind::Level, given, None);
        let is_level = found.as_ref().is_ok_and(|file| !file.looks_like_pack());
        if !is_level && let Some(pack) = self.finder.find_pack(given) {
            return self.finder.first_level(&pack, |_| true);
        }
        found
    }

    fn find(&mut self, kind: Kind, given: &Path, named_by: Option<&File>) -> Result<File, Problem> {
        if self.is_daily
            && kind != Kind::Bot
            && let Some(file) = bundled::files(kind).into_iter().find(|it| *given == it.name)
        {
            return Ok(file);
        }
        let file = self.finder.search(kind, given, named_by, &mut self.tried)?;
        let has_other_ending = Kind::of(given).is_some() && !kind.matches(given);
        if has_other_ending
            && !file.is_folder_mod()
            && let Some(other) = file.kind()
        {
            return Err(wrong_kind(&file, other, kind));
        }
        Ok(file)
    }

    fn read(&mut self, file: &File, kind: Kind) -> Result<Source, Problem> {
        let (source, mut warnings) = file.source_and_warnings(kind)?;
        // One bot may take several seats.
        warnings.retain(|warning| !self.warnings.contains(warning));
        self.warnings.extend(warnings);
        Ok(source)
    }

    fn add_mod(&mut self, given: &Path, named_by: Option<&File>) -> Result<(), Problem> {
        let is_loaded = |mods: &[Source], name: &str| mods.iter().any(|m| same_name(&m.name, name));
        // Without this, naming a mod again would fail if it lies beside the level.
        if is_name(given) && is_loaded(&self.mods, &given.to_string_lossy()) {
            return Ok(());
        }
        let file = self.find(Kind::Mod, given, named_by)?;
        if is_loaded(&self.mods, &file.name) {
            return Ok(());
        }
        if self.mods.len() == limits::MODS {
            let message = format!("`{}` is past the limit of {} mods", stem(given), limits::MODS);
            return Err(Problem::error(message));
        }
        let source = self.read(&file, Kind::Mod)?;
        self.mods.push(source);
        Ok(())
    }

    /// `key`, with its mod's name spelt as that mod's file spells it.
    fn real_key(&self, key: &str) -> Result<String, Problem> {
        if let Some((index, rest)) = split_setting(key, &self.mods) {
            return Ok(format!("{}.{rest}", self.mods[index].name));
        }
        let Some((owner, _)) = key.rsplit_once('.') else {
            return Err(Problem::error(format!("write the setting `{key}` as MOD.KEY")));
        };
        let hint = match closest(owner, self.mods.iter().map(|source| source.name.as_str())) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("add it to the level's `mods`, or give `--mod {owner}`"),
        };
        let message = format!("the setting `{key}` is for the mod `{owner}`, which is not loaded");
        Err(Problem::error(message).note(hint))
    }
}

fn wrong_kind(file: &File, found: Kind, wanted: Kind) -> Problem {
    let command = match found {
        Kind::Level => "play",
        Kind::Mod => "play LEVEL --mod",
        Kind::Bot => "play LEVEL --bot",
        Kind::Replay => "replay",
    };
    Problem::error(format!("this is a {}, not a {}", found.name(), wanted.name()))
        .in_file(file)
        .note(format!("try `moonsnake {command} {file}`"))
}
