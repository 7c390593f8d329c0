//! Loads the files that a game or a replay needs.

mod daily;

pub use daily::daily_twist;

use super::files::{File, Files, bundled};
use super::finder::{Finder, TriedPaths, is_name};
use super::kind::Kind;
use super::names::stem;
use crate::engine::{Carry, limits};
use crate::level::{self, Level};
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

/// A game as the user asks for it. The level, the mods and the bots are names or paths.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadRequest {
    pub level: PathBuf,
    /// The mods to load after the level's own.
    pub mods: Vec<PathBuf>,
    /// These override the level's settings. One may be for a bot.
    pub settings: Settings,
    /// The data to start with. With `None`, a screen looks in the player's progress, and anything
    /// else starts with none.
    pub carry: Option<Carry>,
    pub seed: u64,
    pub players: u8,
    /// The bots take the last seats, in order. There must be no more of them than `players`.
    pub bots: Vec<PathBuf>,
    /// Whether to use the seed of the level's trial in place of `seed`.
    pub is_trial: bool,
    /// The day of a daily game. Its names find only built-in levels and mods, so that everyone
    /// plays the same game.
    pub daily: Option<Day>,
    /// Whether this is a test run from the editor, which records no score.
    pub is_test: bool,
    /// The editor's text, to be used in place of the level's file.
    pub unsaved: Option<Arc<str>>,
}

#[derive(Clone, Debug)]
pub struct LoadedGame {
    pub game: Result<Game, Problem>,
    /// Every path at which a change could alter `game`. Some do not exist, and some are mods'
    /// folders.
    pub files: Vec<PathBuf>,
}

impl LoadRequest {
    /// Asks for one player on `level`, with seed 0 and nothing added.
    pub fn new(level: impl Into<PathBuf>) -> Self {
        Self {
            level: level.into(),
            mods: Vec::new(),
            settings: Settings::new(),
            carry: None,
            seed: 0,
            players: 1,
            bots: Vec::new(),
            is_trial: false,
            daily: None,
            is_test: false,
            unsaved: None,
        }
    }

    /// Asks for one player with nothing added, on the level's trial if it has one, or else on a
    /// random seed.
    pub fn for_level(file: &File, level: Option<&Level>) -> Self {
        let is_trial = level.is_some_and(|level| level.trial.is_some());
        Self { seed: random_seed(), is_trial, ..Self::new(file.reference()) }
    }
}

impl Loader {
    pub(super) fn new(files: &Files, finder: &Finder) -> Self {
        Self { files: files.clone(), finder: finder.clone() }
    }

    pub fn load_game(&self, request: &LoadRequest) -> LoadedGame {
        let mut load = GameLoad::new(self);
        let game = match load.game(request) {
            Ok(game) => Ok(Game { warnings: load.warnings, ..game }),
            Err(error) => Err(load.warnings.iter().map(Some).fold(error, Problem::with_warning)),
        };
        LoadedGame { game, files: load.tried.into_iter().collect() }
    }

    /// Returns the header of a game on this level with its own mods and settings, and none of the
    /// player's.
    pub fn level_header(&self, level: impl AsRef<Path>) -> Result<Header, Problem> {
        Ok(self.load_game(&LoadRequest::new(level.as_ref())).game?.header)
    }

    /// Loads one mod by name or path, and returns it with the warnings from reading it.
    pub fn load_mod(&self, given: &Path) -> Result<(Source, Vec<Problem>), Problem> {
        GameLoad::new(self).find(Kind::Mod, given, None)?.source_and_warnings(Kind::Mod)
    }

    pub fn load_replay(&self, given: &Path) -> Result<Replay, Problem> {
        self.finder.find(Kind::Replay, given)?.replay()
    }

    /// Loads a level's ghost, which is the replay of the same name beside it. Returns `None` if
    /// there is none.
    pub fn ghost_of(&self, level: &Path) -> Option<Result<Replay, Problem>> {
        let level = self.find_level(level).ok()?;
        if let Some(pack) = level.pack_file() {
            return self.finder.ghost_in_pack(pack, &level.name).map(Ok);
        }
        let Some(path) = level.path() else {
            return bundled::ghost_of(&level).map(|ghost| ghost.replay());
        };
        let ghost = self.files.file(ghost_path(path));
        ghost.metadata().is_some().then(|| ghost.replay())
    }

    /// Like [`Finder::find`], but a pack stands for its first level.
    pub fn find_level(&self, given: &Path) -> Result<File, Problem> {
        GameLoad::new(self).level(given)
    }
}

/// Returns the path at which a level's ghost is stored.
pub fn ghost_path(level: &Path) -> PathBuf {
    level.with_extension(Kind::Replay.extension())
}

/// The state of one call to [`Loader::load_game`].
struct GameLoad {
    files: Files,
    finder: Finder,
    tried: TriedPaths,
    mods: Vec<Source>,
    warnings: Vec<Problem>,
    is_daily: bool,
}

impl GameLoad {
    fn new(loader: &Loader) -> Self {
        Self {
            files: loader.files.clone(),
            finder: loader.finder.with_listing_cache(),
            tried: TriedPaths::new(),
            mods: Vec::new(),
            warnings: Vec::new(),
            is_daily: false,
        }
    }

    fn game(&mut self, request: &LoadRequest) -> Result<Game, Problem> {
        self.is_daily = request.daily.is_some();
        let (file, source) = self.read_level(request)?;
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
            settings.insert(
                self.canonical_setting_key(&key, &[]).map_err(|p| in_level(&key, p))?,
                value,
            );
        }
        let own_settings = settings.clone();
        let bots = self.read_bots(request)?;
        let bot_sources = Vec::from_iter(bots.iter().flatten().cloned());
        let mut bot_settings = Settings::new();
        for (key, value) in &request.settings {
            if split_setting(key, &self.mods).is_none()
                && split_setting(key, &bot_sources).is_some()
            {
                bot_settings.insert(key.clone(), value.clone());
            } else {
                settings.insert(self.canonical_setting_key(key, &bot_sources)?, value.clone());
            }
        }

        let seed = match (request.is_trial, level.trial) {
            (false, _) => request.seed,
            (true, Some(trial)) => trial.seed,
            (true, None) => {
                let hint = "it needs a line such as `trial: (seed: 7, gold: 41.5, silver: 50, bronze: 70),`";
                return Err(Problem::error("this level has no trial").in_file(&file).note(hint));
            }
        };
        // A trial counts only with the level's own mods and settings.
        if self.mods.len() > own_mods || settings != own_settings {
            level.trial = None;
        }

        check_starts(&level, request.players).map_err(|problem| problem.in_file(&file))?;
        let seat = |bot: &Option<Source>| match bot {
            Some(bot) => Seat::Bot(bot.name.clone()),
            None => Seat::default(),
        };
        let header = Header {
            seed,
            seats: bots.iter().take(request.players.into()).map(seat).collect(),
            mods: std::mem::take(&mut self.mods),
            settings,
            carry: request.carry.clone().unwrap_or_default(),
            daily: request.daily,
            ..Header::plain(&self.finder.level_id(&file), level)
        };
        Ok(Game { bots, bot_settings, ..Game::of(header) })
    }

    fn read_level(&mut self, request: &LoadRequest) -> Result<(File, Source), Problem> {
        if let Some(text) = &request.unsaved {
            let file = self.files.file(&request.level);
            let source = Source::new(&file.name, &file.to_string(), text);
            return Ok((file, source));
        }
        let file = self.level(&request.level)?;
        let source = self.read(&file, Kind::Level)?;
        Ok((file, source))
    }

    /// Returns the bot in each seat, or `None` for a seat that has none.
    fn read_bots(
        &mut self,
        request: &LoadRequest,
    ) -> Result<[Option<Source>; limits::PLAYERS], Problem> {
        let mut bots: [Option<Source>; limits::PLAYERS] = Default::default();
        let players = usize::from(request.players);
        let last_seats = players.saturating_sub(request.bots.len())..players;
        for (seat, given) in last_seats.zip(&request.bots) {
            let file = self.find(Kind::Bot, given, None)?;
            bots[seat] = Some(self.read(&file, Kind::Bot)?);
        }
        Ok(bots)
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
            && let Some(file) = bundled::shared_files(kind).iter().find(|file| *given == file.name)
        {
            return Ok(file.clone());
        }
        let file = self.finder.search(kind, given, named_by, &mut self.tried)?;
        let has_other_extension = Kind::of(given).is_some() && !kind.matches(given);
        if has_other_extension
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
        // A mod that lies beside the level would not be found when the user names it again.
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

    /// Returns a setting's key with the mod's name spelt as it is in the mod's file name. The
    /// `bots` are only for the hint.
    fn canonical_setting_key(&self, key: &str, bots: &[Source]) -> Result<String, Problem> {
        if let Some((index, rest)) = split_setting(key, &self.mods) {
            return Ok(format!("{}.{rest}", self.mods[index].name));
        }
        let Some((owner, _)) = key.rsplit_once('.') else {
            return Err(Problem::error(format!("write the setting `{key}` as MOD.KEY")));
        };
        let hint =
            match closest(owner, self.mods.iter().chain(bots).map(|source| source.name.as_str())) {
                Some(name) => format!("did you mean `{name}`?"),
                None => format!("add it to the level's `mods`, or give `--mod {owner}`"),
            };
        let message = format!("the setting `{key}` is for the mod `{owner}`, which is not loaded");
        Err(Problem::error(message).note(hint))
    }
}

fn check_starts(level: &Level, players: u8) -> Result<(), Problem> {
    let starts = level.map.starts.len();
    if usize::from(players) <= starts {
        return Ok(());
    }
    let message = format!("{players} players need a start each, and this level has {starts}");
    Err(Problem::error(message).note("each of ^ v < > in the map is one player's start"))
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
