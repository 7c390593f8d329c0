//! Enters the replays that other people have sent in the hall of fame, once they are verified.

use crate::engine::Outcome;
use crate::frame::Frame;
use crate::replay::{Header, Replay, Seat};
use crate::runner::{GameResult, Session, Status};
use crate::screens::Context;
use crate::screens::describe::NAME_LIMIT;
use crate::store::{
    BackgroundRead, Date, HighScore, Kind, LeaderboardKey, LoadRequest, Preferences, Store,
    received_id,
};
use crate::text::{Problem, printable};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// How a replay came to be looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// It was opened by its name or path, and may be one of the user's own files.
    Opened,
    /// It has just come from outside, and has been saved in the user's folder.
    JustSaved,
}

/// Checks replays one at a time, in the order in which they came.
#[derive(Default)]
pub struct ReceivedReplays {
    queue: VecDeque<(PathBuf, Arrival)>,
    step: Option<Step>,
}

enum Step {
    Reading(BackgroundRead<Option<Candidate>>),
    Verifying(Box<Candidate>, Box<Session>),
}

/// Someone else's finished game, which has yet to be verified.
struct Candidate {
    replay: Replay,
    /// The game to verify its inputs on.
    game: Header,
    name: String,
    /// Its file, if that is in the user's folder.
    kept_at: Option<PathBuf>,
}

impl ReceivedReplays {
    pub fn add(&mut self, given: &Path, arrival: Arrival) {
        self.queue.push_back((given.into(), arrival));
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.step.is_none()
    }

    /// Takes the next step without blocking.
    pub fn update(&mut self, ctx: &mut Context) {
        self.step = match self.step.take() {
            None => self.queue.pop_front().map(|(given, arrival)| {
                let preferences = ctx.preferences.clone();
                let read =
                    move |store: &Store| Candidate::read(store, &given, arrival, &preferences);
                Step::Reading(ctx.store.read_in_background(read))
            }),
            Some(Step::Reading(mut reading)) => match reading.finish(Duration::ZERO) {
                None => Some(Step::Reading(reading)),
                Some(read) => read.ok().flatten().map(Candidate::start_verifying),
            },
            Some(Step::Verifying(candidate, mut session)) => {
                session.poll(Duration::ZERO);
                if session.is_busy() {
                    Some(Step::Verifying(candidate, session))
                } else {
                    let entered = candidate.enter(&session, ctx);
                    ctx.warn(entered.err());
                    None
                }
            }
        };
    }
}

impl Candidate {
    /// Returns `None` if the replay cannot be read, can set no record, or is the user's own.
    fn read(
        store: &Store,
        given: &Path,
        arrival: Arrival,
        preferences: &Preferences,
    ) -> Option<Self> {
        let library = &store.library;
        let file = store.finder.find(Kind::Replay, given).ok()?;
        let path = file.path()?;
        let replay = file.replay().ok()?;
        let outcome = replay.log.checkpoints.last()?.outcome?;
        if !replay.header.may_set_record() || !matches!(outcome, Outcome::Won | Outcome::Lost) {
            return None;
        }
        let kept_at = library.contains(path).then(|| path.to_path_buf());
        if library.has_own_names(&replay, preferences) {
            let was_here_before = kept_at.is_some() && arrival == Arrival::Opened;
            if was_here_before || library.was_played_here(&replay) {
                return None;
            }
        }
        let game = game_to_verify(store, &replay.header)?;
        if kept_at.is_none() {
            // Load the stored replays that `save_received` will compare this one with.
            library.find_received(&file.name, &replay.to_text());
        }
        Some(Self { replay, game, name: file.name.clone(), kept_at })
    }

    fn start_verifying(self) -> Step {
        let log = Arc::new(self.replay.log.clone());
        let mut session = Session::watch(self.game.clone(), log).with_budget(0);
        session.seek(u32::MAX);
        Step::Verifying(Box::new(self), Box::new(session))
    }

    /// Enters the result of `session`, which has played the replay to its end.
    fn enter(&self, session: &Session, ctx: &mut Context) -> Result<(), Problem> {
        let (Some(Status::Ok), Some(frame)) = (session.status(), session.frame()) else {
            let name = printable(&self.name);
            ctx.notify(format!("“{name}” could not be verified, so it is not in the hall of fame"));
            return Ok(());
        };
        let Some(mut entry) = self.score(frame) else { return Ok(()) };
        let profile = ctx.store.profile.clone();
        let hall = profile.peek_hall_of_fame();
        let known = hall.all_scores().find(|score| score.received == entry.received);
        let known_replay = known.and_then(|score| profile.replay_of(score));
        if known_replay.is_some_and(|path| ctx.store.files.has_file(&path)) {
            return Ok(());
        }
        let path = match &self.kept_at {
            Some(path) => path.clone(),
            None => ctx.store.library.save_received(&self.name, &self.replay.to_text())?,
        };
        entry.replay = Some(profile.replay_name(&path));

        let mut game = self.game.clone();
        game.level.trial = game.finished_trial(frame);
        let key = LeaderboardKey::of(&game, self.replay.header.pace);
        let player = entry.player.clone();
        if let Some(place) = ctx.value_and_warn(profile.enter_received_score(&key, entry)) {
            ctx.notify_once_stored(format!(
                "{player} is number {} in your hall of fame",
                place + 1
            ));
        }
        Ok(())
    }

    /// Returns the game's score, or `None` if it was neither won nor earned a point.
    fn score(&self, frame: &Frame) -> Option<HighScore> {
        let result = GameResult::of(frame)?;
        let has_won = result.is_won && frame.players == 1;
        if !has_won && result.score <= 0 {
            return None;
        }
        let player = match &self.game.seats[result.seat] {
            Seat::Person(name) if !Preferences::is_nameless(name) => {
                printable(name.trim()).chars().take(NAME_LIMIT).collect()
            }
            _ => "A nameless player".into(),
        };
        Some(HighScore {
            player,
            score: result.score,
            length: result.length,
            ticks: result.ticks,
            time_ms: (!self.game.level.turn_based).then_some(result.time_ms),
            date: Date::now(),
            seed: self.game.seed,
            replay: None,
            received: Some(received_id(&self.replay)),
        })
    }
}

/// A daily game's table is known by its day alone. So a replay that names a day is verified on that
/// day's real game, whatever level and mods it holds.
fn game_to_verify(store: &Store, sent: &Header) -> Option<Header> {
    let Some(day) = sent.daily else { return Some(sent.clone()) };
    let request = LoadRequest { players: sent.players(), ..LoadRequest::daily(day) };
    let daily = store.loader.load_game(&request).game.ok()?.header;
    Some(Header { seats: sent.seats.clone(), ..daily })
}
