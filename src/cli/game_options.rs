//! The options that `play` and `run` share.

use crate::engine::{Carry, limits};
use crate::platform::unix_seconds;
use crate::script::Value;
use crate::store::LoadRequest;
use crate::text::{Day, counted};
use clap::ValueHint;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ErrorKind;
use std::path::PathBuf;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Game options")]
pub struct GameOptions {
    /// The level's name or path
    #[arg(required_unless_present = "daily", help_heading = None)]
    level: Option<PathBuf>,

    /// In place of LEVEL: that day's level, mods and seed [default: today in UTC]
    #[arg(long, value_name = "YYYY-MM-DD")]
    #[arg(conflicts_with_all = ["level", "mods", "settings", "carry", "seed", "trial"])]
    daily: Option<Option<Day>>,

    /// Use the seed of the level's trial, which is the one with medals
    #[arg(long, conflicts_with = "seed")]
    trial: bool,

    /// Add a mod, by name or path, after the level's own (repeatable)
    #[arg(long = "mod", value_name = "MOD", value_hint = ValueHint::FilePath)]
    mods: Vec<PathBuf>,

    /// Give a value to a mod's or a bot's setting (repeatable)
    #[arg(long = "set", value_name = "MOD.KEY=VALUE", value_parser = setting)]
    settings: Vec<(String, Value)>,

    /// Start with this data, as if the level before had passed it on: '{"coins": 3}'
    #[arg(long, value_name = "JSON", value_parser = Carry::parse)]
    carry: Option<Carry>,

    /// Fix the luck: 0 to 2^64 - 1 [default: random in play, 0 in run]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// How many players [default: one for each bot, or 1]
    #[arg(long, value_name = "1..4")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=limits::PLAYERS as i64))]
    players: Option<u8>,

    /// Give a seat to a bot, by name or path (repeatable); bots take the last seats, in order
    #[arg(long = "bot", value_name = "BOT", value_hint = ValueHint::FilePath)]
    bots: Vec<PathBuf>,

    /// Write the replay to this file, replacing it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(recording))]
    pub record: Option<PathBuf>,
}

impl GameOptions {
    /// Whether a restart uses the same seed again. `--daily` with no date does not, since the day
    /// may have changed.
    pub fn keeps_seed(&self) -> bool {
        self.seed.is_some() || self.trial || self.daily.flatten().is_some()
    }

    /// Returns the game that these options ask for. `default_seed` is used if there is no `--seed`.
    pub fn request(&self, default_seed: u64) -> Result<LoadRequest, clap::Error> {
        let bots = self.bots.len();
        let players = self.players.unwrap_or(bots.clamp(1, limits::PLAYERS) as u8);
        if bots > players.into() {
            let seats = counted(players.into(), "player");
            let message = format!("each --bot takes a seat, and {bots} are too many for {seats}");
            return Err(clap::Error::raw(ErrorKind::TooManyValues, message));
        }
        let Some(level) = &self.level else {
            if players > 1 {
                let message = format!("--daily is a game for one player, not {players}");
                return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
            }
            let day = self.daily.flatten().unwrap_or_else(|| Day::at(unix_seconds()));
            return Ok(LoadRequest { bots: self.bots.clone(), ..LoadRequest::daily(day) });
        };
        Ok(LoadRequest {
            is_trial: self.trial,
            mods: self.mods.clone(),
            settings: self.settings.iter().cloned().collect(),
            carry: self.carry.clone(),
            seed: self.seed.unwrap_or(default_seed),
            players,
            bots: self.bots.clone(),
            ..LoadRequest::new(level)
        })
    }
}

/// Parses `--record`. It refuses the extension of any other kind of file, which the replay would
/// replace.
fn recording(path: PathBuf) -> Result<PathBuf, String> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let kind = match &*extension {
        "ron" => "a level",
        "lua" => "a script",
        "pack" => "a pack",
        "html" | "htm" => "a page",
        "png" | "gif" => "an image",
        "json" => "a file of settings or scores",
        "draft" => "a draft",
        "zip" => "a backup",
        _ => return Ok(path),
    };
    Err(format!("that is the name of {kind}; end it in .replay"))
}

fn setting(text: &str) -> Result<(String, Value), &'static str> {
    let names_both =
        |key: &str| key.rsplit_once('.').is_some_and(|(a, b)| !a.is_empty() && !b.is_empty());
    match text.split_once('=') {
        Some((key, value)) if names_both(key) => Ok((key.into(), Value::parse(value))),
        _ => Err("write it as MOD.KEY=VALUE, such as speed_up.step=10"),
    }
}
