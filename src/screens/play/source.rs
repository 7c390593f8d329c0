//! Where a game comes from: files that are watched for saves, or a replay.

use super::round::RecordedInputs;
use crate::platform::{random_seed, unix_seconds};
use crate::replay::{Header, Log, Origin, Replay, Seat};
use crate::runner::Game;
use crate::store::{Kind, LoadRequest, Store, Watcher};
use crate::text::{Day, Problem};
use std::path::PathBuf;
use std::sync::Arc;

pub enum GameSource {
    Files {
        request: Box<LoadRequest>,
        keeps_seed: bool,
        watcher: Watcher,
        watched: Vec<PathBuf>,
    },
    /// A game from a replay. A race plays it from its start, and a take-over from a given tick.
    Replay {
        game: Box<Game>,
        past: Option<RecordedInputs>,
    },
}

impl GameSource {
    pub fn files(request: LoadRequest, keeps_seed: bool, store: &Store) -> Self {
        let request = Box::new(request);
        Self::Files { request, keeps_seed, watcher: store.files.watcher(), watched: Vec::new() }
    }

    pub fn race(header: &Header, store: &Store) -> Self {
        Self::Replay { game: Box::new(game_of(header, Origin::default(), store)), past: None }
    }

    pub fn take_over(Replay { header, log }: Replay, tick: u32, store: &Store) -> Self {
        let origin = Origin { taken_over: true, ..header.origin.clone() };
        let log = Arc::new(Log::of_presses(log.presses.iter()));
        let past = Some(RecordedInputs { log, tick, was_over: false });
        Self::Replay { game: Box::new(game_of(&header, origin, store)), past }
    }

    /// Loads the game from the current contents of its files.
    pub fn load(&mut self, store: &Store) -> Result<Game, Problem> {
        match self {
            Self::Files { request, watcher, watched, .. } => {
                let loaded = store.loader.load_game(request);
                if loaded.files == *watched {
                    return loaded.game;
                }
                watcher.watch_files(&loaded.files);
                *watched = loaded.files;
                // Load again, in case a file was saved between the first load and the start of the
                // watch.
                store.loader.load_game(request).game
            }
            Self::Replay { game, .. } => Ok((**game).clone()),
        }
    }

    pub fn was_saved(&mut self) -> bool {
        if let Self::Files { watcher, .. } = self { watcher.changed() } else { false }
    }

    /// Picks the next game's seed, unless that is fixed.
    pub fn reseed(&mut self) -> Option<u64> {
        let Self::Files { request, keeps_seed: false, .. } = self else { return None };
        if request.is_trial || request.daily.is_some() {
            return None;
        }
        request.seed = random_seed();
        Some(request.seed)
    }

    /// Undoes [`Self::reseed`], so that the next reload uses the seed of the game on screen.
    pub fn set_seed(&mut self, seed: u64) {
        if let Self::Files { request, .. } = self {
            request.seed = seed;
        }
    }

    /// Moves a daily game on to today's, unless its day was asked for. Returns whether it did.
    pub fn advance_to_today(&mut self) -> bool {
        let Self::Files { request, keeps_seed: false, .. } = self else { return false };
        let today = Day::at(unix_seconds());
        let is_outdated = request.daily.is_some_and(|day| day != today);
        if is_outdated {
            **request = LoadRequest { bots: request.bots.clone(), ..LoadRequest::daily(today) };
        }
        is_outdated
    }

    pub fn request(&self) -> Option<&LoadRequest> {
        if let Self::Files { request, .. } = self { Some(request) } else { None }
    }

    /// Returns whether this is a test game that the editor started.
    pub fn is_test(&self) -> bool {
        self.request().is_some_and(|request| request.is_test)
    }

    pub fn past(&self) -> Option<RecordedInputs> {
        if let Self::Replay { past, .. } = self { past.clone() } else { None }
    }
}

/// Turns a replay's header into a game for the local players. They take the human seats, or the
/// first seat if all were bots. Every other bot keeps its seat if it is installed, and is otherwise
/// replaced by a person.
fn game_of(header: &Header, origin: Origin, store: &Store) -> Game {
    let mut game = Game::of(Header { origin, ..header.clone() });
    let is_all_bots = header.bots().count() == header.seats.len();
    for (index, (seat, bot)) in game.header.seats.iter_mut().zip(&mut game.bots).enumerate() {
        // Look the bot up by name only, so that a replay cannot make us open an arbitrary path.
        let find = |name| store.finder.list(Kind::Bot).into_iter().find(|file| file.name == name);
        let is_taken_by_player = index == 0 && is_all_bots;
        let rival = if is_taken_by_player { None } else { seat.bot().and_then(find) };
        *bot = rival.and_then(|file| file.source(Kind::Bot).ok());
        if bot.is_none() {
            *seat = Seat::default();
        }
    }
    game
}
