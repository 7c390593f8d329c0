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
    /// The same game each time: from its start in a race, or from a tick in a take-over.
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
        let log = Arc::new(Log::of_presses(log.presses));
        let past = Some(RecordedInputs { log, tick, was_over: false });
        Self::Replay { game: Box::new(game_of(&header, origin, store)), past }
    }

    /// The game as its files now stand.
    pub fn load(&mut self, store: &Store) -> Result<Game, Problem> {
        match self {
            Self::Files { request, watcher, watched, .. } => {
                let loaded = store.loader.load_game(request);
                if loaded.files == *watched {
                    return loaded.game;
                }
                watcher.watch_files(&loaded.files);
                *watched = loaded.files;
                // Read again, so that no save falls between the reading and the watch.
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
        (!request.is_trial && request.daily.is_none()).then(|| {
            request.seed = random_seed();
            request.seed
        })
    }

    /// Takes back [`Self::reseed`], so that a saved file reloads the game that had this seed.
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

    /// Whether the editor is trying a level out.
    pub fn is_test(&self) -> bool {
        self.request().is_some_and(|request| request.is_test)
    }

    pub fn past(&self) -> Option<RecordedInputs> {
        if let Self::Replay { past, .. } = self { past.clone() } else { None }
    }
}

/// The replay's game, for the people here. They take the people's seats, or the first if bots had
/// them all. Each other bot plays on if it is installed, and otherwise leaves its seat to a person.
fn game_of(header: &Header, origin: Origin, store: &Store) -> Game {
    let mut game = Game::of(Header { origin, ..header.clone() });
    let is_all_bots = header.bots().count() == header.seats.len();
    for (index, (seat, bot)) in game.header.seats.iter_mut().zip(&mut game.bots).enumerate() {
        // Looked for by name only: a replay must not lead to a path of its choosing.
        let find = |name| store.finder.list(Kind::Bot).into_iter().find(|file| file.name == name);
        let rival = seat.bot().filter(|_| index > 0 || !is_all_bots).and_then(find);
        *bot = rival.and_then(|file| file.source(Kind::Bot).ok());
        if bot.is_none() {
            *seat = Seat::default();
        }
    }
    game
}
