//! What the library says of each replay, and how it sorts and filters them.

use crate::app::describe;
use crate::engine::Outcome;
use crate::level::Measure;
use crate::replay::Seat;
use crate::store::{self, HallOfFame, Kind, ListedReplay, ReplaySummary, Score, Store};
use crate::text::{counted, seconds};
use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

pub struct ShelvedReplay {
    pub listed: ListedReplay,
    /// Its level, unless someone has given the file a name.
    pub title: String,
    pub players: Option<String>,
    /// By seat; empty if they are not known.
    scores: Vec<i64>,
    time_ms: Option<u64>,
    /// All that a filter can find it by, in lower case.
    words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sorting {
    Newest,
    Name,
    Player,
    Score,
    Time,
}

/// The user's own replays, and those that are built in.
pub fn shelves(
    store: &Store,
    replays: Vec<ListedReplay>,
    hall: &HallOfFame,
) -> [Vec<ShelvedReplay>; 2] {
    let scores = hall.tables.iter().flat_map(|table| &table.scores);
    let scores: HashMap<_, _> = scores.filter_map(|it| Some((store.replay_of(it)?, it))).collect();
    // Run from its source folder, the game finds the bundled replays on disk.
    let bundled = store::bundled_files(Kind::Replay);
    let mut shelves: [Vec<ShelvedReplay>; 2] = Default::default();
    for mut listed in replays {
        let is_bundled = bundled.iter().any(|file| file.name == listed.file.name);
        listed.date.take_if(|_| is_bundled);
        let score = listed.file.path().and_then(|path| scores.get(path).copied());
        shelves[usize::from(is_bundled)].push(ShelvedReplay::new(listed, score));
    }
    shelves
}

/// Whether this file name is one that the game gives: a level, then a day and a time.
fn is_automatic(name: &str) -> bool {
    name.replace(|c: char| c.is_ascii_digit(), "0").contains("_0000-00-00_00-00-00")
}

impl ShelvedReplay {
    /// A replay of format 1 has neither names nor scores, but a score that points to it does.
    fn new(listed: ListedReplay, score: Option<&Score>) -> Self {
        let (summary, name) = (listed.summary.as_ref().ok(), &listed.file.name);
        let title =
            summary.filter(|_| is_automatic(name)).map_or(name, |it| &it.level_name).clone();
        let score = score.filter(|_| summary.is_some_and(|it| it.seats.len() == 1));
        let players = match summary.map(|it| &it.seats[..]) {
            Some([Seat::Person(name)]) if name.is_empty() => score.map(|it| it.player.clone()),
            seats => seats.and_then(describe::players),
        };
        let scores = match summary.and_then(|it| it.tally) {
            Some(tally) => tally.scores.into_iter().flatten().collect(),
            None => Vec::from_iter(score.map(|it| it.score)),
        };
        let time_ms = summary.and_then(|it| it.time_ms);
        let mut entry = Self { listed, title, players, scores, time_ms, words: String::new() };
        let mut words = vec![entry.listed.file.name.clone(), entry.result().into()];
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
        self.listed.summary.as_ref().ok()
    }

    pub fn is_won(&self) -> bool {
        self.summary().is_some_and(|it| it.outcome == Some(Outcome::Won))
    }

    pub fn result(&self) -> &'static str {
        match self.summary().map(|it| it.outcome) {
            Some(Some(Outcome::Won)) => "Won",
            Some(Some(Outcome::Lost)) => "Game over",
            Some(Some(Outcome::Error)) => "Mod error",
            Some(Some(Outcome::Running) | None) => "Unfinished",
            None => "",
        }
    }

    /// The score and the time, as far as they are known.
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

impl Sorting {
    pub const ALL: [Self; 5] = [Self::Newest, Self::Name, Self::Player, Self::Score, Self::Time];

    pub fn label(self) -> &'static str {
        ["Newest", "By name", "By player", "Top score", "Fastest win"][self as usize]
    }

    /// What is not known comes last.
    fn compare(self, a: &ShelvedReplay, b: &ShelvedReplay) -> Ordering {
        let player = |it: &ShelvedReplay| (it.players.is_none(), it.players.as_deref().map(folded));
        let score = |it: &ShelvedReplay| Reverse(it.scores.iter().copied().max());
        let time = |it: &ShelvedReplay| (!it.is_won(), it.time_ms.unwrap_or(u64::MAX));
        match self {
            Self::Newest => b.listed.date.cmp(&a.listed.date),
            Self::Name => folded(&a.title).cmp(&folded(&b.title)),
            Self::Player => player(a).cmp(&player(b)),
            Self::Score => score(a).cmp(&score(b)),
            Self::Time => time(a).cmp(&time(b)),
        }
    }
}

/// The indices of those that have every word of `filter`. Equals stay newest first.
pub fn arrange(shelf: &[ShelvedReplay], filter: &str, order: Sorting) -> Vec<usize> {
    let filter = folded(filter);
    let matches =
        |&at: &usize| filter.split_whitespace().all(|word| shelf[at].words.contains(word));
    let mut shown = Vec::from_iter((0..shelf.len()).filter(matches));
    shown.sort_by(|&a, &b| order.compare(&shelf[a], &shelf[b]));
    shown
}
