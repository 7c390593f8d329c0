//! Replays that were recorded under each version of the rules. If one fails, the code is wrong, so
//! never record it again.

use crate::support::Sandbox;
use std::fs;
use std::path::Path;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/frozen");

fn replays() -> Vec<String> {
    let paths = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().unwrap() == "replay")
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn every_one_reaches_its_recorded_result() {
    let run = Sandbox::new().run_args(["verify", "--json", FOLDER]).ok();
    assert_eq!(run.stdout.matches(r#""status":"ok""#).count(), replays().len(), "{}", run.stdout);
}

#[test]
fn together_they_embed_every_bundled_mod() {
    let all = replays().concat();
    let listed = Sandbox::new().run("list --json").ok().json();
    let mods: Vec<_> =
        listed.as_array().unwrap().iter().filter(|entry| entry["kind"] == "mod").collect();
    assert!(mods.len() >= 20);
    for entry in mods {
        assert!(
            all.contains(&format!("name: {}", entry["name"])),
            "add a frozen replay with {}",
            entry["name"]
        );
    }
}

/// In each replay called `every_function*`, player 2 scores a point for each function and hook that
/// it covers and that really ran. No two of them cover the same one.
#[test]
fn some_of_them_run_every_function_hook_and_option() {
    let sandbox = Sandbox::new();
    let created = sandbox.run("new mod any").ok().stdout;
    let definitions =
        fs::read_to_string(Path::new(created.trim()).with_file_name("moonsnake.d.lua")).unwrap();
    let count = definitions
        .lines()
        .filter(|line| line.starts_with("function ") || line.starts_with("on_"))
        .count();
    let mut ran = 0;
    for entry in fs::read_dir(FOLDER).unwrap().map(Result::unwrap) {
        if entry.file_name().to_string_lossy().starts_with("every_function") {
            let path = entry.path();
            let run = sandbox.run_args(["verify", "--json", path.to_str().unwrap()]);
            ran += run.ok().json()["snakes"][1]["score"].as_u64().unwrap() as usize;
        }
    }
    assert_eq!(ran, count, "freeze a replay called `every_function_*` for what is new");

    let mods = replays().into_iter().filter(|text| text.contains("name: \"every_option"));
    let mods: String = mods.collect();
    let fields = definitions.lines().filter_map(|line| line.strip_prefix("---@field "));
    for option in fields.filter_map(|field| field.split(' ').next()?.strip_suffix('?')) {
        let is_used = mods.contains(&format!("{option} = "));
        assert!(is_used, "freeze a replay of a mod `every_option_*` with `{option}`");
    }
}
