//! Tests of the bundled levels' trials, and of the leaderboard keys that version 0.1.0 stored for
//! them.

use crate::level::Medal;
use crate::replay::{self, Header, Seat};
use crate::runner::{Status, verify};
use crate::store::{Kind, LeaderboardKey, LoadRequest, Memory, Pace, Store, bundled_files};
use crate::text::Source;
use std::fs;

fn header(request: &LoadRequest) -> Header {
    Store::in_memory(&Memory::default()).loader.load_game(request).game.unwrap().header
}

#[test]
fn every_campaign_level_has_a_bots_ghost_that_just_earns_gold() {
    let store = Store::in_memory(&Memory::default());
    let levels = bundled_files(Kind::Level).into_iter().filter(|file| file.group == "campaign");
    let names = Vec::from_iter(levels.map(|file| file.name));
    assert!(names.len() >= 26);
    for name in names {
        let advice = format!("run tests/fixtures/trials/calibrate.sh on {name}");
        let today = header(&LoadRequest { is_trial: true, ..LoadRequest::new(&name) });
        let mut ghost = store.loader.ghost_of(name.as_ref()).expect(&advice).unwrap();
        // A replay holds its own copy of the level and mods. A mod's text may have changed since,
        // but today's must reach the recorded hash.
        ghost.header.replace_mods(today.mods.clone());
        let leaderboard_key = |header| LeaderboardKey::of(header, Pace::Normal);
        assert_eq!(leaderboard_key(&ghost.header), leaderboard_key(&today), "{advice}");
        assert_eq!(ghost.header.level, today.level, "{advice}");
        assert_eq!(ghost.header.seats, [Seat::Bot("pacer".into())]);

        let trial = today.trial().unwrap();
        let played = verify(ghost, None);
        let end = played.summary;
        assert_eq!((played.status, end.outcome), (Status::Ok, "won"), "{name}");
        let figure = trial.measure.pick(end.time_ms, end.ticks, end.snakes[0].score);
        assert_eq!(trial.medal(figure), Some(Medal::Gold), "{name}");
        assert!(figure.abs_diff(trial.target(Medal::Gold)) * 50 <= figure.unsigned_abs(), "{name}");
        let is_harder = |pair: &[i64]| trial.measure.compare(pair[1], pair[0]).is_gt();
        assert!(trial.targets.windows(2).all(is_harder), "{name}");
    }
}

/// Returns the bundled mods as the replays of version 0.1.0 hold them.
fn mods_of_first_version() -> Vec<Source> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/frozen");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let texts = files.map(|path| fs::read_to_string(path).unwrap());
    let released = texts.filter(|text| text.starts_with("moonsnake replay 1"));
    released.flat_map(|text| replay::parse(&text, "").unwrap().header.mods).collect()
}

#[test]
fn a_game_that_is_no_trial_keeps_its_leaderboard_key() {
    let released = include_str!("../../../tests/fixtures/trials/release_1_keys.txt").lines();
    assert_eq!(released.clone().count(), 42);
    let released_mods = mods_of_first_version();
    for (key, name) in released.map(|line| line.split_once(' ').unwrap()) {
        let mut plain = header(&LoadRequest::new(name));
        for source in &mut plain.mods {
            if let Some(released) = released_mods.iter().find(|it| it.name == source.name) {
                *source = released.clone();
            }
        }
        assert_eq!(LeaderboardKey::of(&plain, Pace::Normal).id, key, "{name}");
        if let Some(trial) = plain.level.trial {
            assert_ne!(
                LeaderboardKey::of(&Header { seed: trial.seed, ..plain }, Pace::Normal).id,
                key
            );
        }
    }
}
