//! Replays one leaderboard's scores with the current level and mods, one replay at a time.

use super::search::Candidate;
use crate::engine::Outcome;
use crate::platform::Worker;
use crate::replay::{Header, Replay};
use crate::runner::{GameResult, ReplayOutcome, Replayer};
use crate::store::{BackgroundRead, HighScore, Recheck, ScoreTable, Store, TableUpdate};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

/// With the new files, a win may come this many ticks after the replay's end, for example because
/// the last fruit was moved.
const TICKS_TO_WIN: u32 = 1000;

pub struct TableCheck {
    table: ScoreTable,
    candidates: Vec<Candidate>,
    /// The results so far, for each candidate.
    rechecks: Vec<Recheck>,
    /// The replays still to check. The first is in progress.
    jobs: VecDeque<CheckJob>,
    step: Step,
}

struct CheckJob {
    candidate: usize,
    /// The score to confirm. It is `None` for the table's kept win.
    score: Option<HighScore>,
}

enum Step {
    Idle,
    Reading(BackgroundRead<Option<Replay>>),
    /// The worker is running the replay. This holds the outcome that the replay recorded.
    Replaying(Option<Outcome>),
}

pub struct CheckResult {
    pub table_id: String,
    /// The update to save, or `None` if the table is already up to date.
    pub review: Option<TableUpdate>,
    /// The edited levels that a replay of this table still wins.
    pub won_levels: Vec<Header>,
}

impl TableCheck {
    pub fn new(table: ScoreTable, candidates: Vec<Candidate>) -> Self {
        let mut jobs = VecDeque::new();
        let mut all_rechecks = Vec::new();
        for (index, candidate) in candidates.iter().enumerate() {
            let key = &candidate.version.leaderboard_key.id;
            let unknown = || Recheck { version_id: key.clone(), ..Recheck::default() };
            let mut rechecks = table.recheck_for(key).cloned().unwrap_or_else(unknown);
            if table.leaderboard_key.is_game_of(&candidate.game) {
                rechecks.holds.extend(table.scores.iter().map(|score| (score.id(), true)));
            } else {
                jobs.extend(jobs_for(&table, index, &rechecks));
            }
            all_rechecks.push(rechecks);
        }
        Self { table, candidates, rechecks: all_rechecks, jobs, step: Step::Idle }
    }

    /// Does what it can without blocking, and returns the result once all replays are checked.
    pub fn advance(
        &mut self,
        store: &Store,
        worker: &mut Option<Worker<Replayer>>,
    ) -> Option<CheckResult> {
        let Some(job) = self.jobs.front() else { return Some(self.result()) };
        match &mut self.step {
            // A score's replay has already shown what the kept win could.
            Step::Idle if job.score.is_none() && self.rechecks[job.candidate].is_won() => {
                self.take_job();
            }
            Step::Idle => {
                let path = job.score.as_ref().and_then(|score| store.profile.replay_of(score));
                self.step = Step::Reading(store.read_in_background(move |it| read(it, &path)));
            }
            Step::Reading(reading) => {
                let read = reading.finish(Duration::ZERO)?.ok().flatten();
                match read.or_else(|| self.kept_win_for(job)) {
                    Some(replay) => {
                        let outcome = replay.log.checkpoints.last().and_then(|end| end.outcome);
                        let game = &self.candidates[job.candidate].game;
                        let request = request(replay, game, outcome);
                        worker.get_or_insert_with(Worker::start).send(request);
                        self.step = Step::Replaying(outcome);
                    }
                    None => self.finish_without_replay(),
                }
            }
            &mut Step::Replaying(recorded) => match worker.as_mut()?.receive(Duration::ZERO)? {
                Ok(ReplayOutcome::Reached(result)) => self.finish_with(Some(result), recorded),
                Ok(ReplayOutcome::Failed) => self.finish_with(None, recorded),
                // The game may only lack an image, and adding that would not change its version. So
                // record no result, and try again later.
                Ok(ReplayOutcome::NotStarted) => _ = self.take_job(),
                // The worker crashed, which says nothing about the score.
                Err(_) => {
                    *worker = None;
                    self.take_job();
                }
            },
        }
        None
    }

    /// Returns the table's kept win, if that is the game that this job is about.
    fn kept_win_for(&self, job: &CheckJob) -> Option<Replay> {
        let win = self.table.win.as_ref()?.replay_on(&self.candidates[job.candidate].game)?;
        let is_its_score = |score: &HighScore| {
            score.is_own() && (score.seed, score.ticks) == (win.header.seed, win.log.last_tick())
        };
        job.score.as_ref().is_none_or(is_its_score).then_some(win)
    }

    fn take_job(&mut self) -> Option<CheckJob> {
        self.step = Step::Idle;
        self.jobs.pop_front()
    }

    fn finish_with(&mut self, result: Option<GameResult>, recorded: Option<Outcome>) {
        let Some(job) = self.take_job() else { return };
        let leaderboard_key = &self.candidates[job.candidate].version.leaderboard_key;
        let rechecks = &mut self.rechecks[job.candidate];
        if let Some(score) = &job.score {
            let holds = result.is_some_and(|result| {
                // In a trial, the score no longer holds if the win now goes to a mod's snake.
                let is_won_by_rival = result.outcome == Outcome::Won && !result.is_won;
                recorded.is_none_or(|outcome| outcome == result.outcome)
                    && matches_score(&result, score)
                    && !(is_won_by_rival && leaderboard_key.trial.is_some())
            });
            rechecks.holds.insert(score.id(), holds);
        }
        let is_own_win = |score: &HighScore| score.is_own() && recorded == Some(Outcome::Won);
        if job.score.as_ref().is_none_or(is_own_win) {
            let wins = leaderboard_key.players == 1 && result.is_some_and(|result| result.is_won);
            rechecks.still_won = rechecks.still_won.max(Some(wins));
        }
    }

    /// Handles a score whose replay is missing. If only built-in mods have changed, the score stays
    /// valid, because those changes alter no result. Otherwise it stays undecided, since the replay
    /// may come back.
    fn finish_without_replay(&mut self) {
        let Some(CheckJob { candidate, score: Some(score) }) = self.take_job() else { return };
        // A table that has never been matched with the user's files may have had a stranger's mods.
        let is_unmatched = self.table.began_as_race && self.table.latest.is_none();
        if self.candidates[candidate].differs_only_in_built_in_mods
            && !is_unmatched
            && self.table.counts_in(&self.table.latest_key().id, &score)
        {
            self.rechecks[candidate].holds.insert(score.id(), true);
        }
    }

    fn result(&self) -> CheckResult {
        let table = &self.table;
        let pairs = self.candidates.iter().zip(&self.rechecks);
        let won = pairs.filter(|(_, rechecks)| rechecks.is_won());
        CheckResult {
            table_id: table.leaderboard_key.id.clone(),
            review: self.review(),
            won_levels: won.map(|(candidate, _)| candidate.plain_game.clone()).collect(),
        }
    }

    fn review(&self) -> Option<TableUpdate> {
        let table = &self.table;
        let (first, recheck) = self.candidates.first().zip(self.rechecks.first())?;
        if first.is_guess && !recheck.is_won() && !recheck.holds.values().any(|&holds| holds) {
            return None;
        }
        let latest = first.version.clone();
        let mut rechecks = self.rechecks.clone();
        rechecks.retain(|it| {
            it.version_id != table.leaderboard_key.id
                && (!it.holds.is_empty() || it.still_won.is_some())
        });
        let is_own_level =
            |it: &Candidate| it.version.leaderboard_key.level_id == table.leaderboard_key.level_id;
        let was_renamed = !self.candidates.iter().any(is_own_level);
        let is_known = table.latest.as_ref() == Some(&latest)
            && rechecks.iter().all(|it| table.recheck_for(&it.version_id) == Some(it));
        if is_known && !was_renamed {
            return None;
        }
        Some(TableUpdate {
            table_id: table.leaderboard_key.id.clone(),
            latest,
            was_renamed,
            rechecks,
        })
    }
}

/// Returns a job for each of a table's replays that has not been checked yet.
fn jobs_for(table: &ScoreTable, candidate: usize, known: &Recheck) -> Vec<CheckJob> {
    let unchecked = table.scores.iter().filter(|score| !known.holds.contains_key(&score.id()));
    let job = |score: &HighScore| CheckJob { candidate, score: Some(score.clone()) };
    let mut jobs = Vec::from_iter(unchecked.map(job));
    if table.win.is_some() && known.still_won.is_none() {
        jobs.push(CheckJob { candidate, score: None });
    }
    jobs
}

fn read(store: &Store, path: &Option<PathBuf>) -> Option<Replay> {
    store.files.file(path.as_ref()?).replay().ok()
}

fn request(replay: Replay, game: &Header, recorded: Option<Outcome>) -> (Replay, u32) {
    let spare_ticks = if recorded == Some(Outcome::Won) { TICKS_TO_WIN } else { 0 };
    let until = replay.log.last_tick().saturating_add(spare_ticks);
    (super::under_files_of(game, replay), until)
}

fn matches_score(result: &GameResult, score: &HighScore) -> bool {
    matches!(result.outcome, Outcome::Won | Outcome::Lost)
        && (result.score, result.length, result.ticks) == (score.score, score.length, score.ticks)
        && score.time_ms.is_none_or(|time_ms| time_ms == result.time_ms)
}
