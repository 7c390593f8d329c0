//! The campaign, and `--trial`.

use crate::support::Sandbox;
use std::fs;
use std::path::{Path, PathBuf};

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Returns the sorted names of the files with this extension in a project folder. It fails if there
/// are none.
pub fn names_in(folder: &str, ending: &str) -> Vec<String> {
    let files = fs::read_dir(in_project(folder)).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(ending)?.to_owned())).collect();
    names.sort();
    assert!(!names.is_empty(), "no {ending} in {folder}");
    names
}

/// Returns a one-player replay's inputs in the form that `--moves` takes.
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
fn no_level_is_won_or_soon_lost_by_doing_nothing() {
    let sandbox = Sandbox::new();
    for level in names_in("levels/campaign", ".ron") {
        let end = sandbox.run(&format!("run {level} --ticks 1000 --json")).ok().json();
        assert_ne!(end["outcome"], "won", "{level}");
        assert!(end["time_ms"].as_u64().unwrap() >= 1200, "{level} leaves no time to react");
    }
}

#[test]
fn a_ghosts_moves_win_its_levels_trial() {
    let ghost = fs::read_to_string(in_project("levels/campaign/03_orbit.replay")).unwrap();
    let line = format!("run 03_orbit --trial --moves {} --json", moves_of(&ghost));
    assert_eq!(Sandbox::new().run(&line).ok().json()["outcome"], "won");
}

#[test]
fn a_trial_needs_a_level_that_has_one_and_takes_no_other_seed() {
    let sandbox = Sandbox::new();
    for command in ["run", "play"] {
        sandbox.run(&format!("{command} box --trial")).fails(&["no trial", "box.ron"]);
        sandbox.run(&format!("{command} 03_orbit --trial --seed 1")).exits(2, &["--seed"]);
    }
    sandbox.run("run 03_orbit --trial --games 2").exits(2, &["--trial", "--games"]);
}
