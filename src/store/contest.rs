//! What makes two games comparable, and so puts them in one table of the hall of fame.

use super::Pace;
use super::digest::Digest;
use crate::engine::{Cell, Goal, Map, Rules, Tile};
use crate::level::Trial;
use crate::replay::Header;
use crate::script::{Settings, Value};
use crate::text::Day;
use serde::{Deserialize, Serialize};

/// A mod's text is part of the key, so any edit starts its scores afresh. An edit to a bundled mod
/// that changes no game is listed here instead, the newest first: the mod, what it now says, and
/// what it said before.
const HARMLESS_EDITS: &[(&str, &str, &str)] = &[
    ("combo", "{ 0, 0, 0, 0 }", "{ 0, 0 }"),
    ("dash", "{ 0, 0, 0, 0 }", "{ 0, 0 }"),
    ("dash", "{ {}, {}, {}, {} }", "{ {}, {} }"),
    ("hunger", "{ full, full, full, full }", "{ full, full }"),
    ("lives", "{ at_first, at_first, at_first, at_first }", "{ at_first, at_first }"),
    ("swap", "{ 0, 0, 0, 0 }", "{ 0, 0 }"),
];

/// Only `key` tells one from another. The rest is for showing it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    pub key: String,
    pub level_id: String,
    pub level_name: String,
    pub mods: Vec<String>,
    pub settings: Settings,
    pub pace: Pace,
    pub players: u8,
    /// A trial has a table of its own, in the order of its measure. So has each daily game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trial: Option<Trial>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<Day>,
}

impl Contest {
    pub fn of(header: &Header, pace: Pace) -> Self {
        Self {
            key: key(header, pace),
            level_id: header.level_id.clone(),
            level_name: header.level.name.clone(),
            mods: header.mods.iter().map(|source| source.name.clone()).collect(),
            settings: header.settings.clone(),
            pace,
            players: header.players(),
            trial: header.trial(),
            daily: header.daily,
        }
    }
}

/// Stored keys must stay good: a field that is added later may count only where it is not at its
/// default. What a level is called, and how its file is laid out, do not count.
fn key(header: &Header, pace: Pace) -> String {
    let mut digest = Digest::of(pace.name().as_bytes());
    digest.add_numbers(&[header.players().into(), header.level.turn_based.into()]);
    add_map(&mut digest, &header.level.map);
    add_rules(&mut digest, header.level.rules);
    digest.add_numbers(&[header.mods.len() as u64, header.settings.len() as u64]);
    for source in &header.mods {
        digest.add_text(&source.name);
        digest.add_text(&as_first_released(&source.name, &source.text));
        for (path, bytes) in source.others.iter() {
            // No mod's name has a slash, so a file cannot pass for the next mod.
            digest.add_text(&format!("/{path}"));
            digest.add_numbers(&[bytes.len() as u64]);
            digest.add(bytes);
        }
    }
    for (name, value) in &header.settings {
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

/// A mod's text, with each of the [`HARMLESS_EDITS`] to it taken back.
fn as_first_released(name: &str, text: &str) -> String {
    let edits = HARMLESS_EDITS.iter().filter(|(edited, ..)| *edited == name);
    edits.fold(text.into(), |text: String, (_, now, before)| text.replace(now, before))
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
    });
}
