//! The rows of the replay browser: their text, their sorting and their filtering.

use crate::engine::Outcome;
use crate::level::Measure;
use crate::replay::Seat;
use crate::screens::describe;
use crate::store::{HallOfFame, HighScore, ListedReplay, ReplaySummary, Store};
use crate::text::{counted, seconds};
use std::cmp::Reverse;
use std::collections::HashMap;

pub const TABS: [&str; 3] = ["Saved", "Built in", "Abandoned"];
pub const SAVED: usize = 0;
pub const BUILT_IN: usize = 1;
pub const ABANDONED: usize = 2;

pub struct ReplayRow {
    pub listed: ListedReplay,
    /// The level's name, or the file's name if someone has renamed the file.
    pub title: String,
    pub players: Option<String>,
    /// Each seat's score. It is empty if the scores are not known.
    scores: Vec<i64>,
    time_ms: Option<u64>,
    /// The lower-case text that the filter searches, apart from the result.
    words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SortOrder {
    Newest,
    Name,
    Player,
    Score,
    Time,
}

/// Divides the replays among the tabs.
pub fn rows_by_tab(
    store: &Store,
    replays: Vec<ListedReplay>,
    hall: &HallOfFame,
) -> [Vec<ReplayRow>; TABS.len()] {
    let scores = hall.tables.iter().flat_map(|table| &table.scores);
    let scores: HashMap<_, _> =
        scores.filter_map(|it| Some((store.profile.replay_of(it)?, it))).collect();
    let attempts = store.library.attempt_filter();
    let mut rows_by_tab: [Vec<ReplayRow>; TABS.len()] = Default::default();
    for listed in replays {
        let tab = if listed.file.is_built_in() {
            BUILT_IN
        } else if attempts.is_abandoned(&listed) {
            ABANDONED
        } else {
            SAVED
        };
        let score = listed.file.path().and_then(|path| scores.get(path).copied());
        rows_by_tab[tab].push(ReplayRow::new(listed, score));
    }
    rows_by_tab
}

/// Returns whether the game generated this file name, which is a level followed by a date and a
/// time.
fn is_automatic(name: &str) -> bool {
    name.replace(|c: char| c.is_ascii_digit(), "0").contains("_0000-00-00_00-00-00")
}

impl ReplayRow {
    /// A format 1 replay has no names or scores, so those are taken from `score`, the high score
    /// that points to it.
    fn new(listed: ListedReplay, score: Option<&HighScore>) -> Self {
        let summary = listed.summary.as_ref().ok();
        let name = &listed.file.name;
        let title = match summary {
            Some(summary) if is_automatic(name) => summary.level_name.clone(),
            _ => name.clone(),
        };
        let is_single_player = summary.is_some_and(|it| it.seats.len() == 1);
        let score = if is_single_player { score } else { None };
        let players = match summary.map(|it| &it.seats[..]) {
            Some([Seat::Person(name)]) if name.is_empty() => score.map(|it| it.player.clone()),
            seats => seats.and_then(describe::players),
        };
        let scores = match summary.and_then(|it| it.final_scores) {
            Some(tally) => tally.scores.into_iter().flatten().collect(),
            None => Vec::from_iter(score.map(|it| it.score)),
        };
        let time_ms = summary.and_then(|it| it.time_ms);
        let mut entry = Self { listed, title, players, scores, time_ms, words: String::new() };
        let mut words = vec![entry.listed.file.name.clone(), entry.listed.file.group.clone()];
        words.extend(entry.players.clone());
        words.extend(entry.listed.date.map(|date| date.to_string()));
        if let Some(summary) = entry.summary() {
            words.extend([summary.level_name.clone(), summary.mods.join(" ")]);
            words.extend(summary.daily.map(|_| "daily".into()));
        }
        entry.words = folded(&words.join(" "));
        entry
    }

    pub fn summary(&self) -> Option<&ReplaySummary> {
        self.listed.summary.as_deref().ok()
    }

    pub fn is_won(&self) -> bool {
        self.summary().is_some_and(|summary| summary.has_player_won.get() == Some(&true))
    }

    pub fn result(&self) -> &'static str {
        let Some(summary) = self.summary() else { return "" };
        match (summary.outcome, summary.has_player_won.get()) {
            (Some(Outcome::Won), Some(true)) => "Won",
            (Some(Outcome::Won), Some(false)) => "Lost",
            (Some(Outcome::Won), None) => "Finished",
            (Some(Outcome::Lost), _) => "Game over",
            (Some(Outcome::Error), _) => "Mod error",
            (Some(Outcome::Running) | None, _) => "Unfinished",
        }
    }

    /// Returns whether the row matches a word of the filter, which must be in lower case.
    fn has_word(&self, word: &str) -> bool {
        self.words.contains(word) || self.result().to_lowercase().contains(word)
    }

    /// Returns the score and the time as text, leaving out what is not known.
    pub fn figures(&self) -> Vec<String> {
        let score = match self.scores[..] {
            [] => None,
            [score] => Some(Measure::Score.show(score)),
            _ => Some(Vec::from_iter(self.scores.iter().map(i64::to_string)).join(" : ")),
        };
        let moves = self.summary().filter(|it| it.is_turn_based).map(|it| it.ticks);
        let moves = moves.map(|moves| counted(moves.into(), "move"));
        score.into_iter().chain(moves.or(self.time_ms.map(seconds))).collect()
    }
}

fn folded(text: &str) -> String {
    text.to_lowercase().replace('_', " ")
}

impl SortOrder {
    pub const ALL: [Self; 5] = [Self::Newest, Self::Name, Self::Player, Self::Score, Self::Time];

    pub fn label(self) -> &'static str {
        ["Newest", "By name", "By player", "Top score", "Fastest win"][self as usize]
    }

    /// Sorts indices into `rows`. Rows whose value is not known come last.
    fn sort(self, indices: &mut [usize], rows: &[ReplayRow]) {
        match self {
            Self::Newest => indices.sort_by_key(|&at| Reverse(rows[at].listed.date)),
            Self::Name => indices.sort_by_cached_key(|&at| folded(&rows[at].title)),
            Self::Player => indices.sort_by_cached_key(|&at| {
                let players = rows[at].players.as_deref();
                (players.is_none(), players.map(folded))
            }),
            Self::Score => indices.sort_by_key(|&at| Reverse(rows[at].scores.iter().max())),
            Self::Time => indices
                .sort_by_key(|&at| (!rows[at].is_won(), rows[at].time_ms.unwrap_or(u64::MAX))),
        }
    }
}

/// Returns the sorted indices of the rows that contain every word of `filter`. Ties stay newest
/// first.
pub fn arrange(rows: &[ReplayRow], filter: &str, order: SortOrder) -> Vec<usize> {
    let filter = folded(filter);
    let matches = |&at: &usize| filter.split_whitespace().all(|word| rows[at].has_word(word));
    let mut shown = Vec::from_iter((0..rows.len()).filter(matches));
    order.sort(&mut shown, rows);
    shown
}
