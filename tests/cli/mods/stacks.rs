//! Any bundled mods work together on any board, in any order.

use super::{Scene, general};
use crate::campaign::names_in;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const TICKS: usize = 120;
const STACKS_PER_BOARD: usize = 4;

/// The boards to play on, each of which has four starts.
const BOARDS: [(&str, &str); 6] = [
    (
        "################ #..............# #..>......c..v.# #..............# #......k.......#
         #...t..........# #.........K....# #..............# #...........<..# #..^...........#
         #..............# ################",
        "food: 2",
    ),
    (
        "1............ ...>......... ...........v. ......2...... ............. .^...........
         .........<... ............. ..2.........1 .............",
        "wrap: true, tail_chase: false",
    ),
    (
        "...>.#..<... .###.#.####. .#.....#..#. .#.###.#..#. .1.#...####. .###.#.1.... ..>..#..<...",
        "",
    ),
    (">.v ... ^.<", "wrap: true, length: 1"),
    ("..>..... .....<.. ..>..... .....<..", "food: 100"),
    ("v . . ^ v . . . . ^", "length: 6"),
];

/// Settings that make slow effects happen within a short game.
const EAGER: [&str; 4] =
    ["shrinking_arena.every=25", "hunger.belly=15", "bonus_fruit.every=1", "statue.lifetime=20"];

fn below(random: &mut Xoshiro256PlusPlus, count: usize) -> usize {
    random.next_u32() as usize % count
}

fn stack(random: &mut Xoshiro256PlusPlus, mods: &[String], size: usize) -> String {
    let mut left = mods.to_vec();
    let options = |_| {
        let name = left.swap_remove(below(random, left.len()));
        let setting = EAGER.iter().find(|setting| setting.starts_with(&name));
        format!("--mod {name} {}", setting.map_or(String::new(), |one| format!("--set {one} ")))
    };
    (0..size).map(options).collect()
}

#[test]
fn random_stacks_play_without_error_and_verify() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(20);
    let mods = general();
    let mut ticks = 0;
    assert!(mods.len() >= 30);
    for (board, (map, fields)) in BOARDS.into_iter().enumerate() {
        let scene = Scene::new(map, fields);
        for game in 0..STACKS_PER_BOARD {
            let players = 1 + game;
            let size = if game == board % 4 { mods.len() } else { 2 + below(random, 10) };
            let mut options = stack(random, &mods, size);
            if game % 2 == 1 {
                let key = |_| char::from(b"UDLRA..."[below(random, 8)]);
                options += &format!("--moves {}", String::from_iter((0..TICKS).map(key)));
            }
            // The bots take every seat but the one that plays at random.
            options += &" --bot greedy".repeat(players - game % 2);
            let line = format!(
                "run level.ron {options} --players {players} --ticks {TICKS} --seed {game} --json \
                 --record {game}.replay"
            );
            let run = scene.sandbox.run(&line);
            assert!(run.code == Some(0) && run.stderr.is_empty(), "{map}\n{line}\n{}", run.stderr);
            ticks += run.json()["ticks"].as_u64().unwrap();
        }
        let report = scene.sandbox.run("verify . --json").ok().stdout;
        let status =
            |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["status"].take();
        assert_eq!(report.lines().map(status).collect::<Vec<_>>(), ["ok"; STACKS_PER_BOARD]);
    }
    assert!(ticks > 1000, "{ticks} ticks are too few to show much");
}

#[test]
fn every_mod_stacks_on_games_that_change_their_map() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(23);
    let mods = [general(), names_in("scripts/for_levels", ".lua")].concat();
    let scene = Scene::new(BOARDS[0].0, BOARDS[0].1);
    scene.sandbox.write("quake.lua", include_str!("../../fixtures/games/quake.lua"));
    let games =
        [("undermoon", 1), ("stardust", 1), ("moonfall/20_moonset", 1), ("level.ron", 3)].repeat(3);
    let mut ticks = 0;
    for (seed, (level, players)) in games.into_iter().enumerate() {
        // The mod that loads the maps comes at a random place, so that some mods run before it.
        let mut all = mods.clone();
        all.push("quake.lua".into());
        let mut options = stack(random, &all, all.len());
        for _ in 0..players {
            let key = |_| char::from(b"UDLRA..."[below(random, 8)]);
            options += &format!(" --moves {}", String::from_iter((0..TICKS).map(key)));
        }
        let line = format!(
            "run {level} {options} --players {players} --set lives.lives=9 --seed {seed} --json"
        );
        let run = scene.sandbox.run(&line);
        assert!(run.code == Some(0) && run.stderr.is_empty(), "{line}\n{}", run.stderr);
        ticks += run.json()["ticks"].as_u64().unwrap();
    }
    assert!(ticks > 600, "{ticks} ticks are too few to show much");
}

#[test]
fn the_whole_stack_leaves_half_of_the_hud_to_other_mods() {
    let scene = Scene::new(BOARDS[0].0, &format!("mods: {:?}", general()));
    scene.sandbox.write("hud.lua", "function on_draw() for n = 1, 8 do draw.hud('n', n) end end");
    let options = "--players 2 --bot greedy --mod hud.lua --set bonus_fruit.every=1 --ticks 100";
    assert_eq!(scene.play(options).state(), "running");
}
