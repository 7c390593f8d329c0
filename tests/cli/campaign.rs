//! Every campaign level can be won.

use crate::support::Sandbox;
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};

const WINS: &str = "tests/fixtures/wins";

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The sorted names of a project folder's files with this ending. There must be some.
pub fn names_in(folder: &str, ending: &str) -> Vec<String> {
    let files = fs::read_dir(in_project(folder)).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(ending)?.to_owned())).collect();
    names.sort();
    assert!(!names.is_empty(), "no {ending} in {folder}");
    names
}

fn seed_of(replay: &str) -> &str {
    let seed = replay.lines().find_map(|line| line.trim().strip_prefix("seed: "));
    seed.unwrap().trim_end_matches(',')
}

/// A one-player replay's inputs, as `--moves` takes them.
pub fn moves_of(replay: &str) -> String {
    let mut moves = String::new();
    for entry in replay.lines().skip_while(|&line| line != ")").skip(1) {
        let mut words = entry.split_whitespace();
        let tick: usize = words.next().unwrap().parse().unwrap();
        moves += &".".repeat(tick - moves.len());
        if let input @ ("up" | "down" | "left" | "right" | "action") = words.next().unwrap() {
            moves.replace_range(tick - 1.., &input[..1].to_uppercase());
        }
    }
    moves
}

#[test]
fn the_levels_are_numbered_without_a_gap() {
    let levels = names_in("levels/campaign", ".ron");
    assert!(levels.len() >= 20);
    for (number, level) in (1..).zip(levels) {
        assert!(level.starts_with(&format!("{number:02}_")), "{level} is not number {number}");
    }
}

#[test]
fn every_level_has_a_recorded_win_that_still_wins() {
    let levels = names_in("levels/campaign", ".ron");
    assert_eq!(names_in(WINS, ".replay"), levels, "record wins with {WINS}/record.sh");
    let sandbox = Sandbox::new();
    for level in levels {
        let path = in_project(WINS).join(format!("{level}.replay"));
        let recorded = sandbox.run_args(["verify", "--json", path.to_str().unwrap()]).ok().json();
        assert_eq!((&recorded["status"], &recorded["outcome"]), (&json!("ok"), &json!("won")));

        // A replay carries its own copy of the level and mods, so it proves nothing about today's.
        let replay = fs::read_to_string(path).unwrap();
        let (seed, moves) = (seed_of(&replay), moves_of(&replay));
        let today = sandbox.run(&format!("run {level} --seed {seed} --moves {moves} --json")).ok();
        let advice = format!("the level or a mod has changed: run {WINS}/record.sh {level}");
        assert_eq!(today.json()["outcome"], "won", "{advice}");
    }
}

#[test]
fn no_level_is_won_or_soon_lost_by_doing_nothing() {
    let sandbox = Sandbox::new();
    for level in names_in("levels/campaign", ".ron") {
        let end = sandbox.run(&format!("run {level} --ticks 1000 --json")).ok().json();
        assert_ne!(end["outcome"], "won", "{level}");
        assert!(end["time_ms"].as_u64().unwrap() >= 1200, "{level} leaves no time to react");
    }
}
