//! Decides which games are comparable, and so share a leaderboard.

use super::migrations;
use crate::engine::{Cell, Goal, Map, Rules, Tile};
use crate::level::{Level, Trial};
use crate::replay::{Header, Pace};
use crate::script::{Settings, Value};
use crate::store::digest::Digest;
use crate::text::{Day, Source, folder};
use serde::{Deserialize, Serialize};

/// Identifies one version of one game. Only `id` is compared. The other fields describe the game,
/// so that it can be shown and found again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeaderboardKey {
    #[serde(rename = "key")]
    pub id: String,
    pub level_id: String,
    pub level_name: String,
    pub mods: Vec<String>,
    pub settings: Settings,
    pub pace: Pace,
    pub players: u8,
    /// A trial has a leaderboard of its own, sorted by its measure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trial: Option<Trial>,
    /// Each daily game has a leaderboard of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<Day>,
}

impl LeaderboardKey {
    pub fn of(header: &Header, pace: Pace) -> Self {
        // A turn-based game waits for each key, so the pace makes no difference to it.
        let pace = if header.level.turn_based { Pace::Normal } else { pace };
        let mut leaderboard_key = Self {
            id: String::new(),
            level_id: header.level_id.clone(),
            level_name: header.level.name.clone(),
            mods: header.mods.iter().map(|source| source.name.clone()).collect(),
            settings: header.settings.clone(),
            pace,
            players: header.players(),
            trial: header.trial(),
            daily: header.daily,
        };
        leaderboard_key.id = leaderboard_key.daily_id().unwrap_or_else(|| content_id(header, pace));
        leaderboard_key
    }

    /// Whether `header` is exactly the game that this key was made for.
    pub fn is_game_of(&self, header: &Header) -> bool {
        self.id == content_id(header, self.pace) || migrations::matches_old_id(self, header)
    }

    /// Returns the id of a daily game, or `None` for any other. A daily game never changes, so its
    /// id leaves out the text of its files.
    pub(super) fn daily_id(&self) -> Option<String> {
        let mut digest = Digest::of(b"daily");
        digest.add_text(&self.daily?.to_string());
        digest.add_text(self.pace.name());
        digest.add_text(&self.level_id);
        digest.add_numbers(&[self.players.into(), self.mods.len() as u64]);
        self.mods.iter().for_each(|name| digest.add_text(name));
        add_settings(&mut digest, &self.settings);
        Some(digest.to_string())
    }
}

/// Hashes all that affects how a game plays. The level's name, the layout of its file, images and
/// the rules version are left out.
///
/// Ids are stored, so they must never change. A field that is added later may be hashed only when
/// it differs from its default.
pub fn content_id(header: &Header, pace: Pace) -> String {
    id_covering(header, pace, folder::is_lua)
}

/// Like [`content_id`], where `counts` chooses by path which of a folder mod's other files to hash.
pub(super) fn id_covering(header: &Header, pace: Pace, counts: fn(&str) -> bool) -> String {
    let mut digest = Digest::of(pace.name().as_bytes());
    digest.add_numbers(&[header.players().into()]);
    add_level(&mut digest, &header.level);
    digest.add_numbers(&[header.mods.len() as u64, header.settings.len() as u64]);
    for source in &header.mods {
        digest.add_text(&source.name);
        add_mod_files(&mut digest, source, counts);
    }
    add_settings(&mut digest, &header.settings);
    if let Some(trial) = header.trial() {
        digest.add_text("trial");
        digest.add_numbers(&[trial.seed, trial.measure as u64]);
    }
    if let Some(day) = header.daily {
        digest.add_text(&day.to_string());
        digest.add_numbers(&[header.seed]);
    }
    digest.to_string()
}

/// Hashes a level's map and rules, without its name and its mods.
pub fn level_digest(level: &Level) -> String {
    let mut digest = Digest::of(b"level");
    add_level(&mut digest, level);
    digest.to_string()
}

/// Hashes a mod's code, without its name.
pub fn mod_digest(source: &Source) -> String {
    let mut digest = Digest::of(b"mod");
    add_mod_files(&mut digest, source, folder::is_lua);
    digest.to_string()
}

fn add_level(digest: &mut Digest, level: &Level) {
    digest.add_numbers(&[level.turn_based.into()]);
    add_map(digest, &level.map);
    add_rules(digest, level.rules);
}

fn add_mod_files(digest: &mut Digest, source: &Source, counts: fn(&str) -> bool) {
    digest.add_text(&source.text);
    for (path, bytes) in source.others.iter().filter(|(path, _)| counts(path)) {
        // A mod's name has no slash, so a file's path cannot be mistaken for the next mod's name.
        digest.add_text(&format!("/{path}"));
        digest.add_numbers(&[bytes.len() as u64]);
        digest.add(bytes);
    }
}

pub(super) fn add_settings(digest: &mut Digest, settings: &Settings) {
    for (name, value) in settings {
        digest.add_text(name);
        match *value {
            Value::Bool(on) => digest.add_numbers(&[0, on.into()]),
            Value::Integer(integer) => digest.add_numbers(&[1, integer.cast_unsigned()]),
            Value::Number(number) => digest.add_numbers(&[2, number.to_bits()]),
            Value::Text(ref text) => {
                digest.add_numbers(&[3]);
                digest.add_text(text);
            }
        }
    }
}

fn add_map(digest: &mut Digest, map: &Map) {
    let Map { width, height, tiles, starts, food, marks } = map;
    digest.add_numbers(&[(*width).into(), (*height).into()]);
    for tile in tiles {
        digest.add(&[match *tile {
            Tile::Floor => b'.',
            Tile::Wall => b'#',
            Tile::Portal(digit) => digit,
        }]);
    }
    digest.add_numbers(&[starts.len(), food.len(), marks.len()].map(|count| count as u64));
    let mut add = |what: &[u8], cell: Cell| {
        digest.add(what);
        digest.add_numbers(&[cell.x.into(), cell.y.into()]);
    };
    starts.iter().for_each(|start| add(start.dir.name().as_bytes(), start.cell));
    food.iter().for_each(|&cell| add(b"*", cell));
    marks.iter().for_each(|&(letter, cell)| add(&[letter], cell));
}

fn add_rules(digest: &mut Digest, rules: Rules) {
    let Rules { length, interval_ms, food, wrap, tail_chase, goal } = rules;
    digest.add_numbers(&[length, interval_ms, food, wrap.into(), tail_chase.into()].map(u64::from));
    digest.add_numbers(&match goal {
        Goal::Endless => [0, 0],
        Goal::Eat(count) => [1, count],
        Goal::Length(length) => [2, length],
        Goal::Score(score) => [3, score.cast_unsigned()],
        Goal::Survive(ticks) => [4, ticks],
        Goal::Custom => [5, 0],
    });
}
