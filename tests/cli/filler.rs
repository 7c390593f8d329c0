//! The bundled `filler` bot.

use crate::support::Sandbox;
use serde_json::Value;

/// A cycle with shortcuts fills `open30` in about this many ticks.
const SHORTCUT_CYCLE: u64 = 105_000;
/// The mean number of ticks that the best published agent needs.
const RECORD: f64 = 47_918.0;

/// Returns a map with no walls and one start.
fn open(width: usize, height: usize, (x, y): (usize, usize), heading: char) -> Vec<String> {
    let mut rows = vec![".".repeat(width); height];
    rows[y].replace_range(x..=x, &heading.to_string());
    rows
}

fn walled(rows: &[String]) -> Vec<String> {
    let border = || ["#".repeat(rows[0].len() + 2)].into_iter();
    border().chain(rows.iter().map(|row| format!("#{row}#"))).chain(border()).collect()
}

fn play(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("run {arguments} --bot filler --json")).ok().json()
}

fn play_map(map: &[String], fields: &str, arguments: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("board.ron", format!("Level(map: {map:?}, {fields})"));
    play(&sandbox, &format!("board.ron {arguments}"))
}

fn length(game: &Value) -> usize {
    game["snakes"][0]["body"].as_array().unwrap().len()
}

#[track_caller]
fn assert_filled(game: &Value, cells: usize) {
    assert_eq!((game["outcome"].as_str(), length(game)), (Some("won"), cells), "{game}");
}

fn ticks_to_fill_open30(seed: u64) -> u64 {
    let game = play(&Sandbox::new(), &format!("open30 --seed {seed}"));
    assert_filled(&game, 900);
    game["ticks"].as_u64().unwrap()
}

#[test]
fn fills_small_boards_from_any_start() {
    // A cell of each parity, in corners, on the rim and inside.
    let starts = [(0, 0), (5, 0), (2, 1), (3, 3)];
    let cases = starts.into_iter().flat_map(|start| "^v<>".chars().map(move |dir| (start, dir)));
    for (seed, (start, heading)) in cases.enumerate() {
        let map = open(6, 4, start, heading);
        assert_filled(&play_map(&map, "length: 1", &format!("--seed {seed}")), 24);
        assert_filled(&play_map(&walled(&map), "length: 4", &format!("--seed {seed}")), 24);
    }
}

#[test]
fn fills_narrow_boards_and_under_other_rules() {
    for (width, height, fields) in [
        (2, 2, "length: 1"),
        (2, 12, "length: 1"),
        (10, 10, "food: 7"),
        (10, 10, "wrap: true"),
        (10, 10, "tail_chase: false"),
    ] {
        let map = open(width, height, (1, 1), '>');
        assert_filled(&play_map(&map, fields, "--seed 1"), width * height);
    }
}

#[test]
fn never_dies_for_trusting_a_tail_that_stays() {
    for seed in 0..25 {
        let arguments = format!("--seed {seed}");
        assert_filled(&play_map(&open(10, 10, (9, 4), '>'), "length: 30", &arguments), 100);
        assert_filled(&play_map(&open(6, 6, (3, 4), '<'), "tail_chase: false", &arguments), 36);
    }
}

#[test]
fn fills_a_board_with_no_help_from_its_search() {
    let sandbox = Sandbox::new();
    let source = include_str!("../../scripts/filler.lua");
    let blind = source.replace("local SIGHT = ", "local SIGHT = 0 * ");
    assert_ne!(blind, source);
    sandbox.write("blind.lua", blind);
    sandbox.write("board.ron", format!("Level(map: {:?})", open(8, 8, (4, 4), '<')));
    assert_filled(&sandbox.run("run board.ron --bot blind.lua --seed 1 --json").ok().json(), 64);
}

#[test]
fn takes_over_in_mid_game() {
    let sandbox = Sandbox::new();
    let source = include_str!("../../scripts/filler.lua");
    let forgetful = format!(
        "local function fresh()\n{source}\nreturn steer end
        local current
        local function forgetful(id)
          if game.tick() % 37 == 0 then current = fresh() end
          return current(id)
        end
        steer = forgetful"
    );
    sandbox.write("forgetful.lua", forgetful);
    // One start runs with the streets that the bot assumes at first, and one against them.
    for heading in ['<', '>'] {
        sandbox.write("board.ron", format!("Level(map: {:?})", open(10, 10, (4, 4), heading)));
        let game = sandbox.run("run board.ron --bot forgetful.lua --seed 1 --json").ok().json();
        assert_filled(&game, 100);
    }
}

#[test]
fn eats_on_the_largest_board_within_the_limits() {
    let game = play_map(&open(512, 512, (9, 9), '>'), "length: 1", "--seed 1 --ticks 3000");
    assert_eq!(game["outcome"], "running");
    assert!(length(&game) > 4, "{game}");
}

#[test]
fn plays_on_where_it_cannot_fill() {
    let with_row = |row: &str| {
        let mut map = open(12, 12, (4, 1), '>');
        map[6] = row.into();
        map
    };
    for (map, arguments) in [
        (open(11, 11, (4, 1), '>'), ""),
        (with_row("...######..."), ""),
        (with_row("..1......1.."), ""),
        (open(12, 12, (4, 1), '>'), "--mod growing_walls"),
        (open(20, 20, (4, 1), '>'), "--mod rival"),
    ] {
        let game = play_map(&map, "", &format!("--seed 1 --ticks 1000 {arguments}"));
        assert!(length(&game) >= 15, "{map:?} {arguments}: {game}");
    }
}

#[test]
fn does_not_chase_its_tail_for_good() {
    let game = play_map(&open(21, 13, (4, 6), '>'), "", "--seed 1 --ticks 100000");
    assert_ne!(game["outcome"], "running");
    assert!(length(&game) >= 40, "{game}");
}

#[test]
fn fills_open30_sooner_than_a_cycle_with_shortcuts() {
    let ticks = ticks_to_fill_open30(0);
    assert!(ticks <= SHORTCUT_CYCLE, "{ticks}");
}

#[test]
#[ignore = "plays twenty whole games, which takes about half a minute"]
fn beats_the_record_on_open30() {
    let ticks: Vec<u64> = (0..20).map(ticks_to_fill_open30).collect();
    let mean = ticks.iter().sum::<u64>() as f64 / ticks.len() as f64;
    println!("filler fills open30 in {mean:.0} ticks on average over seeds 0 to 19: {ticks:?}");
    assert!(mean < RECORD, "{mean}");
}
