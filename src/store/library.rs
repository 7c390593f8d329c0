//! The replay library: listing replays without playing them, and adding, renaming and deleting one.

use super::filesystem::{Metadata, failure, locked};
use super::names::{is_portable, without_ending};
use super::{Date, File, HallOfFame, Kind, Store, safe_name};
use crate::engine::Outcome;
use crate::replay::{self, Header, Origin, Replay, Seat, Tally};
use crate::text::{Day, Problem, same_name};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

#[derive(Clone, Debug, PartialEq)]
pub struct ListedReplay {
    pub file: File,
    /// When it was last written; `None` for a built-in one.
    pub date: Option<Date>,
    /// Or why it cannot be read.
    pub summary: Result<ReplaySummary, Problem>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReplaySummary {
    pub level_name: String,
    pub mods: Vec<String>,
    pub seats: Vec<Seat>,
    pub origin: Origin,
    pub daily: Option<Day>,
    pub is_turn_based: bool,
    pub ticks: u32,
    /// Of game time, where the file says it or it can be worked out.
    pub time_ms: Option<u64>,
    /// `None` if no result was recorded.
    pub outcome: Option<Outcome>,
    /// The time and the scores at that result, where the replay's format has them.
    pub tally: Option<Tally>,
}

/// Each file's summary from the last listing, with its size and time before it was read.
pub(super) type Summaries =
    Mutex<HashMap<PathBuf, (Option<Metadata>, Result<ReplaySummary, Problem>)>>;

impl Store {
    /// Saved replays, newest first, then the built-in ones. Each that is new or changed since the
    /// last call is read whole, so a folder of very long ones takes a while.
    pub fn replays(&self) -> Vec<ListedReplay> {
        let mut files: Vec<_> =
            self.list(Kind::Replay).into_iter().map(|file| (file.metadata(), file)).collect();
        files.sort_by_key(|(metadata, _)| Reverse(metadata.and_then(|found| found.modified)));
        let mut known = locked(&self.summaries);
        let mut earlier = std::mem::take(&mut *known);
        let listed = |(metadata, file): (Option<Metadata>, File)| {
            let read = match earlier.remove(&file.reference()) {
                Some((then, summary)) if then == metadata => Ok(summary),
                _ => (file.bytes(Kind::Replay))
                    .map(|bytes| file.replay_in(&bytes).map(|read| summary(read.value))),
            };
            // One that could not be opened is not remembered: it may open later, though unchanged.
            let summary = read.and_then(|summary| {
                known.insert(file.reference(), (metadata, summary.clone()));
                summary
            });
            let date = metadata.and_then(|found| found.modified).map(Date::from);
            ListedReplay { file, date, summary }
        };
        files.into_iter().map(listed).collect()
    }

    /// Saves the text as it is, in the user's folder, if a file that held it would be a replay.
    pub fn keep_pasted_replay(&self, text: &str) -> Result<PathBuf, Problem> {
        if text.len() as u64 > replay::MAX_BYTES {
            let limit = replay::MAX_BYTES >> 20;
            return Err(Problem::error(format!("the clipboard is past a replay's {limit} MiB")));
        }
        if text.trim().is_empty() {
            return Err(Problem::error("The clipboard holds no text. Copy a replay's text first."));
        }
        let level = self.file("The clipboard").replay_in(text.as_bytes())?.value.header.level_id;
        let name = format!("{}_pasted.{}", safe_name(&level), Kind::Replay.ending());
        self.write_numbered(&self.user_folder(Kind::Replay).join(name), text.as_bytes())
    }

    /// Gives the new path. Nothing is replaced, scores follow the file, and it is never pruned.
    pub fn rename_replay(&self, path: &Path, name: &str) -> Result<PathBuf, Problem> {
        let name = without_ending(Kind::Replay, name);
        if !is_portable(name) {
            return Err(Problem::error(match name {
                "" => "type a name first",
                _ => r#"no file can have that name; try one without / \ : * ? " < > |"#,
            }));
        }
        // Of two with one name, the library could show only one.
        let is_rival = |file: &File| same_name(&file.name, name) && file.path() != Some(path);
        if self.list(Kind::Replay).iter().any(is_rival) {
            return Err(Problem::error("another replay has that name"));
        }
        let renamed = path.with_file_name(format!("{name}.{}", Kind::Replay.ending()));
        self.move_file(path, &renamed)?;
        if let Err(problem) = self.repoint_scores(path, Some(&renamed)) {
            return self.move_file(&renamed, path).and(Err(problem));
        }
        self.stop_pruning(path);
        Ok(renamed)
    }

    /// Scores that point to it stay, with no replay.
    pub fn delete_replay(&self, path: &Path) -> Result<(), Problem> {
        self.fs.remove(path).map_err(|error| failure("cannot delete it", path, &error))?;
        // If this fails, those scores only say that their replay is gone.
        _ = self.repoint_scores(path, None);
        Ok(())
    }

    pub fn is_replay_of_a_score(&self, path: &Path) -> bool {
        let tables = self.hall_of_fame().value.tables;
        let mut scores = tables.iter().flat_map(|table| &table.scores);
        scores.any(|score| self.replay_of(score).as_deref() == Some(path))
    }

    fn repoint_scores(&self, from: &Path, to: Option<&Path>) -> Result<(), Problem> {
        if !self.is_replay_of_a_score(from) {
            return Ok(());
        }
        let changed = self.change_saved(|hall: &mut HallOfFame| {
            for score in hall.tables.iter_mut().flat_map(|table| &mut table.scores) {
                if self.replay_of(score).as_deref() == Some(from) {
                    score.replay = to.map(|path| self.replay_name(path));
                }
            }
        });
        changed.problem.filter(|_| changed.value.is_none()).map_or(Ok(()), Err)
    }

    /// Takes the new name with an empty file first, since a rename would replace whatever is there.
    fn move_file(&self, from: &Path, to: &Path) -> Result<(), Problem> {
        let refusal = |error| failure("cannot rename it", from, &error);
        // Where letter case does not count, a change of case alone leads to the same file.
        let real = self.fs.real_path(from).map_err(refusal)?;
        if !self.fs.is_link(from) && self.fs.real_path(to).is_ok_and(|it| it == real) || from == to
        {
            return self.fs.rename(from, to).map_err(refusal);
        }
        self.fs.create(to, &[]).map_err(refusal)?;
        self.fs.rename(from, to).inspect_err(|_| _ = self.fs.remove(to)).map_err(refusal)
    }
}

fn summary(Replay { header, log }: Replay) -> ReplaySummary {
    let (ticks, tally) = (log.last_tick(), log.tallies.last().copied());
    let told = tally.filter(|tally| tally.tick == ticks).map(|tally| tally.time_ms);
    ReplaySummary {
        time_ms: told.or_else(|| steady_interval(&header).map(|ms| ms * u64::from(ticks))),
        daily: header.daily,
        is_turn_based: header.level.turn_based,
        level_name: header.level.name,
        mods: header.mods.into_iter().map(|source| source.name).collect(),
        seats: header.seats,
        origin: header.origin,
        ticks,
        outcome: log.checkpoints.iter().rev().find_map(|checkpoint| checkpoint.outcome),
        tally,
    }
}

/// How long every tick took, unless a mod so much as mentions changing that.
fn steady_interval(header: &Header) -> Option<u64> {
    let may_change = |lua: &str| lua.contains("set_interval");
    let mut parts = header.mods.iter().flat_map(|source| source.others.values());
    let is_steady = !header.mods.iter().any(|source| may_change(&source.text))
        && !parts.any(|bytes| str::from_utf8(bytes).is_ok_and(may_change));
    is_steady.then_some(header.level.rules.interval_ms.into())
}
