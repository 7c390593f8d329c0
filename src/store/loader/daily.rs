//! The daily game. A released day must never change, so neither may these tables, the levels
//! that they name, or the way that their mods play.

use super::LoadRequest;
use crate::script::Value;
use crate::text::Day;
use std::path::PathBuf;

/// The mod that ends every daily game after the same time.
const TIMER: &str = "hourglass";

/// Each day takes the next board and the next twist. The two lengths have no common factor, so
/// every pair comes up once before any repeats.
const BOARDS: [&str; 7] =
    ["box", "whirlpool", "satellite", "open_sky", "four_quarters", "tide_pools", "saturn"];

/// Each twist's description for the player, and its mods.
const TWISTS: [(&str, &[&str]); 26] = [
    ("Quick bites multiply, and so do stars.", &["combo", "bonus_fruit"]),
    ("Hunt wandering fruit by lamplight.", &["darkness", "moving_fruit"]),
    ("Each bite builds a bridge. Cross yourself for points.", &["bridges"]),
    ("Ever faster, with three lives.", &["speed_up", "lives"]),
    ("A rival wants your fruit. Make it crash into you.", &["rival"]),
    ("Each bite leaves a mine, and quick bites multiply.", &["mines", "combo"]),
    ("Bite one ring and come out of the other.", &["portal_fruit"]),
    ("Dash for the stars before they fade.", &["dash", "bonus_fruit"]),
    ("Each bite leaves a stone copy of you.", &["statue"]),
    ("Push crates onto their marks for points.", &["sokoban"]),
    ("Fruit comes to you, and purple poison waits.", &["magnet", "poison"]),
    ("Each bite swaps your head and your tail.", &["swap"]),
    ("Rocks fall as you eat. Catch the stars.", &["growing_walls", "bonus_fruit"]),
    ("Your mirror image eats for you. Do not meet it.", &["twin", "lives"]),
    ("Pass through gates the way they point, for points.", &["gates"]),
    ("Grow fast, and slip through your own holes.", &["cheese", "combo"]),
    ("Fetch each fruit's key first. You can dash.", &["key_lock", "dash"]),
    ("Each bite swaps day and night, and their rocks.", &["two_worlds"]),
    ("Keep eating or waste away, while the fruit wanders.", &["hunger", "moving_fruit"]),
    ("Stars and poison glow in the dark.", &["darkness", "bonus_fruit", "poison"]),
    ("Fruit wanders among falling rocks.", &["moving_fruit", "growing_walls"]),
    ("Race a rival to each bite, and keep your combo.", &["rival", "combo"]),
    ("No rim, and the view follows you. Catch the stars.", &["endless_floor", "bonus_fruit"]),
    ("Hedges grow beside you as you go.", &["hedges", "lives"]),
    ("Dash from bite to bite to keep your combo.", &["dash", "combo"]),
    ("Fruit comes to you, and each bite speeds you up.", &["magnet", "speed_up"]),
];

fn entry_for_day<T: Copy>(table: &[T], day: Day) -> T {
    table[day.0.rem_euclid(table.len() as i32) as usize]
}

/// Returns one short sentence on what is special about a day's game.
pub fn daily_twist(day: Day) -> &'static str {
    entry_for_day(&TWISTS, day).0
}

impl LoadRequest {
    /// Asks for the game that everyone plays on `day`.
    pub fn daily(day: Day) -> Self {
        let (_, twist) = entry_for_day(&TWISTS, day);
        let mut request = Self {
            mods: twist.iter().chain([&TIMER]).map(PathBuf::from).collect(),
            seed: day.0.cast_unsigned().into(),
            daily: Some(day),
            ..Self::new(entry_for_day(&BOARDS, day))
        };
        if twist.contains(&"speed_up") {
            // With its default settings, the mod gets too fast to steer long before the time is up.
            let gentler = [("speed_up.step", 2), ("speed_up.fastest", 85)];
            request.settings = gentler.map(|(key, ms)| (key.into(), Value::Integer(ms))).into();
        }
        request
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::digest::Digest;
    use crate::store::profile::content_id;
    use crate::store::{Memory, Pace, Store};

    #[test]
    fn a_day_names_its_level_mods_and_seed() {
        for (day, level, mods, seed) in [
            ("2026-12-25", "whirlpool", "growing_walls bonus_fruit hourglass", 20_812),
            ("2027-01-11", "four_quarters", "speed_up lives hourglass", 20_829),
            ("1969-12-31", "saturn", "magnet speed_up hourglass", u32::MAX.into()),
        ] {
            let day = day.parse().unwrap();
            let request = LoadRequest::daily(day);
            assert_eq!((request.level, request.seed), (level.into(), seed));
            assert_eq!(request.mods, Vec::from_iter(mods.split(' ').map(PathBuf::from)));
            assert_eq!((request.daily, request.players), (Some(day), 1));
        }
    }

    /// The content id covers the map, the rules, the mods' names and settings, and the seed. How the
    /// mods play is pinned by recorded games, in `tests/cli/content.rs`.
    #[test]
    fn every_pair_of_board_and_twist_comes_up_and_is_as_released() {
        let store = Store::in_memory(&Memory::default());
        let mut pairs = std::collections::BTreeSet::new();
        let mut keys = Digest::of(b"");
        for day in (20_000..).take(BOARDS.len() * TWISTS.len()).map(Day) {
            let mut header = store.loader.load_game(&LoadRequest::daily(day)).game.unwrap().header;
            for source in &mut header.mods {
                source.text = "".into();
            }
            assert_eq!(header.trial(), None);
            keys.add_text(&content_id(&header, Pace::Normal));
            assert!(pairs.insert((header.level_id, daily_twist(day))), "{day}");
        }
        assert_eq!(
            keys.to_string(),
            "9385688e32b9e6465d4d2356ce56cfe1",
            "a daily game has changed"
        );
    }
}
